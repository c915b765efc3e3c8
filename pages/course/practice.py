"""A page's practice problems for a seed, and the marking of a typed answer."""

import math
from functools import lru_cache

from pages.course.chapter import Topic
from pages.kit.expression import answer_readings, answer_unit
from pages.kit.problem import Answer, Picker, Problem
from pages.kit.text import number

PRECISION = "Give three significant figures, or an exact answer such as 1/3 or ln(2)/3."
EXACT = "The answer is a count, so give it exactly."
TOO_ROUND = "That is close, but it has too few digits. Give three significant figures."
TOLERANCE = 0.005
"""Relative. Any answer that is right to three significant figures lies within it."""
APART = 0.05
"""Relative. Values that are closer than this could come from the same working, rounded in different ways."""

OPENING_SIZE = 6
_OPENING_KINDS = {
    "start": 3,
    "curve-fitting": 3,
    "probability": 5,
    "sampling": 5,
    "bayesian-fitting": 4,
    "model-selection": 3,
    "dimensionality": 6,
    "decisions": 4,
    "posteriors": 3,
    "information": 5,
}
"""How many of a page's kinds make the first six problems of a set. Keys that have been handed out depend on this."""
_LATER_STREAMS = 1000


@lru_cache(maxsize=256)
def problem_set(topic: Topic, seed: int) -> tuple[Problem, ...]:
    """Six different problems from the topic's first kinds in turn, and then one problem of each later kind."""
    kinds, opening = topic.problems, _OPENING_KINDS[topic.id]
    problems: dict[str, Problem] = {}
    for stream in range(20 * OPENING_SIZE):
        problem = kinds[stream % opening](Picker(seed, stream))
        problems.setdefault(problem.prompt, problem)
        if len(problems) == OPENING_SIZE:
            break
    later = (kind(Picker(seed, stream)) for stream, kind in enumerate(kinds[opening:], _LATER_STREAMS))
    return (*problems.values(), *later)


def is_right(typed: str, problem: Answer) -> bool:
    """Raises Refusal if `typed` is not a number, which is not a wrong answer."""
    is_near = any(_is_near(value, problem.answer, problem, TOLERANCE) for value in answer_readings(typed))
    return is_near and not _has_wrong_unit(typed, problem)


def clear_slips(problem: Answer) -> dict[str, float]:
    """The slips that cannot be confused with the right answer or with one another."""
    values = [problem.answer, *problem.slips.values()]
    return {
        words: value
        for words, value in problem.slips.items()
        if sum(_is_near(value, other, problem, APART) for other in values) == 1
    }


def slip(typed: str, problem: Answer) -> str:
    """Names the mistake behind a wrong answer, or is empty if that cannot be told."""
    values = answer_readings(typed)
    if _has_wrong_unit(typed, problem):
        return f"You wrote {answer_unit(typed)}, but the question asks for {problem.unit}."
    known = clear_slips(problem).items()
    found = [words for words, slipped in known if any(_is_near(v, slipped, problem, TOLERANCE) for v in values)]
    if not problem.is_count and float(f"{problem.answer:.2g}") in values:
        found.append(TOO_ROUND)
    return found[0] if len(found) == 1 else ""


def whole_prompt(problem: Problem) -> str:
    """For a list of problems, under one line about precision."""
    return f"{problem.prompt} {EXACT}" if problem.is_count else problem.prompt


def answer_text(problem: Problem) -> str:
    """A count in full, and any other answer to four significant figures."""
    return str(problem.answer) if problem.is_count else number(problem.answer, ".4g")


def _has_wrong_unit(typed: str, problem: Answer) -> bool:
    return {answer_unit(typed), problem.unit} == {"bits", "nats"}


def _is_near(value: float, other: float, problem: Answer, tolerance: float) -> bool:
    if problem.is_count:
        return value == other
    slack = 1e-9 * (min(abs(value), abs(other)) < 1e-12)  # A value of 0 may have been computed as 1e-17.
    return math.isclose(value, other, rel_tol=tolerance, abs_tol=slack)
