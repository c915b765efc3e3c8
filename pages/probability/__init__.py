"""The rules of probability, densities, moments and the Gaussian (PRML 1.2)."""

from pages.kit import Topic
from pages.probability import covariance, density, exercises, fruit, joint_table, log_gaussian

TOPIC = Topic(
    id="probability",
    number=3,
    name="Probability",
    title="Probability",
    summary="Two rules give Bayes' rule and all the rest: densities, expectations, covariance and the Gaussian.",
    demos=[fruit.DEMO, joint_table.DEMO, density.DEMO, covariance.DEMO, log_gaussian.DEMO],
    exercises=exercises.ALL,
)
