"""From a visitor's table to the columns that a demo needs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.columns import MAX_CLASSES, Column, Columns
from ..refusal import Refusal, quoted
from .cells import expanded, kind_of
from .layout import UNNAMED
from .numbers import NUMBER

MIN_ROWS = 5
LARGEST = 1e100
"""Sums of squares would overflow for larger numbers, or underflow for a spread smaller than 1 / LARGEST."""

_INPUT, _NUMBER, _LABEL, _ANY = ("number", "date"), ("number",), ("number", "text"), ("number", "date", "text")
_PLACES = {"curve": (_INPUT, _NUMBER), "classes": (_NUMBER, _LABEL), "column": (_NUMBER,), "pair": (_ANY, _ANY)}
"""For each need, the kinds of column that each place takes. The first place of "classes" takes two or more columns."""
_IDENTIFIER = re.compile(
    rf"{UNNAMED} \d+|Unnamed: \d+|(?i:(?:.*[ _])?(?:id|no\.?)|index|row|trial|#|serial.*)|.*[a-z]I[dD]|.*[編學序]號"
)
_TALLY = re.compile(r"(?i:n|(?:n|num|#)[ _]?(?:obs|days|samples)|observations|sample size|sd|std|se|sdev|unc)")
_ANSWER = re.compile(r"(?i:t|y|target|label|class|species|outcome)")


@dataclass(frozen=True)
class Chosen:
    columns: Columns
    left_out: tuple[int, ...]
    """The rows with a missing or infinite value. The first row of data is 1: titles, the header and empty rows do not count."""


def suggest(frame: pd.DataFrame, need: str) -> list[str]:
    """The columns that are likely to be meant. If the table does not suit, `choose` refuses them and names the cause."""
    # Inputs tend to come first in a table, and the column to predict tends to come last.
    target: str = min(reversed(frame.columns), key=lambda name: _unlikeliness(expanded(frame[str(name)]), need))
    doubts = {name: _doubts(expanded(frame[name]), _PLACES[need][0]) for name in frame.columns if name != target}
    inputs = sorted(doubts, key=lambda name: (doubts[name][:3], kind_of(frame[str(name)]) != "date"))
    if need == "classes":
        good = [name for name in inputs if not any(doubts[name])]
        return [*(good if len(good) > 1 else [name for name in inputs[:2] if not doubts[name][0]]), target]
    names = [target] if need == "column" else [*inputs[:1], target]
    has_input = any(not unfit for unfit, *_ in doubts.values())
    return names if has_input else [name for name in frame.columns if name in names]


def choose(frame: pd.DataFrame, names: Sequence[str], need: str) -> Chosen:
    """The named columns, without the rows that lack any of them. Raises Refusal with what to do."""
    places = _PLACES[need]
    if need == "classes":
        places = (_NUMBER,) * max(2, len(names) - 1) + (_LABEL,)
    if len(names) != len(places):
        two = "two or more columns of numbers, and then a label" if need == "classes" else "two columns"
        raise Refusal(f"Pick {'one column of numbers' if need == 'column' else two}.")
    for name, place in zip(names, places, strict=True):
        if names.count(name) > 1:
            raise Refusal(f"{quoted(name)} is picked twice. Pick a different column for each place.")
        _check_kind(expanded(frame[name]), place)
    complete = np.logical_and.reduce([_usable(expanded(frame[name])) for name in names])
    if complete.sum() < MIN_ROWS:
        fix = "Add more rows." if complete.all() else "Fill in the gaps, or pick other columns."
        raise Refusal(f"At least {MIN_ROWS} complete rows are needed, and there are only {complete.sum()}. {fix}")
    columns = tuple(_column(expanded(frame[name])[complete], place) for name, place in zip(names, places, strict=True))
    return Chosen(columns, tuple((np.flatnonzero(~complete) + 1).tolist()))


def _usable(cells: pd.Series) -> pd.Series:
    return cells.abs() < np.inf if kind_of(cells) == "number" else cells.notna()


def _doubts(cells: pd.Series, place: tuple[str, ...]) -> tuple[bool, ...]:
    """Reasons not to suggest a column, worst first: it cannot be used, is an ID, is a flag or a count, or has gaps."""
    name, kind, distinct, few = str(cells.name), kind_of(cells), cells.nunique(), min(MAX_CLASSES, len(cells) / 2)
    # Without a name, only the values can show a serial number, or a month or a count of days.
    is_nameless = bool(re.fullmatch(r"Column \d+", name)) and cells.dtype == np.int64
    is_serial = kind == "text" or (is_nameless and name == "Column 1" and cells.min() >= 10_000)
    identifies = _IDENTIFIER.fullmatch(name) or (is_serial and distinct > max(MAX_CLASSES, len(cells) / 2))
    is_tally = _TALLY.fullmatch(name) or (is_nameless and name != "Column 1" and cells.max() <= 31)
    unfit = kind not in place or distinct < 2 or _usable(cells).sum() < min(MIN_ROWS, len(cells))
    return unfit, bool(identifies), bool(is_tally or distinct <= few), _usable(cells).mean() < 0.9


def _unlikeliness(cells: pd.Series, need: str) -> tuple[bool, ...]:
    """A sort key that puts the most likely target or label first."""
    unfit, identifies, is_coarse, _ = _doubts(cells, _PLACES[need][-1])
    too_many = need == "classes" and cells.nunique() > min(MAX_CLASSES, cells.count() - 1)
    is_text = kind_of(cells) == "text"
    unsuited, is_answer = is_coarse == (need in ("curve", "column")), _ANSWER.fullmatch(str(cells.name))
    return unfit, too_many, too_many and not is_text, identifies, unsuited, not is_answer, not is_text


def _check_kind(cells: pd.Series, place: tuple[str, ...]) -> None:
    if not cells.count():
        fix = "open the workbook in a spreadsheet program and save it again"
        raise Refusal(f"{quoted(cells.name)} is empty. If it holds formulas, their values were not saved: {fix}.")
    if kind_of(cells) == "date" and "date" not in place:
        raise Refusal(f"{quoted(cells.name)} holds dates. Pick another column in its place.")
    if kind_of(cells) not in place:
        words = np.flatnonzero(cells.notna() & ~cells.astype("str").str.fullmatch(NUMBER))
        example = f", such as {quoted(cells.iloc[words[0]])} in row {words[0] + 1}" if len(words) else ""
        raise Refusal(f"{quoted(cells.name)} holds text{example}. Pick a column of numbers.")


def _column(cells: pd.Series, place: tuple[str, ...]) -> Column:
    name, kind, distinct = str(cells.name), kind_of(cells), cells.nunique()
    if place == _LABEL and not 2 <= distinct <= MAX_CLASSES:
        found = "only one class" if distinct == 1 else f"{distinct:,} different values"
        raise Refusal(f"{quoted(name)} has {found}. Pick a label with 2 to {MAX_CLASSES} classes.")
    if place == _LABEL and distinct == len(cells):
        raise Refusal(f"Every class of {quoted(name)} has only one row. Pick another label, or add more rows.")
    if distinct == 1:
        raise Refusal(f"{quoted(name)} has the same value in every complete row. Pick a column that varies.")
    if place == _LABEL or kind == "text":
        codes, classes = pd.factorize(cells, sort=True)
        labels = (str(each) if kind == "text" else str(each).removesuffix(".0") for each in classes)
        return Column(name, codes.astype(np.float64), tuple(labels))
    if kind == "date":
        return Column(name, cells.to_numpy("datetime64[us]").astype(np.int64) / 1000, dates=True)
    values = cells.to_numpy(np.float64)
    if np.abs(values).max() > LARGEST or np.ptp(values) < 1 / LARGEST:
        raise Refusal(f"The numbers in {quoted(name)} are too large or too small to work with. Change their unit.")
    return Column(name, values)
