"""Small pieces of Streamlit that several pages and dialogs use."""

import os
from html import escape
from urllib.parse import parse_qsl, urlsplit

import streamlit as st

from dashboard.server.limits import HOSTED

_CLOUD_FRAME = "~/+/"


def plain(text: str, kind: str = "") -> None:
    """Text that may be a visitor's own, and so must never be read as Markdown. `kind` may be "fault" or "title"."""
    role = ' role="alert"' * (kind == "fault")
    st.html(f'<p class="plain {kind}"{role}>{escape(text)}</p>')


def link_to(address: str, label: str) -> None:
    """A link inside the app, to an address from its root."""
    parts = urlsplit(address)
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    st.page_link(st.session_state.pages[parts.path], label=label, query_params=query, icon=":material/arrow_forward:")


def app_root(path: str, framed: str = "") -> str:
    """Where links for other people start, from the page at `path`.

    Inside a frame, Streamlit may report the outer page. That is the address to share on Community
    Cloud, but anywhere else it is somebody else's page, and `framed`, the stage's own root, is right.
    """
    if hosted := os.environ.get(HOSTED):
        return f"{hosted.partition('?')[0].rstrip('/')}/"
    reported = f"{(st.context.url or '').rstrip('/').removesuffix(f'/{path}')}/"
    return framed if framed and framed != reported + _CLOUD_FRAME else reported


def embed_root(root: str, framed: str) -> str:
    """Community Cloud shows the app in a frame of its own, and our routes are at that frame's address."""
    is_cloud = framed == root + _CLOUD_FRAME or (urlsplit(root).hostname or "").endswith(".streamlit.app")
    return root.removesuffix(_CLOUD_FRAME) + _CLOUD_FRAME if is_cloud else root


def show_link(link: str) -> None:
    st.code(link, language=None, wrap_lines=len(link) < 400)
    if urlsplit(link).hostname in ("127.0.0.1", "localhost", "::1"):
        st.caption(
            f"This link works on this computer only. To point links at a hosted copy, set `{HOSTED}` to its address."
        )
