"""Formulas as lecturers write them."""

import re
from xml.etree.ElementTree import fromstring

import pytest

from dashboard.markup import mathml
from dashboard.markup.prose import prose


def outline(markdown):
    """The text, with each formula's symbols in ⟨ ⟩."""
    html = re.sub("<math[^>]*>", "⟨", prose(markdown, is_ours=False)).replace("</math>", "⟩").replace("⟩⟨", "")
    return " ".join("".join(fromstring(f"<a>{html}</a>").itertext()).split())


@pytest.mark.parametrize(
    ("markdown", "seen"),
    [
        ("From $5 to $1,000.", "From $5 to $1,000."),
        ("$10, since $10 > 5$", "$10, since ⟨10>5⟩"),
        ("$5 for each $x$, or 5$ for $2x$", "$5 for each ⟨x⟩, or 5$ for ⟨2x⟩"),
        ("价格$5，均值$x$", "价格$5，均值⟨x⟩"),
        (r"$ x + y $, \$3 and `$a$`", "⟨x+y⟩, $3 and $a$"),
        (r"\( x \) and \[ y \]", "⟨x⟩ and ⟨y⟩"),
        ("So\n\\[\na % why\n+ b\n\\]", "So ⟨a+b⟩"),
        ("So\n$$\na\n+ b\n$$", "So ⟨a+b⟩"),
        ("$$a$$ and then\n\n$$b$$", "⟨a⟩and then ⟨b⟩"),
        ("\\begin{equation}\n  a \\label{eq:a}\n\\end{equation}", "⟨a⟩"),
        (r"$$\text{if $x$}$$ $50%$ $x^{{2}}$", "⟨if x⟩⟨50%⟩ ⟨x2⟩"),
        (r"$\operatorname*{arg\,max}_w \R \mathbb{1}$", "⟨argmaxwℝ𝟙⟩"),
        (r"$a \not= b \not\in \mathscr L \notin c$", "⟨a≠b∉ℒ∉c⟩"),
        ("```\n$5 \\(a\\)\n```", r"$5 \(a\)"),
    ],
)
def test_formulas_are_found_and_prices_are_left(markdown, seen):
    assert outline(markdown) == seen


def test_a_bar_in_a_formula_does_not_split_a_cell():
    table = fromstring(prose("| $p(x|y)$ | b |\n|-|-|\n| $0 | $10 |"))
    assert ["".join(cell.itertext()) for row in table.iter("tr") for cell in row] == ["p(x|y)", "b", "$0", "$10"]


@pytest.mark.parametrize(
    "tex",
    [
        r"\begin{aligned} a &= b \\[4pt] &= c \\ \end{aligned}",
        r"\begin{align} a &= b \nonumber \\ &= c \end{align}",
        r"\begin{eqnarray*} a &=& b \\ &=& c \end{eqnarray*}",
        r"a & = b \\ & = c",
    ],
)
def test_every_way_to_align_gives_the_same_rows(tex):
    (math,) = map(fromstring, mathml.pieces(tex))
    assert [["".join(cell.itertext()) for cell in row] for row in math.iter("mtr")] == [["a", "=b"], ["", "=c"]]


@pytest.mark.parametrize("tex", [r"a \not\propto b", r"\frac{a}", r"\frac{a}{b", "a}", r"\begin{cases} a"])
def test_a_formula_that_would_be_drawn_wrongly_is_refused(tex):
    with pytest.raises(mathml.FormulaRefusal):
        mathml.pieces(tex)


def test_a_single_roman_letter_is_upright():
    letters = {node.text: node.get("mathvariant") for node in fromstring(mathml.whole(r"w^{\mathrm T}")).iter("mi")}
    assert (letters["w"], letters["T"]) == (None, "normal")
