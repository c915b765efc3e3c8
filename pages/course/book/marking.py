"""Marks an answer to an exercise, as practice marks its problems. It never gives the answer away."""

from dataclasses import replace
from typing import cast

from pages.course import practice
from pages.course.book.answers import Answer
from pages.kit.problem import Problem


def mark(typed: str, answer: Answer) -> tuple[bool, str]:
    """Whether it is right, and what to say. Raises Refusal if `typed` is not a number."""
    if practice.is_right(typed, cast(Problem, answer)):
        return True, "That is right."
    for words, value in answer.slips.items():
        if practice.is_right(typed, cast(Problem, replace(answer, answer=value))):
            return False, words
    return False, "That is not right yet. Look at the hints, and try again."
