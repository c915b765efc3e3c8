"""A student's place in Practice."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_lowercase, digits
from typing import Any

from pages.course import practice
from pages.kit.expression import answer_readings
from pages.kit.problem import Problem

_PLACES = digits + ascii_lowercase
"""In an address, one character stands for each problem of a set."""
NONE, HINT, SOLUTION, HINT_AGAIN, UNKNOWN = "01239"
"""The help that a problem has had, as an address spells it. An address with `left` alone does not say."""
_SCORE = {NONE: "at the first try", HINT: "at the second try", SOLUTION: "after the solution"}


@dataclass
class Progress:
    """How far a student has come in one set of problems."""

    queue: list[int]
    """The problems still to do."""
    helps: list[str]
    marked: tuple[int, bool] | None = None
    """The problem whose solution is on show, and whether it was solved."""
    wrong: str = ""
    """The last wrong answer to the problem on show."""

    @classmethod
    def untouched(cls, size: int) -> "Progress":
        return cls(list(range(size)), [NONE] * size)

    @classmethod
    def restore(cls, size: int, work: Mapping[str, Any]) -> "Progress":
        """From the browser's storage, which also holds what is on show. Damaged work starts afresh."""
        try:
            progress = cls.read(size, work["left"], work["help"])
            if work["marked"]:
                progress.marked = range(size).index(work["marked"][0]), bool(work["marked"][1])
            if work["wrong"] and answer_readings(work["wrong"]):
                progress.wrong = work["wrong"]
        except (LookupError, TypeError, ValueError, AttributeError):
            return cls.untouched(size)
        return progress

    @classmethod
    def read(cls, size: int, left: str, helps: str) -> "Progress":
        """From an address. The problems that `helps` does not reach were added since then, and are still to do."""
        queue = [_PLACES.index(place) for place in dict.fromkeys(left) if place in _PLACES[:size]]
        if not re.fullmatch("[01239]+", helps):
            helps = UNKNOWN * practice.OPENING_SIZE
        queue += [index for index in range(len(helps), size) if index not in queue]
        known = helps[:size].ljust(size, NONE)
        return cls(queue, [NONE if had == UNKNOWN and i in queue else had for i, had in enumerate(known)])

    @property
    def query(self) -> dict[str, str]:
        return {"left": "".join(_PLACES[index] for index in self.queue), "help": "".join(self.helps)}

    @property
    def is_open(self) -> bool:
        """A problem is waiting for its answer."""
        return bool(self.queue) and not self.marked

    @property
    def has_hint(self) -> bool:
        return self.is_open and self.helps[self.queue[0]] in (HINT, HINT_AGAIN)

    @property
    def score(self) -> str:
        """“3 of 9 problems solved: 2 at the first try, 1 at the second try”."""
        solved = [had for index, had in enumerate(self.helps) if index not in self.queue]
        counts = Counter(SOLUTION if had == HINT_AGAIN else had for had in solved)
        parts = ", ".join(f"{counts[had]} {words}" for had, words in _SCORE.items() if counts[had])
        return f"{len(solved)} of {len(self.helps)} problems solved{parts and ': '}{parts}"

    def answer(self, typed: str, problem: Problem) -> None:
        """Raises Refusal if `typed` is not a number. The same wrong answer twice is one try."""
        if not self.is_open or (self.wrong and typed.strip() == self.wrong):
            return
        if practice.is_right(typed, problem):
            self.marked, self.wrong = (self.queue.pop(0), True), ""
            return
        self.wrong = typed.strip()
        if self.has_hint:
            self.show_solution()
        else:
            self.show_hint()

    def show_hint(self) -> None:
        if self.is_open and not self.has_hint:
            self.helps[self.queue[0]] = HINT if self.helps[self.queue[0]] == NONE else HINT_AGAIN

    def show_solution(self) -> None:
        """The problem then comes round again."""
        if self.is_open:
            index = self.queue.pop(0)
            self.marked, self.helps[index] = (index, False), SOLUTION
            self.queue.append(index)

    def go_on(self) -> None:
        if self.marked:
            self.marked, self.wrong = None, ""
