"""Entropy as counting: the ways to share N objects among bins (PRML 1.94 to 1.97). Bins lie along the last axis."""

import math
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln

from ..arrays import Array, Indices, distribution, within


def _whole_numbers(name: str, values: ArrayLike) -> Array:
    array = within(name, values, 0)
    if (array % 1).any():
        raise ValueError(f"{name} must be whole numbers")
    return array


def multiplicity(counts: ArrayLike) -> int:
    """W = N! / Π nᵢ!, exactly. Each bin in turn chooses its objects from those in it and in the bins before it."""
    n = _whole_numbers("counts", counts).astype(int).tolist()
    return math.prod(map(math.comb, accumulate(n), n))


def log_multiplicity(counts: ArrayLike) -> Array:
    """ln W = ln N! - Σ ln nᵢ!, which stays small where W itself would overflow. ln n! is ln Γ(n + 1)."""
    n = _whole_numbers("counts", counts)
    return np.asarray(gammaln(n.sum(axis=-1) + 1) - gammaln(n + 1).sum(axis=-1))


def nearest_counts(shares: ArrayLike, total: ArrayLike) -> Indices:
    """Whole numbers that sum to `total`, as near to these shares of it as can be. K totals give K rows.

    Every bin is rounded down, and the objects that are left go to the bins that lost the most.
    """
    p, totals = distribution("shares", shares), _whole_numbers("total", total)[..., None]
    exact = np.round(totals * p / p.sum(), 8)
    counts = np.floor(exact)
    rank = np.argsort(np.argsort(counts - exact, kind="stable"), kind="stable")
    return np.asarray(counts + (rank < totals - counts.sum(axis=-1, keepdims=True)), dtype=np.intp)
