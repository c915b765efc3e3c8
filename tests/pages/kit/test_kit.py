import math
from dataclasses import FrozenInstanceError
from threading import Thread

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.data.columns import Units
from core.refusal import shortened
from dashboard.frames.figure import figure
from pages.course import practice
from pages.course.chapter import DEMOS, TOPICS
from pages.kit import Record
from pages.kit.controls import Slider
from pages.kit.marks import label, line, spot, vline
from pages.kit.memo import memo
from pages.kit.problem import Problem
from pages.kit.roles import Role
from pages.kit.rows import Bars
from pages.kit.scene import Axis, Panel, Readout
from pages.kit.text import number, percent, term
from pages.kit.typed import readings, write_number

UNIT = Axis("x", 0, 1)


@pytest.mark.parametrize("text", ["0.25", "0,25", "1/4", "25%", " .25 ", "2.5E-1", "1 / 4", "25 %", "+0.250"])
def test_spellings_of_a_quarter(text):
    assert readings(text) == [0.25]


@pytest.mark.parametrize("text", ["", "nan", "inf", "1/0", "1_0", "0x1", "1.2.3", "1e99999", "٣", "1 2"])
def test_what_is_not_a_number(text):
    with pytest.raises(ValueError, match="is not a number"):
        readings(text)


def test_a_comma_that_could_mean_two_things_is_settled_by_the_range_or_refused():
    assert Slider("N", 10, 1000, 10, log=True).read("1,000") == 1000
    assert Slider("σ", 0, 3, 1, step=0.1).read("1,250") == 1.25
    assert Slider("N", 1, 10_000, 1, log=True, whole=True).read("1,250") == 1250
    with pytest.raises(ValueError, match="could be 1 or 1000"):
        Slider("N", 1, 10_000, 1, log=True, whole=True).read("1,000")


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_number_survives_being_written(value):
    assert readings(write_number(value)) == [value]


@pytest.mark.parametrize(
    ("value", "spec", "text"),
    [
        (-1e-9, ".3f", "0.000"),
        (-1.5, ".1f", "−1.5"),
        (1.71e-10, ".3g", "1.71×10⁻¹⁰"),
        (math.inf, ".3f", "∞"),
        (2e9, ".2f", "2.00×10⁹"),
    ],
)
def test_numbers_on_screen(value, spec, text):
    assert number(value, spec) == text


def test_a_dragged_bar_keeps_its_height_and_the_others_their_proportions():
    bars = Bars("p", (0.5, 0.5))
    assert bars.read("0.6_0.1_0.3~0") == pytest.approx((0.6, 0.1, 0.3))
    assert bars.read("0.2_0.1_0.3~0") == pytest.approx((0.2, 0.2, 0.6))
    assert bars.read("0.4_0_0~0") == pytest.approx((0.4, 0.3, 0.3))
    with pytest.raises(ValueError, match=r"must sum to 1, but sum to 0\.6"):
        bars.read("0.3_0.3")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.5_0.3_0.1_0.3~1_0", (0.5, 0.3, 0.05, 0.15)),
        ("0.7_0.3_0.2~1_0", (0.7, 0.3, 0)),
        ("0.6_0.7_0.3~1_0", (0.2, 0.7, 0.1)),
        ("0.5_0.3_0.4~2_1_0", (0.3, 0.3, 0.4)),
        ("0.5_0.3~1_1", (0.7, 0.3)),
    ],
)
def test_typed_bars_keep_their_heights_as_far_as_they_fit_and_the_latest_always_does(text, expected):
    assert Bars("p", (0.5, 0.5)).read(text) == pytest.approx(expected, rel=1e-12, abs=0)


def test_a_spot_beyond_an_axis_becomes_an_arrow_with_its_number():
    (trace,) = figure([Panel("", UNIT, UNIT, [spot(0.5, 604.2, Role.INK)])])["data"]
    assert (trace["y"][0], trace["text"], trace["marker"]["symbol"]) == (
        pytest.approx(1, abs=1e-4),
        ["604"],
        ["triangle-up"],
    )


def test_marks_are_shown_in_the_axis_units_and_text_stays_text():
    years = Axis("<b>year</b>", 0, 1, units=Units(2000, 20))
    drawn = figure([Panel("", years, UNIT, [vline(0.5, Role.INK, "v"), label(0, 0, "<a href=x>")])])
    np.testing.assert_equal([drawn["data"][0][letter][:2] for letter in "xy"], [[2010, 2010], [0, 1]])
    assert (drawn["layout"]["xaxis"]["title"]["text"], drawn["data"][1]["text"]) == (
        "&lt;b&gt;year&lt;/b&gt;",
        ["&lt;a href=x&gt;"],
    )


def test_nan_is_never_drawn_in_silence():
    with pytest.raises(FloatingPointError):
        line([0, 1], [0, math.nan], Role.INK, "broken")
    with pytest.raises(FloatingPointError):
        _ = Readout("broken", math.nan).text


def test_a_memo_is_not_shared_between_threads_by_default():
    calls = []
    remembered = memo(calls.append)
    remembered(1), remembered(1)
    thread = Thread(target=remembered, args=(1,))
    thread.start()
    thread.join()
    assert calls == [1, 1]


@pytest.mark.parametrize(
    ("typed", "answer", "right"),
    [
        ("2/3", 2 / 3, True),
        ("0.667", 2 / 3, True),
        ("0.66", 2 / 3, False),
        ("2,303", 2.3026, True),
        ("1,600", 1600, True),
        ("0", 1e-17, True),
    ],
)
def test_marking(typed, answer, right):
    assert practice.is_right(typed, Problem(prompt="", answer=answer, hint="", slips={}, solution="", demo="")) == right


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.id)
def test_a_practice_set_has_different_problems_that_follow_the_seed(topic):
    prompts = [[each.prompt for each in practice.problem_set(topic, seed)] for seed in (1, 1, 2)]
    assert len(set(prompts[0])) == len(prompts[0]) >= 6
    assert prompts[0] == prompts[1] != prompts[2]


def test_no_chance_is_rounded_to_certainty():
    texts = ["under 0.001%", "0.4%", "1%", "47%", "99%", "99.6%", "99.998%", "over 99.999%"]
    assert [percent(p) for p in (1e-9, 0.004, 0.01, 0.474, 0.99, 0.996, 0.99998, 1)] == texts


def test_a_term_that_rounds_to_zero_is_added():
    assert [term(value, ".2f") for value in (0.25, -3.1, -0.001)] == ["+ 0.25", "− 3.10", "+ 0.00"]


def test_a_long_name_is_cut_to_its_room():
    assert [shortened("abcde", most) for most in (5, 4, 0)] == ["abcde", "abc…", "a…"]


def test_a_slider_can_accept_values_beyond_its_stops():
    slider = Slider("Slope", -5, 5, 0, accepts=(-100, 100))
    assert (slider.stops[-1], slider.read("42.5"), slider.nearest_accepted(1e6)) == (5, 42.5, 100)
    with pytest.raises(ValueError, match="between -100 and 100"):
        slider.read("101")


def test_a_record_is_a_frozen_dataclass_that_inherits_fields():
    class Point(Record):
        x: float

    class Spot(Point):
        size: int = 3

    assert Spot(1.5) == Spot(x=1.5, size=3) != Spot(2.5)
    with pytest.raises(FrozenInstanceError):
        Spot(1.5).size = 4


def test_the_fixed_note_comes_before_the_computed_one():
    demo = DEMOS["least-squares"]
    assert demo.words.note
    assert demo.at(seed=3).note.startswith(f"{demo.words.note} Sample 3 ")
