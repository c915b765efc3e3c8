"""The mock exam: all the questions at once, and no help until it is handed in."""

from collections.abc import Sequence

import streamlit as st

from core.refusal import Refusal, quoted
from dashboard.export.practice_sheet import exam_on_paper
from dashboard.views import widgets
from dashboard.views.practice import parts
from dashboard.views.practice.sitting import Sitting, current_sitting
from pages.course import addresses, exam, practice
from pages.kit.controls import Seed

PATH = parts.EXAM_PATH
_TOP = "exam_top"


def show() -> None:
    with st.container(key=_TOP):
        st.title("Mock exam", anchor=False)
    named, fault = None, ""
    try:
        named = Seed().read(st.query_params["seed"]) if "seed" in st.query_params else None
    except Refusal as error:
        fault = f"The link's seed was not used: {error}."
    # Streamlit forgets that Back was pressed if another message follows at once. But once the address has shown the
    # exam that was wanted, any other seed in it is news.
    has_moved_on = st.session_state.get("exam_in_address") and named not in (None, st.session_state.get("exam_wanted"))
    if has_navigated := parts.has_navigated() or bool(has_moved_on):
        _open(named)
    seed: int | None = st.session_state.get("exam_wanted")
    if named is not None and named == seed:
        st.session_state.exam_in_address = True
    if seed not in (None, named):
        st.query_params.from_dict({"seed": str(seed)})
    sitting = current_sitting(seed, is_stale=has_navigated)
    if sitting or seed is not None:
        _choose_exam(sitting.seed if sitting else seed or 0)
    if not sitting:
        return
    if fault:
        widgets.plain(fault, "fault")
    with st.container(width=parts.WIDTH):
        if sitting.is_handed_in:
            _result(sitting)
        else:
            _paper(sitting)
    if not st.query_params:
        parts.complete_address(PATH, {"seed": str(sitting.seed)})
    # A file for a seed that was typed just now waits for this run, so the browser's report cannot cut it off.
    if wanted := st.session_state.pop("exam_download", ""):
        parts.download(f"exam-{sitting.seed}-{wanted}.html", exam_on_paper(sitting.seed, key=wanted == "key"))
    elif sitting.has_doubts or sitting.is_changed:
        parts.bring_into_view(parts.FEEDBACK if sitting.has_doubts else _TOP)


def _open(seed: int | None) -> None:
    """With no seed, the exam that was last open in this browser."""
    st.session_state.exam_wanted, st.session_state.exam_in_address = seed, False


def _choose_exam(seed: int) -> None:
    # Each exam has its own box. A shared one could still send the old seed just after Back, as if it had been typed.
    box = f"exam_seed_{seed}"

    def choose() -> None:
        _open(st.session_state.get(box, seed))

    with st.container(horizontal=True, width=parts.WIDTH, vertical_alignment="bottom"):
        st.number_input("Seed", 0, Seed.LIMIT - 1, seed, key=box, on_change=choose, width=140)
        if wanted := parts.print_buttons("Printable exam", choose):
            st.session_state.exam_download = wanted


def _paper(sitting: Sitting) -> None:
    boxes = [f"answer {sitting.name} {index}" for index in range(exam.SIZE)]

    def hand_in(*, is_sure: bool) -> None:
        if sitting.is_handed_in:  # A double click hands in once.
            return
        sitting.answers = [st.session_state[box] for box in boxes]
        sitting.has_doubts = not all(each.is_number for each in exam.marked(sitting.seed, sitting.answers))
        if is_sure or not sitting.has_doubts:
            sitting.hand_in()

    st.markdown(
        f"There are {exam.SIZE} questions from the whole chapter. Allow about an hour, with paper and a calculator. "
        "You can change any answer until you hand in, and this browser keeps what you type."
    )
    st.caption(practice.PRECISION)
    paper = exam.marked(sitting.seed, sitting.answers)
    with st.container(key="exam_paper"), st.form(f"exam {sitting.name}", border=False, enter_to_submit=False):
        for each, box in zip(paper, boxes, strict=True):
            with st.container(border=True):
                st.markdown(f"**{each.number}.** {practice.whole_prompt(each.problem)}")
                label = f"Answer {each.number}"
                st.text_input(label, each.typed, key=box, autocomplete="off", width=280)
        st.form_submit_button("Hand in", type="primary", on_click=hand_in, kwargs={"is_sure": False})
        if sitting.has_doubts:
            with st.container(key=parts.FEEDBACK):
                widgets.plain(_doubts(paper), "fault")
                st.form_submit_button("Hand in anyway", on_click=hand_in, kwargs={"is_sure": True})


def _doubts(paper: Sequence[exam.Marked]) -> str:
    doubts = [f"Answer {e.number}, {quoted(e.typed)}, is not a number." for e in paper if e.typed and not e.is_number]
    if empty := [each.number for each in paper if not each.typed]:
        doubts.append(f"You have not answered {_questions(empty)}.")
    return " ".join(["The exam is not handed in yet.", *doubts])


def _questions(numbers: Sequence[int]) -> str:
    """“question 3”, “questions 3, 5 and 8”."""
    *others, last = numbers
    return f"questions {', '.join(map(str, others))} and {last}" if others else f"question {last}"


def _result(sitting: Sitting) -> None:
    paper = exam.marked(sitting.seed, sitting.answers)
    st.header(f"You got {sum(each.is_right for each in paper)} of {exam.SIZE} right", anchor=False)
    if plan := exam.to_revise(paper):
        st.subheader("What to revise", anchor=False)
        st.markdown("Go through these guides again, and then practise their pages.")
    else:
        st.success("There is nothing to revise from this exam. Another seed asks other kinds of question.")
    for topic, guides in plan.items():
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**{topic.title}**")
            with st.container(horizontal=True, gap="xsmall"):
                for demo, numbers in guides.items():
                    widgets.link_to(addresses.guide(demo), f"Guide: {demo.words.name} ({_questions(numbers)})")
                widgets.link_to(f"{parts.PRACTICE_PATH}?topic={topic.id}", "Practise this page")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Another exam", type="primary", on_click=_open, args=((sitting.seed + 1) % Seed.LIMIT,))
        with st.popover("Sit this exam again"):
            st.button("Clear my answers and start again", on_click=sitting.clear)
        parts.summary_link()

    st.subheader("Your answers", anchor=False)
    for each in paper:
        with st.container(border=True):
            st.markdown(f"**{each.number}.** {each.problem.prompt}")
            answer = practice.answer_text(each.problem)
            widgets.plain(f"You answered {quoted(each.typed)}." if each.typed else "You gave no answer.")
            if each.is_right:
                st.success(f"Right: {answer}.")
            else:
                st.warning(f"{each.slip} The answer is {answer}.")
            parts.solution(each.problem)
