"""The views of Practice and the mock exam, as functions of an address, the student's work and an action."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.markup.prose import prose
from dashboard.practice import exam_page, set_page
from pages.course import exam, practice
from pages.course.chapter import TOPIC_BY_ID

CELLS = {"topic": "dimensionality", "seed": "1"}


def ask(page, query=None, name="", work=None, action=""):
    return page.view({"query": query or {}, "name": name, "work": work, "action": action})


def act(page, view, action, *answers):
    return ask(page, name=view["name"], work=(view["work"] or {}) | {"answers": list(answers)}, action=action)


def test_an_exam_sends_no_solution_until_it_is_handed_in():
    def solutions(view):
        return sum(prose(each.solution) in view["html"] for each in exam.questions(5))

    paper = ask(exam_page, {"seed": "5"})
    doubted = act(exam_page, paper, "hand-in", "1")
    handed_in = act(exam_page, doubted, "hand-in-anyway", "1")
    cleared = act(exam_page, handed_in, "again", "1")
    assert [solutions(each) for each in (paper, doubted, handed_in, cleared)] == [0, 0, 12, 0]
    assert doubted["work"] == {"answers": ["1", *[""] * 11], "isHandedIn": False}
    assert cleared["work"] == {"answers": [""] * 12, "isHandedIn": False}


def test_a_problem_sends_its_solution_only_after_the_second_try():
    solution = prose(practice.problem_set(TOPIC_BY_ID["dimensionality"], 1)[0].solution)
    opened = ask(set_page, CELLS)
    first = act(set_page, opened, "check", "28")
    repeated = act(set_page, first, "check", "28")
    second = act(set_page, repeated, "check", "29")
    assert [solution in each["html"] for each in (opened, first, repeated, second)] == [False, False, False, True]
    assert second["query"] == CELLS | {"left": "1234560", "help": "2000000"}


def test_work_on_one_set_never_reaches_another():
    work = {"answers": ["1"], "isHandedIn": True}
    assert "You got" in ask(exam_page, {"seed": "5"}, "5", work)["html"]
    assert "You got" not in ask(exam_page, {"seed": "6"}, "5", work)["html"]


def test_a_link_that_names_a_place_wins_over_the_stored_one():
    solved = act(set_page, ask(set_page, CELLS), "check", "16384")
    assert ask(set_page, CELLS, solved["name"], solved["work"])["query"]["left"] == "123456"
    assert ask(set_page, CELLS | {"left": "51"}, solved["name"], solved["work"])["query"]["left"] == "516"


@pytest.mark.parametrize(
    ("page", "action"), [(set_page, "check"), (exam_page, "hand-in"), (exam_page, "hand-in-anyway")]
)
def test_what_a_student_types_stays_text(page, action):
    assert "“&lt;b&gt;*two*”" in act(page, ask(page), action, "<b>*two*")["html"]


VALUES = st.recursive(st.none() | st.integers(-2, 20) | st.text("019a<", max_size=4), lambda each: st.lists(each))
FIELDS = st.sampled_from(["left", "help", "marked", "wrong", "answers", "isHandedIn"])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(VALUES | st.dictionaries(FIELDS, VALUES), st.sampled_from(["", "check", "next", "hint", "hand-in-anyway"]))
def test_damaged_work_still_opens(damage, action):
    sound = {"left": "01", "help": "0000000", "marked": None, "wrong": ""}
    work = sound | damage if isinstance(damage, dict) else damage
    assert ask(set_page, CELLS, "dimensionality-1", work, action)["name"] == "dimensionality-1"
    assert ask(exam_page, {}, "5", work, action)["name"] == "5"
