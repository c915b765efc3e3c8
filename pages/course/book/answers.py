"""The answers to the checks in exercises.md, in the order of their questions. `core` computes every one."""

import math
from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from core import information, polynomial
from core.bayesian import gaussian_fit
from core.decision import rules
from core.decision.regression_loss import Skewed
from core.dimensionality import volumes
from core.information import differential
from core.probability import bayes_rule, gaussian
from core.probability.change_of_variable import Exp, gaussian_expectation
from core.probability.discrete import from_counts
from core.probability.joint_table import mean_and_variance
from core.probability.plane_maps import Linear
from pages.kit.problem import Answer

_DIE, _FAIR = np.arange(1, 7), np.full(6, 1 / 6)


def _nats(value: ArrayLike, slips: Mapping[str, float] | None = None) -> Answer:
    nats = float(np.asarray(value))
    in_bits = {"That is the answer in bits. Use the natural logarithm.": nats / math.log(2)}
    return Answer(nats, {**in_bits, **(slips or {})}, unit="nats")


def _line(penalty: float) -> list[Answer]:
    return [Answer(float(weight)) for weight in polynomial.fit([0, 1, 2], [1, 2, 4], 1, penalty).weights]


def _boxes() -> list[Answer]:
    prior, contents = [0.2, 0.2, 0.6], np.array([[3, 4, 3], [1, 1, 0], [3, 3, 4]])
    apple, orange, _ = from_counts(contents, axis=1).T
    pooled = "That puts all the fruit into one heap. Weight each box by its own probability."
    undivided = "That is the probability of green and orange together. Divide by the probability of an orange."
    return [
        Answer(bayes_rule.evidence(prior, apple), {pooled: from_counts(contents.sum(axis=0))[0]}),
        Answer(
            float(bayes_rule.posterior(prior, orange)[2]),
            {
                undivided: bayes_rule.joint(prior, orange)[2],
                "That is P(orange | green). The question asks for the other direction.": orange[2],
            },
        ),
    ]


def _moved_mode() -> list[Answer]:
    return [Answer(Exp().mode(1, 0.5), {"That is where the peak of x goes. Include the Jacobian.": float(Exp()(1))})]


def _two_dice() -> list[Answer]:
    totals = np.add.outer(_DIE, _DIE).ravel()
    return list(map(Answer, mean_and_variance(totals, np.outer(_FAIR, _FAIR).ravel())))


def _gaussian_fit() -> list[Answer]:
    points = [2, 3, 7, 8, 15]
    mean, variance = map(float, gaussian_fit.fit(points))
    unbiased = {"That divides by N − 1. Maximum likelihood does not.": float(gaussian_fit.unbiased_variance(points))}
    return [Answer(mean), Answer(variance, unbiased)]


def _terms_of_order(dimension: int, order: int) -> list[Answer]:
    count = volumes.terms_of_order(dimension, order)
    return [Answer(count, {"That counts the same product of inputs more than once.": dimension**order})]


def _risk() -> list[Answer]:
    posterior = bayes_rule.posterior([0.1, 0.9], [0.6, 0.3])
    return [Answer(float(risk)) for risk in rules.risks(posterior, [[0, 20], [1, 0]])]


def _reject_threshold(cost: float) -> list[Answer]:
    """The two decisions are to choose the first class and to reject."""
    return [Answer(rules.posterior_threshold([[0, cost], [1, cost]]))]


def _gaussian_kl() -> list[Answer]:
    swapped = {"That is KL(q ‖ p). The average must be over p.": float(differential.gaussian_kl(0, 3, 1, 2))}
    return [_nats(differential.gaussian_kl(1, 2, 0, 3), swapped)]


def _table_entropies() -> list[Answer]:
    joint = from_counts([[1, 1], [0, 1]])
    return [
        _nats(information.entropy(joint.sum(axis=1))),
        _nats(information.entropy(joint.sum(axis=0))),
        _nats(information.conditional_entropy(joint)),
        _nats(information.conditional_entropy(joint.T)),
        _nats(information.entropy(joint.ravel())),
        _nats(information.mutual_information(joint)),
    ]


ANSWERS: dict[str, Callable[[], list[Answer]]] = {
    "1.1": lambda: _line(0),
    "1.2": lambda: _line(1),
    "1.3": _boxes,
    "1.4": _moved_mode,
    "1.5": lambda: [Answer(mean_and_variance(np.square([1, 2, 3, 4]), np.full(4, 1 / 4))[1])],
    "1.7": lambda: [Answer(1 / float(gaussian.density(0, 0, 2)))],
    "1.8": lambda: [Answer(gaussian_expectation(np.square, 3, 2))],
    "1.10": _two_dice,
    "1.11": _gaussian_fit,
    "1.12": lambda: [Answer(4 * float(gaussian_fit.expected_share(5)))],
    "1.14": lambda: _terms_of_order(10, 2),
    "1.15": lambda: _terms_of_order(10, 3),
    "1.16": lambda: [Answer(volumes.polynomial_terms(dimension, 3)) for dimension in (10, 100)],
    "1.18": lambda: [Answer(math.exp(log(4))) for log in (volumes.log_sphere_area, volumes.log_ball_volume)],
    "1.19": lambda: [Answer(math.exp(volumes.log_ball_in_cube(6)))],
    "1.20": lambda: [Answer(float(volumes.radius_mode(10, 2)))],
    "1.23": _risk,
    "1.24": lambda: _reject_threshold(0.15),
    "1.27": lambda: [Answer(Skewed(0).best_prediction(q)) for q in (1, 2)],
    "1.28": lambda: [Answer(float(information.information(0.1) / information.information(0.5)))],
    "1.29": lambda: [_nats(information.entropy(_FAIR))],
    "1.30": _gaussian_kl,
    "1.32": lambda: [_nats(Linear([[1, 3], [2, 1]]).entropy_change())],
    "1.35": lambda: [_nats(differential.gaussian_entropy(2))],
    "1.39": _table_entropies,
}
