"""A mock exam on the whole chapter from a seed, and its marking."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from core.refusal import Refusal
from pages.course import practice
from pages.course.chapter import DEMOS, TOPIC_BY_ID, TOPIC_OF, Topic
from pages.kit.demo import Demo
from pages.kit.expression import answer_readings
from pages.kit.problem import Picker, Problem

_KINDS = {
    "start": 7,
    "curve-fitting": 6,
    "probability": 11,
    "sampling": 8,
    "bayesian-fitting": 7,
    "model-selection": 7,
    "dimensionality": 7,
    "decisions": 8,
    "posteriors": 6,
    "information": 9,
}
"""How many of a page's kinds the exam chooses among. Keys that have been handed out depend on this."""
_SOURCES = (*_KINDS, "probability", "information")
"""A question from each page, and a second from the two that have the most kinds of problem."""
SIZE = len(_SOURCES)
_STREAM = 2000
"""Apart from the streams of the practice sets, so that a set does not give away the exam with the same seed."""


@lru_cache(maxsize=256)
def questions(seed: int) -> tuple[Problem, ...]:
    """No kind of problem comes twice, and the pages are in no order."""
    pick = Picker(seed, _STREAM)
    unused = {topic: list(TOPIC_BY_ID[topic].problems[:count]) for topic, count in _KINDS.items()}
    kinds = [unused[topic].pop(pick(range(len(unused[topic])))) for topic in _SOURCES]
    shuffled = [kinds.pop(pick(range(len(kinds)))) for _ in range(SIZE)]
    return tuple(kind(Picker(seed, stream)) for stream, kind in enumerate(shuffled, _STREAM + 1))


@dataclass(frozen=True)
class Marked:
    """One question with the student's answer."""

    number: int
    problem: Problem
    typed: str

    @property
    def is_number(self) -> bool:
        try:
            return bool(answer_readings(self.typed))
        except Refusal:
            return False

    @property
    def is_right(self) -> bool:
        return self.is_number and practice.is_right(self.typed, self.problem)

    @property
    def slip(self) -> str:
        return practice.slip(self.typed, self.problem) if self.is_number and not self.is_right else ""


def marked(seed: int, answers: Sequence[str]) -> list[Marked]:
    pairs = zip(questions(seed), answers, strict=True)
    return [Marked(number, problem, typed.strip()) for number, (problem, typed) in enumerate(pairs, 1)]


def to_revise(paper: Sequence[Marked]) -> dict[Topic, dict[Demo, list[int]]]:
    """The guides that teach what was missed, in the chapter's order, each with the numbers of its questions."""
    plan: dict[Topic, dict[Demo, list[int]]] = {}
    for demo in DEMOS.values():
        if missed := [each.number for each in paper if each.problem.demo == demo.id and not each.is_right]:
            plan.setdefault(TOPIC_OF[demo.id], {})[demo] = missed
    return plan
