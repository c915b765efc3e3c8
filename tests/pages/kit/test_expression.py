"""Answers in closed form."""

from contextlib import suppress
from math import exp, isfinite, log, log2, pi, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.refusal import Refusal
from pages.course.book.exercises import exercises
from pages.kit.expression import answer_readings

MEANINGS = {
    "ln 3": log(3),
    "1.875 bits": 1.875,
    "ln(3) Nats": log(3),
    "≈ 1bit": 1,
    "=1/4": 0.25,
    "０．５１１": 0.511,
    "＝０。５　ｂｉｔｓ": 0.5,
    "－ln（0.6）": -log(0.6),
    "LN3": log(3),
    "2/3 ln 2": 2 / 3 * log(2),
    "ln3 − (2/3)ln2": log(3) - 2 / 3 * log(2),
    "ln(3/2)+5/18-1/2": log(1.5) + 5 / 18 - 0.5,
    "log₂3": log2(3),
    "-0,25 log2(0,125)": 0.75,
    "1/√(2π)": 1 / sqrt(2 * pi),
    "1 - 0.9^10": 1 - 0.9**10,
    "-2²": -4,
    "2e^-1": 2 / exp(1),
    "2exp(-1)": 2 / exp(1),
    "2e-1 × 3": 0.6,
    "(1+2)(3+4)": 21,
    "1/2 (1 + ln(8 pi))": (1 + log(8 * pi)) / 2,
}


@pytest.mark.parametrize("text", MEANINGS)
def test_an_expression_has_its_usual_meaning(text):
    assert answer_readings(text) == [pytest.approx(MEANINGS[text])]


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        ("which logarithm", ["log(3)", "log 2", "log2", "log25"]),
        ("cannot be worked out", ["ln 2/3", "ln 2π", "ln 2^3", "1/2π", "1 1/2", "1,250*2", "(1", "1+2 # 3", "7//2"]),
        ("cannot be worked out", ["1/0", "ln(0)", "(-1)^0.5", "9^9^9", "1e308*10", "exit(1)", "(1).real", "2*x"]),
        ("is not a number", ["two", "bits", "=", "2 bytes", "**a third**", "16 38", "1+" * 50 + "1"]),
    ],
)
def test_what_is_doubtful_or_has_no_value_is_refused(cause, texts):
    for text in texts:
        with pytest.raises(Refusal, match=cause):
            answer_readings(text)


@settings(derandomize=True, max_examples=500)
@given(st.lists(st.sampled_from([*"0129.,+-*/^() eπ√²", "ln", "log2", "exp", "if", "or"]), max_size=12).map("".join))
def test_any_text_is_a_finite_number_or_a_refusal(text):
    with suppress(Refusal):
        assert all(map(isfinite, answer_readings(text)))


def test_exercise_1_39_takes_its_answers_as_a_student_derives_them():
    typed = ["ln3 - 2/3 ln2", "ln3 - 2/3 ln2", "2/3 ln 2", "(2/3) ln 2", "ln 3", "ln 3 - 4/3 ln 2"]
    questions = exercises()["1.39"].questions
    assert all(question.mark(text)[0] for question, text in zip(questions, typed, strict=True))
    assert "in bits" in questions[4].mark("log2(3)")[1]
