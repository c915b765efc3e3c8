"""Practice on predicting from a rule, and on choosing the most probable answer."""

from core.data.kepler import RADII, period
from core.probability.bayes_rule import evidence, posterior
from pages.kit.problem import Picker, Problem
from pages.kit.text import listed
from pages.probability.argmax import priors


def year_of_saturn(pick: Picker) -> Problem:
    radius, exponent = RADII[-1], pick((0.5, 1.2, 1.25, 1.4, 1.75, 2))
    answer = float(period(radius, exponent))
    return Problem(
        prompt=(
            f"A rival of Kepler's claims that a planet at distance $r$ takes $T = r^{{{exponent:g}}}$ years for a lap. "
            f"What does that predict for Saturn, at $r = {radius:g}$?"
        ),
        answer=answer,
        solution=f"$T = {radius:g}^{{{exponent:g}}} = {answer:.4g}$ years. Saturn takes 29.5, so unseen data refutes the claim.",
        demo="kepler",
        values={"exponent": exponent},
        readout="saturn",
    )


def _three_phrases(pick: Picker) -> tuple[float, list[float], str, list[str]]:
    prior, fits = pick((0.2, 0.4, 0.6, 0.8)), [pick((0.1, 0.2, 0.3)), pick((0.4, 0.6)), pick((0.5, 0.8, 0.9))]
    setting = f"Three phrases have the priors {listed(priors(prior))}. A recording has the likelihoods {listed(fits)} under them."
    return prior, fits, setting, [rf"{p:g} \times {fit:g}" for p, fit in zip(priors(prior), fits, strict=True)]


def chance_of_the_recording(pick: Picker) -> Problem:
    prior, fits, setting, products = _three_phrases(pick)
    answer = evidence(priors(prior), fits)
    return Problem(
        prompt=f"{setting} What is the probability $P(A)$ of the recording?",
        answer=answer,
        solution=f"Add prior × likelihood over the phrases: ${' + '.join(products)} = {answer:.4g}$.",
        demo="argmax",
        values={"prior": prior, "likelihoods": fits},
        readout="evidence",
    )


def posterior_of_the_best_match(pick: Picker) -> Problem:
    prior, fits, setting, products = _three_phrases(pick)
    best = fits.index(max(fits))
    answer = float(posterior(priors(prior), fits)[best])
    return Problem(
        prompt=f"{setting} What is the posterior of the phrase that matches the sound best?",
        answer=answer,
        solution=(
            "Divide its prior × likelihood by the sum of all three: "
            f"$({products[best]}) / {evidence(priors(prior), fits):.4g} = {answer:.4g}$."
        ),
        demo="argmax",
        values={"prior": prior, "likelihoods": fits},
        readout=("first", "second", "third")[best],
    )


ALL = (year_of_saturn, chance_of_the_recording, posterior_of_the_best_match)
