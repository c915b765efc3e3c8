"""The part of Share that gives the code for a course page."""

from html import escape
from urllib.parse import urlencode

import streamlit as st

from pages.kit.demo import Demo, State

_THEMES = {"The reader’s": "", "Light": "light_theme", "Dark": "dark_theme"}


def offer(demo: Demo, state: State, root: str) -> None:
    with st.expander("Put it in a course page"):
        st.caption("Paste this code into the page’s HTML. The demo stays live there, on the built-in data.")
        is_guide = len(demo.words.steps) > 1 and st.toggle("Show its guide, from the first step")
        theme = _THEMES[st.radio("Theme", list(_THEMES), horizontal=True)]
        query = {"step": "1"} if is_guide else {key: text for key, text in demo.changes(state).items() if key != "own"}
        query |= {"embed_options": theme} if theme else {}
        address = f"{root}embed/{demo.id}?{urlencode(query)}".removesuffix("?")
        frame = (
            f'<iframe src="{escape(address)}" title="{escape(demo.words.title)}" '
            'width="100%" height="660" style="border: 1px solid #8885" loading="lazy"></iframe>'
        )
        st.code(frame, language=None, wrap_lines=len(frame) < 600)
