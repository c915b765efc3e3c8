"""The array types, and the argument checks that every module shares."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

SUM_TOLERANCE = 1e-9
"""How far from 1 a distribution's total may lie: room for rounding, not for a mistake."""


def finite(name: str, values: ArrayLike) -> Array:
    """`values` as floats, refused if any is infinite or not a number."""
    array = np.asarray(values, dtype=np.float64)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite, but holds NaN or infinity")
    return array


def positive(name: str, values: ArrayLike) -> Array:
    """`values` as floats, refused unless all are finite and above zero."""
    array = finite(name, values)
    if (array <= 0).any():
        raise ValueError(f"{name} must be above 0, not {array.min():g}")
    return array


def within(name: str, values: ArrayLike, low: float, high: float = np.inf) -> Array:
    """`values` as floats, refused unless all are finite and lie from `low` to `high`."""
    array = finite(name, values)
    outside = (array < low) | (array > high)
    if outside.any():
        allowed = f"be at least {low:g}" if np.isinf(high) else f"lie between {low:g} and {high:g}"
        raise ValueError(f"{name} must {allowed}, not {array[outside].flat[0]:g}")
    return array


def whole(name: str, value: float, least: int = 0) -> int:
    """`value` as an int, refused unless it is a whole number of at least `least`."""
    if not (isinstance(value, Integral) or float(value).is_integer()) or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value}")
    return int(value)


def distribution(name: str, p: ArrayLike, axis: int | None = -1) -> Array:
    """`p` as floats, refused unless it sums to 1 along `axis` (None: over a whole table)."""
    array = within(name, p, 0)
    totals = np.atleast_1d(array.sum(axis=axis))
    wrong = np.abs(totals - 1) > SUM_TOLERANCE
    if wrong.any():
        raise ValueError(f"{name} must sum to 1, but sums to {totals[wrong].flat[0]:.10g}")
    return array


def joint_distribution(joint: ArrayLike) -> Array:
    """`joint` as floats, refused unless it is a table with rows and columns that sums to 1."""
    if np.ndim(joint) != 2:
        raise ValueError(f"joint must be a table with rows and columns, not shape {np.shape(joint)}")
    return distribution("joint", joint, axis=None)


def pairs(x: ArrayLike, t: ArrayLike) -> tuple[Array, Array]:
    """Inputs (N,) and their targets (N,) or (N, K), refused unless finite and matched."""
    x, t = finite("x", x), finite("t", t)
    if x.ndim != 1 or t.ndim not in (1, 2) or len(x) != len(t):
        raise ValueError(f"x must be a list of inputs and t their targets, not shapes {x.shape} and {t.shape}")
    return x, t
