"""The expected squared loss of a whole prediction function y(x), and its derivative (PRML 1.5.5).

Under squared loss, only the mean and the variance of p(t | x) matter. Each is given here at the same inputs as y.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, within

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(2)


def conditional_loss(y: ArrayLike, mean: ArrayLike, variance: ArrayLike) -> Array:
    """E[L | x] = (y(x) - E[t | x])² + var[t | x]. No choice of y changes the second term."""
    return np.asarray((finite("y", y) - finite("mean", mean)) ** 2 + within("variance", variance, 0))


def functional_derivative(y: ArrayLike, mean: ArrayLike, p_x: ArrayLike = 1.0) -> Array:
    """δE[L]/δy(x) = 2 ∫ (y(x) - t) p(x, t) dt = 2 p(x) (y(x) - E[t | x]) (PRML 1.88)."""
    return np.asarray(2 * within("p_x", p_x, 0) * (finite("y", y) - finite("mean", mean)))


def average_over_inputs(f: Callable[[Array], Array], bends: ArrayLike = ()) -> float:
    """∫ f(x) dx from 0 to 1, which is E[f] for a uniform x. It is exact if f is at most cubic between its `bends`."""
    edges = np.unique(np.append(within("bends", bends, 0, 1), [0, 1]))
    half = np.diff(edges)[:, None] / 2
    return float((half * _WEIGHTS * f(edges[:-1, None] + half * (1 + _NODES))).sum())
