"""The dialogs that take a demo elsewhere: as a link, as files, or into a lesson."""

from collections.abc import Callable

import segno
import streamlit as st

from dashboard.export import csv_export, offline
from dashboard.export.script import script
from dashboard.views import embed_code, widgets
from dashboard.views.lessons.draft import add_or_refuse, current_draft, keep_in_browser
from dashboard.visits.visit import Visit
from pages.course import addresses
from pages.course.lessons import LONGEST_TEXT, Item
from pages.kit.demo import Demo, State
from pages.kit.text import plural


@st.dialog("Share this exact picture", width="medium")
def share(visit: Visit, demo: Demo, state: State, root: str) -> None:
    extras = {}
    if visit.table and demo.need and state["own"] == "1":
        packed = visit.table.packed(demo.need)
        if packed and st.toggle("Put my rows in the link. Anyone who has it can read them."):
            extras = {"own_rows": packed}
        else:
            state = state | {"own": "0"}
            st.info(
                f"This link does not carry your table{'' if packed else ', which is too large for one'}. It opens the built-in data."
            )
    app_root = widgets.app_root(addresses.path(st.session_state.stage_session.page), root)
    link = app_root + addresses.link(demo, state, **extras)
    try:
        code = segno.make_qr(link, error="l").svg_data_uri(border=3, light="#fff", omitsize=True)
        st.html(f'<img class="qr" alt="QR code of the link" src="{code}">')
    except segno.DataOverflowError:
        st.info("This link is too long for a QR code. Send it as text.")
    widgets.show_link(link)
    embed_code.offer(demo, state, widgets.embed_root(app_root, root))


@st.dialog("Export")
def export(visit: Visit, demo: Demo, state: State, _root: str) -> None:
    own = visit.renderer.own

    def offer(label: str, ending: str, mime: str, about: str, make: Callable[[], str | bytes]) -> None:
        st.download_button(
            label, make, f"{demo.id.replace('-', '_')}{ending}", mime, on_click="ignore", width="stretch"
        )
        st.caption(about)

    offer(
        "The numbers (CSV)",
        ".csv",
        "text/csv",
        "Every plotted point, and the readouts.",
        lambda: csv_export.as_csv(demo.scene(state, own)),
    )
    offer(
        "A Python script",
        "_demo.py",
        "text/x-python",
        "Recomputes the readouts with the installed package.",
        lambda: script(demo, state, own),
    )
    offer(
        "An offline page (HTML)",
        ".html",
        "text/html",
        "This demo in one file, with its lead slider and presets live.",
        lambda: offline.single_file(demo, state, visit.renderer),
    )
    if state.get("own") == "1":
        st.info("These files hold data from your table.")


@st.dialog("Add to your lesson")
def keep(_visit: Visit, demo: Demo, state: State, _root: str) -> None:
    draft = current_draft()
    if state.get("own") == "1":
        st.info("A lesson does not carry your table. This stop will open on the built-in data.")
        state = state | {"own": "0"}
    with st.form("stop", border=False):
        note = st.text_input("A label for this stop (optional)", max_chars=LONGEST_TEXT)
        with_slides = st.toggle("Go on through its question and presets")
        if st.form_submit_button("Add these settings", type="primary"):
            add_or_refuse(draft, Item(demo.id, demo.changes(state), with_slides, note))
    keep_in_browser(draft)
    st.write(f"Your lesson has {plural(len(draft.lesson.items), 'stop')}.")
    widgets.link_to("lessons", "Order, save and present it")
