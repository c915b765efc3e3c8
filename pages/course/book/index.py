"""The index: every numbered section, figure, table and equation of the chapter, and where each leads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from core.refusal import quoted
from pages.course.book.destinations import Destination, read_destinations
from pages.course.chapter import DEMOS
from pages.kit.words.sections import Mistake, Section, read_file

KINDS = {"Sections": "section", "Figures": "figure", "Tables": "table", "Equations": "equation"}
_HEADING = re.compile(r"(1(?:\.\d+)*)(?:[–-]1\.(\d+))? +(.+)")


@dataclass(frozen=True)
class Entry:
    kind: str
    numbers: Sequence[str]
    """One number, such as "1.2.4", or a run of equations that belong together."""
    title: str
    text: str
    """What it is, in Markdown."""
    destinations: Sequence[Destination]


@cache
def entries() -> list[Entry]:
    """Kind by kind, in the book's order. An equation that the file leaves out comes from a demo's formula."""
    written = read_file(Path(__file__).with_suffix(".md"), read_index)
    taken = {number for entry in written if entry.kind == "equation" for number in entry.numbers}
    cards: dict[str, Entry] = {}
    for demo in DEMOS.values():
        for formula in demo.words.formulas:
            if formula.equation.startswith("1.") and formula.equation not in taken:
                whole = [Destination(demo, "", {})]
                entry = Entry("equation", [formula.equation], formula.name, f"$${formula.tex}$$", whole)
                cards.setdefault(formula.equation, entry)
    return sorted([*written, *cards.values()], key=_place)


def read_index(parts: list[Section]) -> list[Entry]:
    for part in parts:
        if part.heading not in KINDS:
            raise Mistake(part.line, f"the parts are {', '.join(KINDS)}")
    return [
        Entry(KINDS[part.heading], *read_heading(section), section.text, read_destinations(section))
        for part in parts
        for section in part.sections
    ]


def read_heading(section: Section) -> tuple[list[str], str]:
    """The numbers and the title of a heading such as “1.4 A title” or “1.14–1.21 A title”."""
    match = _HEADING.fullmatch(section.heading)
    if not match:
        raise Mistake(section.line, f"{quoted(section.heading)} needs a number and then a title, as “1.4 A title”")
    first, last, title = match.groups()
    run = range(int(first.rpartition(".")[2]) + 1, int(last or 0) + 1)
    return [first, *(f"1.{number}" for number in run)], title


def _place(entry: Entry) -> list[int]:
    return [list(KINDS.values()).index(entry.kind), *map(int, entry.numbers[0].split("."))]
