"""Entropy as the shortest code, and KL as the price of a code built for the wrong frequencies."""

import math

import numpy as np

from core.arrays import Array
from core.binning import frequencies
from core.huffman import code_words, mean_length, symbol_counts, word_lengths
from core.information import NATS_PER, blend, cross_entropy, entropy, information
from pages.information.common import NEGLIGIBLE, UNIT, amount_axis, in_unit, readout
from pages.kit import (
    Answer,
    Axis,
    Demo,
    Formula,
    Grid,
    Mark,
    Numbers,
    Panel,
    Question,
    Role,
    Scene,
    Slider,
    Text,
    boxes,
    hline,
    label,
    line,
    memo,
    number,
    plural,
    segments,
    spot,
)

WRONG = Slider("How wrong the code is", 0, 1, 0.9, step=0.02)
STOPS = np.array(WRONG.stops)
EIGHT_SYMBOLS = "".join(f"abacaba{last}" for last in "dedfdgdh")
"""Frequencies ½, ¼, ⅛, 1/16 and four of 1/64, as in the book."""
MOST_LISTED = 16
EMPTY_TOP = 4.0
NARROWEST_TICK = 0.026


def assumed(p: Array, wrong: float | Array) -> Array:
    """At its most wrong, the code takes the commonest symbol for the rarest, and so on."""
    return blend(p, p[::-1], wrong)


def numbers(wrong: float, text: str, unit: str) -> Numbers:
    if not text:
        return dict.fromkeys(["entropy", "right_length", "wrong_length", "cross_entropy"], math.nan)
    p = frequencies(symbol_counts(text)[1])
    nats = {
        "entropy": float(entropy(p)),
        "right_length": mean_length(p, code_words(p)),
        "wrong_length": mean_length(p, code_words(assumed(p, wrong))),
        "cross_entropy": float(cross_entropy(p, assumed(p, wrong))),
    }
    return in_unit(nats, unit)


@memo
def along_slider(text: str) -> tuple[Array, Array, float]:
    """At every stop, the wrong code's mean length and the cross entropy. Then the longest word of all, in bits."""
    p = frequencies(symbol_counts(text)[1])
    beliefs = assumed(p, STOPS)
    lengths = np.array([word_lengths(code_words(q)) for q in beliefs])
    longest = max(lengths.max(), information(p[-1]).item()) / NATS_PER["bits"]
    return lengths @ p, cross_entropy(p, beliefs), longest


def visible(symbol: str) -> str:
    """Something to see for a space, a new line or a control character."""
    return {" ": "␣", "\n": "↵"}.get(symbol, symbol if symbol.isprintable() else f"U+{ord(symbol):X}")


def words_panel(symbols: list[str], p: Array, right: list[str], wrong: list[str], top: float, unit: str) -> Panel:
    edges, scale = np.concatenate([[0], np.cumsum(p)]), NATS_PER[unit]
    start, end, ideal = edges[:-1], edges[1:], information(p) / scale
    marks: list[Mark] = [
        boxes(start, end, 0, word_lengths(wrong) / scale, Role.MODEL, "Wrong code", opacity=0.25, edge=1).keyed(),
        line(np.repeat(edges, 2)[1:-1], np.repeat(word_lengths(right) / scale, 2), Role.DATA, "Right code").keyed(),
        segments(start, ideal, end, ideal, Role.TRUTH, "Surprise", width=2, dash="dot").keyed().telling(),
    ]
    if not symbols:
        marks.append(label(0.5, 1.5, "Type a text to see its code", Role.GUIDE))
    ticks = {(a + b) / 2: visible(s) for s, a, b in zip(symbols, start, end, strict=True) if b - a >= NARROWEST_TICK}
    x = Axis("Symbols, as wide as they are common", 0, 1, ticks=ticks)
    return Panel("Each symbol's word", x, amount_axis("Length", 0, top + 0.5, unit), marks, weight=1.3)


def cost_panel(wrong: float, text: str, found: Numbers, unit: str) -> Panel:
    marks: list[Mark] = [label(0.5, 1.5, "No text", Role.GUIDE)]
    top = EMPTY_TOP
    if text:
        lengths, cross, _ = along_slider(text)
        top = max(lengths.max(), cross.max()) / NATS_PER["bits"]
        marks = [
            hline(found["entropy"], Role.TRUTH, "Entropy", width=2).keyed().telling(),
            line(STOPS, cross / NATS_PER[unit], Role.HELD_OUT, "Cross entropy", width=2).keyed().telling(),
            line(STOPS, lengths / NATS_PER[unit], Role.MODEL, "Wrong code").telling(),
            spot(0, found["right_length"], Role.DATA).telling(),
            spot(wrong, found["wrong_length"], Role.MODEL).telling(),
        ]
    return Panel("The average word", Axis(WRONG.label, -0.03, 1.03), amount_axis("Length", 0, top + 0.5, unit), marks)


def scene(wrong: float, text: str, unit: str) -> Scene:
    found, (symbols, counts) = numbers(wrong, text, unit), symbol_counts(text)
    p = frequencies(counts) if text else counts
    right, mistaken = (code_words(p), code_words(assumed(p, wrong))) if text else ([], [])
    listed = min(len(symbols), MOST_LISTED)
    table = Grid(
        "The code words" + f" of the {listed} commonest symbols" * (listed < len(symbols)),
        ["", *map(visible, symbols[:listed])],
        [
            ["count", *(f"{count:.0f}" for count in counts[:listed])],
            *(
                [name, *(word or "–" for word in words[:listed])]
                for name, words in (("right", right), ("wrong", mistaken))
            ),
        ],
        wraps=True,
    )
    missing = "" if text else "no text"
    return Scene(
        panels=[
            words_panel(symbols, p, right, mistaken, along_slider(text)[2] if text else EMPTY_TOP, unit),
            cost_panel(wrong, text, found, unit),
        ],
        readouts={
            "right_length": readout("Right code", found["right_length"], unit, Role.DATA, missing),
            "wrong_length": readout("Wrong code", found["wrong_length"], unit, Role.MODEL, missing),
            "entropy": readout("Entropy", found["entropy"], unit, Role.TRUTH, missing),
            "cross_entropy": readout("Cross entropy", found["cross_entropy"], unit, Role.HELD_OUT, missing),
        },
        takeaway=takeaway(text, len(symbols), found, unit),
        grids=[table] if text else [],
        note=(
            "The readouts are per symbol. Both are Huffman codes: the right one for the text's own frequencies, the wrong one "
            "for a blend with their reverse, in which the commonest symbol is the rarest."
        ),
    )


def takeaway(text: str, distinct: int, found: Numbers, unit: str) -> str:
    if not text:
        return "An empty text has no symbols, so there are no frequencies and nothing to code. Type something."
    if distinct == 1:
        return "With only one kind of symbol there is nothing to tell apart: the entropy is 0, and its word needs no digits."
    to_digits = len(text) * NATS_PER[unit] / NATS_PER["bits"]
    floor, right, wrong = (found[name] * to_digits for name in ("entropy", "right_length", "wrong_length"))
    exact = found["right_length"] - found["entropy"] < NEGLIGIBLE
    limit = "exactly the floor that entropy sets" if exact else f"against entropy's floor of {number(floor, ',.2f')}"
    extra = round(wrong - right)
    other = f"needs {extra:,} more" if extra else "is just as short so far"
    return f"The right code sends these {len(text)} symbols in {plural(round(right), 'binary digit')}, {limit}. The wrong code {other}."


DEMO = Demo(
    id="coding",
    name="Coding",
    title="How short can a message get?",
    controls={
        "wrong": WRONG,
        "text": Text("Your text", "she sells sea shells by the sea shore", longest=300),
        "unit": UNIT,
    },
    scene=scene,
    numbers=numbers,
    presets={
        "The book's eight": {"text": EIGHT_SYMBOLS, "wrong": 0},
        "Backwards": {"text": EIGHT_SYMBOLS, "wrong": 1},
        "Lopsided": {"text": "a" * 19 + "h", "wrong": 0},
    },
    question=Question(
        "Symbols come independently, with these frequencies. Could a cleverer code average fewer bits than the entropy?",
        [
            Answer(
                "No",
                "One shorter word forces others to be longer. At best, each is as long as its surprise.",
                right=True,
            ),
            Answer(
                "Yes, with shorter words",
                "Short words run out: no word may begin another, or messages become ambiguous.",
            ),
            Answer(
                "Yes, by coding blocks", "Blocks win back the rounding to whole digits, but only down to the entropy."
            ),
        ],
        values={"text": EIGHT_SYMBOLS, "wrong": 0},
    ),
    formulas=[
        Formula(
            "The average word is no shorter than the entropy",
            r"L = \sum_x p(x)\, \ell(x) \ge H(p)",
            r"\quad \slot{right_length} \ge \slot{entropy}",
            symbols="ℓ(x): the length of the word for symbol x. p(x): its frequency. Huffman's code is within one bit of H(p).",
        ),
        Formula(
            "Ideal words for the wrong frequencies",
            r"\sum_x p(x) \{-\log q(x)\} = H(p) + \mathrm{KL}(p \| q)",
            r"= \slot{cross_entropy}",
            symbols="q: the frequencies that the code was built for. Real words have whole lengths, so they only come near this.",
        ),
    ],
    keywords=["Huffman", "compression", "noiseless coding theorem", "code length", "prefix code", "transmit", "Kraft"],
    derivation=r"""
**Huffman's recipe.** Join the two rarest symbols into a group, and tell them apart by a 0 and a 1. Treat the group as one
symbol, and repeat. Rare symbols are joined many times and get long words. No word begins another, so a message needs no
commas.

**Why entropy is a floor.** A word of $\ell$ digits uses up the share $2^{-\ell}$ of all long strings: those that begin with it.
The shares cannot overlap, so $Z = \sum_x 2^{-\ell(x)} \le 1$. Every code thus stands for a distribution,
$r(x) = 2^{-\ell(x)} / Z$, and in bits

$$
L = \sum_x p(x)\, \ell(x) = H(p) + \mathrm{KL}(p \| r) - \log_2 Z \ge H(p) .
$$

The floor is reached when each word is exactly as long as its symbol's surprise, $-\log_2 p(x)$. That needs every frequency to
be a power of ½, as in the book's example. Coding long blocks of symbols comes as close as you like for any $p$. This is
Shannon's **noiseless coding theorem**.

**The price of being wrong.** Ideal words for $q$ have lengths $-\log_2 q(x)$. When symbols follow $p$, they average the cross
entropy. So $\mathrm{KL}(p \| q)$ is the extra information to be sent for each symbol, through assuming $q$ in place of $p$.

**Real text can be made shorter still**, because its letters are not independent: a *u* after a *q* is no surprise. The floor
here is for codes that know only the frequencies. Nor does it count the table of words, which the receiver must have.
""",
)
