"""Formulas as MathML, which browsers draw with no library."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from core.refusal import Refusal, quoted
from dashboard.markup import latex
from pages.kit.words.steps import LIVE_NUMBER

LONGEST_FORMULA = 1000
_MACRO = re.compile(r"\\(?:newcommand|newenvironment|def|DeclareMathOperator)(?![a-zA-Z])")
_LAYOUT_ATTRIBUTE = re.compile(
    "accent(under)?|(column|row)(align|lines|spacing)|displaystyle|fence|form|height|linebreak|linethickness|[lr]space|"
    "mathvariant|(max|min)size|movablelimits|notation|scriptlevel|stretchy|width"
)
"""A formula keeps only these. A lesson's formula may be a stranger's, so it gets no link, class or style."""
_TOKEN = re.compile(r"\\left\b|\\right\b|\\begin\b|\\end\b|\\q?quad\b|\\\\|\\[{}]|[{}]| = | \\approx | \\allowbreak ")
_OPENS, _CLOSES = ("{", r"\left", r"\begin"), ("}", r"\right", r"\end")
_FUNCTIONS = ("sin", "cos", "ln", "log", "exp", "det", "arg", "min", "max", "var", "cov")
_BEFORE_A_SIGN = (*"([{,=<>≤≥≈", "min", "max")
_TIGHT_IN_A_SCRIPT = tuple("=≠<>≤≥+−/")
_SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_BAR_SIDES = {"mover": "top", "munder": "bottom"}
_ROUND_MATRIX = re.compile(r"<mo>(&#x000(?:28|5B);)</mo>(<mtable.*?</mtable>)<mo>(&#x000(?:29|5D);)</mo>")
_ABSOLUTE_BAR = '<mo stretchy="false" lspace="0" rspace="0">&#x0007C;</mo>'
_DOUBLE_BAR = re.compile(r'<mo (?:fence="false" )?stretchy="false">&#x02016;</mo>')
_BRACKET = re.compile(r"<mo>(&#x000(?:5B|5D|7B|7D|7C|28|29);|&#x0222[35];|&#x02016;)</mo>")


class FormulaRefusal(Refusal):
    def __init__(self, tex: str, cause: str) -> None:
        super().__init__(f"the formula {quoted(tex)} {cause}")
        self.tex = tex


def pieces(tex: str) -> tuple[str, ...]:
    """One <math> for each stretch between possible line breaks. `{{name}}` marks a live number."""
    if latex.has_rows(tex):
        return (whole(tex),)
    cuts, depth = [0], 0
    for token in _TOKEN.finditer(tex):
        depth += (token[0] in _OPENS) - (token[0] in _CLOSES)
        if depth == 0 and token[0].startswith((" ", r"\q")):
            cuts.append(token.start() if token[0].startswith(" ") else token.end())
    stretches = (tex[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True))
    return tuple(whole(stretch.replace(r"\allowbreak", "{}")) for stretch in stretches if stretch.strip())


def _symbol(node: Element) -> str:
    return _symbol(node[0]) if node.tag in _SCRIPTED else unescape(node.text or "")


def _script_operators(tree: Element) -> Iterator[Element]:
    scripts = (script for node in tree.iter() if node.tag in _SCRIPTED for script in node[1:])
    return (node for script in scripts for node in script.iter("mo") if _symbol(node) in _TIGHT_IN_A_SCRIPT)


def _space_as_tex_does(tree: Element, display: bool) -> None:
    for row in tree.iter():
        symbols = ["", *map(_symbol, row), ""]
        for i, node in enumerate(row):
            before, symbol, after = symbols[i : i + 3]
            if node.tag == "msub" and symbol in ("min", "max") and display:
                node.tag = "munder"
            if node.tag == "msup" and _symbol(node[1]) == "′":  # The font's prime is already small and raised.
                node.tag = "mrow"
            if node.tag not in ("mi", "mo"):
                continue
            if symbol in _FUNCTIONS:
                node.tag = "mo"
                follows = i > 0 or row.tag in _SCRIPTED
                node.attrib = {
                    "lspace": "0.12em" if follows else "0",
                    "rspace": "0" if after in ("(", "[") else "0.17em",
                }
            elif symbol == "−" and (i == 0 or before in _BEFORE_A_SIGN):
                node.set("form", "prefix")
            elif symbol in (";", "~") and node.tag == "mi":  # The converter takes these for letters.
                node.tag, node.text = "mo", symbol.replace("~", "∼")
            elif symbol in ("⋯", "/"):
                node.attrib |= {"lspace": "0.05em", "rspace": "0.05em"}
    for node in _script_operators(tree):
        node.attrib |= {"lspace": "0", "rspace": "0"}


def _draw_long_bars(tree: Element) -> None:
    """Browsers do not stretch the bar of \\overline or \\underline, so it becomes a border of what it marks."""
    for node in tree.iter():
        if node.tag in _BAR_SIDES and node[1].text == "&#x02015;":
            side = _BAR_SIDES[node.tag]
            node.tag, node.attrib = (
                "mrow",
                {"style": f"border-{side}:0.06em solid;padding-{side}:0.14em;margin:0 0.04em"},
            )
            del node[1]


def _converted(given: str, display: bool) -> str:
    """The converter's own text cannot be used, because it lets the HTML in a \\text{} through."""
    if len(given) > LONGEST_FORMULA:
        raise FormulaRefusal(given, f"is longer than {LONGEST_FORMULA:,} characters")
    if macro := _MACRO.search(given):  # A few macros can expand to any size.
        raise FormulaRefusal(given, f"uses {macro[0]}, but a formula cannot define commands")
    if fault := latex.fault(given):
        raise FormulaRefusal(given, fault)
    tex = latex.simplified(LIVE_NUMBER.sub(lambda slot: rf"\text{{@{slot[1].replace('_', '-')}}}", given))
    try:
        tree = convert_to_element(tex, display="block" if display else "inline")
        for node in tree.iter():
            node.attrib = {name: value for name, value in node.attrib.items() if _LAYOUT_ATTRIBUTE.fullmatch(name)}
        _space_as_tex_does(tree, display)
        _draw_long_bars(tree)
        math = tostring(tree, encoding="unicode")
    except Exception:  # noqa: BLE001  The converter's errors have no common class.
        raise FormulaRefusal(given, "is not complete LaTeX: check its brackets and each command's arguments") from None
    if any(len(fraction) != 2 for fraction in tree.iter("mfrac")):
        raise FormulaRefusal(given, "has a fraction with only one part")
    if unknown := re.search(r"<mi[^>]*>(\\[a-zA-Z]+)", math):
        raise FormulaRefusal(given, f"has the unknown command {unknown[1]}")
    return re.sub(r"&amp;(?=#x[0-9A-Fa-f]+;)", "&", math)


@lru_cache(4096)
def whole(tex: str, *, display: bool = True) -> str:
    """Raises FormulaRefusal with the cause."""
    math = _converted(tex, display)
    math = re.sub(r"<mtext>@([\w-]+)</mtext>", lambda slot: f'<mn data-slot="{slot[1].replace("-", "_")}"></mn>', math)
    math = re.sub('mathvariant="bold(-italic)?"', 'style="font-weight:bold"', math)  # Browsers ignore the variant.
    # As in TeX, only a bracket after \left or \right, or round a matrix, grows.
    math = _ROUND_MATRIX.sub(r'<mo stretchy="true">\1</mo>\2<mo stretchy="true">\3</mo>', math)
    math = math.replace("<mo>&#x0007C;</mo>", _ABSOLUTE_BAR).replace(
        '<mo stretchy="false">&#x0007C;</mo>', _ABSOLUTE_BAR
    )
    math = _BRACKET.sub(r'<mo stretchy="false">\1</mo>', math)
    # Left to themselves, Firefox puts spaces inside a norm, and the others draw a bar or a hat into its letter.
    math = _DOUBLE_BAR.sub('<mo stretchy="false" lspace="0" rspace="0">&#x02016;</mo>', math)
    math = math.replace('<mo stretchy="true">&#x000AF;</mo>', '<mo lspace="0" rspace="0">&#x02212;</mo>')
    math = math.replace('<mover accent="true">', "<mover>").replace("<mo>&#x0005E;", '<mo stretchy="false">&#x0005E;')
    # The empty name keeps a leading = spaced as a relation.
    return re.sub(r"^<math[^>]*><mrow>", f'<math displaystyle="{str(display).lower()}"><mrow><mi></mi>', math)
