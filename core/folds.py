"""Cross-validation of polynomial fits (PRML 1.3)."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import pairs, whole
from .polynomial import Fit, Problem


class Folds:
    """A data set dealt into folds like cards: point n goes to fold n mod `count`."""

    def __init__(self, x: ArrayLike, t: ArrayLike, count: int, max_degree: int) -> None:
        x, t = pairs(x, t)
        if whole("the number of folds", count, 2) > len(x):
            raise ValueError(f"{count} folds need at least {count} points, but there are {len(x)}")
        self.fold_of = np.arange(len(x)) % count
        held = [self.fold_of == fold for fold in range(count)]
        self.training = [Problem(x[~rows], t[~rows], max_degree, span=x) for rows in held]
        self.held_out = [Problem(x[rows], t[rows], max_degree, span=x) for rows in held]

    def fit(self, fold: int, degree: int, penalty: float = 0.0, *, penalise_w0: bool = True) -> Fit:
        """The fit to every fold but this one."""
        return self.training[fold].fit(degree, penalty, penalise_w0=penalise_w0)

    def rms(self, degree: int, penalty: float = 0.0, *, penalise_w0: bool = True) -> float:
        """The RMS miss when each point is predicted by the fit that did not see it."""
        total = sum(
            held.squared_error(self.fit(fold, degree, penalty, penalise_w0=penalise_w0))
            for fold, held in enumerate(self.held_out)
        )
        return float(np.sqrt(total / len(self.fold_of)))
