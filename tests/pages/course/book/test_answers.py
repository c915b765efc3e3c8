"""The checks of the book's exercises, against closed forms."""

import re
from math import comb, e, log, pi, sqrt

import pytest

from core.refusal import Refusal
from pages.course.book.answers import ANSWERS
from pages.course.book.exercises import exercises
from tests.claims import NUMBER, Printed

THIRDS = log(3) - 2 / 3 * log(2)
CLOSED_FORMS = {
    "1.1": [5 / 6, 3 / 2],  # [[3, 3], [3, 5]] w = [7, 10]
    "1.2": [4 / 5, 19 / 15],  # [[4, 3], [3, 6]] w = [7, 10]
    "1.3": [17 / 50, 1 / 2],
    "1.4": [e ** (1 - 1 / 4)],
    "1.5": [354 / 4 - (30 / 4) ** 2],
    "1.7": [sqrt(8 * pi)],
    "1.8": [13.0],
    "1.10": [7.0, 35 / 6],
    "1.11": [7.0, 106 / 5],
    "1.12": [16 / 5],
    "1.14": [10 * 11 // 2],
    "1.15": [comb(12, 3)],
    "1.16": [286, 176_851],
    "1.18": [2 * pi**2, pi**2 / 2],
    "1.19": [pi**3 / 384],
    "1.20": [6.0],
    "1.23": [9 / 11, 40 / 11],
    "1.24": [0.85],
    "1.27": [log(2), 1.0],
    "1.28": [log(10, 2)],
    "1.29": [log(6)],
    "1.30": [log(3 / 2) + 5 / 18 - 1 / 2],
    "1.32": [log(5)],
    "1.35": [log(8 * pi * e) / 2],
    "1.39": [THIRDS, THIRDS, 2 / 3 * log(2), 2 / 3 * log(2), log(3), log(3) - 4 / 3 * log(2)],
}


def questions(number):
    return exercises()[number].questions


def test_every_check_has_a_closed_form():
    assert [number for number in exercises() if questions(number)] == list(ANSWERS) == list(CLOSED_FORMS)


@pytest.mark.parametrize(("number", "expected"), CLOSED_FORMS.items())
def test_the_closed_form_is_right_and_a_near_miss_is_not(number, expected):
    for question, value in zip(questions(number), expected, strict=True):
        is_count = isinstance(value, int)
        assert (question.answer.answer, question.answer.is_count) == (pytest.approx(value, rel=1e-8), is_count)
        assert question.mark(str(value) if is_count else f"{value:.3g}")[0]
        assert not question.mark(str(value + 1 if is_count else value * 1.02))[0]
        for words, slipped in question.answer.slips.items():
            assert question.mark(str(slipped)) == (False, words)


@pytest.mark.parametrize(
    ("number", "place", "typed", "words"),
    [
        ("1.3", 0, "7/22", "one heap"),
        ("1.3", 1, "18%", "Divide by"),
        ("1.3", 1, "0,3", "other direction"),
        ("1.4", 0, "2.718", "Jacobian"),
        ("1.11", 1, "26.5", "N − 1"),
        ("1.15", 0, "1,000", "more than once"),
        ("1.30", 0, "0.345", "KL(q ‖ p)"),
        ("1.39", 4, "1.585", "bits"),
        ("1.39", 0, "0.64", "too few digits"),
        ("1.16", 1, "176,851", "That is right"),
    ],
)
def test_a_usual_slip_is_named(number, place, typed, words):
    assert words in questions(number)[place].mark(typed)[1]


def test_text_that_is_no_number_is_not_a_wrong_answer():
    with pytest.raises(Refusal, match="not a number"):
        questions("1.39")[4].mark("about a half")


@pytest.mark.parametrize("number", CLOSED_FORMS)
def test_an_exercises_demo_does_not_open_on_its_answers(number):
    """Instructors set these as homework. A number of one digit is left out, because it turns up by chance."""
    for place in (place for sight in exercises()[number].sights for place in sight.destinations):
        scene = place.demo.scene(place.state)
        cells = [cell for grid in scene.grids for row in grid.rows for cell in row]
        labels = [getattr(mark, "text", "") for panel in scene.panels for mark in panel.marks]
        texts = re.findall(NUMBER, " ".join([scene.takeaway, *scene.texts.values(), *cells, *labels]))
        shown = [Printed(text) for text in texts if len(re.sub(r"\D", "", text).strip("0")) > 1]
        assert [answer for answer in CLOSED_FORMS[number] if any(each == answer for each in shown)] == []
