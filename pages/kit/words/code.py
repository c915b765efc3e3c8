"""The part “# Code” of a demo's file: its NumPy snippet, and the plot and the tasks that the notebook adds."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.refusal import quoted
from pages.kit.words.sections import Mistake, Section

_PYTHON = re.compile(r"^```python\n(.*?)\n```$", re.DOTALL | re.MULTILINE)
_HEAD = re.compile(r'def (\w+)\(.*\):\n    """.+"""(?=\n)')
_PLOT = "Plot"


@dataclass(frozen=True)
class Slip:
    """A likely mistake in a task."""

    change: Sequence[str]
    """A piece of the solution, and what this mistake has in its place."""
    gives: Any
    """The result of the task's first check, with this mistake."""
    says: str


@dataclass(frozen=True, kw_only=True)
class Task:
    """A function for the student to write."""

    title: str
    text: str
    function: str
    head: str
    """The function's first line and its docstring, which is all of it that the student gets."""
    solution: str
    checks: Mapping[str, Any]
    """Calls of the function, each with its right result."""
    hint: str
    slips: Sequence[Slip]


@dataclass(frozen=True, kw_only=True)
class Code:
    text: str
    """What the snippet does, in Markdown."""
    source: str
    values: Mapping[str, Any]
    """The demo's settings at which it computes the same numbers."""
    readouts: Mapping[str, str]
    """The name of a readout, and the variable that equals it."""
    within: Mapping[str, float]
    """How far off the variable may be, for each readout that the snippet only estimates."""
    stand_ins: Sequence[str]
    """Variables that hold the snippet's own data. It matches the demo only when they hold the demo's."""
    plot: str
    """Matplotlib code that carries on from the snippet."""
    tasks: Sequence[Task]


def read_code(part: Section) -> Code:
    part.allow("set", "readouts", "within", "stand_ins")
    text, source = _text_and_python(part)
    plots = [section for section in part.sections if section.heading == _PLOT]
    if len(plots) != 1:
        raise Mistake(part.line, f"the code needs one section “## {_PLOT}”")
    return Code(
        text=text,
        source=source,
        values=part.get("set", dict, {}),
        readouts=part.get("readouts", dict),
        within=part.get("within", dict, {}),
        stand_ins=part.get("stand_ins", list, [], of=str),
        plot=_text_and_python(plots[0])[1],
        tasks=[_task(section) for section in part.sections if section.heading != _PLOT],
    )


def _task(section: Section) -> Task:
    section.allow("checks", "hint", "slips")
    text, solution = _text_and_python(section)
    head = _HEAD.match(solution)
    if not head:
        raise Mistake(section.line, "a task's solution is a function, with a docstring of one line")
    slips = section.get("slips", list, [])
    if not all(isinstance(slip, dict) and set(slip) == {"change", "gives", "says"} for slip in slips):
        raise Mistake(section.line_of("slips"), "each slip has the settings change, gives and says")
    return Task(
        title=section.heading,
        text=text,
        function=head[1],
        head=head[0],
        solution=solution,
        checks=section.get("checks", dict),
        hint=section.get("hint", str),
        slips=[Slip(**slip) for slip in slips],
    )


def _text_and_python(section: Section) -> tuple[str, str]:
    blocks = _PYTHON.findall(section.text)
    if len(blocks) != 1:
        raise Mistake(section.line, f"{quoted(section.heading)} needs one block that begins with ```python")
    return _PYTHON.sub("", section.text).strip(), blocks[0]
