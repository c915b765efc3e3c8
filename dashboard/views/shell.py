"""The frame around every page: navigation and style."""

from functools import partial
from pathlib import Path

import streamlit as st

from dashboard.views import book_page, documents, lessons_page, practice_page, topic_page
from pages.course import addresses
from pages.course.chapter import TOPICS
from pages.kit.words.files import text_of

_STYLE = f"<style>{text_of(Path(__file__).parent / 'shell.css')}</style>"
# Streamlit would fetch an emoji's picture from another host.
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#4353d0"/>'
    '<path d="M5 16C9 0 13 7 16 16S23 32 27 16" fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round"/></svg>'
)
_LOOK_UP = (addresses.BOOK, documents.FORMULAS_PATH, documents.GLOSSARY_PATH)
"""These share one entry, so that the menu fits a laptop even beside the buttons that Community Cloud adds."""


def run() -> None:
    others = {
        addresses.BOOK: ("Book", book_page.show),
        documents.FORMULAS_PATH: ("Formulas", documents.formula_sheet),
        documents.GLOSSARY_PATH: ("Glossary", documents.glossary),
        addresses.PRACTICE: ("Practice", practice_page.show),
        addresses.LESSONS: ("Lessons", lessons_page.show),
        addresses.EXAM: ("Mock exam", practice_page.show),
    }
    hidden = {addresses.EXAM}  # The menu is full, so the way to the exam is from Practice.
    routes = {addresses.path(topic): (topic.name, partial(topic_page.show, topic)) for topic in TOPICS} | others
    pages = {
        path: st.Page(
            show,
            title=name,
            url_path=path or "start",
            default=not path,
            visibility="hidden" if path in hidden else "visible",
        )
        for path, (name, show) in routes.items()
    }
    menu = {
        "": [page for path, page in pages.items() if path not in _LOOK_UP],
        "Look up": [pages[path] for path in _LOOK_UP],
    }
    page = st.navigation(menu, position="top")
    st.set_page_config(page_title=f"{page.title} · PRML Explorer", page_icon=_ICON, layout="wide")
    st.html(_STYLE)
    # The browser empties whatever `page.run` drew as soon as a link is followed. This way it stays until it is replaced.
    routes[page.url_path][1]()
