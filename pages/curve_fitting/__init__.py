"""Polynomial curve fitting (PRML 1.1)."""

from pages.curve_fitting import degree, exercises, least_squares, more_data, resample, ridge
from pages.kit import Topic

TOPIC = Topic(
    id="curve-fitting",
    number=2,
    name="Curve fitting",
    title="Curve fitting",
    summary="Fit a polynomial to ten points, watch it over-fit, and cure it with more data or a penalty.",
    demos=[degree.DEMO, least_squares.DEMO, more_data.DEMO, ridge.DEMO, resample.DEMO],
    exercises=exercises.ALL,
)
