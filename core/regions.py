"""The best decisions among round Gaussian classes in the plane, with unequal losses and rejection (PRML 1.5)."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, distribution, finite, positive, within
from .decision import log_normalise

RAYS, RINGS, SUBSTEPS, REACH = 180, 34, 6, 5.5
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

    def log_joint(self, points: ArrayLike) -> Array:
        """ln p(x, Cₖ) for points (..., 2), with classes on the last axis."""
        return np.moveaxis(self._log_joint(finite("points", points)), 0, -1)

    def posteriors(self, points: ArrayLike) -> Array:
        return np.exp(log_normalise(self.log_joint(points)))

    def scores(self, points: ArrayLike) -> Array:
        """For each decision, on the first axis, the log of the loss that it saves. The highest is the best.

        Being wrong about everything would cost Σₖ cₖ p(x, Cₖ). Deciding k saves cₖ p(x, Cₖ) of that,
        and rejecting saves Σₖ (cₖ - 1 + θ) p(x, Cₖ). A tie goes to rejection, and then to the first class.
        """
        logs = self._log_joint(finite("points", points))
        logs -= logs.max(axis=0)
        with np.errstate(divide="ignore"):
            rejecting = np.log(np.tensordot(self.costs - 1 + self.theta, np.exp(logs), 1)) + TIE
        return np.array([*(logs[k] + np.log(cost) - k * TIE for k, cost in enumerate(self.costs)), rejecting])

    def outcomes(self) -> Array:
        """P(x ∈ Rⱼ, Cᵢ) in row i and column j, to about four decimal places.

        Seen from its mean, a class is the same in every direction, and its mass beyond r standard deviations
        is exp(-r²/2). So walk out along rays, and hand each step's mass to the decision that holds it.
        """
        count = len(self.sds)
        angles, radii = 2 * np.pi * (np.arange(RAYS) + 0.5) / RAYS, np.linspace(0, REACH, RINGS)
        rays = self.sds[:, None, None] * np.column_stack([np.cos(angles), np.sin(angles)])
        winners = self.scores(self.means[:, None, None] + radii[:, None] * rays[:, :, None]).argmax(axis=0)
        mixed = winners[..., :-1] != winners[..., 1:]
        cells = (count + 1) * np.arange(count)[:, None, None] + winners[..., :-1]
        whole_steps = ~mixed * -np.diff(np.exp(-(radii**2) / 2))
        table = np.bincount(cells.ravel(), whole_steps.ravel(), count * (count + 1)).reshape(count, -1)

        k, ray, ring = np.nonzero(mixed)
        r = radii[ring, None] + np.linspace(0, radii[1], SUBSTEPS + 1)
        start, end = _winning_parts(self.scores(self.means[k, None] + r[..., None] * rays[k, ray, None]))
        inner, outer = (r[:, :-1] + share * radii[1] / SUBSTEPS for share in (start, end))
        np.add.at(table, k, (np.exp(-(inner**2) / 2) - np.exp(-(outer**2) / 2)).sum(axis=-1).T)
        return np.asarray(self.priors[:, None] * table / table.sum(axis=1, keepdims=True))

    def _log_joint(self, points: Array) -> Array:
        with np.errstate(divide="ignore"):
            peaks = np.log(self.priors / (2 * np.pi * self.sds**2))
        x, y = points[..., 0], points[..., 1]
        classes = zip(peaks, self.means, self.sds, strict=True)
        return np.array([peak - ((x - a) ** 2 + (y - b) ** 2) / (2 * sd**2) for peak, (a, b), sd in classes])


def _winning_parts(scores: Array) -> tuple[Array, Array]:
    """From where to where (0 to 1) each decision leads in each step of the last axis, taking scores as straight."""
    scores = np.maximum(scores, -1e6)
    leads = scores[:, None] - scores
    before, after = leads[..., :-1], leads[..., 1:]
    crossing = np.divide(before, before - after, out=np.ones_like(before), where=(before < 0) != (after < 0))
    start, end = np.where(before < 0, crossing, 0).max(axis=1), np.where(after < 0, crossing, 1).min(axis=1)
    return start, np.maximum(start, end)
