"""A practice problem, and the seeded choices that its numbers come from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import TypeVar

from core.probability import draws
from pages.kit.controls import Values

T = TypeVar("T")


@dataclass(frozen=True)
class Answer:
    """What a typed number is marked against."""

    answer: float
    slips: Mapping[str, float] = field(default_factory=dict)
    """What to say about each usual mistake, and the answer that the mistake gives."""
    unit: str = ""
    """Either "bits" or "nats", if the question asks for one of them."""

    @property
    def is_count(self) -> bool:
        """An answer that is given as an int is a count, and a student must get it exactly."""
        return isinstance(self.answer, Integral)


@dataclass(frozen=True, kw_only=True)
class Problem(Answer):
    """A numeric problem. Its texts are Markdown with $…$."""

    prompt: str
    hint: str
    """How to begin, with no part of the answer in it."""
    solution: str
    demo: str
    """The demo whose guide teaches this."""
    values: Values = field(default_factory=dict)
    """The problem's numbers as settings of the demo, if it can show them."""
    readout: str = ""
    """The readout that shows the answer at those settings, if there is one."""


class Picker:
    """Seeded choices for a problem, the same in every release."""

    def __init__(self, seed: int, stream: int) -> None:
        self._draws = iter(draws.uniform(seed, 64, stream))

    def __call__(self, options: Sequence[T]) -> T:
        return options[int(next(self._draws) * len(options))]
