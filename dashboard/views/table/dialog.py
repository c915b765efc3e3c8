"""The dialog in which a visitor brings a table and picks its columns. Importing this loads pandas."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from core.data.examples import EXAMPLES, Example
from core.refusal import Refusal
from core.tables.cells import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, expanded
from core.tables.reading import Reading
from dashboard.views import widgets
from dashboard.views.table import reading_options, uploads
from dashboard.views.table.reading_options import Draft, open_draft
from dashboard.visits.own_table import OwnTable
from dashboard.visits.visit import Visit
from pages.kit.controls import Need

PREVIEW_ROWS = 50
_ROLES: dict[Need, tuple[str, ...]] = {
    "curve": ("Input x", "Target t"),
    "classes": ("Features", "Class label"),
    "column": ("Column",),
    "pair": ("X", "Y"),
}


def bring(visit: Visit, need: Need) -> None:
    st.session_state.draft = Draft(visit.table)
    _dialog(visit, need)


def _on_dismiss() -> None:
    uploads.release()
    st.session_state.has_closed_dialog = True  # Streamlit now runs the stage's fragment, which must know why.


@st.dialog("Your own data", width="large", on_dismiss=_on_dismiss)
def _dialog(visit: Visit, need: Need) -> None:
    draft: Draft = st.session_state.setdefault("draft", Draft(visit.table))
    with st.expander("Bring another table") if draft.file else st.container():
        _sources(visit, need)
    with st.container():
        if draft.file:
            widgets.plain(f"From {draft.file.name}", "title")
        draft.read()
        if draft.fault:
            widgets.plain(draft.fault, "fault")
        if draft.reading:
            reading_options.doubts(draft, draft.reading)
    # There are no options to show for a file that is not a table.
    reading = draft.reading if draft.reading and (draft.reading.sheets or draft.reading.encoding) else None
    how_read = draft.table.how_read if draft.table else []
    main, *side = st.columns([3, 2] if reading or how_read else 1, gap="medium")
    if draft.table:
        with main:
            _preview(draft.table.frame.head(PREVIEW_ROWS))
            _pick_columns(visit, draft, draft.table, need)
    if reading:
        with side[0] if draft.table else main:
            reading_options.settings(reading)
    elif how_read:
        with side[0]:
            reading_options.past_settings(how_read)


def _sources(visit: Visit, need: Need) -> None:
    # Streamlit keeps a widget's value for as long as its key is in use, so each file gets new keys.
    upload_key, paste_key = (f"{name} {st.session_state.get('files_brought', 0)}" for name in ("upload", "pasted"))
    upload, paste = st.columns(2)
    upload.file_uploader(
        "Upload a table: CSV, TSV, text or xlsx",
        key=upload_key,
        on_change=partial(_take_in, partial(uploads.receive, upload_key)),
    )
    upload.caption(
        f"Up to {MAX_BYTES // 2**20} MB, {MAX_ROWS:,} rows and {MAX_COLUMNS} columns. Your table is never saved on the "
        "server or shown to anyone else."
    )
    with paste.form("paste", border=False):
        st.text_area("Or paste cells from a spreadsheet", key=paste_key, height=90)
        st.form_submit_button("Read the cells", on_click=partial(_take_in, partial(_pasted, paste_key)))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Or try:", width="content")
        for example in EXAMPLES.values():
            if need in example.needs and st.button(example.title, help=example.credit):
                _try_example(visit, example)


def _pasted(key: str) -> uploads.Upload | None:
    text: str = st.session_state[key]
    return uploads.Upload("the pasted cells", text.encode(errors="replace")) if text.strip() else None


def _take_in(receive: Callable[[], uploads.Upload | None]) -> None:
    st.session_state.files_brought = st.session_state.get("files_brought", 0) + 1
    try:
        if file := receive():
            st.session_state.draft = Draft(file=file)
    except Refusal as error:
        st.session_state.setdefault("draft", Draft()).fault = str(error)


def _try_example(visit: Visit, example: Example) -> None:
    try:
        frame = uploads.parse(example.csv(), Reading()).frame
        _use(visit, OwnTable(frame, f"“{example.title}”", credit=example.credit))
    except Refusal as error:
        st.session_state.draft.fault = str(error)


def _preview(top: pd.DataFrame) -> None:
    rows = pd.DataFrame({name: expanded(cells) for name, cells in top.items()})
    dates = dict.fromkeys(rows.select_dtypes("datetime"), "str")
    st.dataframe(rows.astype(dates), height=212, hide_index=True, placeholder="missing")


def _pick_columns(visit: Visit, draft: Draft, table: OwnTable, need: Need) -> None:
    """Every column is offered, so that picking one that does not suit says why."""
    columns, suggested = list(table.frame.columns), table.names(need)
    names: list[str] = []
    for slot, (role, place) in enumerate(zip(_ROLES[need], st.columns(len(_ROLES[need])), strict=True)):
        picked = draft.picks.get(slot)
        if picked is None or not set(picked) <= set(columns):
            picked = suggested[-1:] if slot else suggested[:-1] if role == "Features" else suggested[:1]
        key = f"pick {slot}"
        st.session_state[key] = picked if role == "Features" else picked[0]
        if role == "Features":
            place.multiselect(role, columns, key=key, on_change=_note_pick, args=(slot, key))
        else:
            place.selectbox(role, columns, key=key, on_change=_note_pick, args=(slot, key))
        names += picked

    waiting = [question.column for question in draft.unanswered()]
    chosen = OwnTable(table.frame, table.name, table.picks | {need: names}, table.code, table.credit, table.how_read)
    if {"", *names} & set(waiting) or (waiting and not chosen.suits(need)):
        widgets.plain("Answer the question above to go on.")
        return
    try:
        widgets.plain(chosen.summary(need))
        if st.button("Use these columns", type="primary"):
            _use(visit, chosen)
    except Refusal as error:
        widgets.plain(str(error), "fault")


def _note_pick(slot: int, key: str) -> None:
    picked = st.session_state[key]
    open_draft().picks[slot] = picked if isinstance(picked, list) else [picked]


def _use(visit: Visit, table: OwnTable) -> None:
    visit.take(table)
    uploads.release()
    st.rerun()
