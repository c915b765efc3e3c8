"""A page's practice problems for a seed, and the marking of a typed answer."""

import math

from pages.course.chapter import Topic
from pages.kit.problem import Picker, Problem
from pages.kit.text import number
from pages.kit.typed import readings

SET_SIZE = 6
PRECISION = "Give three significant figures. 0.25, 0,25, 1/4 and 25% all count the same."
EXACT = "The answer is a count, so give it exactly."
TOLERANCE = 0.005
"""Relative. Any answer that is right to three significant figures lies within it."""


def problem_set(topic: Topic, seed: int) -> list[Problem]:
    """The topic's kinds of problem in turn, with no problem twice."""
    problems: dict[str, Problem] = {}
    for stream in range(20 * SET_SIZE):
        problem = topic.problems[stream % len(topic.problems)](Picker(seed, stream))
        problems.setdefault(problem.prompt, problem)
        if len(problems) == SET_SIZE:
            break
    return list(problems.values())


def is_right(typed: str, problem: Problem) -> bool:
    """Raises Refusal if `typed` is not a number, which is not a wrong answer."""
    if problem.is_count:
        return problem.answer in readings(typed)
    slack = 1e-9 * (abs(problem.answer) < 1e-12)  # An answer of 0 may have been computed as 1e-17.
    return any(math.isclose(value, problem.answer, rel_tol=TOLERANCE, abs_tol=slack) for value in readings(typed))


def answer_text(problem: Problem) -> str:
    """A count in full, and any other answer to four significant figures."""
    return str(problem.answer) if problem.is_count else number(problem.answer, ".4g")


def after(queue: list[int], *, solved: bool) -> list[int]:
    """The problems still to do. A missed one comes round again."""
    return queue[1:] if solved else [*queue[1:], queue[0]]
