"""Sampling, changes of variable and sample means (PRML 1.2.1 and 1.2.2)."""

from pages.kit import Topic
from pages.sampling import cdf_uniform, exercises, inverse_cdf, jacobian, sample_mean

TOPIC = Topic(
    id="sampling",
    number=4,
    name="Sampling",
    title="Sampling",
    summary="Turn uniform numbers into draws from any distribution, follow a density through a function, and average.",
    demos=[inverse_cdf.DEMO, cdf_uniform.DEMO, jacobian.DEMO, sample_mean.DEMO],
    exercises=exercises.ALL,
)
