"""The dialogs that take a demo elsewhere: as a link, or as files."""

from collections.abc import Callable

import streamlit as st

from dashboard.export import csv_export, offline
from dashboard.export.script import script
from dashboard.server import links
from dashboard.views import embed_code, widgets
from dashboard.visits.visit import Visit
from pages.course import addresses
from pages.kit.demo import Demo, State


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
    link = links.public_root(root) + addresses.link(demo, state, **extras)
    if code := links.qr_code(link):
        st.html(f'<img class="qr" alt="QR code of the link" src="{code}">')
    else:
        st.info("This link is too long for a QR code. Send it as text.")
    widgets.show_link(link)
    embed_code.offer(demo, state, links.routes_root(root))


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
