"""Entropy as the shortest code, and KL as the extra length of a code built for the wrong frequencies."""

import math
from collections.abc import Iterable
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.information import NATS_PER, cross_entropy, entropy
from core.information.huffman import code_words, mean_length, symbol_counts
from core.probability.discrete import blend, from_counts
from pages.information.coding_panels import Code, empty_panel, message_panel, visible, words_panel
from pages.information.common import NEGLIGIBLE, Unit, in_unit, readout
from pages.kit import Demo, Grid, Panel, Presets, Record, Role, Scene, Slider, Text
from pages.kit.memo import memo
from pages.kit.text import number

WRONG = Slider("How wrong the belief is", 0, 1, 0.9, step=0.05)
STOPS = np.array(WRONG.stops)
EIGHT_SYMBOLS = "".join(f"abacaba{last}" for last in "dedfdgdh")
"""Frequencies ½, ¼, ⅛, 1/16 and four of 1/64, as in the book."""
MOST_LISTED = 16


class Settings(Record):
    wrong: Annotated[float, WRONG]
    text: Annotated[str, Text("Your text", "abracadabra", longest=300)]
    unit: Unit


class Result(Record):
    """The symbols come commonest first. The amounts are per symbol, and are NaN for an empty text."""

    symbols: list[str]
    counts: Array
    codes: tuple[Code, Code]
    """The right code, and then the wrong one."""
    least_digits: float = math.nan
    entropy: float = math.nan
    right_length: float = math.nan
    wrong_length: float = math.nan
    cross_entropy: float = math.nan


def assumed(p: Array, wrong: float | Array) -> Array:
    """The frequencies that the wrong code is built for. At `wrong` = 1 they are those of p in reverse order."""
    return blend(p, p[::-1], wrong)


def compute(settings: Settings) -> Result:
    symbols, counts = symbol_counts(settings.text)
    p = from_counts(counts) if symbols else counts
    q = assumed(p, settings.wrong)
    right, wrong = (code_words(p), code_words(q)) if symbols else ([], [])
    codes = (
        Code("Right", Role.DATA, p, dict(zip(symbols, right, strict=True))),
        Code("Wrong", Role.MODEL, q, dict(zip(symbols, wrong, strict=True))),
    )
    if not symbols:
        return Result(symbols, counts, codes)
    nats = float(entropy(p))
    lengths = {"right_length": mean_length(p, right), "wrong_length": mean_length(p, wrong)}
    amounts = in_unit(settings.unit, entropy=nats, cross_entropy=cross_entropy(p, q), **lengths)
    return Result(symbols, counts, codes, len(settings.text) * nats / NATS_PER["bits"], **amounts)


@memo
def along_slider(text: str) -> tuple[int, int]:
    """The longest word and the longest message at any stop, in binary digits."""
    counts = symbol_counts(text)[1]
    lengths = np.array([list(map(len, code_words(q))) for q in assumed(from_counts(counts), STOPS)])
    return int(lengths.max()), int((lengths @ counts).max())


def word_table(result: Result) -> Grid:
    listed = result.symbols[:MOST_LISTED]
    counts = ["count", *(f"{count:.0f}" for count in result.counts[:MOST_LISTED])]
    words = [[code.name.lower(), *(code.words[symbol] or "–" for symbol in listed)] for code in result.codes]
    which = f" of the {MOST_LISTED} commonest symbols" if len(result.symbols) > MOST_LISTED else ""
    return Grid(f"The code words{which}", ["", *map(visible, listed)], [counts, *words], wraps=True)


def panels(text: str, result: Result, unit: str) -> list[Panel]:
    longest_word, most_digits = along_slider(text)
    message = message_panel(text, result.codes, result.least_digits, most_digits, unit)
    return [words_panel(result.codes, longest_word), message]


def draw(settings: Settings, result: Result) -> Scene:
    text, unit, (right, wrong) = settings.text, settings.unit, result.codes
    columns: dict[str, Iterable[float]] = {
        "Frequency in the text": right.built_for,
        "Frequency that the wrong code expects": wrong.built_for,
        "Digits in the right code's word": map(len, right.words.values()),
        "Digits in the wrong code's word": map(len, wrong.words.values()),
    }
    names = list(map(visible, result.symbols))
    missing = "" if text else "no text"
    return Scene(
        panels=panels(text, result, unit) if text else [empty_panel()],
        stacked=True,
        readouts={
            "right_length": readout("Right code", result.right_length, unit, Role.DATA, missing),
            "wrong_length": readout("Wrong code", result.wrong_length, unit, Role.MODEL, missing),
            "entropy": readout("Entropy", result.entropy, unit, Role.TRUTH, missing),
            "cross_entropy": readout("Cross entropy", result.cross_entropy, unit, None, missing),
        },
        takeaway=takeaway(text, result, unit),
        grids=[word_table(result)] if text else [],
        slots={
            "symbols": str(len(text)),
            "digits": str(sum(len(right.words[symbol]) for symbol in text)),
            "kl": missing or number(max(result.cross_entropy - result.entropy, 0), ".3f"),
        },
        exported={title: dict(zip(names, values, strict=True)) for title, values in columns.items()},
    )


def takeaway(text: str, result: Result, unit: str) -> str:
    if not text:
        return "The text is empty, so there is nothing to code. Type something."
    if len(result.symbols) == 1:
        return "The text has only one kind of symbol, so the entropy is 0 and the code needs no digits."
    right, wrong = (sum(len(code.words[symbol]) for symbol in text) for code in result.codes)
    sent = f"The right code sends these {len(text)} symbols in {right:,} binary digits."
    if result.right_length - result.entropy < NEGLIGIBLE:
        limit = "That is exactly the lower bound set by the entropy."
    else:
        limit = f"The lower bound set by the entropy is {number(result.least_digits, ',.2f')}."
    extra = wrong - right
    other = f"The wrong code needs {extra:,} more." if extra else "The wrong code is just as short."
    return f"{sent} {limit} {other}"


PRESETS: Presets = {
    "The book's eight": {"text": EIGHT_SYMBOLS, "wrong": 0},
    "Eight, wrong code": {"text": EIGHT_SYMBOLS, "wrong": 1},
    "A sentence": {"text": "she sells sea shells by the sea shore"},
    "One rare symbol": {"text": "a" * 19 + "h", "wrong": 0},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
