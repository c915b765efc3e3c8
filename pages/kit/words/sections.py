"""A Markdown file as parts (# headings) and sections (## headings), each with its settings and its line number."""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar

from core.refusal import Refusal, quoted
from pages.kit.words.files import text_of

T = TypeVar("T")
BLOCKS = ("demo", "topic", "step", "formula", "code", "task", "term")
"""A fenced block with one of these names holds settings, in TOML."""
_HEADING = re.compile(r"(#{1,2}) +(.*?) *")
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_KINDS = {str: "text in quotation marks", bool: "true or false", list: "a list in [ ]", dict: "a table in { }"}


class Mistake(Refusal):
    """Something wrong in a file of words."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


@dataclass
class Section:
    line: int
    heading: str
    lines: list[str] = field(default_factory=list)
    """Its Markdown, without the block of settings."""
    sections: list["Section"] = field(default_factory=list)
    """The sections of a part."""
    settings: dict[str, Any] = field(default_factory=dict)
    _block: list[tuple[int, str]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()

    def line_of(self, key: str) -> int:
        return next((number for number, text in self._block if re.match(rf" *{re.escape(key)}\b", text)), self.line)

    def allow(self, *keys: str) -> None:
        """Refuse any other setting, which is most likely a slip."""
        for key in self.settings:
            if key not in keys:
                raise Mistake(
                    self.line_of(key), f"{quoted(key)} is not a setting here. The settings are: {', '.join(keys)}"
                )

    def get(self, key: str, kind: type, default: Any = ..., *, of: type | UnionType = object) -> Any:
        """A setting of this kind. A list's items must be `of` theirs. With no default, it must be there."""
        if key not in self.settings:
            if default is ...:
                raise Mistake(self.line, f"{quoted(self.heading)} needs the setting {quoted(key)}")
            return default
        value = self.settings[key]
        if not isinstance(value, kind):
            raise Mistake(self.line_of(key), f"{quoted(key)} must be {_KINDS[kind]}")
        if isinstance(value, list) and not all(isinstance(item, of) for item in value):
            raise Mistake(self.line_of(key), f"{quoted(key)} must hold only {'texts' if of is str else 'numbers'}")
        return value

    def read_block(self, block: list[tuple[int, str]], start: int) -> None:
        if self._block:
            raise Mistake(start, "a heading can have only one block of settings")
        try:
            self._block, self.settings = block, tomllib.loads("\n".join(text for _, text in block))
        except tomllib.TOMLDecodeError as error:
            place = _TOML_PLACE.search(str(error))
            line = start + (int(place[1]) if place and place[1] else len(block))
            raise Mistake(line, f"these settings are not valid TOML: {_TOML_PLACE.sub('', str(error))}") from None


def read_parts(text: str) -> list[Section]:
    """This only finds the headings and the blocks, which is far quicker than rendering the Markdown."""
    parts: list[Section] = []
    lines = enumerate(text.splitlines(), 1)
    for number, line in lines:
        heading = _HEADING.fullmatch(line)
        if heading and heading[1] == "#":
            parts.append(section := Section(number, heading[2]))
        elif not parts:
            if line.strip():
                raise Mistake(number, "the file must begin with its title, as “# Title”")
        elif heading:
            parts[-1].sections.append(section := Section(number, heading[2]))
        elif line.startswith("```"):
            fenced = _until_fence(lines, number)
            if line.strip("` ") in BLOCKS:
                section.read_block(fenced, number)
            else:
                section.lines += [line, *(each for _, each in fenced), "```"]
        else:
            section.lines.append(line)
    if not parts:
        raise Mistake(1, "the file is empty")
    return parts


def read_file(path: Path, interpret: Callable[[list[Section]], T]) -> T:
    """One of the project's own files. A mistake in it is the program's fault, so it is not a refusal."""
    try:
        return interpret(read_parts(text_of(path)))
    except Mistake as mistake:
        raise ValueError(f"{path.parent.name}/{path.name}, {mistake}") from None


def _until_fence(lines: Iterator[tuple[int, str]], start: int) -> list[tuple[int, str]]:
    inside: list[tuple[int, str]] = []
    for number, line in lines:
        if line.strip() == "```":
            return inside
        if line.startswith("```"):
            break
        inside.append((number, line))
    raise Mistake(start, "this block is never closed with ```")
