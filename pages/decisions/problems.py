"""Practice on decisions, with numbers small enough to work by hand."""

from core.decision import best_rule, posterior_threshold
from pages.decisions.clinic import MEANS, SDS, clinic
from pages.decisions.regression_loss import conditional
from pages.kit.problem import Picker, Problem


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
        solution=(
            "Each hump costs the squared distance to its mean, plus its variance: "
            rf"$0.7 \times {abs(y - x):g}^2 + 0.3 \times {abs(y + x):g}^2 + 0.04 = {answer:.4g}$."
        ),
        demo="regression-loss",
        values={"x": x, "prediction": y},
        readout="loss",
    )


ALL = (break_even, cheapest_boundary, useless_test, squared_loss)
