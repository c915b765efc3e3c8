"""Reading a typed number, and marking it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.refusal import Refusal
from dashboard.export.practice_sheet import on_paper
from pages.course import practice
from pages.course.chapter import TOPIC_OF, TOPICS
from pages.kit.controls import Slider
from pages.kit.problem import Picker, Problem
from pages.kit.text import number, term
from pages.kit.typed import readings


def problem(answer):
    return Problem(prompt="", answer=answer, solution="", demo="", values={}, readout="")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, 16400) for text in ("1.64×10⁴", "1.64*10^4", "1,64 x 10^4", "1.64·10**4", "1.64 × 10^(+4)")),
        *((f"16{space}384", 16384) for space in " \u00a0\u202f\u2009"),
        ("1 234 567,5", 1234567.5),
        ("25,021.5", 25021.5),
        ("1,234,567", 1234567),
        ("−2.5×10⁻³", -0.0025),
        ("10⁴", 10000),
        ("-10^-2", -0.01),
        ("− 3.10", -3.1),
        ("0,125", 0.125),
        ("1/10^3", 0.001),
        ("1×10⁻³%", 0.00001),
    ],
)
def test_spellings_with_one_meaning(text, value):
    assert readings(text) == [value]


@pytest.mark.parametrize(
    "text", ["2⁴", "2^4", "110^2", "1.10^2", "×10⁴", "1×10", "16 38", "1 2345", "0 123", "1,23,4", "10^"]
)
def test_near_misses_are_refused_and_not_guessed(text):
    with pytest.raises(Refusal, match="is not a number"):
        readings(text)


@settings(derandomize=True)
@given(st.floats(-1e15, 1e15), st.sampled_from([".3g", ".4g", ",.1f", ",.0f", ".2e", "+.2f", ".1%", ",.0%"]))
def test_every_number_that_the_app_prints_can_be_typed_back(value, spec):
    python = format(value, spec).replace(",", "")
    rounded = float(python.removesuffix("%")) / (100 if "%" in python else 1)
    for text in (number(value, spec), *[term(value, spec)] * ("+" not in spec)):
        # The app may write a large number with more digits than Python's format does, or with fewer.
        assert readings(text)[-1] == pytest.approx(rounded, rel=0.006), text


def test_a_sliders_box_reads_the_same_spellings():
    slider = Slider("N", 1, 100_000, 1, log=True, whole=True)
    assert [slider.read(text) for text in ("12,345", "16 384", "1.64×10⁴")] == [12345, 16384, 16400]


@pytest.mark.parametrize(
    ("typed", "answer", "right"),
    [
        ("559", 560, False),
        ("560.0", 560, True),
        ("16 384", 16384, True),
        ("16,384", 16384, True),
        ("1.6384×10⁴", 16384, True),
        ("1.64×10⁴", 16384, False),
        ("1.64×10⁴", 16384.0, True),
    ],
)
def test_only_a_count_must_be_exact(typed, answer, right):
    assert practice.is_right(typed, problem(answer)) == right


def test_the_problems_that_ask_for_a_count_say_so_at_every_seed():
    kinds = [kind for topic in TOPICS for kind in topic.problems]
    counts = {kind.__name__: {kind(Picker(seed, 0)).is_count for seed in range(8)} for kind in kinds}
    assert {name: found for name, found in counts.items() if True in found} == {
        "cells_to_fill": {True},
        "weights_of_a_cubic": {True},
    }


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.id)
def test_the_keys_answers_are_marked_right(topic):
    for each in (each for seed in range(3) for each in practice.problem_set(topic, seed)):
        assert practice.is_right(practice.answer_text(each), each)


def test_the_key_prints_a_count_in_full():
    assert "Answer: 16384." in on_paper(TOPIC_OF["cells"], 1, key=True)  # Seven features with four intervals each.
