"""From the bytes of an xlsx workbook to the rows of a sheet."""

import io
import re
import warnings
from collections.abc import Iterator
from itertools import takewhile
from typing import Any
from xml.etree.ElementTree import iterparse

from ..refusal import Refusal, quoted
from .cells import MAX_BYTES, TOP, Row
from .reading import Reading

MAX_UNPACKED = 3 * MAX_BYTES
_LAST_ROW = 2**20
_LIKE_THOUSANDS = re.compile(r"-?[0-9]{1,3}\.[0-9]{3}")

# openpyxl's warnings quote cells, which must stay out of logs. `catch_warnings` is not safe with several threads.
warnings.filterwarnings("ignore", module="openpyxl")


def sheet_rows(data: bytes, reading: Reading) -> Iterator[Row]:
    """The sheet that was asked for, or the first visible one that holds a table. Formulas give their saved values."""
    try:
        book = _opened(data)
        reading.sheets = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
        name = reading.sheet or max(reading.sheets, key=lambda name: _likeness(book, name))
        if name not in book.sheetnames:
            raise Refusal(f"The workbook has no sheet {quoted(name)}. It has {', '.join(map(quoted, reading.sheets))}.")
        reading.sheet, size = name, 0
        for line, values in _values(book, name, reading):
            cells = [_text(values.get(column, "")) for column in range(1, max(values, default=0) + 1)]
            # The unpacked size is no limit on this, because many cells can refer to one long text.
            size += len(cells) + sum(map(len, cells))
            if size > MAX_BYTES or line > _LAST_ROW:
                raise Refusal("The sheet is too large. Copy the cells that you need to a new workbook.")
            yield line, cells
    except Refusal:
        raise
    except Exception:  # noqa: BLE001 - zipfile, zlib, the XML parser and openpyxl each have their own errors.
        raise Refusal("The file is not a workbook that can be read. Save the table as .xlsx or as CSV.") from None


def _opened(data: bytes) -> Any:
    """The workbook with its shared texts. openpyxl would keep an XML element for each text, which doubles the memory."""
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.xml.constants import SHARED_STRINGS

    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    # A file cannot cheat by stating a small size, because zipfile stops unpacking there.
    if sum(part.file_size for part in reader.archive.infolist()) > MAX_UNPACKED:
        raise Refusal(f"The workbook unpacks to more than {MAX_UNPACKED // 2**20} MB. Save the sheet as CSV.")
    reader.read_strings = lambda: None
    reader.read()
    if part := reader.package.find(SHARED_STRINGS):
        events = iterparse(reader.archive.open(part.PartName[1:]), ("start", "end"))
        _, root = next(events)
        for item in (node for event, node in events if event == "end" and node.tag.endswith("}si")):
            runs = item.findall("{*}t") + item.findall("{*}r/{*}t")
            reader.shared_strings.append("".join(run.text or "" for run in runs).replace("x005F_", ""))
            root.clear()
    return reader.wb


def _values(book: Any, name: str, reading: Reading) -> Iterator[tuple[int, dict[int, object]]]:
    """Each row's number, and its values by column. openpyxl's `iter_rows` would keep the formatting of every row in memory."""
    from openpyxl.worksheet._reader import WorkSheetParser

    part, strings = book._archive.getinfo(book[name]._worksheet_path), book[name]._shared_strings
    with book._archive.open(part) as file:
        parser = WorkSheetParser(file, strings, True, book.epoch, book._date_formats, book._timedelta_formats)
        for line, cells in parser.parse():
            parser.row_dimensions.clear()
            reading.progress = 0.5 * file.tell() / part.file_size
            yield line, {cell["column"]: cell["value"] for cell in cells if cell["value"] is not None}


def _text(value: object) -> str:
    """A number such as 1.234 gets another digit, so that its point cannot be taken for a mark of thousands."""
    return f"{value}0" if isinstance(value, float) and _LIKE_THOUSANDS.fullmatch(str(value)) else str(value)


def _likeness(book: Any, name: str) -> tuple[int, bool]:
    """How much the top of a sheet looks like a table. Five rows with a number are enough for the best score."""
    rows = [values for _, values in takewhile(lambda row: row[0] <= TOP, _values(book, name, Reading()))]
    with_numbers = sum(any(isinstance(value, int | float) for value in row.values()) for row in rows)
    return min(with_numbers, 5), sum(len(row) > 1 for row in rows) > 1
