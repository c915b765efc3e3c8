"""Making discrete distributions: from counts, from one probability, or from other distributions."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, whole, within


def from_counts(counts: ArrayLike, axis: int | None = None) -> Array:
    """Each count's share of the total: of the whole table, or along `axis`."""
    counts = within("counts", counts, 0)
    totals = counts.sum(axis=axis, keepdims=True)
    if not np.all(totals):
        raise ValueError("counts that are all 0 give no probabilities")
    return np.asarray(counts / totals)


def two_classes(p: ArrayLike) -> Array:
    """(p, 1 - p), on a new last axis."""
    p = within("p", p, 0, 1)
    return np.stack([p, 1 - p], axis=-1)


def pinned(p: ArrayLike, index: int, chance: ArrayLike) -> Array:
    """`p` with p[index] set to `chance`. The others share the rest in their old proportions, or equally if all were 0."""
    others, chance = np.delete(within("p", p, 0), index), within("chance", chance, 0, 1)[..., None]
    rest = (1 - chance) * (others / others.sum() if others.any() else np.full(len(others), 1 / len(others)))
    return np.concatenate([rest[..., :index], chance, rest[..., index:]], axis=-1)


def blend(start: ArrayLike, end: ArrayLike, share: ArrayLike) -> Array:
    """(1 - share) start + share end. A mixture of two distributions is a distribution."""
    share = within("share", share, 0, 1)
    return np.asarray(np.multiply.outer(1 - share, start) + np.multiply.outer(share, end))


def tilted(count: int, tilt: float) -> Array:
    """`count` probabilities on a straight line. At a tilt of 0 they are equal, and at 1 the first is 0."""
    return np.asarray((1 + within("tilt", tilt, -1, 1) * np.linspace(-1, 1, whole("count", count, 2))) / count)
