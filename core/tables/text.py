"""From the bytes of a text file to its rows."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np
from bs4.dammit import UnicodeDammit

from ..refusal import Refusal, quoted
from .cells import MAX_COLUMNS, TOO_WIDE, TOP, Row
from .dates import DATE
from .layout import is_value
from .reading import Question, Reading

_SEPARATORS = "\t;|, "
"""From the least to the most likely to turn up inside a cell."""
_NOT_DATA = re.compile(r"(?:```\w*|sep=.|[#%]+|\|[-:| ]*)\s*")
"""A code fence, Excel's hint, and the rule under a Markdown table's header."""
_COMMENT = re.compile(r"^[#%]+(?: |$)")


def text_rows(data: bytes, reading: Reading, code_page: str) -> Iterator[Row]:
    if re.match(rb"\xd0\xcf\x11\xe0|%PDF|\x89PNG|\xff\xd8\xff|\x1f\x8b|GIF8", data):
        raise Refusal("The file is not a table that can be read. Save the table as CSV or as .xlsx.")
    numbered = enumerate(_lines(_in_utf8(data, reading, code_page), reading), start=1)
    # Of the comments at the top only the last is kept, since it may be the header.
    top: list[tuple[int, str]] = []
    for line, text in numbered:
        top = [*top[-1:], (line, text)] if text.strip() and line >= (reading.header_row or 0) else []
        if top and (reading.header_row or not _COMMENT.match(text)):
            break
    first, texts = top[0][0] if top else 1, [text for _, text in chain(top, islice(numbered, TOP))]
    sample = [text[:50_000].strip("\n ") for text in texts if text.strip()]
    is_one_column = _is_one_column(sample, reading)
    if reading.separator is None:
        reading.separator = "" if is_one_column else _separator(sample)
    if _has_row_names(sample, reading.separator):
        texts[0] = f'""{reading.separator}{texts[0]}'
    return _split(chain(texts, (text for _, text in numbered)), reading.separator or "\x1f", first)


def _in_utf8(data: bytes, reading: Reading, code_page: str) -> bytes:
    """Python's own strings can take four times as much memory, so the text is not kept as one."""
    allowed = [reading.encoding] if reading.encoding else [json.detect_encoding(data), code_page]
    # "charmap" accepts any bytes. It stops the library from going on to guess, which it does badly on tables.
    text = UnicodeDammit(data or b"\n", user_encodings=[*allowed, "charmap"])
    reading.encoding = allowed[-1] if text.original_encoding == "charmap" else text.original_encoding
    if text.original_encoding == "charmap":
        raise Refusal(f"The file is not text in the encoding {quoted(reading.encoding)}. Choose another encoding.")
    return str(text.unicode_markup).encode(errors="replace")


def _lines(data: bytes, reading: Reading) -> Iterator[str]:
    file = io.BytesIO(data)
    for line in io.TextIOWrapper(file, "utf-8"):
        reading.progress = 0.5 * file.tell() / len(data)
        if len(line) > 100 * MAX_COLUMNS and any(line.count(mark) > 100 * MAX_COLUMNS for mark in _SEPARATORS):
            raise Refusal(TOO_WIDE)
        text = line.replace("\0", "").lstrip("\ufeff")
        yield "\n" if _NOT_DATA.fullmatch(text) else text


def _split(lines: Iterable[str], separator: str, first: int) -> Iterator[Row]:
    """The rows of a text, each with the line that it starts on."""
    if separator == " ":
        # NumPy writes its header as a comment.
        lines = (_COMMENT.sub("", text).replace("\t", " ").strip() for text in lines)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), first
    try:
        for cells in reader:
            # After a quotation mark that is never closed, the following rows become part of one cell.
            later = (text.split(separator) for cell in cells for text in cell.split("\n")[1:])
            swallowed = (parts for parts in later if len(parts) >= len(cells))
            if reader.line_num > line - first + 1 and any(map(is_value, chain(*swallowed))):
                raise Refusal(f"Line {line} opens a quotation mark that it does not close. Close it or remove it.")
            yield line, cells
            line = first + reader.line_num
    except csv.Error:
        raise Refusal(f"Line {line} starts a very long cell. Shorten it, or close its quotation mark.") from None


def _separator(lines: list[str]) -> str:
    """The first mark with a score near the best. Commas in titles and decimals can score more than the separator."""
    scores = {mark: _score(lines, mark) for mark in _SEPARATORS}
    return next((mark for mark, score in scores.items() if score > 0.7 * max(scores.values())), "")


def _score(lines: list[str], mark: str) -> float:
    """Count the lines that `mark` divides, and again those of the commonest width. A line with no value counts half."""
    rows = (row for line in lines if len(row := _cut(line, mark)) > 1)
    values = [[is_value(cell) for cell in row[: 2 * MAX_COLUMNS]] for row in rows]
    weight, for_words = 1.0, 0.5
    if mark == " " and (later := [*chain(*values[len(values) // 2 :])]):
        # Spaces also occur between the words of a cell, so they score less if some of the pieces are words.
        weight, for_words = 2 if all(later) and "\t" not in "".join(lines) else 1.25 * sum(later) / len(later), 0
    widths = np.bincount([0, *map(len, values)], [0, *(1 if any(found) else for_words for found in values)])
    return weight * float(widths.sum() + widths.max())


def _is_one_column(lines: list[str], reading: Reading) -> bool:
    """Whether each line is one value, as 12,5 and 31 Jan 2024 are, and no header says otherwise."""
    start = int(bool(reading.header_row))
    first = next((i for i in range(start, len(lines)) if is_value(lines[i])), len(lines))
    body = [line for line in lines[first:] if re.search(r"\d", line)]
    if not body or first > len(lines) // 2 or not all(map(is_value, body)):
        return False
    mark = "," if "," in body[0] and " " not in body[0] else " "
    rows = [_cut(line, mark) for line in body]
    if len(rows[0]) < 2 or re.fullmatch(DATE, body[0]):
        return True
    if first:
        return len(_cut(lines[first - 1], mark)) != len(rows[0])
    is_even = len(set(map(len, rows))) == 1
    if is_even and all(re.fullmatch(r"[-+.\d]+", cell) for row in rows for cell in row):
        readings = {mark: " and ".join(rows[0]), "": f"the one number {body[0]}"}
        reading.questions.append(Question("separator", "", quoted(body[0]), readings))
    return mark == " " or not is_even


def _has_row_names(lines: list[str], separator: str) -> bool:
    """Whether the header is one cell short, as R writes it above the names of the rows."""
    if not separator or len(lines) < 2 or not lines[1].startswith(('"', "1 ", "1\t")) or _COMMENT.match(lines[0]):
        return False
    header, *rows = (_cut(line, separator) for line in lines)
    return all(len(row) == len(header) + 1 and row[-1] for row in rows) and (len(header) > 1 or lines[0][0] == '"')


def _cut(line: str, mark: str) -> list[str]:
    line = line.replace("\t", " ").strip() if mark == " " else line
    return next(csv.reader([line], delimiter=mark, skipinitialspace=True), [])
