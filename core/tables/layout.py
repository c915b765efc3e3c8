"""Where the table lies among the rows: titles and a header above it, totals and notes below it."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, count, islice
from statistics import median_low, mode

import numpy as np

from ..refusal import Refusal
from .cells import EMPTY, TOP, Row, packed, trimmed
from .dates import DATE
from .kinds import MISSING
from .numbers import NUMBER, TO_ASCII, UNIT
from .reading import Reading

UNNAMED = "Unnamed column"
_VALUE = re.compile(f"{NUMBER}|{DATE}")
_GAP = re.compile(MISSING)
_UNITS = re.compile(
    rf"{UNIT}(?:/.+)?|[(\[{{].*[)\]}}]|(?i:units?|yrs?|secs?|deg.?.?|knots|inches|pounds|dollars|percent)|公[斤分尺里克]"
)
_TOTAL = re.compile(r"(?i:(?:grand )?totals?|sum|summe|gesamt|totale|totaal|итого|合計|合计|总计|總計):?")
_SUMMARY = re.compile(r"(?i:mean|average|median|min|max|sd|count|平均):?")


def named_columns(rows: Iterator[Row], reading: Reading) -> dict[str, bytearray]:
    """The packed columns of data, under their names."""
    asked = reading.header_row
    rows = ((line, trimmed(cells)) for line, cells in rows if line >= (asked or 0) and "".join(cells).strip())
    top = [(line, [cell.strip() for cell in cells]) for line, cells in islice(rows, TOP)]
    header, start = _header(top, reading) if top else (None, 0)
    reading.header_row, names = (0, []) if header is None else top[header]
    body = _without_footer(chain(top[start:], rows), top[start:])
    data = (cells for _, cells in body) if reading.sheets else _fitting(body, names, top[start:], reading)
    columns = packed(data, len(names))
    if not columns:
        raise Refusal(EMPTY)
    names = names + [""] * (len(columns) - len(names))
    used = [(name, column) for name, column in zip(names, columns, strict=True) if name or any(column)]
    if header is not None and len(used) > 2 and not used[0][0] and _counts_rows(used[0][1]):
        used = used[1:]
    table: dict[str, bytearray] = {}
    for n, (cell, column) in enumerate(used, start=1):
        name = unicodedata.normalize("NFC", " ".join(cell.split())) or f"{'Column' if header is None else UNNAMED} {n}"
        others = (other for k in count(2) if (other := f"{name} ({k})") not in [*names, *table])
        table[next(others) if name in table else name] = column
    return table


def is_value(cell: str) -> bool:
    return len(cell) < 100 and bool(_VALUE.fullmatch(cell.strip().translate(TO_ASCII)))


def _header(top: list[Row], reading: Reading) -> tuple[int | None, int]:
    """The positions of the header, if there is one, and of the first row of data."""
    asked, widths = reading.header_row, np.array([len(cells) for _, cells in top])
    cells = np.array([row + [""] * (widths.max() - len(row)) for _, row in top], dtype=object)
    value, gap, unit = (np.vectorize(test, [bool])(cells) for test in (is_value, _GAP.fullmatch, _UNITS.fullmatch))
    word = ~value & ~gap
    later = slice(len(top) // 2, None)
    is_data = value[later].sum(axis=0) > word[later].sum(axis=0)
    is_data = is_data if is_data.any() else value[1:].sum(axis=0) > word[1:].sum(axis=0)
    fills = (cells != "").sum(axis=1)
    usual = median_low(fills[later])
    # A title fills only one cell, unless spaces are the separator. Then it is known by its different width.
    wide = (2 * fills >= usual) & ((cells[:, 1:] != "").any(axis=1) | (usual == 1))
    wide = widths == mode(widths[later]) if reading.separator == " " else wide
    # A header has words where the data has values, and lies above the first full row of data.
    values, words, has_units = value[:, is_data], word[:, is_data], unit[:, is_data].any(axis=1)
    first = int(np.argmax(wide & (fills + (cells[:, 0] == "") >= usual) & (values.sum(axis=1) > words.sum(axis=1))))
    opens_with_word = [each.any() and not row[: np.argmax(each)].any() for row, each in zip(values, words, strict=True)]
    rows = [row for row in range(first) if wide[row] and opens_with_word[row]]
    header, has_names = 0 if asked else None, any(word[row].sum() >= usual for row in rows)
    if asked is None and not is_data.any():
        header = int(np.argmax(wide & (fills >= usual)))
    elif asked is None and _numbers_as_names(cells[first:, is_data], cells[first, 0]) and not has_names:
        header = first
    elif asked is None and rows:
        # The header is the row with the most words, or the lowest such row. A row of units is not the header.
        counts, is_units = word[:, : widths[later].max()].sum(axis=1), (unit | gap)[:, is_data].all(axis=1)
        rows = [row for row in rows if row == rows[0] or not is_units[row]]
        header = max(reversed(rows), key=lambda row: counts[row])
        # A row right under the names may hold some units, or a survey's questions above a row of JSON.
        is_second = header - 1 in rows and top[header - 1][0] + 1 == top[header][0]
        if is_second and counts[header - 1] == counts[header] and (has_units[header] or "{" in cells[header + 1, 0]):
            header -= 1
    if header is None:
        return None, int(np.argmax(wide | ~word.any(axis=1)))
    # Skip rows of units or questions under the header. A row with only one word may be data with a typing mistake.
    explains = (words.all(axis=1) & (is_data.sum() > 1)) | has_units
    explains |= np.isin(cells, ["", "-"]).all(axis=1) & (usual > 1)  # A dash also means that there is no unit.
    return header, next(row for row in count(header + 1) if row >= first or not explains[row] or values[row].any())


def _numbers_as_names(cells: np.ndarray, corner: str) -> bool:
    """Whether the first row is a run of years, or the 0, 1, 2 that pandas gives to columns with no names."""
    names, below = [cell for cell in cells[0] if cell], list(cells[1:].ravel())
    if not below or len(names) < 2:
        return False
    if names == [str(i) for i in range(len(names))]:
        return not corner or (len(names) > 2 and all("." in cell for cell in below))
    years = [bool(re.fullmatch(r"(?:19|20)\d\d", cell)) for cell in names + below]
    return all(years[: len(names)]) and names == sorted(set(names)) and sum(years[len(names) :]) < len(below) / 4


def _without_footer(rows: Iterator[Row], top: list[Row]) -> Iterator[Row]:
    """Leave out comments, and totals and notes at the end. A row that looks like one is kept if data follows it."""
    among_values = any(is_value(cells[0]) for _, cells in top[: len(top) // 2])
    is_narrow = all(len(cells) < 2 for _, cells in top)
    waiting: list[Row] = []
    previous, has_totals = 0, False
    for line, cells in rows:
        label = next(filter(None, map(str.strip, cells)))
        is_alone = not is_narrow and not any(cells[1:]) and not is_value(label) and not _GAP.fullmatch(label)
        is_note = is_alone and (among_values or waiting or line > previous + 1 or ":" in label)
        is_total = (not has_totals and _TOTAL.fullmatch(label)) or (among_values and _SUMMARY.fullmatch(label))
        if not (is_alone and len(cells) == 1 and label.startswith("#")):
            waiting.append((line, cells))
        if not previous or len(waiting) > TOP or not (is_note or is_total):
            has_totals = has_totals or bool(is_total) or len(waiting) > 1
            yield from waiting
            waiting.clear()
        previous = line


def _fitting(rows: Iterator[Row], names: list[str], top: list[Row], reading: Reading) -> Iterator[list[str]]:
    """The cells of each row of a text file. A row whose cells would land in the wrong columns counts as missing."""
    width, spaced = len(names) or mode([len(cells) for _, cells in top] or [0]), reading.separator == " "
    unnamed = [i + 1 for i, name in enumerate(names[:-1]) if i and not name and any(names[i:])]
    misfits, fits = [], 0
    for line, cells in rows:
        if not (any(map(str.strip, cells[width:])) or len(cells) in unnamed or (spaced and len(cells) < width)):
            fits += 1
            yield cells[:width]
        elif not spaced or any(map(is_value, cells[:2])):
            misfits.append(line)
            yield [""]
    which = f"{'lines' if misfits[1:] else 'line'} {', '.join(map(str, misfits[:5]))}{', …' if misfits[5:] else ''}"
    fault = f"The cells on {which} do not fit the {width} columns"
    if len(misfits) > fits:
        raise Refusal(f"{fault}. Check the separator and the header row.")
    reading.notes += [f"{fault}, and count as missing."] if misfits else []


def _counts_rows(column: bytearray) -> bool:
    """Whether these are the row numbers that pandas and R write."""
    start = int(column.startswith(b"1"))
    return column == b"".join(b"%d\0" % row for row in range(start, start + column.count(0)))
