"""Inference and decision: why to keep the probabilities (PRML 1.5.4)."""

from pages.kit import Topic
from pages.posteriors import combine, exercises, novelty, prior_shift, three_approaches

TOPIC = Topic(
    id="posteriors",
    number=9,
    name="Posteriors",
    title="Why keep probabilities",
    summary="With probabilities you can change the costs, correct the priors, combine tests and notice the unfamiliar.",
    demos=[three_approaches.DEMO, prior_shift.DEMO, combine.DEMO, novelty.DEMO],
    exercises=exercises.ALL,
)
