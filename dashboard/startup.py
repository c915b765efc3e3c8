"""The first run after a cold start: it fits the process to many small requests on one core."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.runtime import runtime

from dashboard.component import stage_component

COLLECT_AFTER = 10_000


@contextmanager
def importing() -> Iterator[None]:
    """Wraps the app's imports, in every run."""
    slot = st.empty()  # Always there, so that the stage keeps its place on the page.
    if gc.get_threshold()[0] == COLLECT_AFTER:
        yield
        return
    # The thread that sends replies waits this long for its turn while another one computes.
    sys.setswitchinterval(0.002)
    # Streamlit holds messages for 5 ms so that placeholders do not flash. None is ever shown here, and a drag feels it.
    vars(runtime)["MESSAGE_FLUSH_INTERVAL_SECS"] = 0.001
    # What is loaded now stays for good, so no collection needs to walk it, now or later.
    gc.set_threshold(0)
    try:
        with slot:  # The browser loads Plotly while Python loads the demos.
            stage_component()(key="preload")
        yield
    finally:
        gc.freeze()
        gc.set_threshold(COLLECT_AFTER)
