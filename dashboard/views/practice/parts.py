"""What Practice and the mock exam both show."""

import json
import secrets
from base64 import b64encode
from collections.abc import Callable, Mapping
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dashboard.views import widgets
from pages.course import addresses
from pages.course.chapter import DEMOS
from pages.kit.problem import Problem

PRACTICE_PATH, EXAM_PATH = "practice", "exam"
WIDTH = 760
FEEDBACK = "feedback"


def summary_link() -> None:
    st.link_button("Two-page summary", f"./{addresses.CHAPTER_SUMMARY}", type="tertiary", icon=":material/print:")


def solution(problem: Problem) -> None:
    st.markdown(problem.solution)
    demo = DEMOS[problem.demo]
    if problem.values:
        link = addresses.link(demo, demo.state(problem.values), borrow="1")
        widgets.link_to(link, f"See these numbers in “{demo.words.name}”")
    else:
        widgets.link_to(addresses.guide(demo), f"Learn this in “{demo.words.name}”")


def print_buttons(sheet_label: str, before: Callable[[], None]) -> str:
    """Returns "sheet" or "key" if one was asked for."""
    # A download button would make its file from the run before the click, which lacks a seed typed just now.
    with st.container(horizontal=True, width="content"):
        sheet = st.button(sheet_label, on_click=before)
        key = st.button("Answer key", on_click=before)
    return "sheet" if sheet else "key" if key else ""


def download(name: str, page: str) -> None:
    link = {"download": name, "href": f"data:text/html;base64,{b64encode(page.encode()).decode()}"}
    _run_script(f'Object.assign(document.createElement("a"), {json.dumps(link)}).click();')


def has_navigated() -> bool:
    """The visitor has just come to this page, or has pressed Back or Forward.

    Only then is the address news. The second half of a double click still brings the address from before the first.
    """
    run = get_script_run_ctx()
    return bool(st.session_state.pop("has_arrived", False) or (run and run.is_history_navigation))


def complete_address(path: str, query: Mapping[str, str]) -> None:
    """For a page that the menu opened. Streamlit would add a history entry, and Back would lead here again and again."""
    address = json.dumps(f"?{urlencode(query)}")
    write = f'try {{ history.replaceState(history.state, "", {address}); }} catch {{}}'  # A browser may refuse.
    _run_script(f"if (/{path}\\/?$/.test(location.href)) {write}")


def bring_into_view(key: str) -> None:
    """Scroll to the container with this key, if there is one. That waits until a double click is over."""
    scroll = f'document.querySelector(".st-key-{key}")?.scrollIntoView({{ block: "nearest" }})'
    _run_script(f"clearTimeout(globalThis.prmlScroll); globalThis.prmlScroll = setTimeout(() => {scroll}, 500);")


def _run_script(script: str) -> None:
    """The random comment makes the browser run the script even if the run before sent the same one."""
    st.html(f"<script>{script} /* {secrets.token_hex(8)} */</script>", unsafe_allow_javascript=True)
