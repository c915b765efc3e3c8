"""Measures the product beside the baseline, and holds the harness that the browser tests share."""
