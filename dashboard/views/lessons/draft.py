"""The lesson that is being collected. Its home is the browser's storage, so it outlives a reload and spans tabs."""

from dataclasses import dataclass, replace
from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from core.refusal import Refusal
from dashboard.views import widgets
from pages.course import lessons
from pages.course.lessons import Item, Lesson
from pages.kit.words.files import text_of

_EMPTY = Lesson("My lesson", ())


@dataclass
class Draft:
    lesson: Lesson = _EMPTY
    reading: str = ""
    """Names the last report of what the browser holds."""
    as_read: Lesson = _EMPTY
    fault: str = ""
    """Why what the browser holds could not be read."""

    def add(self, *items: Item) -> None:
        """Raises Refusal if the longer lesson could not be opened again."""
        longer = replace(self.lesson, items=self.lesson.items + items)
        lessons.read(lessons.to_text(longer).encode())
        self.lesson = longer

    def clear(self) -> None:
        self.lesson = replace(_EMPTY)  # A copy, so that it counts as an edit.

    def take(self, reading: str, code: str) -> None:
        if reading == self.reading:
            return
        early = () if self.reading else self.lesson.items  # Added before the browser had first reported.
        self.reading, self.fault = reading, ""
        try:
            self.as_read = lessons.from_link(code) if code else _EMPTY
        except Refusal as error:
            self.as_read, self.fault = _EMPTY, f"The lesson that this browser kept could not be opened: {error}."
        self.lesson = replace(self.as_read, items=self.as_read.items + early) if early else self.as_read

    @property
    def to_store(self) -> str | None:
        """None until it is edited, so that a kept lesson which this release cannot read stays as it is."""
        if self.lesson is self.as_read:
            return None
        return lessons.to_link(self.lesson) if self.lesson.items else ""


def current_draft() -> Draft:
    if "lesson_draft" not in st.session_state:
        st.session_state.lesson_draft = Draft()
    draft: Draft = st.session_state.lesson_draft
    return draft


def add_or_refuse(draft: Draft, *items: Item) -> None:
    try:
        draft.add(*items)
    except Refusal as error:
        widgets.plain(f"Nothing was added, because the lesson could then not be opened: {error}.", "fault")


def keep_in_browser(draft: Draft) -> None:
    """Call this after any edit, wherever the draft is shown."""

    def note_report() -> None:
        if report := st.session_state.keeper.report:
            draft.take(report["reading"], report["code"])

    _keeper()(key="keeper", data={"reading": draft.reading, "code": draft.to_store}, on_report_change=note_report)
    if draft.fault and draft.to_store is None:
        widgets.plain(draft.fault, "fault")


@st.cache_resource(show_spinner=False)
def _keeper() -> ComponentRenderer:
    return st.components.v2.component("keeper", js=text_of(Path(__file__).parent / "draft.js"))
