"""Densities of one variance and many shapes, and their entropy with and without bins, in nats (PRML 1.102 to 1.110)."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr, gammaincc

from ..arrays import Array, finite, positive, within


class GeneralisedGaussian:
    """p(x) ∝ exp(-|x / a|^(2 / shape)), with the scale a chosen to give the standard deviation `sd`.

    The shape 1 is the Gaussian, 2 is the Laplace distribution, and 0 is the limit: uniform from -a to a.
    """

    def __init__(self, shape: float, sd: float) -> None:
        self.k = k = float(within("shape", shape, 0, 3)) / 2
        self.scale = float(positive("sd", sd)) * math.sqrt(3 * math.gamma(1 + k) / math.gamma(1 + 3 * k))
        self.peak = 1 / (2 * self.scale * math.gamma(1 + k))
        self.reach: float = self.scale * 32**k
        """Less than 1e-12 of the probability lies further than this from 0."""

    def _exponent(self, x: ArrayLike) -> Array:
        z = np.abs(finite("x", x)) / self.scale
        with np.errstate(over="ignore"):
            return np.asarray(z ** (1 / self.k) if self.k else np.where(z <= 1, 0, np.inf))

    def pdf(self, x: ArrayLike) -> Array:
        return np.asarray(self.peak * np.exp(-self._exponent(x)))

    def tail(self, x: ArrayLike) -> Array:
        """P(X > x), for x ≥ 0."""
        x, u = within("x", x, 0), self._exponent(x)
        # Where the density is still flat, u can underflow to 0. The area from 0 to x is then a rectangle.
        curved = gammaincc(self.k, u) / 2 if self.k > 1e-12 else 0
        return np.asarray(np.where(u < 1e-15, np.maximum(0.5 - self.peak * x, 0), curved))

    def entropy(self) -> float:
        """H = -∫ p ln p dx = -ln p(0) + E|x / a|^(2 / shape), and that expectation is half of the shape."""
        return self.k - math.log(self.peak)


def bin_probabilities(density: GeneralisedGaussian, width: float) -> Array:
    """The probability in each of an odd number of bins of this width. The middle bin is centred on 0."""
    each_side = math.ceil(density.reach / float(positive("width", width)))
    tails = density.tail((np.arange(each_side + 1) + 0.5) * width)
    right = np.maximum(-np.diff(tails), 0)
    return np.concatenate([right[::-1], [1 - 2 * tails[0]], right])


def binned_entropy(density: GeneralisedGaussian, width: float) -> float:
    """H_Δ = -Σ pᵢ ln pᵢ over bins of the width Δ. As Δ shrinks, H_Δ + ln Δ tends to the differential entropy."""
    return float(entr(bin_probabilities(density, width)).sum())
