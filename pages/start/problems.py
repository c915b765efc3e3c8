"""Practice on predicting from a rule, and on choosing the most probable answer."""

import math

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
        hint="Put the distance into the rule. The number above $r$ is a power, and not a factor.",
        slips={
            "You multiplied by the exponent. Raise $r$ to that power.": radius * exponent,
            "You used Kepler's own exponent, 1.5. Use the rival's.": radius**1.5,
            "You took a root. Raise $r$ to the power itself.": radius ** (1 / exponent),
        },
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
        hint="The recording can come from any of the three phrases. Use the product rule for each, and then the sum rule.",
        slips={
            "You left out the priors.": sum(fits),
            "You gave the three phrases equal weight. Weight each by its prior.": sum(fits) / 3,
            "That is the largest term alone. Add all three.": max(
                p * fit for p, fit in zip(priors(prior), fits, strict=True)
            ),
        },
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
        hint="The best match has the largest likelihood. Use Bayes' rule, with all three phrases in the denominator.",
        slips={
            "You left out the prior.": fits[best] / sum(fits),
            "That is the likelihood. The posterior also depends on the priors.": fits[best],
            "You did not divide by the probability of the recording.": priors(prior)[best] * fits[best],
        },
        solution=(
            "Divide its prior × likelihood by the sum of all three: "
            f"$({products[best]}) / {evidence(priors(prior), fits):.4g} = {answer:.4g}$."
        ),
        demo="argmax",
        values={"prior": prior, "likelihoods": fits},
        readout=("first", "second", "third")[best],
    )


def accuracy_to_report(pick: Picker) -> Problem:
    trained, tested = pick((800, 1000, 1200)), pick((200, 250, 400))
    train_errors, test_errors = pick((4, 8, 12)), pick((34, 46, 58, 70))
    answer = 1 - test_errors / tested
    return Problem(
        prompt=(
            f"A classifier learns from {trained} images, and then misreads {train_errors} of them. It misreads {test_errors} of "
            f"{tested} other images. What accuracy should you expect on new images?"
        ),
        answer=answer,
        hint="Only images that the classifier never learnt from can tell you how it does on new ones.",
        slips={
            "That is the training accuracy. Use the test set.": 1 - train_errors / trained,
            "You mixed the training set with the test set.": 1 - (train_errors + test_errors) / (trained + tested),
            "That is the error rate. The accuracy is the share that is right.": 1 - answer,
        },
        solution=f"Use the test set alone: $({tested} - {test_errors}) / {tested} = {answer:.4g}$.",
        demo="digits",
    )


def exponent_from_one_planet(pick: Picker) -> Problem:
    radius, years = pick((3, 4, 5)), pick((6, 7, 10, 14))
    answer = math.log(years) / math.log(radius)
    return Problem(
        prompt=(
            f"Under another law of gravity, a planet at distance $r = {radius}$ takes $T = {years}$ years for a lap. "
            "Which exponent $k$ makes the model $T = r^k$ fit this planet exactly?"
        ),
        answer=answer,
        hint="Take the logarithm of both sides. That brings $k$ down from the power.",
        slips={
            "You divided $T$ by $r$. Divide their logarithms.": years / radius,
            "Your ratio of logarithms is upside down.": 1 / answer,
            r"You used $\ln(T/r)$, which is not the same as $\ln T / \ln r$.": math.log(years / radius),
        },
        solution=(
            r"Taking logarithms gives $\ln T = k \ln r$. "
            rf"So $k = \ln {years} / \ln {radius} = {answer:.4g}$."
        ),
        demo="kepler",
        values={"exponent": round(answer, 3)},
    )


def scores_to_probability(pick: Picker) -> Problem:
    scores = pick((2, 2.5, 3)), pick((1, 1.5)), pick((-1, 0, 0.5))
    powers = [math.exp(score) for score in scores]
    answer = powers[0] / sum(powers)
    return Problem(
        prompt=(
            f"A classifier gives three classes the scores ${listed(scores)}$. It makes each probability proportional to "
            r"$\exp(\text{score})$. What probability does it give to the class that it predicts?"
        ),
        answer=answer,
        hint="It predicts the class with the highest score. The three probabilities must add up to 1.",
        slips={
            "You did not take the exponentials.": scores[0] / sum(scores),
            "You did not divide by the sum over the classes.": powers[0],
            "You left the predicted class out of the sum.": powers[0] / sum(powers[1:]),
        },
        solution=(
            "Divide its exponential by the sum of all three: "
            f"$e^{{{scores[0]}}} / ({' + '.join(f'e^{{{score}}}' for score in scores)}) = {answer:.4g}$."
        ),
        demo="digits",
    )


def parameters_of_a_reader(pick: Picker) -> Problem:
    side, classes = pick((8, 12, 16, 28)), pick((5, 10, 26))
    answer = (side**2 + 1) * classes
    return Problem(
        prompt=(
            f"A model reads images of {side} by {side} pixels, and has {classes} classes. Each class has the score "
            r"$\mathbf w_k^\top \mathbf x + b_k$, where $\mathbf x$ holds the pixels. How many parameters does the model learn?"
        ),
        answer=answer,
        hint=r"Count the numbers in one $\mathbf w_k$ and one $b_k$ first.",
        slips={
            "You left out the biases $b_k$.": side**2 * classes,
            "You counted one bias in all. Each class has its own.": side**2 * classes + 1,
            "You counted the parameters of one class only.": side**2 + 1,
        },
        solution=rf"Each class has a weight for every pixel, and one bias: $({side}^2 + 1) \times {classes} = {answer}$.",
        demo="digits",
    )


ALL = (
    year_of_saturn,
    chance_of_the_recording,
    posterior_of_the_best_match,
    accuracy_to_report,
    exponent_from_one_planet,
    scores_to_probability,
    parameters_of_a_reader,
)
