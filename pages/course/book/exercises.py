"""The companion to the book's exercises: what each is about, its hints, its demos and its checks. It has no solutions."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from core.refusal import quoted
from pages.course import practice
from pages.course.book.answers import ANSWERS
from pages.course.book.destinations import Destination, read_destinations
from pages.course.book.index import entries, read_heading
from pages.kit.demo import Demo
from pages.kit.problem import Answer
from pages.kit.words.sections import Mistake, Section, read_file

_ITEM = re.compile(r"^\d+\. +", re.MULTILINE)
_HINTS, _SEE, _CHECK = "Hints", "See it", "Check"


@dataclass(frozen=True)
class Sight:
    """A demo that shows the exercise's result."""

    text: str
    """What to look for, in Markdown."""
    destinations: Sequence[Destination]


@dataclass(frozen=True)
class Question:
    text: str
    answer: Answer

    def mark(self, typed: str) -> tuple[bool, str]:
        """Whether it is right, and what to say, which is never the answer. Raises Refusal if it is not a number."""
        if practice.is_right(typed, self.answer):
            return True, "That is right."
        return False, practice.slip(typed, self.answer) or "That is not right yet. Look at the hints, and try again."


@dataclass(frozen=True, kw_only=True)
class Exercise:
    number: str
    title: str
    about: str
    equations: Sequence[str]
    """The numbers of the equations that the book prints inside this exercise."""
    hints: Sequence[str]
    sights: Sequence[Sight]
    check: str
    """What the questions have in common, in Markdown."""
    questions: Sequence[Question]


@cache
def exercises() -> dict[str, Exercise]:
    return read_file(Path(__file__).with_suffix(".md"), read_exercises)


def leading_to(demo: Demo) -> list[Destination]:
    """Every link to this demo from the index or from an exercise."""
    lists = [entry.destinations for entry in entries()]
    lists += [sight.destinations for exercise in exercises().values() for sight in exercise.sights]
    return [destination for each in lists for destination in each if destination.demo is demo]


def read_exercises(parts: list[Section]) -> dict[str, Exercise]:
    return {exercise.number: exercise for exercise in map(_exercise, parts)}


def _exercise(part: Section) -> Exercise:
    (number, *_), title = read_heading(part)
    part.allow("equations")
    for section in part.sections:
        if section.heading not in (_HINTS, _SEE, _CHECK):
            raise Mistake(section.line, f"an exercise's headings are {_HINTS}, {_SEE} and {_CHECK}")
    named = {section.heading: section for section in part.sections}
    _, hints = _numbered(named.get(_HINTS))
    if not hints:
        raise Mistake(part.line, f"{quoted(part.heading)} needs “## {_HINTS}”, with a numbered list")
    check, questions = _numbered(named.get(_CHECK))
    answers = ANSWERS[number]() if questions and number in ANSWERS else []
    if len(questions) != len(answers):
        raise Mistake(named[_CHECK].line, f"answers.py has {len(answers)} answers for these {len(questions)} questions")
    return Exercise(
        number=number,
        title=title,
        about=part.text,
        equations=part.get("equations", list, (), of=str),
        hints=hints,
        sights=[Sight(each.text, read_destinations(each)) for each in part.sections if each.heading == _SEE],
        check=check,
        questions=list(map(Question, questions, answers)),
    )


def _numbered(section: Section | None) -> tuple[str, list[str]]:
    """The text before a numbered list, and the list's items."""
    before, *items = _ITEM.split(section.text if section else "")
    return before.strip(), [textwrap.dedent(f"   {item}").strip() for item in items]
