"""The part of the dialog that shows how a file was read, asks what is in doubt, and lets each choice be changed."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
import streamlit as st

from core.refusal import Refusal, quoted, shortened
from core.tables.cells import expanded
from core.tables.reading import Question, Reading
from dashboard.views import widgets
from dashboard.views.table import uploads
from dashboard.visits.own_table import OwnTable

_CODE_PAGES = {
    "cp1252": ("Western European", ""),
    "cp950": ("Big5, Traditional Chinese", "zh-tw zh-hant"),
    "big5hkscs": ("Big5, Hong Kong", "zh-hk zh-mo"),
    "gb18030": ("GB, Simplified Chinese", "zh"),
    "cp932": ("Shift JIS, Japanese", "ja"),
    "cp949": ("Korean", "ko"),
    "cp1250": ("Central European", "bs cs hr hu pl ro sk sl sq"),
    "cp1251": ("Cyrillic", "be bg kk mk ru sr uk"),
    "cp1253": ("Greek", "el"),
    "cp1254": ("Turkish", "az tr"),
    "cp1255": ("Hebrew", "he"),
    "cp1256": ("Arabic", "ar fa ur"),
    "cp1257": ("Baltic", "et lt lv"),
    "cp1258": ("Vietnamese", "vi"),
    "cp874": ("Thai", "th"),
    "mac_roman": ("Western European, Mac", ""),
}
"""Each encoding's name, and the languages in which spreadsheets save it."""
_ANSWERS: dict[str, dict[str, str]] = {
    "encoding": {"utf-8": "UTF-8", "utf-16": "UTF-16"} | {page: name for page, (name, _) in _CODE_PAGES.items()},
    "separator": {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Spaces", "": "One column"},
    "decimal": {".": "Decimal point", ",": "Decimal comma"},
    "date_order": {
        "DMY": "Day first",
        "MDY": "Month first",
        "YMD": "Year first",
        "Minguo": "Minguo year (民國)",
        "numbers": "Numbers, not dates",
    },
}
_DECIMAL_MARKS = {".": "Point (0.5)", ",": "Comma (0,5)"}
_SUSPECTS_IN_VIEW = 2


@dataclass
class Draft:
    """All that the open dialog holds. A table that is already in use has no file, so it cannot be read again."""

    table: OwnTable | None = None
    file: uploads.Upload | None = None
    options: dict[str, Any] = field(default_factory=dict)
    """The keywords of `read_table` that the visitor has set."""
    reading: Reading | None = None
    fault: str = ""
    picks: dict[int, list[str]] = field(default_factory=dict)
    """What the visitor chose in each picker, which outlasts a change of options."""

    def read(self) -> None:
        """Read the file, unless it has been read with these options."""
        if not self.file or self.reading:
            return
        reading, self.table, self.fault = Reading(**self.options), None, ""
        try:
            reading = uploads.parse(self.file.data, reading, code_page(st.context.locale or ""))
            self.table = OwnTable(reading.frame, self.file.name, how_read=_in_words(reading))
        except Refusal as error:
            self.fault = f"Could not read {self.file.name}: {error}"
            reading = replace(reading, frame=pd.DataFrame(), questions=[], suspects={}, notes=[])
        self.reading = reading

    def unanswered(self) -> list[Question]:
        questions = self.reading.questions if self.reading else []
        return [each for each in questions if self.options.get(each.keyword) not in each.readings]


def open_draft() -> Draft:
    """For callbacks. A change can arrive together with the closing of the dialog, and then goes to a draft that nobody keeps."""
    draft: Draft = st.session_state.get("draft", Draft())
    return draft


def code_page(locale: str) -> str:
    """The encoding in which a spreadsheet in this language saves text that is not Unicode."""
    tag = f"{locale.lower()}-"
    fitting = (page for page, (_, tags) in _CODE_PAGES.items() if any(tag.startswith(f"{t}-") for t in tags.split()))
    return next(fitting, "cp1252")


def doubts(draft: Draft, reading: Reading) -> None:
    """Show the questions, and the cells that may stand for missing values."""
    if draft.file and reading.encoding in _CODE_PAGES:
        _ask_encoding(_sample(draft.file.data), reading.encoding)
    for number, question in enumerate(reading.questions):
        with st.container(border=True):
            widgets.plain(f"{question.cells} can be read in two ways. Which is right?")
            # Streamlit reads a label as Markdown, so escape all its punctuation.
            labels = {answer: re.sub(r"[!-/:-@[-`{-~]", r"\\\g<0>", text) for answer, text in question.readings.items()}
            answers, given = list(question.readings), draft.options.get(question.keyword)
            st.radio(
                "The right reading",
                answers,
                index=None,
                format_func=labels.__getitem__,
                captions=[_ANSWERS[question.keyword][answer] for answer in answers],
                label_visibility="collapsed",
                **_wired(question.keyword, given if given in answers else None, f"question {number}"),
            )
    columns: dict[tuple[str, ...], list[str]] = {}
    for name, marks in reading.suspects.items():
        columns.setdefault(tuple(marks), []).append(name)
    place_of_suspects = st.container()
    for number, (cells, holders) in enumerate(columns.items()):
        if number == _SUSPECTS_IN_VIEW:
            place_of_suspects = st.expander("More cells that may be missing values")
        with place_of_suspects.container(border=True):
            which = quoted(holders[0]) + (f" (and {len(holders) - 1} more)" if len(holders) > 1 else "")
            meaning = "These may stand for missing values." if len(cells) > 1 else "It may stand for a missing value."
            widgets.plain(f"Column {which} has {', '.join(map(quoted, cells))}. {meaning}")
            st.button("Treat as missing", key=f"suspect {number}", on_click=_add_missing, args=(cells,))
    for note in reading.notes:
        widgets.plain(note, "fault")


def _sample(data: bytes) -> bytes:
    """The first line with a letter that depends on the encoding."""
    return next((line for line in io.BytesIO(data) if not line.isascii()), b"")[:400].strip()


def _ask_encoding(sample: bytes, encoding: str | None) -> None:
    lines = {page: " ".join(sample.decode(page, errors="replace").split()) for page in _CODE_PAGES}
    labels = {page: f"{shortened(line, 24)}  ({_CODE_PAGES[page][0]})" for page, line in lines.items()}
    with st.container(border=True):
        question = "This file is not Unicode. If these letters look wrong, pick the line that looks right."
        _select(question, "encoding", encoding, labels, "letters")


def settings(reading: Reading) -> None:
    """Every choice that was made in reading the file."""
    st.markdown("**How the file was read**")
    with st.container(horizontal=True):
        if reading.sheets:
            _select("Sheet", "sheet", reading.sheet, {name: name for name in reading.sheets})
        else:
            _select("Encoding", "encoding", reading.encoding, _ANSWERS["encoding"])
            _select("Separator", "separator", reading.separator, _ANSWERS["separator"])
    # If no cell showed which decimal mark the file uses, fractions were read with a point.
    has_fractions = any(expanded(cells).dtype == float for _, cells in reading.frame.head(1).items())
    decimal = reading.decimal or ("." if has_fractions else None)
    rows = {0: "No header"} | {row: f"Row {row}" for row in range(1, max(100, reading.header_row or 0) + 1)}
    with st.container(horizontal=True):
        _select("Header row", "header_row", reading.header_row, rows)
        _select("Decimal mark", "decimal", decimal, _DECIMAL_MARKS)
    _select("Date order", "date_order", reading.date_order, _ANSWERS["date_order"])
    marks = list(dict.fromkeys([*reading.missing, *(mark for each in reading.suspects.values() for mark in each)]))
    wiring = _wired("missing", list(reading.missing))
    st.multiselect("Marks for a missing value", marks, placeholder="Type a mark", accept_new_options=True, **wiring)
    st.caption("An empty cell is always missing. Among numbers and dates, so are NA, ? and the like.")


def past_settings(how_read: list[str]) -> None:
    """The same for a table that is already in use, where nothing can be changed."""
    st.markdown("**How the file was read**")
    for line in how_read:
        widgets.plain(line)
    st.caption("Only the table is kept, so to change how it is read, upload the file or paste the cells again.")


def _in_words(reading: Reading) -> list[str]:
    """Each choice that the visitor made or that the file showed, and the notes about its lines."""
    choices = {
        "Sheet": reading.sheet and quoted(reading.sheet),
        "Encoding": reading.encoding and _ANSWERS["encoding"].get(reading.encoding, reading.encoding.upper()),
        "Separator": reading.separator is not None and _ANSWERS["separator"][reading.separator],
        "Header row": f"Row {reading.header_row}" if reading.header_row else "No header",
        "Decimal mark": reading.decimal and _DECIMAL_MARKS[reading.decimal],
        "Date order": reading.date_order and _ANSWERS["date_order"][reading.date_order],
        "Marks for a missing value": ", ".join(map(quoted, reading.missing)),
    }
    return [f"{label}: {choice}" for label, choice in choices.items() if choice] + reading.notes


def _select(label: str, keyword: str, value: object, labels: Mapping[Any, str], place: str = "setting") -> None:
    labels = {**labels} if value is None or value in labels else {value: str(value).upper(), **labels}
    index = None if value is None else 0
    st.selectbox(
        label,
        list(labels),
        index,
        labels.__getitem__,
        placeholder="Automatic",
        filter_mode=None,
        **_wired(keyword, value, place),
    )


def _wired(keyword: str, value: object, place: str = "setting") -> dict[str, Any]:
    """The arguments that make a widget show an option and change it."""
    key = f"{place} {keyword}"
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: _change(keyword, st.session_state[key])}


def _add_missing(marks: tuple[str, ...]) -> None:
    _change("missing", [*open_draft().options.get("missing", ()), *marks])


def _change(keyword: str, value: Any) -> None:
    draft = open_draft()
    draft.options[keyword] = tuple(dict.fromkeys(value)) if keyword == "missing" else value
    if keyword == "sheet":
        draft.options.pop("header_row", None)
    draft.reading = None
