"""The copy of a table that its browser tab keeps. Importing this loads pandas.

A copy is one gzip stream: a line of JSON, and then each column's bytes. Numbers and dates are plain arrays. Text is
the length of each cell, or -1 for an empty one, and then all the cells in UTF-8. Arrow's and Parquet's own files can
unpack to any size. In this one, every size is known and checked before anything is unpacked.
"""

import gzip
import json
import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from typing import Any, get_args

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.types import is_numeric_dtype

from core.refusal import Refusal
from core.tables.cells import MAX_COLUMNS, MAX_ROWS, compact, expanded
from dashboard.frames import budget
from dashboard.visits.own_table import OwnTable
from pages.kit.controls import Need

HEADER_BYTES = 1_000_000
LARGEST_TABLE = 240_000_000
"""No file within the limits gives a larger table, at eight bytes a cell plus its text."""
_TEXT = "text"
_ARRAYS = ("<f8", "<f4", "<i8", "<i4", "<i2", "|i1", "<M8[s]", "<M8[ms]", "<M8[us]", "<M8[ns]")


def write(table: OwnTable) -> Iterator[bytes]:
    """Piece by piece, so that the whole copy is never in the server's memory."""
    frame, packer = table.frame, zlib.compressobj(level=1, wbits=16 + zlib.MAX_WBITS)
    columns = [(name, *_kind_and_text_bytes(expanded(cells))) for name, cells in frame.items()]
    header = {
        "name": table.name,
        "credit": table.credit,
        "code": table.code,
        "how_read": table.how_read,
        "picks": table.picks.copy(),
        "rows": len(frame),
        "columns": columns,
    }
    yield packer.compress(json.dumps(header).encode() + b"\n")
    for name, kind, _ in columns:
        if kind == _TEXT:
            yield packer.compress(_lengths(expanded(frame[name])).tobytes())
            yield packer.compress(expanded(frame[name]).astype("str").str.cat().encode())
        else:
            yield packer.compress(np.asarray(expanded(frame[name]), kind).tobytes())
    yield packer.flush()


def _kind_and_text_bytes(cells: pd.Series) -> tuple[str, int]:
    kind = getattr(cells.dtype, "str", "")
    if kind in _ARRAYS:
        return kind, 0
    if is_numeric_dtype(cells):
        return "<f8", 0
    return _TEXT, int(_lengths(cells).clip(0).sum())


def _lengths(cells: pd.Series) -> np.ndarray:
    lengths = pc.binary_length(pa.array(cells.astype("str"), pa.large_string()))
    return np.asarray(lengths.fill_null(-1), "<i4")


def read(copy: BufferedIOBase, table_id: str) -> OwnTable:
    """Raises Full if the table does not fit in the budget, and Refusal if this is no copy of a table."""
    try:
        with gzip.open(copy) as stream:
            header = {"how_read": []} | json.loads(stream.readline(HEADER_BYTES))  # A copy from 0.2.0 lacks this.
            _check(header)
            rows, columns = header["rows"], header["columns"]
            room = budget.Claim(_table_bytes(header), new=False)
            cells = {name: compact(_column(stream, rows, *rest), rows * len(columns)) for name, *rest in columns}
            frame = pd.DataFrame(cells, copy=False)
            if stream.read(1):  # Reaching the end also compares the checksum.
                raise ValueError("there is more than the header says")
    except budget.Full:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OSError, EOFError, zlib.error):
        raise Refusal("This tab's copy of your table is damaged.") from None
    del room
    return OwnTable(
        frame, header["name"], header["picks"], header["code"], header["credit"], header["how_read"], table_id
    )


def _table_bytes(header: dict[str, Any]) -> int:
    return sum(8 * header["rows"] + text_bytes for _, _, text_bytes in header["columns"])


def _check(header: dict[str, Any]) -> None:
    rows, columns, picks = header["rows"], header["columns"], header["picks"]
    names = [name for name, _, _ in columns]
    if not (
        all(isinstance(text, str) for text in (header["name"], header["credit"], header["code"], *names))
        and type(header["how_read"]) is list
        and all(isinstance(line, str) for line in header["how_read"])
        and type(rows) is int
        and 0 <= rows <= MAX_ROWS
        and 0 < len(set(names)) == len(names) <= MAX_COLUMNS
        and all(kind in (_TEXT, *_ARRAYS) and type(size) is int and size >= 0 for _, kind, size in columns)
        and _table_bytes(header) <= LARGEST_TABLE
        and all(need in get_args(Need) and type(picked) is list for need, picked in picks.items())
        and all(len(picked) <= len(names) + 1 and set(picked) <= set(names) for picked in picks.values())
    ):
        raise ValueError("the header does not describe a table")


def _column(stream: gzip.GzipFile, rows: int, kind: str, text_bytes: int) -> pd.Series:
    def array(dtype: str) -> np.ndarray:
        return np.frombuffer(stream.read(rows * np.dtype(dtype).itemsize), dtype, rows)

    if kind != _TEXT:
        return pd.Series(array(kind), copy=False)
    lengths = array("<i4")
    offsets = np.concatenate([[0], lengths.clip(0).cumsum(dtype=np.int64)])
    present = np.packbits(lengths >= 0, bitorder="little")
    buffers = map(pa.py_buffer, (present, offsets, stream.read(text_bytes)))
    cells = pa.Array.from_buffers(pa.large_string(), rows, list(buffers))
    cells.validate(full=True)
    return pd.Series(cells, dtype="str")
