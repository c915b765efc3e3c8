"""A change of variable in two dimensions, where the Jacobian factor is a determinant. Points have the shape (..., 2)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, within


class Linear:
    """y = Ax, for a 2 × 2 matrix A."""

    def __init__(self, matrix: ArrayLike) -> None:
        self.matrix = finite("the matrix", matrix)
        if self.matrix.shape != (2, 2):
            raise ValueError(f"the matrix must be 2 × 2, not of shape {self.matrix.shape}")
        (a, b), (c, d) = self.matrix.tolist()
        self.determinant: float = a * d - b * c

    def __call__(self, x: ArrayLike) -> Array:
        return np.asarray(finite("x", x) @ self.matrix.T)

    def inverse(self, y: ArrayLike) -> Array:
        (a, b), (c, d) = self.matrix
        return np.asarray(finite("y", y) @ np.array([[d, -c], [-b, a]]) / self._nonzero_determinant())

    def jacobian(self, y: ArrayLike) -> Array:
        """det J = 1 / det A at every point, because J = ∂x/∂y is the inverse of A."""
        return np.full(np.shape(y)[:-1], 1 / self._nonzero_determinant())

    def entropy_change(self) -> float:
        """H[y] - H[x] = ln |det A| in nats, whatever the density of x (PRML exercise 1.32)."""
        return float(np.log(abs(self._nonzero_determinant())))

    def _nonzero_determinant(self) -> float:
        if not self.determinant:
            raise ValueError("a matrix with the determinant 0 flattens the plane, so y has no density")
        return self.determinant


class Polar:
    """y = (r, θ), where x = (r cos θ, r sin θ) and θ runs from -π to π."""

    GAUSSIAN_ENTROPY_CHANGE = float(np.euler_gamma - np.log(2)) / 2
    """H[y] - H[x] = -E[ln r] in nats, for a standard Gaussian x."""

    def __call__(self, x: ArrayLike) -> Array:
        x1, x2 = np.moveaxis(finite("x", x), -1, 0)
        return np.stack([np.hypot(x1, x2), np.arctan2(x2, x1)], axis=-1)

    def inverse(self, y: ArrayLike) -> Array:
        r, angle = np.moveaxis(finite("y", y), -1, 0)
        return np.stack([r * np.cos(angle), r * np.sin(angle)], axis=-1)

    def jacobian(self, y: ArrayLike) -> Array:
        """det J = r cos²θ + r sin²θ = r."""
        return within("r", np.asarray(y)[..., 0], 0)


def mapped_density(density: Callable[[Array], Array], g: Linear | Polar, y: ArrayLike) -> Array:
    """p_Y(y) = p_X(x) |det J| at x = g⁻¹(y), where J holds the slopes ∂xᵢ/∂yⱼ."""
    return np.asarray(density(g.inverse(y)) * np.abs(g.jacobian(y)))


def standard_gaussian(x: ArrayLike) -> Array:
    """p(x) = exp(-‖x‖² / 2) / 2π in the plane."""
    return np.asarray(np.exp(-np.square(x).sum(axis=-1) / 2) / (2 * np.pi))


def radius_density(r: ArrayLike) -> Array:
    """p(r) = r exp(-r² / 2), for the distance of a standard Gaussian point from the origin."""
    r = within("r", r, 0)
    return np.asarray(r * np.exp(-(r**2) / 2))


def radius_cdf(r: ArrayLike) -> Array:
    """The probability that a standard Gaussian point lies within r of the origin: 1 - exp(-r² / 2)."""
    return np.asarray(-np.expm1(-(within("r", r, 0) ** 2) / 2))
