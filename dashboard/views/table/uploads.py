"""How the dialog takes in a file: within the budget, and one at a time. Importing this loads pandas."""

from concurrent.futures import wait
from dataclasses import InitVar, dataclass, field

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile

from core.tables import read
from core.tables.reading import Reading
from dashboard.frames import budget, queues
from dashboard.server import cleanup, upload_gate
from dashboard.visits.own_table import hold_frame
from pages.kit.text import plural


@dataclass(eq=False)
class Upload:
    """A file's bytes, which count against the budget while this object exists. Raises Full if they do not fit."""

    name: str
    data: bytes = field(repr=False)
    claim: InitVar[budget.Claim | None] = None
    """The claim that was made while the file was uploaded. Pasted cells have none yet."""

    def __post_init__(self, claim: budget.Claim | None) -> None:
        self._claim = claim or budget.Claim(len(self.data), to_read=len(self.data))


def receive(key: str) -> Upload | None:
    """Take the file out of the uploader with this key. Give the uploader a new key afterwards."""
    file, context = st.session_state.get(key), get_script_run_ctx()
    if file is None or context is None:
        return None
    if not isinstance(file, UploadedFile):  # The server refused the upload, because it had no room.
        raise budget.Full
    claim = upload_gate.take_claim(context.session_id, file.file_id)
    _remove_uploads()
    st.session_state.room_for_table = claim and claim.split(claim.size // 2)
    return Upload(file.name, file.getvalue(), claim)


def parse(data: bytes, reading: Reading, code_page: str = "cp1252") -> Reading:
    """Read a file in its turn, with a progress bar, and count its table against the budget. May raise Full."""
    room = [st.session_state.pop("room_for_table", None)]

    def counted() -> Reading:
        try:
            result = read(data, reading, code_page)
        finally:
            room.clear()
            cleanup.collect_soon()
            cleanup.return_free_memory()
        hold_frame(result.frame)
        return result

    place, future = st.empty(), queues.FILES.submit(counted)
    try:
        while not wait([future], timeout=0.3).done:
            ahead = queues.FILES.ahead_of(future)
            waiting = f"Waiting for {plural(ahead, 'other file')} to be read…"
            place.progress(reading.progress, waiting if ahead else "Reading your file…")
    finally:
        future.cancel()  # The visitor may have moved on before its turn came.
    place.empty()
    return future.result()


def release() -> None:
    """Forget the dialog's draft, so that its file and its table stop counting."""
    st.session_state.pop("draft", None)
    st.session_state.pop("room_for_table", None)
    _remove_uploads()
    cleanup.collect_soon()


def _remove_uploads() -> None:
    """Streamlit would keep its copy of every upload until the session ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)
