"""Tables as people save them: CSV, TSV, text, pasted cells and xlsx. Importing this loads pandas."""

import re
import warnings
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace

import pandas as pd

from ..refusal import Refusal, quoted
from .cells import MAX_BYTES, expanded
from .dates import ORDERS
from .kinds import typed
from .layout import named_columns
from .reading import Reading
from .text import text_rows
from .workbook import sheet_rows


def read_table(
    data: bytes,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    missing: str | Iterable[str | float] = (),
) -> pd.DataFrame:
    """The table in a file, with numbers as numbers, dates as datetimes and the rest as text.

    The keywords are described in docs/your-own-data.md. Each doubt gives a warning that names the keyword to pass.
    """
    marks = (missing,) if isinstance(missing, str) else tuple(map(str, missing))
    given = Reading(sheet, encoding, separator, header_row, decimal, date_order, marks)
    reading = read(data, deepcopy(given))
    doubts = [f"{quoted(name)} may have gaps: pass missing={cells}." for name, cells in reading.suspects.items()]
    if reading.encoding == "cp1252" and not encoding:
        doubts.append("The file is not Unicode, and was read as cp1252. If its letters are wrong, pass `encoding`.")
    for question in [each for each in reading.questions if getattr(given, each.keyword) not in each.readings]:
        ways = " or ".join(f"{question.keyword}={answer!r} for {cells}" for answer, cells in question.readings.items())
        doubt = f"{question.cells} can be read in two ways. Pass {ways}."
        if question.keyword == "separator":
            raise Refusal(f"The line {doubt}")
        doubts.append(f"{doubt} For now it is {question.usual or 'text'!r}.")
        reading = read(data, replace(given, decimal=".")) if question.usual == "." else reading
    for doubt in reading.notes + doubts:
        warnings.warn(doubt, stacklevel=2)
    return pd.DataFrame({name: expanded(reading.frame.pop(name)) for name in reading.frame.columns}, copy=False)


def read(data: bytes, reading: Reading | None = None, code_page: str = "cp1252") -> Reading:
    """Fill in `reading`, which keeps what was found even after a Refusal. Text that is not Unicode is in `code_page`.

    A Refusal may quote a cell, so show it as plain text and keep it out of logs.
    """
    reading = reading or Reading()
    if reading.decimal not in (None, ".", ",") or reading.date_order not in (None, *ORDERS):
        raise Refusal(f"The decimal mark must be “.” or “,”, and the date order one of {', '.join(ORDERS)}.")
    if not re.fullmatch('[^"\r\n]?', reading.separator or ""):
        raise Refusal("The separator must be one character, such as “,” or “;”.")
    if len(data) > MAX_BYTES:
        raise Refusal(f"The file is larger than {MAX_BYTES // 2**20} MB. Keep fewer rows or columns.")
    rows = sheet_rows(data, reading) if data.startswith(b"PK\x03\x04") else text_rows(data, reading, code_page)
    reading.frame = typed(named_columns(rows, reading), reading)
    return reading
