"""Probabilities as long-run shares: drawing pairs (X, Y) from a table of P(X, Y), and counting them."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from ..arrays import Array, Indices, joint_distribution, whole, within
from . import draws


def draw_pairs(joint: ArrayLike, seed: int, count: int) -> tuple[Indices, Indices]:
    """The row and the column of each of `count` independent draws. A cell of probability 0 is never drawn."""
    table = joint_distribution(joint)
    ends = np.cumsum(table)
    cells = np.searchsorted(ends / ends[-1], draws.uniform(seed, whole("count", count)))
    return np.divmod(cells, table.shape[1])


def count_pairs(rows: Indices, columns: Indices, shape: tuple[int, int]) -> Indices:
    """nᵢⱼ: how many draws fell in each cell. Divided by N, it estimates P(X, Y) (PRML 1.5)."""
    return np.bincount(np.ravel_multi_index((rows, columns), shape), minlength=math.prod(shape)).reshape(shape)


def share_error(p: float, count: ArrayLike) -> Array:
    """√(p (1 - p) / N): the standard error of the share of N independent draws in which an event occurs."""
    return np.asarray(np.sqrt(within("p", p, 0, 1) * (1 - p) / within("count", count, 1)))


def after_runs(happened: ArrayLike, length: int) -> Indices:
    """The positions of the draws that come straight after `length` occurrences of an event in a row."""
    earlier = np.asarray(happened, dtype=bool)[:-1]
    if len(earlier) < whole("length", length, 1):
        return np.zeros(0, dtype=np.intp)
    return np.flatnonzero(sliding_window_view(earlier, length).all(axis=1)) + length
