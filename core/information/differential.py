"""Entropy and divergence for densities, in nats. Integrals take the place of sums."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, positive, within
from ..probability.gaussian import LOG_2PI


def gaussian_entropy(sd: ArrayLike) -> Array:
    """H = ½ {1 + ln 2πσ²}, which is negative for a narrow enough Gaussian (PRML 1.110)."""
    return np.asarray((1 + LOG_2PI) / 2 + np.log(positive("sd", sd)))


def gaussian_pair_entropy(sd_x: float, sd_y: float, correlation: ArrayLike) -> Array:
    """H[x, y] = H[x] + H[y | x] for a Gaussian in two dimensions. Given x, the variance of y is (1 - ρ²) σy²."""
    rho = within("correlation", correlation, -1, 1)
    return np.asarray(gaussian_entropy(sd_x) + gaussian_entropy(sd_y * np.sqrt(1 - rho**2)))


def gaussian_kl(mean_p: ArrayLike, sd_p: ArrayLike, mean_q: ArrayLike, sd_q: ArrayLike) -> Array:
    """KL(p ‖ q) = ln(σq / σp) + {σp² + (μp - μq)²} / 2σq² - ½, for two Gaussians."""
    sd_p, sd_q = positive("sd_p", sd_p), positive("sd_q", sd_q)
    shift = (finite("mean_p", mean_p) - finite("mean_q", mean_q)) / sd_q
    t = 2 * np.log(sd_p / sd_q)
    # Written as two parts that are each at least 0, so that rounding cannot make it negative.
    return np.asarray((shift**2 + (np.expm1(t) - t)) / 2)


def gaussian_cross_entropy(mean_p: float, variance_p: float, mean_q: ArrayLike, sd_q: ArrayLike) -> Array:
    """-E[ln q(x)] = ½ ln 2πσ² + {var[x] + (E[x] - μ)²} / 2σ², for a Gaussian q and any p.

    With the mean and variance of a sample, this is the sample's mean negative log likelihood.
    """
    sd_q = positive("sd_q", sd_q)
    squared_miss = within("variance_p", variance_p, 0) + (finite("mean_p", mean_p) - finite("mean_q", mean_q)) ** 2
    return np.asarray((LOG_2PI + squared_miss / sd_q**2) / 2 + np.log(sd_q))


def cross_entropy_on_grid(x: Array, p: Array, log_q: Array) -> Array:
    """-∫ p ln q dx where there is no closed form, by the trapezium rule. With q = p, it is the entropy.

    For smooth densities the rule is exact to many digits, once the grid `x` spans p and resolves both.
    """
    area = np.atleast_1d(np.trapezoid(p, x))
    if np.abs(area - 1).max() > 1e-6:
        raise ValueError(f"the grid must hold all of p, but p's area on it is {area[np.abs(area - 1).argmax()]:.6g}")
    return np.asarray(-np.trapezoid(p * log_q, x))


def kl_integrand(log_p: ArrayLike, log_q: ArrayLike) -> Array:
    """p ln(p / q) at each point. Its signed area is KL(p ‖ q)."""
    return np.asarray(np.exp(log_p) * np.subtract(log_p, log_q))
