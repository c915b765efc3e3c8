"""Whether a column holds numbers, dates or text, and what in it is doubtful."""

import pandas as pd
import pyarrow as pa

from ..refusal import quoted
from .cells import TOP, compact, expanded, matches, unpacked
from .dates import DATE, read_dates
from .numbers import NUMBER, PLAIN, in_ascii, read_numbers, whole_if_possible
from .reading import Question, Reading

MISSING = r"|(?i:n/?a|n\.[ad]\.|[-+]?nan|nat|null|none|missing|<na>)|[-–—?.]{1,3}|\*+|…|#(?:N/A|NV|NAME\?|[A-Z/0]+!)"
"""Cells that mean a missing value among numbers or dates. Among text they may be labels, so they are only pointed out."""
_NINES = r"-9{2,}(?:[.,]9*0*)?|9{3,}(?:[.,]9*0*)?|99[.,]9+0*|-9[.,]9+0*"
_SURE_POINT = r".*\.(?:.{0,2}|.{4,})"
_FOREIGN_TEXT = r"(?s:(?:.*[^\x00-\x7f]){30}.*)"
_DATE_IN_DIGITS = "[01][0-9]{6}|[0-9]{8}"  # Such as 1130131 in Minguo years, and 20240131.
MOST_MARKS = 12
Ways = dict[str, pd.Series]
"""A column's values under each decimal mark or date order. The key "" means that the choice makes no difference."""


def typed(columns: dict[str, bytearray], reading: Reading) -> pd.DataFrame:
    """Convert each column, and remove it from `columns`. An ambiguous one is tried again after all the others."""
    shown: dict[str, set[str]] = {"decimal": set(), "date_order": set()}
    size = sum(column.count(0) for column in columns.values())
    table: dict[str, pd.Series] = {}
    names = list(columns)
    for step, name in enumerate(names):
        reading.progress = 0.5 + 0.5 * step / len(names)
        is_retry = name in table
        cells = expanded(table[name]) if is_retry else unpacked(columns.pop(name)).rename(name)
        # A mark that was passed as the float -999.0 also stands for the cell -999.
        cells = cells.mask(cells.isin(["", *reading.missing, *(mark.removesuffix(".0") for mark in reading.missing)]))
        # Long text outside ASCII is never a number or a date, and copies of it would take much memory.
        present = in_ascii(cells.mask(matches(cells, _FOREIGN_TEXT), "text")[cells.notna() & ~matches(cells, MISSING)])
        keyword, ways = _ways(present, reading.date_order)
        if len(ways) < 2:
            shown[keyword] |= set(ways) - {""}
            cells = _column(cells, present, next(iter(ways.values()), None), reading)
        elif is_retry:
            cells = _column(cells, present, _settled(present, keyword, ways, shown[keyword], reading), reading)
        else:
            names.append(name)  # The other columns may show which way is right.
        table[name] = compact(cells.reset_index(drop=True), size)
        pa.default_memory_pool().release_unused()
    for keyword, answers in shown.items():
        if len(answers) == 1 and getattr(reading, keyword) is None:
            setattr(reading, keyword, min(answers))
    return pd.DataFrame(table, copy=False)


def _ways(cells: pd.Series, date_order: str | None) -> tuple[str, Ways]:
    """The option that decides how these cells are read, and the ways of reading them that convert the most cells."""
    sample, keyword, ways = cells.iloc[:: 1 + len(cells) // TOP], "decimal", {}
    if 2 * matches(sample, NUMBER).sum() > len(sample):
        is_sure = matches(cells, PLAIN).all() and matches(cells, _SURE_POINT).any()
        marks = ["."] if is_sure else [".", ","] if cells.str.contains("[.,]").any() else [""]
        ways = {mark: read_numbers(cells, mark or ".") for mark in marks}
        if matches(sample, _DATE_IN_DIGITS).any() and matches(cells, "[0-9]+").all():
            order = "YMD" if len(cells.iloc[0]) == 8 else "Minguo"
            if len(dates := read_dates(cells, order)) == len(cells):
                return "date_order", {order: dates, "numbers": ways[""]}
    elif 2 * matches(sample, DATE).sum() > len(sample):
        date_order = "Minguo" if sample.str.match("1[0-9][0-9][^0-9]").any() else date_order
        orders = [date_order] if date_order in ("YMD", "Minguo") else ["DMY", "MDY"]
        keyword, ways = "date_order", {order: read_dates(cells, order) for order in orders}
    most = max(map(len, ways.values()), default=0)
    best = {answer: values for answer, values in ways.items() if len(values) == most and 2 * most > len(cells)}
    return keyword, {"": best.popitem()[1]} if len(best) > 1 and pd.Series.equals(*best.values()) else best


def _settled(cells: pd.Series, keyword: str, ways: Ways, shown: set[str], reading: Reading) -> pd.Series | None:
    """The values in the way that the options give, or that other columns show. If they show none, ask a question."""
    given = getattr(reading, keyword)
    usual = "." if "." in ways and reading.separator in (",", " ") else "numbers" if "numbers" in ways else None
    if usual == "." and not shown and matches(cells[ways[usual].index], PLAIN).all():
        shown = {usual}
    if len(likely := shown & set(ways)) == 1 and usual != "numbers":
        return ways.get(given, ways[likely.pop()])
    if all(set(question.readings) != set(ways) for question in reading.questions):
        first, second = ways.values()
        rows = cells[first.index[first.ne(second.reindex(first.index))]].drop_duplicates().index[:2]
        readings = {answer: " and ".join(map(_spoken, values.reindex(rows))) for answer, values in ways.items()}
        written = " and ".join(map(quoted, cells[rows])) + f" in column {quoted(cells.name)}"
        reading.questions.append(Question(keyword, str(cells.name), written, readings, usual))
    return ways.get(given, ways.get("numbers"))  # With no answer, digits are numbers and the rest stays text.


def _spoken(value: float | pd.Timestamp) -> str:
    return f"{value.day} {value:%B %Y}" if isinstance(value, pd.Timestamp) else f"{value:.12g}"


def _column(cells: pd.Series, present: pd.Series, values: pd.Series | None, reading: Reading) -> pd.Series:
    """The values if every cell was converted, or else the text. Also notes cells that may mean a missing value."""
    if values is None:
        suspects, column = cells[matches(cells, MISSING) & (len(present) > 0)], cells
    elif len(values) < len(present):
        suspects, column = cells[present.index.difference(values.index)], cells
    else:
        values = values[~values.isin(pd.to_numeric(list(reading.missing), errors="coerce"))]
        is_code = matches(present[values.index], _NINES)
        low, high = values[~is_code].min(), values[~is_code].max()
        suspects = cells[values.index[is_code & ~values.between(low - (high - low) / 4, high + (high - low) / 4)]]
        column = values.reindex(cells.index)
    if 0 < suspects.nunique() <= MOST_MARKS:
        reading.suspects[str(cells.name)] = list(suspects.unique())
    return whole_if_possible(column)
