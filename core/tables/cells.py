"""The limits on a table, and how its columns are kept small in memory."""

import unicodedata
from collections.abc import Iterator
from itertools import islice, zip_longest

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..refusal import Refusal

MAX_BYTES = 20 * 2**20
MAX_ROWS = 200_000
MAX_COLUMNS = 200
MAX_PLAIN_CELLS = 5_000_000
TOP = 100
"""How many rows are looked at to find the sheet, the separator and the header."""

TOO_WIDE = f"The table has more than {MAX_COLUMNS} columns. Keep only those that you need."
EMPTY = "There are no rows of data. Give a table with one row for each case and one column for each quantity."

Row = tuple[int, list[str]]
"""A line number, counted from 1, and the cells on it."""


def trimmed(cells: list[str]) -> list[str]:
    if any(cells[MAX_COLUMNS:]):
        raise Refusal(TOO_WIDE)
    return cells[:MAX_COLUMNS]


def packed(rows: Iterator[list[str]], width: int) -> list[bytearray]:
    """Each column as UTF-8, with a NUL after each cell. Python strings would take many times as much memory."""
    columns: list[bytearray] = []
    count = 0
    while block := list(islice(rows, 500)):
        columns += [bytearray(count) for _ in range(len(columns), max(width, *map(len, block)))]
        for column, cells in zip(columns, zip_longest(*block, [""] * len(columns), fillvalue=""), strict=True):
            column.extend(unicodedata.normalize("NFC", "\0".join(map(str.strip, cells))).encode())
        count += len(block)
        if count > MAX_ROWS:
            raise Refusal(f"The table has more than {MAX_ROWS:,} rows. Keep a part of it.")
        # Short rows are padded to the longest. Only that can give more cells than a file may have bytes.
        if count * len(columns) > MAX_BYTES:
            raise Refusal("The lines differ greatly in length. Keep only the table itself.")
    return columns


def unpacked(column: bytearray) -> pd.Series:
    """The cells of a packed column. Arrow's `split_pattern` would need twice as much memory."""
    nuls = np.flatnonzero(np.frombuffer(column, np.uint8) == 0)
    offsets, text = np.append(0, nuls - np.arange(len(nuls))), column.replace(b"\0", b"")
    return pd.Series(pa.LargeStringArray.from_buffers(len(nuls), *map(pa.py_buffer, (offsets, text))), dtype="str")


def compact(column: pd.Series, table_cells: int) -> pd.Series:
    """A very large table is stored with dictionary encoding, in which a cell takes four bytes instead of eight."""
    if table_cells <= MAX_PLAIN_CELLS:
        return column
    return pd.Series(pd.arrays.ArrowExtensionArray(pc.dictionary_encode(pa.array(column))), name=column.name)


def expanded(column: pd.Series) -> pd.Series:
    """The column with its ordinary dtype, whether or not it was compact."""
    if not isinstance(column.dtype, pd.ArrowDtype):
        return column
    return pd.Series(pa.array(column).dictionary_decode().to_pandas(), name=column.name)


def kind_of(column: pd.Series) -> str:
    """One of "number", "date" and "text"."""
    return {"i": "number", "f": "number", "M": "date"}.get(expanded(column).dtype.kind, "text")


def matches(cells: pd.Series, pattern: str) -> pd.Series:
    """The same as `str.fullmatch`, but much faster for a long pattern and a short column."""
    return pd.Series(pc.match_substring_regex(pa.array(cells), f"^(?:{pattern})$").fill_null(False), cells.index, bool)
