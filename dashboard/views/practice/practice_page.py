"""Practice: one problem at a time for a student, and a sheet with a key for an instructor."""

from collections.abc import Callable

import streamlit as st

from core.refusal import Refusal, quoted
from dashboard.export.practice_sheet import on_paper
from dashboard.views import widgets
from dashboard.views.practice import parts
from dashboard.visits.student import Student
from pages.course import practice
from pages.course.chapter import TOPIC_BY_ID
from pages.kit.controls import Seed
from pages.kit.problem import Problem

PATH = parts.PRACTICE_PATH
_PROBLEM = "problem"


def show() -> None:
    with st.container(horizontal=True, width=parts.WIDTH, vertical_alignment="center"):
        st.title("Practice", anchor=False)
        with st.container(horizontal=True, width="content", vertical_alignment="center"):
            widgets.link_to(parts.EXAM_PATH, "Mock exam")
            parts.summary_link()
    student: Student = st.session_state.setdefault("student", Student())
    has_navigated = parts.has_navigated()
    faults = _read_address(student) if has_navigated else []
    wanted = _choose_set(student)
    for fault in faults:
        widgets.plain(fault, "fault")

    problems, progress = student.problems, student.progress
    st.progress(1 - len(progress.queue) / len(problems), progress.score, width=parts.WIDTH)
    with st.container(border=True, width=parts.WIDTH, key=_PROBLEM):
        if progress.marked or progress.queue:
            _problem(student, problems[progress.marked[0] if progress.marked else progress.queue[0]])
        else:
            st.success("You have solved them all.")
            with st.container(horizontal=True):
                next_set = (student.topic, (student.seed + 1) % Seed.LIMIT)
                st.button("New numbers", type="primary", on_click=student.choose, args=next_set)
                st.button("Start this set again", on_click=student.start_again)

    if not st.query_params:
        parts.complete_address(PATH, student.query)
    elif not has_navigated and st.query_params.to_dict() != student.query:
        st.query_params.from_dict(student.query)
    if not (has_navigated or wanted):
        parts.bring_into_view(parts.FEEDBACK if progress.marked or progress.has_hint else _PROBLEM)
    if wanted:
        page = on_paper(TOPIC_BY_ID[student.topic], student.seed, key=wanted == "key")
        parts.download(f"{student.topic}-{student.seed}-{wanted}.html", page)


def _read_address(student: Student) -> list[str]:
    """Open the set that the address names, and say what is wrong with it. The menu's address names none."""
    query, faults, usual = st.query_params, [], Student()
    if not any(key in query for key in student.query):
        return []
    student.topic, student.seed = query.get("topic", usual.topic), usual.seed
    if student.topic not in TOPIC_BY_ID:
        faults.append(f"There is no page {quoted(student.topic)}.")
        student.topic = usual.topic
    try:
        student.seed = Seed().read(query.get("seed", str(usual.seed)))
    except Refusal as error:
        faults.append(f"The link's seed was left at its default: {error}.")
    if "left" in query:
        student.resume(query["left"], query.get("help", ""))
    return faults


def _choose_set(student: Student) -> str:
    """Returns "sheet" or "key" if one was asked for. The buttons are above the problem, so they never move."""

    def choose() -> None:
        student.choose(st.session_state.practice_topic, st.session_state.practice_seed)

    st.session_state.practice_topic, st.session_state.practice_seed = student.topic, student.seed
    with st.container(horizontal=True, width=parts.WIDTH, vertical_alignment="bottom"):
        st.selectbox(
            "Page",
            list(TOPIC_BY_ID),
            format_func=lambda key: TOPIC_BY_ID[key].title,
            key="practice_topic",
            on_change=choose,
        )
        st.number_input("Seed", 0, Seed.LIMIT - 1, key="practice_seed", on_change=choose, width=140)
        return parts.print_buttons("Printable sheet", choose)


def _problem(student: Student, problem: Problem) -> None:
    progress = student.progress
    turn = f"{student.topic} {student.seed} {progress.turn}"

    def check() -> None:
        typed = st.session_state[f"typed {turn}"]
        try:
            progress.answer(typed, problem)
        except Refusal as error:
            st.session_state.practice_fault = f"{error}." if typed.strip() else "Type a number first."

    def button(label: str, action: Callable[[], None], *, is_off: bool = False) -> None:
        st.form_submit_button(
            label,
            type="primary" if action is check else "secondary",
            on_click=action,
            disabled=is_off or not progress.is_open,
        )

    st.markdown(problem.prompt)
    with st.form(f"answer {turn}", border=False):
        st.text_input("Your answer", autocomplete="off", key=f"typed {turn}")
        st.caption(practice.EXACT if problem.is_count else practice.PRECISION)
        with st.container(horizontal=True):
            button("Check", check)
            button("Hint", progress.show_hint, is_off=progress.has_hint)
            button("Show the solution", progress.show_solution)
    if fault := st.session_state.pop("practice_fault", ""):
        widgets.plain(fault, "fault")
    verdict = f"That is not right. {practice.slip(progress.wrong, problem)}" if progress.wrong else ""
    if progress.has_hint:
        with st.container(key=parts.FEEDBACK):
            if verdict:
                st.warning(f"{verdict} You have one more try.")
            st.info(f"**Hint:** {problem.hint}")
    if not progress.marked:
        return

    with st.container(key=parts.FEEDBACK):
        if progress.marked[1]:
            st.success(f"Right: {practice.answer_text(problem)}.")
        else:
            st.warning(f"{verdict} The answer is {practice.answer_text(problem)}. This one will come round again.")
        parts.solution(problem)
        st.button("Next problem" if progress.queue else "Finish", on_click=progress.go_on)
