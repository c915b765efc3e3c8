"""A Markdown file as parts (# headings) and sections (## headings), each with its settings and its line number."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar

from core.refusal import Refusal, quoted
from pages.kit.words.files import text_of

T = TypeVar("T")
BLOCKS = ("demo", "topic", "lesson", "step", "formula", "code", "task", "term")
"""A fenced block with one of these names holds settings, in TOML."""
_HEADING = re.compile(r"(#{1,2})[ \t\u3000](.*)")  # A Chinese keyboard can type a full-width space.
# tomllib needs memory in proportion to the square of a key's depth.
_DEEP_KEY = re.compile(r"""[\s\[]*+(?:(?:[\w-]++|"(?:\\.|[^"\\])*+"|'[^']*+')\s*+\.\s*+){16}""")
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
# A comment or a text in single quotation marks, or else a text in which TOML gives a backslash a meaning.
_TOML_TEXT = re.compile(
    r"""#.*|'{3}[\s\S]*?(?:'{3}|\Z)|'[^'\n]*'?|("{3}(?:\\[\s\S]|"(?!"")|[^"\\])*+(?:"{3})?|"(?:\\.|[^"\\\n])*+"?)"""
)
_FORMULA_IN_TEXT = re.compile(r"\\\\|\$\$[^$]*+\$\$|\$[^$]*+\$|\\[(\[](?:\\[^()\[\]]|[^\\])*+\\[)\]]")
_TOML_ADVICE = {
    "Invalid value": 'Put text in straight quotation marks, as in demo = "degree"',
    "Expected '='": "Write each setting as name = value",
    "Illegal character": 'Close the text on its own line, or put it between """ and """',
    "Unescaped": "Outside a formula, write a backslash twice",
}
_KINDS = {
    str: "text in quotation marks",
    bool: "true or false",
    list: "a list in [ ]",
    dict: "a table in { }",
    int: "a whole number",
}


class Mistake(Refusal):
    """Something wrong in a file of words."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line = line


@dataclass
class Section:
    line: int
    heading: str
    lines: list[tuple[int, str]] = field(default_factory=list)
    """Its Markdown, without the block of settings. Each line has its number."""
    sections: list["Section"] = field(default_factory=list)
    """The sections of a part."""
    settings: dict[str, Any] = field(default_factory=dict)
    _block: list[tuple[int, str]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(text for _, text in self.lines).strip()

    def line_of(self, key: str) -> int:
        return next((number for number, text in self._block if re.match(rf" *{re.escape(key)}\b", text)), self.line)

    def line_with(self, piece: str) -> int:
        """The first line of its heading or its Markdown that holds this piece of text, or else of its settings."""
        lines = [(self.line, self.heading), *self.lines, *self._block]
        return next((number for number, text in lines if piece in text), self.line)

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
        for number, text in block:
            if _DEEP_KEY.match(text):
                raise Mistake(number, "this setting's name has too many dots")
        try:
            self._block, self.settings = block, tomllib.loads(_keeping_latex("\n".join(text for _, text in block)))
            repr(self.settings)  # Python can read some numbers that are too long for it to write.
        except tomllib.TOMLDecodeError as error:
            place = _TOML_PLACE.search(str(error))
            line = start + (int(place[1]) if place and place[1] else len(block))
            cause = _TOML_PLACE.sub("", str(error))
            advice = next((advice for begins, advice in _TOML_ADVICE.items() if cause.startswith(begins)), cause)
            raise Mistake(line, f"these settings are not valid TOML. {advice}") from None
        except (RecursionError, ValueError):
            raise Mistake(start, "these settings are nested too deeply, or hold too long a number") from None


def _keeping_latex(toml: str) -> str:
    r"""TOML would read the \t of "$\theta$" as a tab. So in a formula, a single backslash is taken to mean itself."""

    def in_formula(formula: re.Match[str]) -> str:
        return re.sub(r'(\\(?:[\\"]|u[0-9a-fA-F]{4}))|\\', lambda found: found[1] or r"\\", formula[0])

    return _TOML_TEXT.sub(lambda text: _FORMULA_IN_TEXT.sub(in_formula, text[1]) if text[1] else text[0], toml)


def split_lines(text: str) -> list[str]:
    """As an editor counts them. `str.splitlines` would also break at a form feed and at several other characters."""
    return re.split(r"\r\n?|\n", text)


def read_parts(text: str) -> list[Section]:
    """This only finds the headings and the blocks, which is far quicker than rendering the Markdown."""
    parts: list[Section] = []
    lines = enumerate(split_lines(text), 1)
    for number, line in lines:
        heading = _HEADING.fullmatch(line)
        if heading and heading[1] == "#":
            parts.append(section := Section(number, heading[2].strip()))
        elif not parts:
            if line.strip():
                raise Mistake(number, "the file must begin with its title, as “# Title”")
        elif heading:
            parts[-1].sections.append(section := Section(number, heading[2].strip()))
        elif line.startswith("```"):
            fenced = _until_fence(lines, number)
            if line.strip("` \t") in BLOCKS:
                section.read_block(fenced, number)
            else:
                section.lines += [(number, line), *fenced, (number + len(fenced) + 1, "```")]
        else:
            section.lines.append((number, line))
    if not parts:
        raise Mistake(1, "the file is empty")
    return parts


def write_section(heading: str, settings: Mapping[str, Any], text: str = "", *, block: str = "step") -> str:
    """What `read_parts` reads back. `heading` begins with its # or ##."""
    lines = [f"{key} = {_toml(value)}" for key, value in settings.items()]
    return "\n".join(filter(None, [heading, *([f"```{block}", *lines, "```"] if lines else []), text])) + "\n"


def _toml(value: object) -> str:
    match value:
        case dict():
            keys = (key if re.fullmatch(r"\w+", key, re.ASCII) else _toml(key) for key in value)
            pairs = (f"{key} = {_toml(each)}" for key, each in zip(keys, value.values(), strict=True))
            return f"{{ {', '.join(pairs)} }}"
        case list() | tuple():
            return f"[{', '.join(map(_toml, value))}]"
        case bool():
            return json.dumps(value)
        case str():  # Between two dollar signs, a \n would be read back as LaTeX.
            escaped = re.sub(r'["\\]', r"\\\g<0>", value)
            return '"' + re.sub(r"[\x00-\x1f\x7f]", lambda found: rf"\u{ord(found[0]):04x}", escaped) + '"'
    return str(value)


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
