"""Volumes, Gaussians and counts in many dimensions. Most are far too large or small for a float, so they come as logs."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammainc, gammaln, hyp1f1, poch, xlog1py, xlogy

from ..arrays import Array, positive, whole, within
from ..probability import draws


def _dimension(dimension: ArrayLike) -> Array:
    return within("dimension", dimension, 1)


def log_core_fraction(epsilon: ArrayLike, dimension: ArrayLike) -> Array:
    """ln (1 - ε)^D: volume grows as r^D, so this is the log of the share that lies deeper than `epsilon`."""
    return np.asarray(xlog1py(_dimension(dimension), -within("epsilon", epsilon, 0, 1)))


def shell_fraction(epsilon: ArrayLike, dimension: ArrayLike) -> Array:
    """Share of a ball's volume within `epsilon` of its surface: 1 - (1 - ε)^D (PRML 1.76)."""
    # The plain form loses every digit for tiny ε.
    return np.asarray(-np.expm1(log_core_fraction(epsilon, dimension)))


def half_volume_depth(dimension: ArrayLike) -> Array:
    """The ε whose shell holds half of the volume: 1 - 2^(-1/D)."""
    return np.asarray(-np.expm1(-np.log(2) / _dimension(dimension)))


def gamma_integrand(u: ArrayLike, x: float) -> Array:
    """u^(x-1) e^(-u), whose area over all u > 0 is Γ(x) (PRML 1.141)."""
    u = positive("u", u)
    return np.asarray(u ** (positive("x", x) - 1) * np.exp(-u))


def log_ball_volume(dimension: ArrayLike) -> Array:
    """ln V_D for the ball of radius 1, where V_D = π^(D/2) / Γ(D/2 + 1) (PRML exercise 1.18)."""
    half = _dimension(dimension) / 2
    return np.asarray(half * np.log(np.pi) - gammaln(half + 1))


def log_sphere_area(dimension: ArrayLike) -> Array:
    """ln S_D for that ball's surface, where S_D = D V_D."""
    return np.asarray(np.log(_dimension(dimension)) + log_ball_volume(dimension))


def log_ball_in_cube(dimension: ArrayLike) -> Array:
    """ln (V_D / 2^D): the share of a cube that the largest ball inside it fills (PRML exercise 1.19)."""
    return np.asarray(log_ball_volume(dimension) - _dimension(dimension) * np.log(2))


def radius_density(r: ArrayLike, dimension: int) -> Array:
    """p(r) = S_D r^(D-1) · exp(-r²/2) / (2π)^(D/2), for a standard Gaussian: the sphere's area, times the density."""
    r = within("r", r, 0)
    log_area = log_sphere_area(dimension) + xlogy(dimension - 1, r)
    return np.asarray(np.exp(log_area - r**2 / 2 - dimension / 2 * np.log(2 * np.pi)))


def density_along_ray(r: ArrayLike) -> Array:
    """A standard Gaussian's density at distance r, over its density at the origin. It is the same for every D."""
    return np.asarray(np.exp(-(within("r", r, 0) ** 2) / 2))


def radius_mode(dimension: ArrayLike, sd: float = 1) -> Array:
    """The most probable radius, σ √(D - 1) (PRML exercise 1.20)."""
    return np.asarray(positive("sd", sd) * np.sqrt(_dimension(dimension) - 1))


def radius_moments(dimension: int) -> tuple[float, float]:
    """The radius's mean, √2 Γ(D/2 + ½) / Γ(D/2), and its standard deviation, from E[r²] = D."""
    # `poch` is that ratio. A difference of two log-gammas would leave D - mean² with no digits.
    mean = float(np.sqrt(2) * poch(_dimension(dimension) / 2, 0.5))
    return mean, math.sqrt(dimension - mean**2)


def log_mass_within(r: float, dimension: int) -> float:
    """ln P(radius < r), which is the incomplete gamma function P(D/2, r²/2)."""
    a, x = float(_dimension(dimension)) / 2, float(within("r", r, 0)) ** 2 / 2
    mass = gammainc(a, x)
    if mass > 1e-250:
        return math.log(mass)
    # Near the end of the floats, use P(a, x) = xᵃ e⁻ˣ / Γ(a + 1) · ₁F₁(1; a + 1; x).
    return float(xlogy(a, x) - x - gammaln(a + 1) + np.log(hyp1f1(1, a + 1, x)))


def gaussian_radii(seed: int, count: int, dimension: int) -> Array:
    """(dimension, count): row D - 1 holds the lengths of `count` standard Gaussian draws in their first D coordinates."""
    return np.sqrt(
        np.cumsum(draws.normal(seed, (whole("dimension", dimension, 1), whole("count", count))) ** 2, axis=0)
    )


def cell_count(per_axis: int, dimension: int) -> int:
    """K^D, exactly: Python's integers do not overflow."""
    return int(whole("cells per axis", per_axis, 1) ** whole("dimension", dimension, 1))


def polynomial_terms(dimension: int, degree: int) -> int:
    """The weights in a polynomial of degree M in D variables: (D + M)! / (D! M!) (PRML exercise 1.16)."""
    degree = whole("degree", degree)
    return math.comb(whole("dimension", dimension, 1) + degree, degree)


def terms_of_order(dimension: int, order: int) -> int:
    """The different products of exactly M of D variables: (D + M - 1)! / ((D - 1)! M!) (PRML 1.137)."""
    order = whole("order", order)
    return math.comb(whole("dimension", dimension, 1) + order - 1, order)


def uniform_occupancy(points: int, per_axis: int, dimension: ArrayLike) -> Array:
    """The expected share of the K^D cells that N uniform points fill: 1 - (1 - K^(-D))^N."""
    chance = whole("cells per axis", per_axis, 1) ** -_dimension(dimension)
    return np.asarray(-np.expm1(xlog1py(whole("points", points), -chance)))
