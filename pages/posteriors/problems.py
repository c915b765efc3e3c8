"""Practice with posteriors, with numbers small enough to work by hand."""

import math

from core.decision.reweighting import combine, compensate, log_odds
from core.probability.bayes_rule import posterior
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
        hint="Multiply each class's posterior by its true prior over its training prior. Then make the two results add up to 1.",
        slips={
            "You did not make the two results add up to 1.": said * prevalence / 0.5,
            "Those are the odds. Turn them into a probability.": odds / healthy,
            "You swapped the priors of the sick and the healthy.": odds * healthy / (odds * healthy + 1),
        },
        solution=(
            f"The model's odds are ${odds:.4g} : 1$. "
            f"Multiply by the true prior odds, $1 : {healthy}$, to get ${odds:.4g} : {healthy}$. "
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
        hint=(
            "Each posterior already contains the prior, so their product contains it twice. "
            "Correct for that in both classes, and normalise."
        ),
        slips={
            "You counted the prior twice. Divide by it once.": xray * blood / (xray * blood + (1 - xray) * (1 - blood)),
            "You did not make the two classes add up to 1.": sick,
            "You averaged the two posteriors. Independent evidence multiplies.": (xray + blood) / 2,
            "You only multiplied the two posteriors. Divide by the prior, and normalise.": xray * blood,
        },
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
        hint=r"Use the sum rule over the two classes: $p(x) = \sum_k p(x \mid C_k)\, P(C_k)$.",
        slips={
            "You left out the priors.": sick + healthy,
            "You swapped the two priors.": 0.8 * sick + 0.2 * healthy,
            r"You left out the factor $1/\sqrt{2\pi}$.": answer * math.sqrt(2 * math.pi),
        },
        solution=(
            rf"Each class has the density $e^{{-(x - \mu)^2 / 2}} / {math.sqrt(2 * math.pi):.4f}$. "
            "Weight them by their priors and add: "
            rf"$0.2 \times {sick:.6f} + 0.8 \times {healthy:.6f} = {answer:.4g}$."
        ),
        demo="novelty",
        values={"patient": x},
        readout="density",
    )


def posterior_of_a_generative_model(pick: Picker) -> Problem:
    x = pick((-0.5, 0, 0.5, 1.5, 2, 2.5))
    sick, healthy = density(x, MEANS, SDS)
    answer = float(0.2 * sick / RESULTS.pdf(x))
    return Problem(
        prompt=(
            r"A generative model has learnt $\mathcal N(2, 1)$ for the sick and $\mathcal N(0, 1)$ for the healthy, and the prior "
            f"0.2 for being sick. What is its posterior of being sick at $x = {x}$?"
        ),
        answer=answer,
        hint="Multiply each class's density at $x$ by its prior. The posterior is the sick class's share of the sum.",
        slips={
            "You left out the prior.": sick / (sick + healthy),
            "That is the joint density. Divide it by $p(x)$.": 0.2 * sick,
            "That is the posterior of being healthy.": 1 - answer,
            "Those are the odds. Turn them into a probability.": answer / (1 - answer),
        },
        solution=(
            rf"The joint densities are $0.2 \times {sick:.4g} = {0.2 * sick:.4g}$ "
            rf"and $0.8 \times {healthy:.4g} = {0.8 * healthy:.4g}$. "
            f"Divide the first by their sum: ${answer:.4g}$."
        ),
        demo="novelty",
        values={"patient": x},
        readout="posterior",
    )


def one_test_for_and_one_against(pick: Picker) -> Problem:
    prior, first, second = (
        pick((0.1, 0.2, 0.3)),
        (pick((0.8, 0.9)), pick((0.1, 0.2))),
        (pick((0.6, 0.7)), pick((0.05, 0.25))),
    )
    sick, healthy = first[0] * (1 - second[0]), first[1] * (1 - second[1])

    def from_likelihoods(if_sick: float, if_healthy: float) -> float:
        return float(posterior(two_classes(prior), (if_sick, if_healthy))[0])

    answer = from_likelihoods(sick, healthy)
    return Problem(
        prompt=(
            f"The prior of being sick is {prior}. "
            f"An X-ray is positive for {first[0]:.0%} of the sick and {first[1]:.0%} of the healthy. "
            f"A blood test is positive for {second[0]:.0%} of the sick and {second[1]:.0%} of the healthy. "
            "The tests are independent given the "
            "class. What is the posterior of being sick after a positive X-ray and a negative blood test?"
        ),
        answer=answer,
        hint=(
            "For each class, multiply the prior by the probabilities of the two results that were seen. "
            "One of them is a negative result."
        ),
        slips={
            "You left out the prior.": sick / (sick + healthy),
            "You treated the blood test as positive.": from_likelihoods(first[0] * second[0], first[1] * second[1]),
            "You left out the blood test. A negative result is evidence too.": from_likelihoods(*first),
            "You did not make the two classes add up to 1.": prior * sick,
        },
        solution=(
            rf"Sick: ${prior} \times {first[0]} \times {1 - second[0]:g} = {prior * sick:.4g}$. "
            rf"Healthy: ${1 - prior:g} \times {first[1]} \times {1 - second[1]:g} = {(1 - prior) * healthy:.4g}$. "
            f"Divide the first by their sum: ${answer:.4g}$."
        ),
        demo="combine",
    )


def loss_after_the_costs_change(pick: Picker) -> Problem:
    sick, miss, false_alarm = pick((0.2, 0.25, 0.3, 0.4)), pick((20, 30, 50)), pick((2, 3))
    home, treat = sick * miss, (1 - sick) * false_alarm
    return Problem(
        prompt=(
            "A discriminant function was trained to make the fewest mistakes, "
            f"so it sends home a patient whose posterior of being sick is {sick}. "
            f"Now a miss costs {miss}, a false alarm costs {false_alarm}, and right decisions are free. "
            "How much expected loss does a model that knows the posterior save on this patient?"
        ),
        answer=home - treat,
        hint="Work out the expected loss of sending home, and of treating. A model with the posterior can choose the cheaper one.",
        slips={
            "That is the loss of sending home. Subtract the loss of the better decision.": home,
            "That is the loss of treating. Subtract it from the loss of sending home.": treat,
            "You charged the false alarm in full. It happens only if the patient is healthy.": home - false_alarm,
        },
        solution=(
            rf"Sending home costs ${sick} \times {miss} = {home:g}$ on average, "
            rf"and treating costs ${1 - sick:g} \times {false_alarm} = {treat:g}$. "
            f"The model treats, and saves ${home - treat:.4g}$ with no new training."
        ),
        demo="three-approaches",
    )


ALL = (
    corrected_posterior,
    two_tests,
    density_of_a_result,
    posterior_of_a_generative_model,
    one_test_for_and_one_against,
    loss_after_the_costs_change,
)
