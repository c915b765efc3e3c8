"""Maximum likelihood for one Gaussian, and the bias of its variance (PRML 1.2.4).

A sample's N values lie along the last axis, so that many samples can be fitted at once.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import lambertw

from ..arrays import Array, finite, positive, whole, within
from ..probability.gaussian import log_density


def log_likelihood(x: ArrayLike, mean: float, sd: float) -> float:
    """ln p(x | μ, σ²) = Σₙ ln N(xₙ | μ, σ²), for independent values (PRML 1.54)."""
    return float(log_density(x, mean, sd).sum())


def fit(x: ArrayLike) -> tuple[Array, Array]:
    """μ_ML, the mean of the values, and σ²_ML, their mean squared distance from it (PRML 1.55 and 1.56)."""
    x = _sample(x, least=1)
    # Measured from the first value, equal values have a variance of exactly 0.
    offsets = x - x[..., :1]
    return np.asarray(x[..., 0] + offsets.mean(axis=-1)), np.asarray(offsets.var(axis=-1))


def unbiased_variance(x: ArrayLike) -> Array:
    """σ²_ML × N / (N - 1), whose average over many samples is the true variance (PRML 1.59)."""
    x = _sample(x, least=2)
    return np.asarray(fit(x)[1] / expected_share(x.shape[-1]))


def variance_about(x: ArrayLike, mean: float) -> Array:
    """The mean squared distance from a mean that is known, and not fitted. It has no bias."""
    return np.asarray(np.mean((_sample(x, least=1) - mean) ** 2, axis=-1))


def expected_share(count: ArrayLike) -> Array:
    """E[σ²_ML] / σ² = (N - 1) / N (PRML 1.58)."""
    count = within("count", count, 1)
    return np.asarray((count - 1) / count)


def likelihood_contours(mean: float, variance: float, count: int, drops: ArrayLike, points: int = 41) -> Array:
    """Closed curves (K, points, 2) of (μ, σ), on which the log likelihood lies `drops` below its peak at the ML fit."""
    per_point = positive("drops", drops).reshape(-1, 1) / whole("count", count, 1)
    # At μ = μ_ML, the ratio u = σ²_ML / σ² solves u - 1 - ln u = 2 drop / N. Lambert's W gives both roots.
    low, high = (-np.log(-lambertw(-np.exp(-1 - 2 * per_point), branch).real) / 2 for branch in (-1, 0))
    angles = np.linspace(0, 2 * np.pi, whole("points", points, 3))
    log_ratio = low + (high - low) * (1 - np.cos(angles)) / 2
    ratio, sd = np.exp(log_ratio), np.sqrt(positive("variance", variance))
    reach = np.sqrt(np.maximum(ratio**2 * (1 + 2 * (per_point - log_ratio)) - 1, 0))
    return np.stack([mean + sd * reach * np.sign(np.sin(angles)), sd * ratio], axis=-1)


def _sample(x: ArrayLike, least: int) -> Array:
    values = finite("x", x)
    if values.ndim == 0 or values.shape[-1] < least:
        raise ValueError(f"x must be a list of at least {least} values, not shape {values.shape}")
    return values
