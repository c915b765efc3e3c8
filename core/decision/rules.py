"""Posteriors and decisions for Gaussian classes on a line (PRML 1.5).

Classes and decisions count from 0, so C₁ is class 0. A loss matrix has a row for each true class
and a column for each decision.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_ndtr

from ..arrays import Array, Indices, distribution, finite, positive, within
from ..probability.gaussian import log_density

ZERO_ONE = ((0, 1), (1, 0))
"""The loss matrix that counts mistakes."""
REJECT = 2
"""The decision to choose neither of two classes."""


def log_joint(x: ArrayLike, means: ArrayLike, sds: ArrayLike, priors: ArrayLike) -> Array:
    """ln p(x, Cₖ) = ln P(Cₖ) + ln N(x | μₖ, σₖ²), with classes on the last axis."""
    means, sds, priors = _classes(means, sds, priors)
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(priors) + log_density(finite("x", x)[..., None], means, sds))


def log_posteriors(x: ArrayLike, means: ArrayLike, sds: ArrayLike, priors: ArrayLike) -> Array:
    """ln P(Cₖ | x) by Bayes' rule, with classes on the last axis."""
    means, sds, priors = _classes(means, sds, priors)
    x = finite("x", x)[..., None]
    z = (x - means) / sds
    # Far out, each z² is so large that rounding loses their differences. So measure from the nearest possible class, r.
    r = np.where(priors > 0, np.abs(z), np.inf).argmin(axis=-1, keepdims=True)
    gap = (x - means[r]) * (1 / sds - 1 / sds[r]) - (means - means[r]) / sds
    with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
        scores = np.log(priors) - np.log(sds) - gap * (z - gap / 2)
    return log_normalise(np.where(priors > 0, scores, -np.inf))


def posteriors(x: ArrayLike, means: ArrayLike, sds: ArrayLike, priors: ArrayLike) -> Array:
    """P(Cₖ | x) = p(x | Cₖ) P(Cₖ) / p(x), with classes on the last axis."""
    return np.exp(log_posteriors(x, means, sds, priors))


def log_normalise(scores: Array) -> Array:
    """Logs of joint densities, turned into logs of probabilities that sum to 1 along the last axis."""
    scores = scores - scores.max(axis=-1, keepdims=True)
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True))


def risks(probabilities: ArrayLike, loss: ArrayLike) -> Array:
    """The expected loss Σᵢ lᵢⱼ P(Cᵢ | x) of each decision j. The best decision has the least."""
    return distribution("the posteriors", probabilities) @ finite("the loss matrix", loss)


def posterior_threshold(loss: ArrayLike) -> float:
    """The P(C₁ | x) at which both decisions cost the same. NaN if one of them is never worse."""
    miss, false_alarm = _regrets(loss)
    return false_alarm / (miss + false_alarm) if np.sign(miss) * np.sign(false_alarm) > 0 else math.nan


@dataclass(frozen=True, eq=False)
class Rule:
    """Decision regions on a line: B rising boundaries, and a decision for each of the B + 1 intervals."""

    boundaries: Array
    decisions: Indices

    @property
    def edges(self) -> Array:
        return np.concatenate([[-np.inf], self.boundaries, [np.inf]])

    def decide(self, x: ArrayLike) -> Indices:
        return self.decisions[np.searchsorted(self.boundaries, np.asarray(x, dtype=np.float64))]

    def region(self, decision: int) -> tuple[Array, Array]:
        """The lower and the upper ends of the intervals that get this decision."""
        edges, chosen = self.edges, self.decisions == decision
        return edges[:-1][chosen], edges[1:][chosen]


def threshold_rule(boundary: float) -> Rule:
    """C₁ above the boundary, and C₂ below."""
    return Rule(finite("the boundary", [boundary]), np.array([1, 0]))


def best_rule(means: ArrayLike, sds: ArrayLike, priors: ArrayLike, loss: ArrayLike = ZERO_ONE) -> Rule:
    """The rule for two classes with the least expected loss. It has two boundaries, one or none.

    It picks C₁ where (l₁₂ - l₁₁) p(x, C₁) > (l₂₁ - l₂₂) p(x, C₂). In logs, that is a quadratic in x.
    """
    means, sds, priors = _classes(means, sds, priors)
    if len(means) != 2:
        raise ValueError(f"a rule with closed-form boundaries needs 2 classes, not {len(means)}")
    (m1, m2), (s1, s2), (w1, w2) = means.tolist(), sds.tolist(), (priors * _regrets(loss)).tolist()
    if min(w1, w2) <= 0 <= max(w1, w2):
        return Rule(np.empty(0), np.array([0 if w1 > w2 else 1]))
    # With u = (x - μ₂)/σ₁, the log of the left side over the right is a u² + b u + c.
    b = (m1 - m2) / s1
    a = (s1 - s2) / s2 * (s1 + s2) / s2 / 2
    c = math.log(abs(w1)) - math.log(abs(w2)) + math.log(s2 / s1) - b * b / 2
    roots = _sign_changes(a, b, c)
    first = 0 if math.copysign(1, w1) * (a or -b or c) > 0 else 1
    return Rule(m2 + s1 * np.array(roots), (first + np.arange(len(roots) + 1)) % 2)


def reject_rule(means: ArrayLike, sds: ArrayLike, priors: ArrayLike, theta: float) -> Rule:
    """The likelier of two classes, or REJECT where its posterior is no more than θ."""
    if within("θ", theta, 0, 1) < 0.5:
        return best_rule(means, sds, priors)
    if not np.ptp(np.asarray(means)) and not np.ptp(np.asarray(sds)):
        # Every posterior is then a prior, and rounding must not lift it above an equal θ.
        theta = min(1, theta + 1e-12)
    # Each of these gives decision 0 just where its class has a posterior above θ.
    sure_of_1 = best_rule(means, sds, priors, [[0, 1 - theta], [theta, 0]])
    sure_of_2 = best_rule(means, sds, priors, [[theta, 0], [0, 1 - theta]])
    cuts = np.union1d(sure_of_1.boundaries, sure_of_2.boundaries)
    ends = np.append(cuts, np.inf)
    return Rule(cuts, np.where(sure_of_1.decide(ends) == 0, 0, np.where(sure_of_2.decide(ends) == 0, 1, REJECT)))


def log_outcomes(rule: Rule, means: ArrayLike, sds: ArrayLike, priors: ArrayLike) -> Array:
    """ln P(x ∈ Rⱼ, Cᵢ), with a row for each true class i and columns for deciding C₁, C₂ and REJECT."""
    means, sds, priors = _classes(means, sds, priors)
    z = (rule.edges - means[:, None]) / sds[:, None]
    # An interval in the upper tail is mirrored, as the CDF keeps its digits only in the lower one.
    upper = z[:, :-1] > 0
    low, high = log_ndtr(np.where(upper, -z[:, 1:], z[:, :-1])), log_ndtr(np.where(upper, -z[:, :-1], z[:, 1:]))
    with np.errstate(divide="ignore", invalid="ignore"):
        intervals = np.log(priors)[:, None] + np.where(high > low, high + np.log(-np.expm1(low - high)), -np.inf)
    chosen = rule.decisions == np.arange(REJECT + 1)[:, None]
    return np.asarray(np.logaddexp.reduce(np.where(chosen, intervals[:, None], -np.inf), axis=-1))


def outcomes(rule: Rule, means: ArrayLike, sds: ArrayLike, priors: ArrayLike) -> Array:
    """P(x ∈ Rⱼ, Cᵢ), laid out as in `log_outcomes`. A miss is [0, 1], and a false alarm is [1, 0]."""
    return np.exp(log_outcomes(rule, means, sds, priors))


def expected_loss(rule: Rule, means: ArrayLike, sds: ArrayLike, priors: ArrayLike, loss: ArrayLike = ZERO_ONE) -> float:
    """Σᵢ Σⱼ lᵢⱼ P(x ∈ Rⱼ, Cᵢ). By default the probability of a mistake. A third column prices rejection."""
    loss = finite("the loss matrix", loss)
    if loss.shape not in ((2, 2), (2, 3)):
        raise ValueError(f"the loss matrix must have 2 rows and 2 or 3 columns, not shape {loss.shape}")
    return float(np.sum(loss * outcomes(rule, means, sds, priors)[:, : loss.shape[1]]))


def error_bound(means: ArrayLike, sds: ArrayLike, priors: ArrayLike) -> float:
    """∫ √(p(x, C₁) p(x, C₂)) dx: Bhattacharyya's upper bound on the least probability of a mistake (PRML 1.150)."""
    (m1, m2), (s1, s2), (p1, p2) = _classes(means, sds, priors)
    total = s1**2 + s2**2
    return math.sqrt(2 * p1 * p2 * s1 * s2 / total) * math.exp(-((m1 - m2) ** 2) / (4 * total))


def rejection_rates(rule: Rule, means: ArrayLike, sds: ArrayLike, priors: ArrayLike) -> tuple[float, float]:
    """The share of cases rejected, and the share of mistakes among the rest: NaN if there is no rest."""
    logs = log_outcomes(rule, means, sds, priors)
    accepted, wrong = np.logaddexp.reduce(logs[:, :REJECT], axis=None), np.logaddexp(logs[0, 1], logs[1, 0])
    return float(np.exp(logs[:, REJECT]).sum()), math.exp(wrong - accepted) if accepted > -np.inf else math.nan


def _sign_changes(a: float, b: float, c: float) -> list[float]:
    """Where a u² + b u + c changes sign, in rising order."""
    if a == 0:
        return [-c / b] if b else []
    discriminant = b * b - 4 * a * c
    if discriminant <= 0:
        return []
    # The usual quadratic formula loses one of the roots to cancellation when a is tiny.
    q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2
    return sorted([q / a, c / q])


def _regrets(loss: ArrayLike) -> tuple[float, float]:
    """How much more the wrong decision costs than the right one, for C₁ and for C₂."""
    loss = finite("the loss matrix", loss)
    if loss.shape != (2, 2):
        raise ValueError(f"the loss matrix must be 2 by 2, not shape {loss.shape}")
    return float(loss[0, 1] - loss[0, 0]), float(loss[1, 0] - loss[1, 1])


def _classes(means: ArrayLike, sds: ArrayLike, priors: ArrayLike) -> tuple[Array, Array, Array]:
    means, sds, priors = finite("means", means), positive("sds", sds), distribution("priors", np.atleast_1d(priors))
    if not means.shape == sds.shape == priors.shape == (means.size,):
        raise ValueError(
            f"means, sds and priors need one number for each class, not shapes {means.shape}, {sds.shape}, {priors.shape}"
        )
    return means, sds, priors
