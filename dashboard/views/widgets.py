"""Small pieces of Streamlit that several pages and dialogs use."""

from html import escape
from urllib.parse import urlsplit

import streamlit as st

from dashboard.server.links import HOSTED


def plain(text: str, kind: str = "") -> None:
    """Text that may be a visitor's own, and so must never be read as Markdown. `kind` may be "fault" or "title"."""
    role = ' role="alert"' * (kind == "fault")
    st.html(f'<p class="plain {kind}"{role}>{escape(text)}</p>')


def show_link(link: str) -> None:
    st.code(link, language=None, wrap_lines=len(link) < 400)
    if urlsplit(link).hostname in ("127.0.0.1", "localhost", "::1"):
        st.caption(
            f"This link works on this computer only. To point links at a hosted copy, set `{HOSTED}` to its address."
        )
