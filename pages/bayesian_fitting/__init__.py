"""Curve fitting with probabilities (PRML 1.2.5 and 1.2.6)."""

from pages.bayesian_fitting import exercises, likelihood, map_ridge, posterior, predictive
from pages.kit import Topic

TOPIC = Topic(
    id="bayesian-fitting",
    number=5,
    name="Bayesian fitting",
    title="Likelihood and Bayesian fitting",
    summary="Find least squares and ridge again from probability, then let the curve say how sure it is.",
    demos=[likelihood.DEMO, posterior.DEMO, map_ridge.DEMO, predictive.DEMO],
    exercises=exercises.ALL,
)
