"""A demo's Markdown file: its title, its guide, its formulas, its corrections, its derivation, its code and its note."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.refusal import quoted
from pages.kit.words.code import Code, read_code
from pages.kit.words.sections import Mistake, Section
from pages.kit.words.steps import Step, read_step

_PARTS = ("Formulas", "Corrections", "Derivation", "Code", "Note")
_DISPLAYED = re.compile(r"\$\$(.+?)\$\$", re.DOTALL)


@dataclass(frozen=True)
class Formula:
    line: int
    name: str
    tex: str
    """In symbols. On a narrow screen it may break before each " = " and at each \\quad."""
    numbers: str
    """How it goes on with the numbers in, such as "= {{train_rms}}"."""
    symbols: str
    """What its symbols mean, in plain text."""
    equation: str
    """Its number in the book, only where that has been checked."""
    when: Mapping[str, Any]
    """The settings of the one picture that it belongs to. It is then the main formula, and is otherwise hidden."""


@dataclass(frozen=True)
class Correction:
    """A mistake in the course material or the book, in plain text."""

    source: str
    says: str
    right: str


@dataclass(frozen=True, kw_only=True)
class Words:
    title: str
    """The question that the demo answers."""
    name: str
    """One to three words, for the row of demos."""
    keywords: Sequence[str]
    in_lecture: bool
    """It is one of the demos that an instructor runs in the lecture."""
    steps: Sequence[Step]
    question: Step
    """The first step that is a question."""
    formulas: Sequence[Formula]
    corrections: Sequence[Correction]
    derivation: str
    code: Code
    note: str
    """The small print under the chart that is the same at every setting, in plain text."""


def read_words(parts: list[Section]) -> Words:
    top, others = parts[0], {part.heading: part for part in parts[1:]}
    for part in parts[1:]:
        if part.heading not in _PARTS or others[part.heading] is not part:
            raise Mistake(part.line, f"after the title, the parts are {', '.join(_PARTS)}, once each")
    for needed in ("Formulas", "Derivation", "Code"):
        if needed not in others:
            raise Mistake(parts[-1].line, f"the file has no part “# {needed}”")
    for section in others["Derivation"].sections:
        raise Mistake(section.line, "the derivation cannot have “##” headings, so use “###” or bold text")
    top.allow("name", "keywords", "in_lecture")
    steps = list(map(read_step, top.sections))
    for step in steps:
        for answer in (answer for answer in step.answers if not answer.why):
            raise Mistake(step.line, f"the answer {quoted(answer.text)} needs its reason, after an empty line")
    if not any(step.answers for step in steps):
        raise Mistake(top.line, "a demo needs a question: a “##” heading with a list of answers")
    return Words(
        title=top.heading,
        name=top.get("name", str),
        keywords=top.get("keywords", list, of=str),
        in_lecture=top.get("in_lecture", bool, False),
        steps=steps,
        question=next(step for step in steps if step.answers),
        formulas=list(map(_formula, others["Formulas"].sections)),
        corrections=list(map(_correction, others["Corrections"].sections)) if "Corrections" in others else [],
        derivation=others["Derivation"].text,
        code=read_code(others["Code"]),
        note=_note(others["Note"]) if "Note" in others else "",
    )


def _formula(section: Section) -> Formula:
    section.allow("equation", "when")
    displayed = [tex.strip().replace("\n", " ") for tex in _DISPLAYED.findall(section.text)]
    symbols = _on_one_line(_DISPLAYED.sub("", section.text))
    if not 1 <= len(displayed) <= 2 or not symbols or "$$" in symbols:
        raise Mistake(
            section.line,
            f"{quoted(section.heading)} needs its formula in $$ $$, then perhaps its numbers in $$ $$, then its symbols",
        )
    tex, numbers = [*displayed, ""][:2]
    equation, when = section.get("equation", str, ""), section.get("when", dict, {})
    return Formula(section.line, section.heading, tex, numbers, symbols, equation, when)


def _correction(section: Section) -> Correction:
    says, _, right = section.text.partition("\nRight:")
    if not right.strip():
        raise Mistake(
            section.line, "a correction gives what the source says, and then a paragraph that begins “Right:”"
        )
    return Correction(section.heading, _on_one_line(says), _on_one_line(right))


def _note(part: Section) -> str:
    if part.sections or "{{" in part.text:
        raise Mistake(part.line, "the note is plain text, with no “##” headings and no live numbers")
    return _on_one_line(part.text)


def _on_one_line(text: str) -> str:
    return re.sub(r" *\n\s*", " ", text.strip())
