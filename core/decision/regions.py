"""The best decisions among round Gaussian classes in the plane, with unequal losses and rejection (PRML 1.5)."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Indices, distribution, finite, positive, within
from .rules import log_normalise

RAYS, RINGS, SUBSTEPS, REACH = 360, 45, 9, 5.5
"""How finely each class is integrated, and out to how many standard deviations."""
TIE = 1e-9


class Plane:
    """K classes N(μₖ, σₖ² I), and K + 1 decisions, of which the last is to reject.

    Mistaking a case of class k costs costs[k], which is at least 1. Rejecting any case costs 1 - θ.
    """

    def __init__(self, means: ArrayLike, sds: ArrayLike, priors: ArrayLike, costs: ArrayLike, theta: float) -> None:
        self.means, self.sds = finite("means", means), positive("sds", sds)
        self.priors, self.costs = distribution("priors", priors), within("costs", costs, 1)
        self.theta = float(within("θ", theta, 0, 1))
        count = self.sds.size
        if self.means.shape != (count, 2) or not self.sds.shape == self.priors.shape == self.costs.shape:
            raise ValueError("each class needs a mean of 2 numbers, and one sd, prior and cost")
        self.loss = np.column_stack([self.costs[:, None] * (1 - np.eye(count)), np.full(count, 1 - self.theta)])
        # The best class has its highest expected loss where the m costliest classes tie. That loss is (m - 1) / Σ 1/cₖ.
        riskiest = (np.arange(count) / np.cumsum(np.sort(1 / self.costs))).max()
        self.may_reject = bool(1 - self.theta <= riskiest + TIE)

    def log_joint(self, points: ArrayLike) -> Array:
        """ln p(x, Cₖ) for points (..., 2), with classes on the last axis."""
        return np.moveaxis(self._log_joint(*_coordinates(points)), 0, -1)

    def posteriors(self, points: ArrayLike) -> Array:
        return np.exp(log_normalise(self.log_joint(points)))

    def scores(self, points: ArrayLike) -> Array:
        """For each decision, on the first axis, the log of the loss that it saves. The highest is the best.

        Being wrong about everything would cost Σₖ cₖ p(x, Cₖ). Deciding k saves cₖ p(x, Cₖ) of that,
        and rejecting saves Σₖ (cₖ - 1 + θ) p(x, Cₖ). A tie goes to rejection, and then to the first class.
        Rejection scores -∞ if it costs too much to win at any point.
        """
        return self._scores(*_coordinates(points))

    def outcomes(self) -> Array:
        """P(x ∈ Rⱼ, Cᵢ) in row i and column j, to within about 0.0001.

        Seen from its mean, a class is the same in every direction, and its mass beyond r standard deviations
        is exp(-r²/2). So integrate along rays, and add each step's mass to the decision that is made there.
        """
        count = len(self.sds)
        angles, radii = 2 * np.pi * (np.arange(RAYS) + 0.5) / RAYS, np.linspace(0, REACH, RINGS)
        table = np.zeros((count, count + 1))
        # One row for each ray of each class: the class, and a step of one standard deviation along the ray.
        k = np.repeat(np.arange(count), RAYS)
        dx, dy = (np.outer(self.sds, along).ravel() for along in (np.cos(angles), np.sin(angles)))

        def walk(rays: Indices, r: Array) -> tuple[Indices, Array, Array]:
            """Add up the steps that lie in one region. For the others, return their rays, end radii and end scores."""
            x, y = self.means[k[rays]].T[..., None]
            scores = self._scores(x + r * dx[rays, None], y + r * dy[rays, None])
            winners = _highest(scores)
            mixed = winners[:, :-1] != winners[:, 1:]
            cells = (count + 1) * k[rays, None] + winners[:, :-1]
            masses = ~mixed * -np.diff(_beyond(r))
            table[:] += np.bincount(cells.ravel(), masses.ravel(), table.size).reshape(table.shape)
            row, step = np.nonzero(mixed)
            ends = row, np.array([step, step + 1])
            return rays[row], np.broadcast_to(r, winners.shape)[ends], scores[:, *ends]

        rays, (inner, _), _ = walk(np.arange(len(k)), radii)
        rays, (inner, outer), scores = walk(rays, inner[:, None] + np.linspace(0, radii[1], SUBSTEPS + 1))
        start, end = (inner + share * (outer - inner) for share in _winning_parts(scores[:, 0], scores[:, 1]))
        np.add.at(table, k[rays], (_beyond(start) - _beyond(end)).T)
        return np.asarray(self.priors[:, None] * table / table.sum(axis=1, keepdims=True))

    def _scores(self, x: Array, y: Array) -> Array:
        logs = self._log_joint(x, y)
        rejecting = np.full(logs.shape[1:], -np.inf)
        if self.may_reject:
            logs -= logs.max(axis=0)
            with np.errstate(divide="ignore"):
                rejecting = np.log(np.tensordot(self.costs - 1 + self.theta, np.exp(logs), 1)) + TIE
        return np.array([*(logs[k] + (np.log(cost) - k * TIE) for k, cost in enumerate(self.costs)), rejecting])

    def _log_joint(self, x: Array, y: Array) -> Array:
        with np.errstate(divide="ignore"):
            peaks = np.log(self.priors / (2 * np.pi * self.sds**2))
        classes = zip(peaks, self.means, self.sds, strict=True)
        return np.array([peak - ((x - a) ** 2 + (y - b) ** 2) / (2 * sd**2) for peak, (a, b), sd in classes])


def _coordinates(points: ArrayLike) -> tuple[Array, Array]:
    points = finite("points", points)
    return points[..., 0], points[..., 1]


def _beyond(r: Array) -> Array:
    """A round Gaussian's mass beyond r standard deviations."""
    return np.exp(-(r**2) / 2)


def _highest(scores: Array) -> Indices:
    """`scores.argmax(axis=0)`, which NumPy takes several times as long over when that axis is short."""
    top, found = scores.max(axis=0), np.zeros(scores.shape[1:], dtype=np.intp)
    for decision in range(len(scores) - 1, -1, -1):
        found[scores[decision] == top] = decision
    return found


def _winning_parts(first: Array, last: Array) -> tuple[Array, Array]:
    """From where to where (0 to 1) each decision leads in each step, taking scores as straight from first to last."""
    before, after = (scores[:, None] - scores for scores in np.maximum([first, last], -1e6))
    crossing = np.divide(before, before - after, out=np.ones_like(before), where=(before < 0) != (after < 0))
    start, end = np.where(before < 0, crossing, 0).max(axis=1), np.where(after < 0, crossing, 1).min(axis=1)
    return start, np.maximum(start, end)
