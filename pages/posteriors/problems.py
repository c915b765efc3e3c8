"""Practice with posteriors, with numbers small enough to work by hand."""

import math

from core.decision.reweighting import combine, compensate, log_odds
from core.probability.discrete import two_classes
from core.probability.gaussian import density
from pages.decisions.clinic import MEANS, RESULTS, SDS
from pages.kit.problem import Picker, Problem


def corrected_posterior(pick: Picker) -> Problem:
    said, healthy = pick((0.6, 0.75, 0.8, 0.95)), pick((4, 9, 19, 99))
    prevalence = 1 / (1 + healthy)
    answer = float(compensate(two_classes(said), (0.5, 0.5), two_classes(prevalence))[0])
    odds = said / (1 - said)
    return Problem(
        prompt=(
            f"A model trained on equal numbers of sick and healthy gives a patient a probability of {said:g} of being sick. "
            f"In truth there are {healthy} healthy people for each sick one. What is the corrected probability?"
        ),
        answer=answer,
        solution=(
            f"The model's odds are ${odds:.4g} : 1$. Multiply by the true prior odds, $1 : {healthy}$, to get ${odds:.4g} : {healthy}$. "
            f"So the probability is ${odds:.4g} / {odds + healthy:.4g} = {answer:.4g}$."
        ),
        demo="prior-shift",
        # The balanced model's log odds are 2x - 2.
        values={"prevalence": prevalence, "patient": 1 + float(log_odds(said)) / 2},
        readout="corrected",
    )


def two_tests(pick: Picker) -> Problem:
    xray, blood, prior = pick((0.3, 0.5, 0.6, 0.8)), pick((0.05, 0.4, 0.7)), pick((0.1, 0.2, 0.25))
    answer = float(combine(two_classes(xray), two_classes(blood), two_classes(prior))[0])
    sick, healthy = xray * blood / prior, (1 - xray) * (1 - blood) / (1 - prior)
    return Problem(
        prompt=(
            f"The prior probability of sickness is {prior:g}. An X-ray alone gives a posterior of {xray:g}, and a blood test alone "
            f"gives {blood:g}. They are independent given the class. What is the posterior from both?"
        ),
        answer=answer,
        solution=(
            rf"Multiply and divide by the prior. Sick: ${xray:g} \times {blood:g} / {prior:g} = {sick:.4g}$. "
            rf"Healthy: ${1 - xray:g} \times {1 - blood:g} / {1 - prior:g} = {healthy:.4g}$. "
            rf"Normalise: ${sick:.4g} / {sick + healthy:.4g} = {answer:.4g}$."
        ),
        demo="combine",
        values={"xray": xray, "blood": blood, "prior": prior},
        readout="combined",
    )


def density_of_a_result(pick: Picker) -> Problem:
    x = pick((-2, -1, 1, 2, 3, 4))
    sick, healthy = density(x, MEANS, SDS)
    answer = float(RESULTS.pdf(x))
    return Problem(
        prompt=(
            r"A fifth of the patients are sick, with results from $\mathcal N(2, 1)$. The rest have results from $\mathcal N(0, 1)$. "
            f"What is the density $p(x)$ at $x = {x}$?"
        ),
        answer=answer,
        solution=(
            rf"Each class has the density $e^{{-(x - \mu)^2 / 2}} / {math.sqrt(2 * math.pi):.4f}$. Weight them by their priors and add: "
            rf"$0.2 \times {sick:.6f} + 0.8 \times {healthy:.6f} = {answer:.4g}$."
        ),
        demo="novelty",
        values={"patient": x},
        readout="density",
    )


ALL = (corrected_posterior, two_tests, density_of_a_result)
