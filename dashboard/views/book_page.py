"""The book's index, and the page of one exercise with the check of its answers."""

import streamlit as st

from core.refusal import Refusal, quoted
from dashboard.views import documents, widgets
from pages.course import addresses, practice
from pages.course.book.exercises import Exercise, exercises

_WIDTH = 768
"""The width of the text above the check, in pixels."""


def show() -> None:
    number = st.query_params.get(addresses.EXERCISE)
    if number in exercises():
        exercise = exercises()[number]
        documents.exercise(number)
        if exercise.questions:
            with st.container(horizontal_alignment="center"), st.container(width=_WIDTH):
                _check(exercise)
        return
    if number is not None:
        first, *_, last = exercises()
        widgets.plain(f"There is no exercise {quoted(number)}. The exercises are {first} to {last}.", "fault")
    documents.book_index()


@st.fragment
def _check(exercise: Exercise) -> None:
    """The visit keeps what was last checked, because Streamlit forgets a box when the student goes to a demo."""
    checked: dict[str, str] = st.session_state.setdefault("checked_answers", {})
    keys = [f"answer {exercise.number} {index}" for index in range(len(exercise.questions))]

    def keep() -> None:
        checked.update({key: st.session_state[key] for key in keys})

    with st.form(f"check {exercise.number}"):
        st.html("<h2 class='plain title'>Check your answer</h2>")
        if exercise.check:
            st.markdown(exercise.check)
        for key, question in zip(keys, exercise.questions, strict=True):
            st.session_state.setdefault(key, checked.get(key, ""))
            st.text_input(question.text, key=key, autocomplete="off")
            verdict = st.empty()
            if checked.get(key, "").strip():
                try:
                    is_right, message = question.mark(checked[key])
                    (verdict.success if is_right else verdict.warning)(message)
                except Refusal as error:
                    with verdict:
                        widgets.plain(f"{error}.", "fault")
        st.caption(practice.EXACT if exercise.questions[0].answer.is_count else practice.PRECISION)
        if st.form_submit_button("Check", type="primary", on_click=keep) and not any(checked[k].strip() for k in keys):
            widgets.plain("Type a number first.", "fault")
