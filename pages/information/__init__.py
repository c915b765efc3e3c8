"""Information theory (PRML 1.6)."""

from pages.information import coding, cross_entropy, entropy, exercises, jensen, kl, kl_likelihood, mutual_information
from pages.kit import Topic

TOPIC = Topic(
    id="information",
    number=10,
    name="Information",
    title="Information measures",
    summary="Measure surprise, price a wrong belief, and see how much one variable says about another.",
    demos=[
        entropy.DEMO,
        kl.DEMO,
        coding.DEMO,
        jensen.DEMO,
        kl_likelihood.DEMO,
        cross_entropy.DEMO,
        mutual_information.DEMO,
    ],
    exercises=exercises.ALL,
)
