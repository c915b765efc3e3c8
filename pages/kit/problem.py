"""A practice problem, and the seeded choices that its numbers come from."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import TypeVar

from core.probability import draws
from pages.kit.controls import Values

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Problem:
    """A numeric problem. Its texts are Markdown with $…$."""

    prompt: str
    answer: float
    solution: str
    demo: str
    values: Values
    readout: str
    """The readout that shows the answer when `demo` is opened at `values`."""

    @property
    def is_count(self) -> bool:
        """An answer that is given as an int is a count, and a student must get it exactly."""
        return isinstance(self.answer, Integral)


class Picker:
    """Seeded choices for a problem, the same in every release."""

    def __init__(self, seed: int, stream: int) -> None:
        self._draws = iter(draws.uniform(seed, 64, stream))

    def __call__(self, options: Sequence[T]) -> T:
        return options[int(next(self._draws) * len(options))]
