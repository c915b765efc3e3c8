"""Learning a coin's probability of heads, w: by maximum likelihood and the bootstrap, or by Bayes' rule (PRML 1.2.3)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaln, xlog1py, xlogy

from ..arrays import Array, positive, whole, within
from ..probability import draws


@dataclass(frozen=True)
class Beta:
    """The density over w that is proportional to wᵃ⁻¹ (1 - w)ᵇ⁻¹. Beta(1, 1) is flat."""

    a: float
    b: float

    def __post_init__(self) -> None:
        positive("a and b", [self.a, self.b])

    @property
    def mean(self) -> float:
        """Also the probability that the next toss is heads."""
        return self.a / (self.a + self.b)

    @property
    def sd(self) -> float:
        return math.sqrt(self.mean * (1 - self.mean) / (self.a + self.b + 1))

    def density(self, w: ArrayLike) -> Array:
        w = within("w", w, 0, 1)
        return np.asarray(np.exp(xlogy(self.a - 1, w) + xlog1py(self.b - 1, -w) - betaln(self.a, self.b)))


def posterior(prior: Beta, heads: int, tails: int) -> Beta:
    """Bayes' rule. Multiplying by the likelihood wʰ (1 - w)ᵗ adds the counts to the powers (PRML 1.44)."""
    return Beta(prior.a + whole("heads", heads), prior.b + whole("tails", tails))


def bootstrap(tosses: ArrayLike, seed: int, repeats: int) -> Array:
    """The ML estimate from each of `repeats` new data sets: N tosses picked from the N given, with replacement."""
    tosses = within("tosses", tosses, 0, 1)
    count = whole("the number of tosses", len(tosses), 1)
    picks = count * draws.uniform(seed, (count, whole("repeats", repeats, 1)), stream=4)
    return np.asarray(tosses[picks.astype(np.intp)].mean(axis=0))
