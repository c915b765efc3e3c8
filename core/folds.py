"""Cross-validation of polynomial fits (PRML 1.3)."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices, pairs, whole
from .least_squares import back_substitute
from .leverage import held_out_misses, whitened
from .polynomial import Curve, Problem


class Folds:
    """A data set dealt into folds like cards: point n goes to fold n mod `count`.

    One fit to all the points gives every fold's result. A fold is refitted only where that would lose digits.
    """

    def __init__(self, x: ArrayLike, t: ArrayLike, count: int, max_degree: int) -> None:
        self.x, self.t = pairs(x, t)
        self.count = whole("the number of folds", count, 2)
        if self.count > len(self.x):
            raise ValueError(f"{count} folds need at least {count} points, but there are {len(self.x)}")
        self.problem = Problem(self.x, self.t, max_degree)
        self._training: dict[int, Problem] = {}

    @property
    def fold_of(self) -> Indices:
        return np.arange(len(self.x)) % self.count

    @cached_property
    def inputs_left(self) -> Indices:
        """How many distinct inputs each fold's fit sees. With no penalty, degree M needs M + 1 of them."""
        _, first, group = np.unique(self.x, return_index=True, return_inverse=True)
        home = self.fold_of[first]
        in_two_folds = np.bincount(group, self.fold_of != home[group]) > 0
        return len(first) - np.bincount(home[~in_two_folds], minlength=self.count)

    def fit(self, fold: int, degree: int, penalty: float = 0.0) -> Curve:
        """The fit to every fold but this one."""
        if whole("fold", fold) >= self.count:
            raise ValueError(f"fold must be below {self.count}, not {fold}")
        if penalty or degree < self.inputs_left[fold]:
            full, rows = self.problem.fit(degree, penalty), self._rows(np.array([fold]))
            design = rows[..., : degree + 1]
            misses, trusted = held_out_misses(full, design, rows[..., -1])
            if trusted[0]:  # Take back the pull of the fold's points on the curve.
                pull = back_substitute(full.root, whitened(design[0], full.root).T @ misses.T)
                return Curve(full.basis, full.coefficients - pull[:, 0])
        return self._without(fold).fit(degree, penalty)

    def squared_errors(self, degree: int, penalty: float = 0.0, *, penalise_w0: bool = True) -> Array:
        """Σ (y - tₙ)² over each fold's points, for the fit that did not see them."""
        rows = self._rows(np.arange(self.count))
        design, targets = rows[..., : degree + 1], rows[..., -1]
        full = self.problem.fit(degree, penalty, penalise_w0=penalise_w0)
        misses, trusted = np.zeros_like(targets), (self.inputs_left > degree) | (penalty > 0)
        if trusted.any():
            misses, well_conditioned = held_out_misses(full, design, targets)
            trusted &= well_conditioned
        for fold in np.flatnonzero(~trusted).tolist():
            refit = self._without(fold).fit(degree, penalty, penalise_w0=penalise_w0)
            misses[fold] = targets[fold] - design[fold] @ refit.coefficients
        return np.asarray((misses**2).sum(axis=1))

    def rms(self, degree: int, penalty: float = 0.0, *, penalise_w0: bool = True) -> float:
        """The RMS miss when each point is predicted by the fit that did not see it."""
        return float(np.sqrt(self.squared_errors(degree, penalty, penalise_w0=penalise_w0).sum() / len(self.x)))

    def _without(self, fold: int) -> Problem:
        if fold not in self._training:
            kept = self.fold_of != fold
            self._training[fold] = Problem(self.x[kept], self.t[kept], self.problem.basis.degree, span=self.x)
        return self._training[fold]

    def _rows(self, folds: Indices) -> Array:
        """Each fold's rows [φ(x) t], or a few rows that give every curve the same error as they do."""
        few = len(self.x) <= self.count * (self.problem.basis.degree + 2)
        return self._dealt(folds) if few else self._triangles[folds]

    def _dealt(self, folds: Indices) -> Array:
        """Shape (folds, points, M + 2). A fold that is one point short gets a row of zeros."""
        positions = folds[:, None] + np.arange(0, len(self.x), self.count)
        x, t = self.x.take(positions, mode="clip"), self.t.take(positions, mode="clip")
        rows = np.concatenate([self.problem.basis.at(x), t[..., None]], axis=-1)
        rows[positions >= len(self.x)] = 0
        return rows

    @cached_property
    def _triangles(self) -> Array:
        return np.asarray(np.linalg.qr(self._dealt(np.arange(self.count)), mode="r"))
