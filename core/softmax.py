"""Logistic regression for many classes: a linear score for each class, turned into probabilities."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from .arrays import Array, finite, positive


@dataclass(frozen=True, eq=False)
class SoftmaxClassifier:
    weights: Array
    """(D, K): a column for each class."""
    biases: Array
    """(K,)"""

    def posteriors(self, x: ArrayLike) -> Array:
        """The model: P(Cₖ | x) = exp(aₖ) / Σⱼ exp(aⱼ), with aₖ = wₖᵀx + bₖ. Inputs (..., D) give (..., K)."""
        return np.asarray(softmax(finite("x", x) @ self.weights + self.biases, axis=-1))

    def is_right(self, x: ArrayLike, labels: ArrayLike) -> Array:
        """The evaluation: 1 for each input whose most probable class is its label, and 0 for the others."""
        return np.asarray(self.posteriors(x).argmax(axis=-1) == labels, dtype=np.float64)

    @classmethod
    def fit(cls, x: ArrayLike, labels: ArrayLike, penalty: float) -> Self:
        """The algorithm: minimise -Σₙ ln P(labelₙ | xₙ) + (λ/2) ‖W‖², for inputs (N, D) and labels 0 … K - 1."""
        from scipy.optimize import minimize

        x, labels, penalty = finite("x", x), finite("labels", labels), float(positive("penalty", penalty))
        if x.ndim != 2 or labels.shape != (len(x),):
            raise ValueError(f"x must have a row for each label, not shapes {x.shape} and {labels.shape}")
        classes = np.unique(labels)
        if len(classes) < 2 or not np.array_equal(classes, np.arange(len(classes))):
            raise ValueError("labels must be 0 … K - 1, with an example of each of at least two classes")
        targets = labels[:, None] == classes
        # The biases pay no penalty, so centring x changes no prediction. It only shortens the descent.
        centre = x.mean(axis=0)
        inputs = np.column_stack([x - centre, np.ones(len(x))])

        def cost_and_gradient(flat: Array) -> tuple[float, Array]:
            w = flat.reshape(-1, len(classes))
            scores = inputs @ w
            scores -= scores.max(axis=1, keepdims=True)
            log_p = scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))
            gradient = inputs.T @ (np.exp(log_p) - targets)
            gradient[:-1] += penalty * w[:-1]
            return penalty / 2 * np.sum(w[:-1] ** 2) - log_p[targets].sum(), gradient.ravel()

        start = np.zeros(inputs.shape[1] * len(classes))
        found = minimize(cost_and_gradient, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-11})
        w = found.x.reshape(-1, len(classes))
        return cls(w[:-1], w[-1] - centre @ w[:-1])
