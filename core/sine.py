"""The chapter's running example: t = sin 2πx + Gaussian noise, for x from 0 to 1."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.polynomial.legendre import Legendre, leggauss
from numpy.typing import ArrayLike

from .arrays import Array, whole
from .polynomial.basis import Basis
from .polynomial.fitting import Fit, fit
from .probability import draws

NOISE = 0.3
"""The standard deviation of the noise in the book."""
BISHOP_X = np.arange(10) / 9
BISHOP_T = np.array(
    [0.349486, 0.830839, 1.007332, 0.971507, 0.133066, 0.166823, -0.848307, -0.445686, -0.563567, 0.261502]
)
"""The ten targets behind PRML's Figure 1.2, by Christopher M. Bishop."""

# Gauss-Legendre on [0, 1]: exact for the square of any polynomial up to degree 47.
_NODES, _WEIGHTS = (leggauss(48)[0] + 1) / 2, leggauss(48)[1] / 2


def truth(x: ArrayLike) -> Array:
    """The curve behind the data."""
    return np.sin(2 * np.pi * np.asarray(x, dtype=np.float64))


def noisy(x: Array, seed: int, stream: int = 0, noise: float = NOISE) -> Array:
    """Fresh targets for inputs of any shape."""
    return truth(x) + noise * draws.normal(seed, x.shape, stream)


def sample(seed: int, noise: float = NOISE) -> tuple[Array, Array]:
    """Ten evenly spaced points. Seed 0 gives Bishop's own, with their noise scaled to `noise`."""
    if seed:
        return BISHOP_X, noisy(BISHOP_X, seed, noise=noise)
    return BISHOP_X, BISHOP_T + (noise / NOISE - 1) * (BISHOP_T - truth(BISHOP_X))


def scattered(count: int, seed: int, stream: int = 1, noise: float = NOISE) -> tuple[Array, Array]:
    """Points at uniformly random inputs, from `stream` and the next. A larger count only adds points."""
    x = draws.uniform(seed, whole("count", count), stream)
    return x, noisy(x, seed, stream + 1, noise)


def population_rms(fitted: Fit, noise: float = NOISE) -> float:
    """RMS error on endless test data: √(∫ (y(x) - sin 2πx)² dx + σ²), which is never below σ."""
    y = _design_at_nodes(fitted.basis) @ fitted.coefficients
    return float(np.sqrt(_WEIGHTS @ (y - truth(_NODES)) ** 2 + noise**2))


@lru_cache(maxsize=1)
def _design_at_nodes(basis: Basis) -> Array:
    """A chart of errors scores dozens of fits in a row that share one basis."""
    return basis.at(_NODES)


def least_rms(degree: int, noise: float = NOISE) -> float:
    """The test error that endless data would leave: that of the polynomial which lies closest to the sine."""
    closest = Legendre.fit(_NODES, truth(_NODES), degree, w=np.sqrt(_WEIGHTS))
    return float(np.sqrt(_WEIGHTS @ (closest(_NODES) - truth(_NODES)) ** 2 + noise**2))


@dataclass(frozen=True)
class Decomposition:
    """The three parts of the expected squared error on new data."""

    bias_squared: float
    variance: float
    noise: float

    @property
    def total(self) -> float:
        return self.bias_squared + self.variance + self.noise


def resamples(points: int, samples: int, seed: int, noise: float = NOISE) -> tuple[Array, Array]:
    """Evenly spaced inputs (points,), and many samples of targets there (points, samples), each with fresh noise."""
    x = np.linspace(0, 1, points)
    return x, noisy(np.broadcast_to(x, (samples, points)), seed, 3, noise).T


def refits(points: int, degree: int, samples: int, seed: int, noise: float = NOISE) -> Fit:
    """The fit to each of the `resamples`."""
    return fit(*resamples(points, samples, seed, noise), degree)


def bias_and_variance(fits: Fit, noise: float = NOISE) -> Decomposition:
    """Split the mean test error of K fits: E[(y - t)²] = ∫ (ȳ - sin 2πx)² + ∫ E[(y - ȳ)²] + σ²."""
    curves = fits.predict(_NODES)
    bias = curves.mean(axis=1) - truth(_NODES)
    return Decomposition(float(_WEIGHTS @ bias**2), float(_WEIGHTS @ curves.var(axis=1)), noise**2)
