"""Practice on decisions, with numbers small enough to work by hand."""

import math

from core.decision import best_rule, posterior_threshold
from pages.decisions.clinic import MEANS, SDS, clinic
from pages.decisions.regression_loss import conditional
from pages.kit.problem import Picker, Problem
from pages.kit.text import listed, listed_points


def break_even(pick: Picker) -> Problem:
    miss, false_alarm = pick((8, 15, 40, 95)), pick((1, 2, 5))
    loss = ((0, miss), (false_alarm, 0))
    answer = posterior_threshold(loss)
    return Problem(
        prompt=(
            f"A miss costs {miss}, a false alarm costs {false_alarm}, and right decisions are free. "
            "Above what probability of being sick should a patient be treated?"
        ),
        answer=answer,
        hint="Call the probability of being sick $p$. Write the expected loss of treating and of sending home, and set them equal.",
        slips={
            "You swapped the two costs.": 1 - answer,
            "Those are the odds. Turn them into a probability.": false_alarm / miss,
            "You left out the costs. One half is right only when they are equal.": 0.5,
        },
        solution=(
            rf"Treating costs ${false_alarm}(1 - p)$ on average, and sending home costs ${miss}p$. "
            rf"They are equal at $p = {false_alarm}/{miss + false_alarm} = {answer:.4g}$."
        ),
        demo="loss-matrix",
        values={"loss": loss},
        readout="break_even",
    )


def cheapest_boundary(pick: Picker) -> Problem:
    prior, miss = pick((0.1, 0.2, 0.4)), pick((1, 2, 5, 20))
    answer = float(best_rule(*clinic(prior), ((0, miss), (1, 0))).boundaries[0])
    return Problem(
        prompt=(
            rf"Test results are $\mathcal N({MEANS[0]:g}, {SDS[0]:g})$ for the sick and $\mathcal N({MEANS[1]:g}, {SDS[1]:g})$ "
            f"for the healthy, and {prior:.0%} of patients are sick. A miss costs {miss} and a false alarm 1. "
            "Which boundary has the least expected loss?"
        ),
        answer=answer,
        hint="At the boundary, cost × prior × density is the same for both classes. Take logarithms, and $x^2$ cancels.",
        slips={
            "You left out the priors.": 1 - math.log(miss) / 2,
            "You left out the costs.": answer + math.log(miss) / 2,
            "You gave the cost of a miss to the wrong class.": answer + math.log(miss),
            "That is the midpoint of the means. The priors and the costs move the boundary.": 1,
        },
        solution=(
            rf"At the boundary, ${miss} \times {prior:g}\, e^{{-(x-2)^2/2}} = {1 - prior:g}\, e^{{-x^2/2}}$. Taking logs, "
            rf"$2x - 2 = \ln({1 - prior:g}/{miss * prior:g})$, so $x = {answer:.4g}$."
        ),
        demo="loss-matrix",
        values={"prior": prior, "miss_cost": miss},
        readout="boundary",
    )


def useless_test(pick: Picker) -> Problem:
    prior = pick((0.1, 0.16, 0.3, 0.64, 0.7, 0.88))
    answer = min(prior, 1 - prior)
    return Problem(
        prompt=(
            f"A test gives the same distribution of results for the sick and the healthy, and {prior:.0%} of patients "
            "are sick. What is the least probability of a mistake that any rule can reach?"
        ),
        answer=answer,
        hint="The result tells you nothing, so the best rule gives every patient the same answer. Which answer?",
        slips={
            "That is the probability of being right.": 1 - answer,
            "A coin toss is wrong half of the time. A rule that uses the prior does better.": 0.5,
            "That rule guesses at random, in proportion to the priors. A fixed answer does better.": 2
            * prior
            * (1 - prior),
        },
        solution=(
            f"The posterior equals the prior at every $x$, so always say {'sick' if prior > 0.5 else 'healthy'}. "
            f"That is wrong for the other class, with probability ${answer:.4g}$."
        ),
        demo="threshold",
        values={"prior": prior, "sick_mean": 0},
        readout="least",
    )


def squared_loss(pick: Picker) -> Problem:
    x, y = pick((0.5, 1, 1.5)), pick((-0.5, 0, 0.5, 1))
    answer = float(conditional(x, "humps").expected_loss(y, 2))
    return Problem(
        prompt=(
            rf"A target is drawn from $\mathcal N({x:g}, 0.2^2)$ with probability 0.7, and otherwise from "
            rf"$\mathcal N({-x:g}, 0.2^2)$. What is the expected squared loss of predicting ${y:g}$?"
        ),
        answer=answer,
        hint=(
            "Take the two Gaussians one at a time. "
            "For each, the expected squared loss has a part from its mean and a part from its spread."
        ),
        slips={
            "You left out the variance of each Gaussian.": answer - 0.04,
            "You added the standard deviation. Add the variance.": answer + 0.16,
            "That is only the squared distance to the overall mean. The spread of the target adds to the loss.": (
                y - 0.4 * x
            )
            ** 2,
        },
        solution=(
            "Each hump costs the squared distance to its mean, plus its variance: "
            rf"$0.7 \times {abs(y - x):g}^2 + 0.3 \times {abs(y + x):g}^2 + 0.04 = {answer:.4g}$."
        ),
        demo="regression-loss",
        values={"x": x, "prediction": y},
        readout="loss",
    )


def least_expected_loss(pick: Picker) -> Problem:
    beliefs = pick(((0.5, 0.3, 0.2), (0.6, 0.3, 0.1), (0.45, 0.2, 0.35)))
    loss = (0, pick((1, 2)), pick((2, 3))), (pick((4, 6)), 0, pick((1, 5))), (pick((8, 10)), pick((3, 7)), 0)
    columns = [[row[j] for row in loss] for j in range(3)]
    risks, swapped = (
        [sum(p * cost for p, cost in zip(beliefs, line, strict=True)) for line in lines] for lines in (columns, loss)
    )
    return Problem(
        prompt=(
            f"Three classes have the posteriors {listed(beliefs)}. The loss matrix has the rows {listed_points(loss)}, with a row "
            "for each true class and a column for each decision. What is the expected loss of the best decision?"
        ),
        answer=min(risks),
        hint="Work out the expected loss of each decision: go down its column, and weight each loss by the posterior of that row.",
        slips={
            "You chose the most probable class. With these losses, another decision costs less.": risks[0],
            "You went along the rows. A decision is a column.": min(swapped),
        },
        solution=(
            "Weight each column by the posteriors. "
            f"The three decisions cost ${listed(risks)}$, and the least is ${min(risks):.4g}$."
        ),
        demo="loss-matrix",
    )


def error_of_a_boundary(pick: Picker) -> Problem:
    prior, boundary = pick((0.1, 0.2, 0.3)), pick((2.4, 2.5, 3.2, 3.5))
    missed, alarmed = (boundary - 2) / 5, (4 - boundary) / 4
    answer = prior * missed + (1 - prior) * alarmed
    return Problem(
        prompt=(
            "Test results are uniform from 0 to 4 for the healthy, and from 2 to 7 for the sick. "
            f"Of all patients, {prior:.0%} are sick. "
            f"A rule says “sick” for any result above {boundary}. What is its probability of error?"
        ),
        answer=answer,
        hint="There are two ways to be wrong. For each, find the share of that class on the wrong side, and weight it by the prior.",
        slips={
            "You left out the priors.": missed + alarmed,
            "You swapped the two priors.": (1 - prior) * missed + prior * alarmed,
            "You counted only the misses.": prior * missed,
            "You counted only the false alarms.": (1 - prior) * alarmed,
        },
        solution=(
            f"The rule misses the share ${missed:g}$ of the sick, and raises a false alarm for ${alarmed:g}$ of the healthy. "
            rf"Weight them by the priors: ${prior} \times {missed:g} + {1 - prior:g} \times {alarmed:g} = {answer:.4g}$."
        ),
        demo="threshold",
    )


def width_of_the_rejected(pick: Picker) -> Problem:
    theta, slope = pick((0.7, 0.8, 0.9, 0.95)), pick((2, 3, 4))
    edge = math.log(theta / (1 - theta)) / slope
    return Problem(
        prompt=(
            rf"There are two classes, and $P(C_1 \mid x) = 1 / (1 + e^{{-{slope}x}})$. "
            "An input is rejected when the larger posterior "
            rf"is at most $\theta = {theta}$. How wide is the interval of rejected inputs?"
        ),
        answer=2 * edge,
        hint=r"One end of the interval is where $P(C_1 \mid x) = \theta$. The other is where $P(C_2 \mid x) = \theta$.",
        slips={
            "That is one side only. The interval reaches as far on the other side of 0.": edge,
            "You did not divide by the factor in front of $x$.": 2 * edge * slope,
            "You used the logarithm to base 10. Use the natural logarithm.": 2 * edge / math.log(10),
        },
        solution=(
            rf"The first posterior equals $\theta$ at $x = \ln({theta}/{1 - theta:.2g}) / {slope} = {edge:.4g}$, "
            f"and the second at ${-edge:.4g}$. So the width is ${2 * edge:.4g}$."
        ),
        demo="reject",
    )


def loss_of_a_function(pick: Picker) -> Problem:
    slope = pick((-1, -0.5, -0.2, 0, 0.7, 0.8, 0.9))
    avoidable, least = (slope - 0.4) ** 2 / 3, 0.84 / 3 + 0.04
    return Problem(
        prompt=(
            r"The input $x$ is uniform from 0 to 1. Given $x$, the target has the mean $0.4x$ and the variance $0.84x^2 + 0.04$. "
            f"What is the expected squared loss of the function $y(x) = ax$ with $a = {slope}$?"
        ),
        answer=avoidable + least,
        hint=r"At one $x$, the loss is $\{y(x) - \mathbb E[t \mid x]\}^2$ plus the variance. Integrate that over $x$.",
        slips={
            "You left out the variance of the target, which no function can remove.": avoidable,
            r"That is the loss of the best function, $\mathbb E[t \mid x]$. This one costs more.": least,
            "You put in $x = 1/2$. The average of $x^2$ is 1/3, and not 1/4.": ((slope - 0.4) ** 2 + 0.84) / 4 + 0.04,
        },
        solution=(
            f"At one $x$ the loss is $({slope} - 0.4)^2 x^2 + 0.84 x^2 + 0.04$. The average of $x^2$ is $1/3$, so the loss is "
            f"${avoidable:.4g} + {least:.4g} = {avoidable + least:.4g}$. Only the first part depends on the function."
        ),
        demo="best-function",
        values={"knots": [(k / 4, slope * k / 4) for k in range(5)]},
        readout="loss",
    )


ALL = (
    break_even,
    cheapest_boundary,
    useless_test,
    squared_loss,
    least_expected_loss,
    error_of_a_boundary,
    width_of_the_rejected,
    loss_of_a_function,
)
