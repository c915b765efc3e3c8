"""Practice: one problem at a time for a student, and a sheet with a key for an instructor."""

import json
import secrets
from base64 import b64encode
from urllib.parse import urlencode

import streamlit as st

from core.refusal import Refusal, quoted
from dashboard.export.practice_sheet import on_paper
from dashboard.views import widgets
from dashboard.visits.student import Progress, Student
from pages.course import addresses, practice
from pages.course.chapter import DEMOS, TOPIC_BY_ID
from pages.kit.controls import Seed
from pages.kit.problem import Problem
from pages.kit.text import plural

PATH = "practice"
_WIDTH = 760


def show() -> None:
    st.title("Practice", anchor=False)
    student: Student = st.session_state.setdefault("student", Student())
    faults = [] if student.has_acted else _read_address(student)
    wanted = _choose_set(student)
    for fault in faults:
        widgets.plain(fault, "fault")

    problems, progress = student.problems, student.progress
    solved = len(problems) - len(progress.queue)
    st.progress(solved / len(problems), f"{solved} of {plural(len(problems), 'problem')} solved", width=_WIDTH)
    with st.container(border=True, width=_WIDTH):
        if progress.marked or progress.queue:
            _problem(student, problems[progress.marked[0] if progress.marked else progress.queue[0]])
        else:
            st.success("You have solved them all.")
            with st.container(horizontal=True):
                next_set = (student.topic, (student.seed + 1) % Seed.LIMIT)
                st.button("New numbers", type="primary", on_click=student.choose, args=next_set)
                st.button("Start this set again", on_click=student.start_again)

    _write_address(student)
    if wanted:
        page = on_paper(TOPIC_BY_ID[student.topic], student.seed, key=wanted == "key")
        _download(f"{student.topic}-{student.seed}-{wanted}.html", page)
    student.has_acted = False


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
    if "left" in query and query["left"] != student.query["left"]:
        known = "".join(map(str, range(len(student.problems))))
        queue = [int(digit) for digit in dict.fromkeys(query["left"]) if digit in known]
        student.sets[student.topic, student.seed] = Progress(queue, turn=student.progress.turn + 1)
    return faults


def _write_address(student: Student) -> None:
    if student.has_acted:
        st.query_params.from_dict(student.query)
    elif not st.query_params:
        # Streamlit would add a history entry, and Back would then lead to this page again and again.
        address = json.dumps(f"?{urlencode(student.query)}")
        _run_script(f'if (/{PATH}\\/?$/.test(location.href)) history.replaceState(history.state, "", {address});')


def _choose_set(student: Student) -> str:
    """Returns "sheet" or "key" if one was asked for. The buttons are above the problem, so they never move."""

    def choose() -> None:
        student.choose(st.session_state.practice_topic, st.session_state.practice_seed)

    st.session_state.practice_topic, st.session_state.practice_seed = student.topic, student.seed
    with st.container(horizontal=True, width=_WIDTH, vertical_alignment="bottom"):
        st.selectbox(
            "Page",
            list(TOPIC_BY_ID),
            format_func=lambda key: TOPIC_BY_ID[key].title,
            key="practice_topic",
            on_change=choose,
        )
        st.number_input("Seed", 0, Seed.LIMIT - 1, key="practice_seed", on_change=choose, width=140)
        # A download button would make its file from the run before the click, which lacks a seed typed just now.
        with st.container(horizontal=True, width="content"):
            sheet = st.button("Printable sheet", on_click=choose)
            key = st.button("Answer key", on_click=choose)
    return "sheet" if sheet else "key" if key else ""


def _problem(student: Student, problem: Problem) -> None:
    progress = student.progress
    turn = f"{student.topic} {student.seed} {progress.turn}"

    def check() -> None:
        student.act()
        typed = st.session_state[f"typed {turn}"]
        try:
            student.mark(solved=practice.is_right(typed, problem))
        except Refusal as error:
            st.session_state.practice_fault = f"{error}." if typed.strip() else "Type a number first."

    st.markdown(problem.prompt)
    with st.form(f"answer {turn}", border=False):
        st.text_input("Your answer", autocomplete="off", key=f"typed {turn}")
        st.caption(practice.EXACT if problem.is_count else practice.PRECISION)
        with st.container(horizontal=True):
            is_marked = bool(progress.marked)
            st.form_submit_button("Check", type="primary", on_click=check, disabled=is_marked)
            st.form_submit_button("Show the solution", on_click=lambda: student.mark(solved=False), disabled=is_marked)
    if fault := st.session_state.pop("practice_fault", ""):
        widgets.plain(fault, "fault")
    if not progress.marked:
        return

    if progress.marked[1]:
        st.success(f"Right: {practice.answer_text(problem)}.")
    else:
        st.warning(f"The answer is {practice.answer_text(problem)}. This one will come round again.")
    st.markdown(problem.solution)
    demo = DEMOS[problem.demo]
    link = addresses.link(demo, demo.state(problem.values), borrow="1")
    widgets.link_to(link, f"See these numbers in “{demo.words.name}”")
    st.button("Next problem" if progress.queue else "Finish", on_click=student.go_on)


def _download(name: str, page: str) -> None:
    link = {"download": name, "href": f"data:text/html;base64,{b64encode(page.encode()).decode()}"}
    _run_script(f'Object.assign(document.createElement("a"), {json.dumps(link)}).click();')


def _run_script(script: str) -> None:
    """The random comment makes the browser run the script even if the run before sent the same one."""
    st.html(f"<script>{script} /* {secrets.token_hex(8)} */</script>", unsafe_allow_javascript=True)
