"""Reading a typed number, marking it, and the sets that seeds give."""

import re
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.refusal import Refusal
from dashboard.export.practice_sheet import exam_on_paper, on_paper
from pages.course import exam, practice
from pages.course.chapter import PAGE_OF, TOPIC_OF, TOPICS
from pages.kit.controls import Slider
from pages.kit.problem import Picker, Problem
from pages.kit.text import number, term
from pages.kit.typed import readings


def problem(answer, **slips):
    return Problem(prompt="", answer=answer, hint="", slips=slips, solution="", demo="")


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
    assert [slider.read(text) for text in ("12,345", "16 384", "1.64×10⁴", "２０")] == [12345, 16384, 16400, 20]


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
        "parameters_of_a_reader": {True},
        "draws_for_an_error": {True},
        "runs_of_a_search": {True},
        "ways_to_fill_the_bins": {True},
    }


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.id)
def test_the_keys_answers_are_marked_right(topic):
    for each in (each for seed in range(3) for each in practice.problem_set(topic, seed)):
        assert practice.is_right(practice.answer_text(each), each)


def test_an_answer_in_the_other_unit_is_wrong_wherever_the_question_names_one():
    problems = [kind(Picker(0, 0)) for topic in TOPICS for kind in topic.problems]
    asked = [(each, found[1]) for each in problems if (found := re.search(r"(?:in|many) (bits|nats)", each.prompt))]
    assert len(asked) >= 8
    for each, unit in asked:
        value, other = practice.answer_text(each), {"bits": "nats", "nats": "bits"}[unit]
        assert practice.is_right(f"= {value} {unit}", each)
        assert not practice.is_right(f"{value} {other[:-1].upper()}", each)
        assert practice.slip(f"{value} {other}", each) == f"You wrote {other}, but the question asks for {unit}."


def test_the_key_prints_a_count_in_full():
    assert "Answer: 16384." in on_paper(TOPIC_OF["cells"], 1, key=True)  # Seven features with four intervals each.


def digest(problems):
    return sha256("\n".join(f"{p.prompt} {practice.answer_text(p)}" for p in problems).encode()).hexdigest()[:16]


SEEDS = [*range(40), 2027, 99999]
# Made with the code of release 0.2.0. Instructors have handed out these keys, so a digest must never be replaced.
RELEASED = {
    "start": "eb6f49cda80f862b",
    "curve-fitting": "762442a786476de5",
    "probability": "7b00a6237c4c9bd9",
    "sampling": "f7ad9fdf1fe9398f",
    "bayesian-fitting": "ab24ff047f4f722d",
    "model-selection": "ab4f559346ef96df",
    "dimensionality": "9419d943d2dc9af5",
    "decisions": "34096f29281d77c0",
    "posteriors": "436ae9551f5ece4d",
    "information": "a1ba222d316a45e3",
}


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.id)
def test_a_set_begins_with_the_six_problems_that_were_released(topic):
    assert digest(each for seed in SEEDS for each in practice.problem_set(topic, seed)[:6]) == RELEASED[topic.id]


def test_the_later_problems_and_the_exams_stay_as_in_version_0_3_0():
    sizes = zip(TOPICS, [10, 9, 12, 9, 9, 10, 7, 10, 9, 10], strict=True)
    later = (each for topic, size in sizes for seed in SEEDS for each in practice.problem_set(topic, seed)[6:size])
    assert digest(later) == "380abcf7b5308a4d"
    assert digest(each for seed in SEEDS for each in exam.questions(seed)) == "6cabdf593a2222fd"


def test_the_printed_key_keeps_the_released_numbering():
    answers = re.findall(r"Answer: (\S+)\.</strong>", on_paper(TOPIC_OF["cells"], 1, key=True))
    assert answers[:6] == ["16384", "0.2222", "2", "10", "0.2063", "0.08075"]


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.id)
def test_a_set_has_every_kind_of_its_page(topic):
    openings = {re.sub(r"[^a-z]", "", each.hint) for each in practice.problem_set(topic, 1)}
    assert len(openings) == len(topic.problems) >= 6


@pytest.mark.parametrize(
    ("typed", "answer", "slips", "named"),
    [
        ("0.667", 0.25, {"prior": 2 / 3, "sum": 0.1}, "prior"),
        ("2/3", 0.25, {"prior": 2 / 3}, "prior"),
        ("0.6", 0.25, {"prior": 2 / 3}, ""),
        ("0", 0.25, {"zero": 1e-17}, "zero"),
        ("0.258", 0.25, {"near_the_answer": 0.258}, ""),
        ("0.5", 0.25, {"one": 0.5, "another": 0.51}, ""),
        ("1,250", 7.0, {"small": 1.25, "large": 1250}, ""),
        ("559", 560, {"constant": 559}, "constant"),
        ("9", 560, {"one": 9, "another": 9}, ""),
        ("0.33", 1 / 3, {}, practice.TOO_ROUND),
    ],
)
def test_a_slip_is_named_only_when_it_cannot_be_something_else(typed, answer, slips, named):
    assert practice.slip(typed, problem(answer, **slips)) == named


@pytest.mark.parametrize("kind", [kind for topic in TOPICS for kind in topic.problems], ids=lambda kind: kind.__name__)
def test_each_slip_is_marked_wrong_and_named_at_some_seed(kind):
    named = set()
    for each in (kind(Picker(seed, 0)) for seed in range(40)):
        assert each.hint
        assert len(each.slips) >= 2
        for words, value in practice.clear_slips(each).items():
            typed = str(round(value)) if each.is_count else f"{value:.3g}"
            assert not practice.is_right(typed, each)
            assert practice.slip(typed, each) == words
            named.add(words)
    assert named == set(each.slips)


def test_an_exam_covers_every_page_with_no_kind_twice():
    hints = set()
    for seed in range(80):
        questions = exam.questions(seed)
        assert len({each.hint for each in questions}) == len(questions) == 12
        assert {PAGE_OF[each.demo] for each in questions} == set(TOPICS)
        hints |= {re.sub(r"\d", "", each.hint) for each in questions}
    assert len(hints) == 76


def test_an_exam_sends_the_student_to_the_guides_for_what_was_missed():
    questions = exam.questions(3)
    answers = [practice.answer_text(each) for each in questions]
    assert exam.to_revise(exam.marked(3, answers)) == {}
    answers[1], answers[4], answers[7] = "", "about two", "-12345"
    plan = exam.to_revise(exam.marked(3, answers))
    found = {number: demo.id for guides in plan.values() for demo, numbers in guides.items() for number in numbers}
    assert found == {number: questions[number - 1].demo for number in (2, 5, 8)}


def test_a_printed_exam_gives_nothing_away_and_its_key_has_every_answer():
    sheet, key = (exam_on_paper(3, key=key) for key in (False, True))
    assert (sheet.count("<li "), sheet.count("Answer:")) == (12, 0)
    assert re.findall(r"Answer: (\S+)\.</strong>", key) == [practice.answer_text(each) for each in exam.questions(3)]
