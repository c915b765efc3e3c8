"""Model selection (PRML 1.3)."""

from pages.kit import Topic
from pages.model_selection import criteria, cross_validation, exercises, validation

TOPIC = Topic(
    id="model-selection",
    number=6,
    name="Model selection",
    title="Model selection",
    summary="Choose the degree without knowing the truth: hold data out, take turns, or charge for each parameter.",
    demos=[validation.DEMO, cross_validation.DEMO, criteria.DEMO],
    exercises=exercises.ALL,
)
