"""Reading a demo's Markdown file."""

import pytest

from pages.kit.words.demo_words import read_words
from pages.kit.words.sections import Mistake, read_file, read_parts

FILE = """\
# How big?

```demo
name = "Size"
keywords = ["big"]
```

## Is it big?
```step
set = { size = 2 }
check = { area = { above = "area", times = 3, at = { size = 1 } } }
```
Look first.

- [ ] No

  It only
  looks small.
- [x] Yes

  It is {{area}}.

# Formulas

## Area
$$ A = s^2 $$
$$ = {{area}} $$

s: the
side.

# Corrections

## The notes
It is s.

Right: It is s².

# Derivation

```python
# Not a heading
```

# Note

Drag the
corner.

# Code
```code
readouts = { area = "A" }
```
A square.

```python
# Not a heading either
A = 4
```

## Plot
```python
plt.plot(A)
```

## A cube
```task
checks = { "volume(2)" = 8 }
hint = "Multiply."
slips = [{ change = ["3", "2"], gives = 4, says = "That is a face." }]
```
Find it.

```python
def volume(s):
    \"""The volume.\"""
    return s**3
```
"""


def test_every_part_is_read():
    words = read_words(read_parts(FILE.replace("\n", "\r\n")))
    question, (formula,), (correction,) = words.question, words.formulas, words.corrections
    assert (words.title, words.name, words.keywords) == ("How big?", "Size", ["big"])
    assert (question.line, question.heading, question.text, question.values) == (
        8,
        "Is it big?",
        "Look first.",
        {"size": 2},
    )
    assert [(a.text, a.why, a.right) for a in question.answers] == [
        ("No", "It only\nlooks small.", False),
        ("Yes", "It is {{area}}.", True),
    ]
    assert [question.check[0].holds({"area": area}, {"area": 1}) for area in (2.9, 3.1, float("nan"))] == [
        False,
        True,
        False,
    ]
    assert (formula.tex, formula.numbers, formula.symbols) == ("A = s^2", "= {{area}}", "s: the side.")
    assert (correction.says, correction.right) == ("It is s.", "It is s².")
    assert words.derivation == "```python\n# Not a heading\n```"
    assert words.note == "Drag the corner."
    code, (task,) = words.code, words.code.tasks
    assert (code.text, code.source, code.plot) == ("A square.", "# Not a heading either\nA = 4", "plt.plot(A)")
    assert (task.text, task.function, task.head) == ("Find it.", "volume", 'def volume(s):\n    """The volume."""')


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("# How big?", "How big?", 1, "begin with its title"),
        ('name = "Size"', "name = Size", 4, "not valid TOML"),
        ('name = "Size"', 'nome = "Size"', 4, "“nome” is not a setting"),
        ('name = "Size"', "", 1, "needs the setting “name”"),
        ('["big"]', '"big"', 5, "must be a list"),
        ('["big"]', "[1]", 5, "only texts"),
        ('["big"]\n```', '["big"]', 3, "never closed"),
        ("above =", "over =", 11, "needs a rule"),
        ("above =", "near =", 11, "go together"),
        ("- [x]", "- [ ]", 8, "exactly one right answer"),
        ("\n  It is {{area}}.", "", 8, "needs its reason"),
        ("# Formulas", "# Formulae", 23, "the parts are"),
        ("s^2 $$", "s^2 $", 25, "needs its formula"),
        ("Right: ", "", 34, "Right:"),
        ("corner.", "{{area}}.", 45, "no live numbers"),
        ("Drag the", "## Drag the", 45, "plain text"),
        (FILE[FILE.index("# Code") :], "", 45, "no part “# Code”"),
        ("## Plot", "## Picture", 50, "one section “## Plot”"),
        ("```python\nplt", "```\nplt", 61, "needs one block"),
        ('"""The volume."""', "", 66, "docstring"),
        ("gives = 4, ", "", 70, "change, gives and says"),
    ],
)
def test_a_mistake_names_its_line(right, wrong, line, cause):
    with pytest.raises(Mistake, match=f"^line {line}: .*{cause}"):
        read_words(read_parts(FILE.replace(right, wrong)))


def test_a_mistake_in_a_file_names_the_file(tmp_path):
    (path := tmp_path / "size.md").write_text(FILE.replace("set =", "sett ="), "utf-8-sig")
    with pytest.raises(ValueError, match=r"size\.md, line 10: "):
        read_file(path, read_words)
