"""A step of a guide or a lesson: a heading and a little Markdown, with what the picture shows and what the student is to do."""

import re
import sys
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.refusal import quoted
from pages.kit.controls import Values
from pages.kit.words.sections import Mistake, Section

LIVE_NUMBER = re.compile(r"\{\{([a-zA-Z_]\w*)\}\}")
_ANSWER = re.compile(r"^-[ \u3000]\[([ xX\u3000])\][ \u3000]+", re.MULTILINE)
MOST_ANSWERS = 6
_COMPARISONS = ("above", "below", "near", "within", "times", "at")


@dataclass(frozen=True)
class Answer:
    text: str
    why: str
    """Why it is right, or why it tempts."""
    right: bool


@dataclass(frozen=True)
class Bound:
    """`offset`, plus `times` the readout or slider called `name` if there is one."""

    offset: float
    name: str = ""
    times: float = 1


@dataclass(frozen=True)
class Condition:
    """The readout or slider called `name` lies strictly between two bounds."""

    name: str
    low: Bound | None
    high: Bound | None
    at: Values
    """The bounds are read with these settings changed."""

    def holds(self, numbers: Mapping[str, float], numbers_at: Mapping[str, float]) -> bool:
        def value(bound: Bound) -> float:
            return bound.offset + (bound.times * numbers_at[bound.name] if bound.name else 0)

        number = numbers[self.name]
        is_above, is_below = not self.low or number > value(self.low), not self.high or number < value(self.high)
        return is_above and is_below


@dataclass(frozen=True, kw_only=True)
class Step:
    line: int
    heading: str
    text: str
    values: Values
    """Its settings. Every other control is at its default."""
    show: Sequence[str] | None
    """The layers on show, or None for the whole picture."""
    readouts: Sequence[str] | None
    controls: Sequence[str] | None
    build: Sequence[Sequence[str]]
    """Layers and readouts that join those on show. A presenter adds one group with each press of the clicker."""
    given: Sequence[float]
    """Numbers in the text that are facts of the set-up, and not results."""
    computed: Mapping[str, tuple[str, Values]]
    """Numbers from other settings: for each name, a readout or a slot, and the settings that change for it."""
    notes: str

    answers: Sequence[Answer]
    """A step with answers is a question."""
    reveal: Values
    """The settings that change when the answer is revealed."""
    check: Sequence[Condition]
    """What makes the right answer right, at the revealed settings."""

    goal: Sequence[Condition]
    """A step with a goal is a challenge."""
    hints: Sequence[str]
    solution: Values
    success: str

    then_show: Sequence[str]
    """Layers and readouts that appear with the answer, or when the goal is met."""

    @property
    def revealed(self) -> Values:
        return {**self.values, **self.reveal}

    @property
    def prose(self) -> str:
        """Everything that a student can read on this step."""
        answers = [text for answer in self.answers for text in (answer.text, answer.why)]
        return "\n\n".join([self.heading, self.text, *answers, *self.hints, self.success])


def read_step(section: Section, *others: str) -> Step:
    """`others` are further settings that the caller reads."""
    section.allow(
        *others,
        *("set", "show", "readouts", "controls", "build", "given", "computed", "notes", "then_show"),
        *("reveal", "check", "goal", "hints", "solution", "success"),
    )
    text, *marked = _ANSWER.split(section.text)
    answers = [_answer(mark, body) for mark, body in zip(marked[::2], marked[1::2], strict=True)]
    if answers and [answer.right for answer in answers].count(True) != 1:
        raise Mistake(section.line, "a question needs exactly one right answer, marked “- [x]”")
    if len(answers) == 1 or len(answers) > MOST_ANSWERS:
        raise Mistake(section.line, f"a question needs 2 to {MOST_ANSWERS} answers")
    if answers and "goal" in section.settings:
        raise Mistake(section.line_of("goal"), "a step can be a question or a challenge, but not both")
    return Step(
        line=section.line,
        heading=section.heading,
        text=text.strip(),
        values=section.get("set", dict, {}),
        show=section.get("show", list, None, of=str),
        readouts=section.get("readouts", list, None, of=str),
        controls=section.get("controls", list, None, of=str),
        build=_build(section),
        given=section.get("given", list, (), of=int | float),
        computed={name: _computed(name, rule, section) for name, rule in section.get("computed", dict, {}).items()},
        notes=section.get("notes", str, ""),
        answers=answers,
        reveal=section.get("reveal", dict, {}),
        check=_conditions(section, "check"),
        goal=_conditions(section, "goal"),
        hints=section.get("hints", list, (), of=str),
        solution=section.get("solution", dict, {}),
        success=section.get("success", str, ""),
        then_show=section.get("then_show", list, (), of=str),
    )


def _build(section: Section) -> list[list[str]]:
    groups = [[each] if isinstance(each, str) else each for each in section.get("build", list, ())]
    if not all(isinstance(group, list) and all(isinstance(name, str) for name in group) for group in groups):
        raise Mistake(section.line_of("build"), '“build” must be a list of names, such as ["fit", ["band", "error"]]')
    if groups and "show" not in section.settings:
        raise Mistake(section.line_of("build"), "“build” adds to the layers of “show”, so the step needs both")
    return groups


def _answer(mark: str, body: str) -> Answer:
    text, why, *_ = *re.split(r"\n[ \t]*\n", body, maxsplit=1), ""
    return Answer(" ".join(text.split()), textwrap.dedent(why).strip(), not mark.isspace())


def _computed(name: str, rule: object, section: Section) -> tuple[str, Values]:
    match rule:
        case {"of": str(readout), "at": dict(values)}:
            return readout, values
    raise Mistake(
        section.line_of("computed"), f'{quoted(name)} needs a rule such as {{ of = "error", at = {{ size = 2 }} }}'
    )


def _conditions(section: Section, key: str) -> list[Condition]:
    return [_condition(name, rule, section.line_of(key)) for name, rule in section.get(key, dict, {}).items()]


def _is_number(value: object) -> bool:
    """Small enough that two of them can be added."""
    return isinstance(value, int | float) and abs(value) < sys.float_info.max / 2


def _condition(name: str, rule: Any, line: int) -> Condition:
    if (
        not isinstance(rule, dict)
        or not rule.keys() <= set(_COMPARISONS)
        or not rule.keys() & {"above", "below", "near"}
    ):
        raise Mistake(
            line, f"{quoted(name)} needs a rule such as {{ below = 0.4 }}, made of: {', '.join(_COMPARISONS)}"
        )
    if ("near" in rule) != ("within" in rule):
        raise Mistake(line, "“near” and “within” go together")
    within, times, at = rule.get("within", 0), rule.get("times", 1), rule.get("at", {})
    if not (_is_number(within) and _is_number(times) and isinstance(at, dict)):
        raise Mistake(line, "“within” and “times” must be numbers, and “at” must be a table of settings")

    def bound(key: str, margin: float) -> Bound | None:
        match rule.get(key, rule.get("near")):
            case None:
                return None
            case str(other):
                return Bound(margin, other, times)
            case value if _is_number(value):
                return Bound(value + margin)
        raise Mistake(line, f"{quoted(name)} must be compared with a number, or with the name of a readout or a slider")

    return Condition(name, bound("above", -within), bound("below", within), at)
