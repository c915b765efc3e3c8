"""LaTeX as authors write it, reduced to the part that the converter to MathML understands."""

import re
from collections.abc import Callable

_TOKEN = re.compile(r"\\(?:begin|end)\s*\{[^{}]*\}|\\[a-zA-Z]+|\\.|[{}&]", re.DOTALL)
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{(\w*)\*?\}")
_SAME_AS = {
    **{name: name for name in ("array", "cases", "matrix", "smallmatrix", "split")},
    **{name: name for name in (f"{bracket}matrix" for bracket in "pbBvV")},
    **dict.fromkeys(("align", "aligned", "flalign", "eqnarray"), "align*"),
    **dict.fromkeys(("gather", "gathered", "multline"), "matrix"),
    "dcases": "cases",
}
_NEGATED = {"=": "≠", "<": "≮", ">": "≯", r"\in": "∉", r"\le": "≰", r"\leq": "≰", r"\ge": "≱", r"\geq": "≱"}
_NEGATED |= {r"\equiv": "≢", r"\approx": "≉", r"\sim": "≁", r"\subset": "⊄", r"\subseteq": "⊈", r"\mid": "∤"}
_NEGATED |= {r"\perp": "⊥\u0338", r"\Rightarrow": "⇏", r"\implies": "⇏"}
_NOT = re.compile(r"\\not(?![a-zA-Z])(?:\s|\\!)*+(\\[a-zA-Z]+|.?)")
_NO_ENVIRONMENT = ("equation", "displaymath")


def _operator(found: re.Match[str]) -> str:
    words = re.findall(r"[^\s\\,;]+", found[1])
    return "".join(rf"\{word} " if word in ("min", "max") else rf"\operatorname{{{word}}}" for word in words)


def _text(found: re.Match[str]) -> str:
    stretches = re.split(r"(?<!\\)\$", found[1])
    return "".join(f"{{{each}}}" if i % 2 else rf"\text{{{each}}}" for i, each in enumerate(stretches) if each)


def _environment(found: re.Match[str]) -> str:
    return "" if found[2] in _NO_ENVIRONMENT else rf"\{found[1]}{{{_SAME_AS.get(found[2], found[2])}}}"


_REWRITES: list[tuple[str | re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (r"\\label\s*\{[^{}]*\}|\\(?:nonumber|notag)(?![a-zA-Z])", ""),
    (r"\\\\\[[-\d. ]+[a-z]{2}\]", r"\\\\ "),  # Extra space between two rows.
    (r"\\\\\s*(?=\\end\b|$)", ""),  # A last row with nothing in it.
    (r"(?<!\\)%", r"\\%"),  # A formula is one line, so this cannot be meant as a comment.
    (r"\\tag\*?\s*\{([^{}]*)\}", r"\\quad\\text{(\1)}"),
    (r"\\(?:text|textrm|mbox)\s*\{([^{}]+)\}", _text),
    (r"\\operatorname\*?\s*\{((?:[^{}\\]|\\[,; ])*)\}", _operator),
    (r"\\arg(?![a-z])", r"\\operatorname{arg}"),
    (r"\\([RNZ])(?![a-zA-Z])(?<!\\\\.)", r"\\mathbb{\1}"),
    (r"\\math(?:bb|bbm|ds)\s*(?:1|\{1\})", "𝟙"),
    (r"\\mathscr(?![a-zA-Z])", r"\\mathcal"),
    (r"(\\math[a-z]+) (\w)", r"\1{\2}"),  # Only in braces does it become the letter's own character.
    (r"\\mathrm\{(\w)\}", r"\\mathrm{\1{}}"),  # One letter alone would be drawn in italics.
    (_NOT, lambda found: rf"\operatorname{{{_NEGATED[found[1]]}}}"),  # The converter's stroke is never drawn.
    (_ENVIRONMENT, _environment),
]


def simplified(tex: str) -> str:
    if "{eqnarray" in tex:
        tex = re.sub(r"&(\s*(?:[=<>]|\\[a-z]+)\s*)&", r"&\1 ", tex)
    for pattern, replacement in _REWRITES:
        tex = re.sub(pattern, replacement, tex)
    rows = {token for token, depth in _nesting(tex) if depth == 0} & {"&", "\\\\"}
    name = "align*" if "&" in rows else "matrix"
    return rf"\begin{{{name}}}{tex}\end{{{name}}}" if rows else tex


def fault(tex: str) -> str:
    """What the converter would pass over in silence, and draw wrongly."""
    for found in _ENVIRONMENT.finditer(tex):
        if found[2] not in (*_SAME_AS, *_NO_ENVIRONMENT):
            return f"has the unknown environment {found[2]}"
    for found in _NOT.finditer(tex):
        if found[1] not in _NEGATED:
            return f"has {found[0]}, which cannot be drawn"
    depths = [0, *(depth for _, depth in _nesting(tex))]
    if min(depths) < 0:
        return "has a } or an \\end too many"
    return "has a { or a \\begin that is never closed" if depths[-1] else ""


def has_rows(tex: str) -> bool:
    """Such a formula cannot be cut into pieces."""
    return any(token in ("&", "\\\\") and depth == 0 for token, depth in _nesting(tex))


def _nesting(tex: str) -> list[tuple[str, int]]:
    """Each token, with the number of groups and environments that are open after it."""
    tokens, depth = [], 0
    for token in _TOKEN.findall(tex):
        depth += token.startswith(("{", r"\begin")) - token.startswith(("}", r"\end"))
        tokens.append((token, depth))
    return tokens
