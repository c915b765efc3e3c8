"""The frame around every page: navigation and style."""

from functools import partial

import streamlit as st

from dashboard import addresses, assets, topic_page
from pages.chapter import TOPICS

_STYLE = f"<style>{(assets.HERE / 'shell.css').read_text('utf-8')}</style>"
# Streamlit would fetch an emoji's picture from another host.
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#4353d0"/>'
    '<path d="M5 16C9 0 13 7 16 16S23 32 27 16" fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round"/></svg>'
)


def run() -> None:
    topics = [
        st.Page(partial(topic_page.show, topic), title=topic.name, url_path=topic.id, default=not addresses.path(topic))
        for topic in TOPICS
    ]
    if TOPICS[0].id != "start":
        topics.insert(0, st.Page(lambda: None, title="Start", default=True))
    page = st.navigation(topics, position="hidden" if addresses.is_presenting(st.query_params) else "top")
    st.set_page_config(page_title=f"{page.title} · PRML Explorer", page_icon=_ICON, layout="wide")
    st.html(_STYLE)
    page.run()
