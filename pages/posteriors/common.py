"""What the demos on posteriors share."""

import numpy as np

from core.arrays import Array, Indices
from core.draws import uniform
from pages.clinic import HEALTHY, SICK
from pages.kit import Mark, dots


def patient_dots(x: Array, labels: Indices, spread: float) -> list[Mark]:
    """The sick in a strip at height 1 and the healthy at 0, shaken up and down so that each can be seen."""
    y = 1 - labels + spread * (2 * uniform(0, len(x), stream=2) - 1)
    classes = ((SICK, "Sick patients"), (HEALTHY, "Healthy patients"))
    return [dots(x[labels == k], y[labels == k], *each, size=5, opacity=0.55) for k, each in enumerate(classes)]


def chance(p: float) -> str:
    """A percentage that is never rounded to 0% or 100%."""
    doubt = min(p, 1 - p)
    if doubt < 1e-5:
        return "under 0.001%" if p < 0.5 else "over 99.999%"
    return f"{p:.{max(0, int(-np.log10(doubt * 1.000001)) - 1)}%}"
