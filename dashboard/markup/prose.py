"""Markdown as HTML, with MathML for its formulas. Raw HTML in it stays text, and it can load nothing."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from dashboard.markup import chinese, mathml
from dashboard.markup.delimiters import BAR, between_dollars
from pages.kit.words.steps import LIVE_NUMBER

_NO_TEX_SIGNS = str.maketrans("", "", "$\\{}")
_PROOF_LINE = re.compile(r"(?:((?:(?!\\begin)[^&%]|(?<=\\)%)*)&)?((?:[^%]|(?<=\\)%)*)%?(.*)")
LAYER_LINK = "layer:"
"""[the fit](layer:fit) takes the colour of that layer's marks, and pointing at it highlights them."""


@dataclass
class Glossary:
    """Makes a button of each glossary term, the first time that it is used."""

    entries: Mapping[str, str] = field(default_factory=dict)
    """The name of the entry that each spelling opens."""
    used: set[str] = field(default_factory=set)

    def button(self, spelling: str, html: str) -> str:
        name = self.entries.get(spelling)
        if name is None or name in self.used:
            return html
        self.used.add(name)
        # A formula has no text that could name its button.
        label = f' aria-label="Symbol {escape(name.translate(_NO_TEX_SIGNS))}"' if spelling.startswith("$") else ""
        # A real button could not break over two lines.
        return f'<span class="term" role="button" tabindex="0" data-term="{escape(name)}"{label}>{html}</span>'

    def marked(self, text: str) -> str:
        """`text` as HTML."""
        pieces = _pattern(tuple(self.entries)).split(text)
        html = [escape(pieces[0])]
        for word, plural, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            html += [self.button(" ".join(word.lower().split()), escape(word + plural)), escape(after)]
        return "".join(html)


def prose(markdown: str, glossary: Glossary | None = None, *, is_ours: bool = True) -> str:
    """In text that is not ours, a link could pose as one of the app's controls. So it is written out as plain text."""
    return str(_markdown().render(between_dollars(markdown), _environment(markdown, glossary, is_ours)))


def phrase(markdown: str, glossary: Glossary | None = None, *, is_ours: bool = True) -> str:
    """One line, with no paragraph round it."""
    return str(_markdown().renderInline(between_dollars(markdown), _environment(markdown, glossary, is_ours)))


def _environment(markdown: str, glossary: Glossary | None, is_ours: bool) -> dict[str, Any]:
    """`links` holds the HTML that will close each open link."""
    is_chinese = chinese.is_traditional(markdown)
    return {"glossary": glossary or Glossary(), "links": [], "is_ours": is_ours, "is_chinese": is_chinese}


@cache
def _pattern(spellings: tuple[str, ...]) -> re.Pattern[str]:
    words = sorted((each for each in spellings if not each.startswith("$")), key=len, reverse=True)
    options = "|".join(r"\s+".join(map(re.escape, each.split())) for each in words) or "(?!)"
    return re.compile(rf"(?<![\w-])({options})(s?)(?![\w-])", re.IGNORECASE)


@cache
def _markdown() -> MarkdownIt:
    # The time that a run of brackets takes grows with the nesting that is allowed.
    parser = MarkdownIt("js-default", {"maxNesting": 20}).use(dollarmath_plugin, double_inline=True, allow_labels=False)
    # A line of dashes is always a pause, even straight under a paragraph. An indented line is not code.
    parser.disable(["image", "lheading", "code"])
    parser.core.ruler.before("text_join", "line_ends", _line_ends_as_spaces)
    parser.inline.ruler.at("emphasis", chinese.emphasis_without_spaces)
    rules = {"text": _text, "link_open": _link_open, "link_close": _link_close, "math_inline": _inline_math}
    rules |= {"math_block": _displayed_math, "math_inline_double": _displayed_math, "fence": _fence}
    for name, rule in rules.items():
        parser.add_render_rule(name, rule)
    return parser


def _line_ends_as_spaces(state: Any) -> None:
    """A term is then found even where the file breaks it over two lines."""
    for token in state.tokens:
        parts = [child for child in token.children or () if child.content or child.type == "softbreak"]
        contents = ["", *(part.content for part in parts), ""]
        for part, before, after in zip(parts, contents, contents[2:], strict=False):
            if part.type == "softbreak":
                part.type, part.content = "text", "" if chinese.needs_no_space(before, after) else " "


def _glossary(env: dict[str, Any]) -> Glossary:
    """Words that point at a mark open the glossary only where they define a term."""
    return Glossary() if env["links"] else env["glossary"]


def _text(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, env: dict[str, Any]) -> str:
    pieces = LIVE_NUMBER.split(tokens[index].content)
    is_defined_here = index > 0 and tokens[index - 1].type == "strong_open"
    glossary = env["glossary"] if is_defined_here else _glossary(env)
    return "".join(
        f'<span data-slot="{piece}"></span>' if i % 2 else _in_its_language(glossary.marked(piece), env)
        for i, piece in enumerate(pieces)
    )


def _in_its_language(html: str, env: dict[str, Any]) -> str:
    return chinese.marked_as_traditional(html) if env["is_chinese"] else html


def _link_open(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, env: dict[str, Any]) -> str:
    target = str(tokens[index].attrGet("href"))
    if target.startswith(LAYER_LINK):
        env["links"].append("</span>")
        return f'<span data-layer="{escape(target.removeprefix(LAYER_LINK))}" tabindex="0">'
    if env["is_ours"]:
        env["links"].append("</a>")
        return f'<a href="{escape(target)}">'
    env["links"].append("" if tokens[index].markup == "autolink" else f" ({escape(target)})")
    return ""


def _link_close(_renderer: Any, _tokens: Sequence[Token], _index: int, _options: Any, env: dict[str, Any]) -> str:
    return str(env["links"].pop())


def _inline_math(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, env: dict[str, Any]) -> str:
    tex = tokens[index].content.replace(BAR, "|")
    html = _glossary(env).button(f"${tex}$", mathml.whole(tex, display=False))
    # A browser would let a line begin with the comma or the full stop that follows a formula.
    for after in tokens[index + 1 : index + 2]:
        if after.type == "text" and after.content.startswith(tuple(f".,:;?){chinese.CLOSING_MARKS}")):
            mark, after.content = after.content[0], after.content[1:]
            return f'<span style="white-space: nowrap">{html}{_in_its_language(mark, env)}</span>'
    return html


def _displayed_math(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, env: dict[str, Any]) -> str:
    return f'<span class="math">{"".join(mathml.pieces(tokens[index].content.replace(BAR, "|").strip()))}</span>'


def _fence(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, env: dict[str, Any]) -> str:
    """Each line of a proof is `left & right % reason`. There is a pause before each line but the first."""
    block = tokens[index]
    if block.info.strip() != "proof":
        return f"<pre><code>{escape(block.content)}</code></pre>"
    rows = []
    for line in (_PROOF_LINE.match(line) for line in block.content.splitlines() if line.strip()):
        assert line  # Each part of the pattern can be empty.
        left, right = ("".join(mathml.pieces(tex.strip().removesuffix("\\\\"))) for tex in line.groups("")[:2])
        reason = phrase(line[3].strip(), env["glossary"], is_ours=env["is_ours"])
        rows.append(f'<div><span>{left}</span><span class="math">{right}</span><span>{reason}</span></div>')
    return f'<div class="proof">{"<hr/>".join(rows)}</div>'
