"""The callbacks of the dialog for a visitor's table."""

import streamlit as st

from dashboard.views.table import dialog, reading_options


def test_a_change_that_arrives_as_the_dialog_closes_is_dropped(monkeypatch):
    """Streamlit calls `on_dismiss`, which forgets the draft, in the same run as the callbacks of changed widgets."""
    monkeypatch.setattr(st, "session_state", {"pick 0": "x"})
    dialog._note_pick(0, "pick 0")
    reading_options._add_missing(("-999",))
    assert st.session_state == {"pick 0": "x"}
