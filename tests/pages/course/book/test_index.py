"""The index and the exercises cover the chapter, and every link opens what it names."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from dashboard.frames.frame import render
from dashboard.visits.arrival import arrive
from dashboard.visits.visit import Visit
from pages.course.book.exercises import exercises, leading_to, read_exercises
from pages.course.book.index import entries, read_index
from pages.course.chapter import DEMOS, TOPIC_BY_ID
from pages.kit.words.sections import Mistake, read_parts
from pages.kit.words.steps import LIVE_NUMBER
from tests.pages.test_every_demo import check_scene

SECTIONS = "1 1.1 1.2 1.2.1 1.2.2 1.2.3 1.2.4 1.2.5 1.2.6 1.3 1.4 1.5 1.5.1 1.5.2 1.5.3 1.5.4 1.5.5 1.6 1.6.1"


def up_to(last):
    return [f"1.{number}" for number in range(1, last + 1)]


def numbers(kind):
    return [number for entry in entries() if entry.kind == kind and entry.destinations for number in entry.numbers]


def opened(visit, destination):
    address = urlsplit(destination.address)
    return arrive(visit, TOPIC_BY_ID[address.path or "start"], dict(parse_qsl(address.query, keep_blank_values=True)))


def scenes(kind, number):
    (entry,) = [entry for entry in entries() if entry.kind == kind and number in entry.numbers]
    return [each.demo.scene(opened(Visit(), each).state) for each in entry.destinations]


def test_every_section_figure_table_and_equation_has_one_entry_with_a_destination():
    assert numbers("section") == SECTIONS.split()
    assert numbers("figure") == up_to(31)
    assert numbers("table") == up_to(3)
    in_exercises = [number for exercise in exercises().values() for number in exercise.equations]
    assert numbers("equation") + in_exercises == up_to(152)
    assert all(entry.title and entry.text for entry in entries())


def test_every_exercise_has_its_words_two_or_three_hints_and_a_demo():
    assert list(exercises()) == up_to(41)
    for exercise in exercises().values():
        assert exercise.about
        assert 2 <= len(exercise.hints) <= 3, exercise.number
        assert exercise.sights, exercise.number
        assert all(sight.text and sight.destinations for sight in exercise.sights)


@pytest.mark.parametrize("demo", [demo for demo in DEMOS.values() if leading_to(demo)], ids=lambda demo: demo.id)
def test_every_link_opens_at_its_settings_with_no_notice(demo):
    for destination in leading_to(demo):
        assert destination.step or not destination.heading, f"no step begins with “{destination.heading}”"
        arrival = opened(Visit(), destination)
        assert (arrival.demo, arrival.step, arrival.notices) == (demo, destination.step, [])
        assert arrival.state == destination.state
        check_scene(demo, {name: control.read(arrival.state[name]) for name, control in demo.controls.items()})


@pytest.mark.parametrize("demo", [demo for demo in DEMOS.values() if leading_to(demo)], ids=lambda demo: demo.id)
def test_a_picture_from_the_more_controls_holds_still_and_fills_its_formulas(demo):
    """The tests of every demo go through its presets, and no preset opens most of these pictures."""
    slider = demo.sliders[demo.lead]
    for place in leading_to(demo):
        if any(demo.controls[name].folded for name in demo.changes(place.state)):
            state = place.state | demo.cleared_by(demo.lead)
            frames = [render(demo, state | {demo.lead: slider.stop_texts[at]}) for at in (0, 1, -1)]
            assert len({(frame["layout"], frame["kinds"]) for frame in frames}) == 1
            shown = [each for each in demo.words.formulas if demo.written(each.when).items() <= state.items()]
            numbers = LIVE_NUMBER.findall(" ".join(formula.numbers for formula in shown))
            assert set(numbers) <= {*demo.scene(state).texts, *demo.sliders}


def test_a_link_with_data_leaves_the_visitors_own_data_alone():
    demo, visit = DEMOS["mutual-information"], Visit()
    mine = demo.state({"cells": [[5, 1], [2, 7]]})
    visit.remember(demo, mine)
    for destination in leading_to(demo):
        arrival = opened(visit, destination)
        assert demo.data(arrival.state) == demo.data(destination.state)
        assert demo.data(arrival.own_state) == demo.data(mine)


def test_a_setting_that_equals_the_default_still_overrides_a_steps_own():
    text = '# Figures\n## 1.4 A\n```demo\nid = "degree"\nstep = "Fit a polynomial"\nset = { degree = 3 }\n```'
    (entry,) = read_index(read_parts(text))
    assert opened(Visit(), entry.destinations[0]).state["degree"] == "3"


@pytest.mark.parametrize(
    ("table", "printed"),
    [
        ("1.1", [[0.19], [0.82, -1.27], [0.31, 7.99, -25.43, 17.37], [0.35, 232.37, -5321.83, 48568.31]]),
        ("1.2", [[0.35, 232.37, -5321.83, 48568.31], [0.35, 4.74, -0.77, -31.97], [0.13, -0.05, -0.06, -0.05]]),
    ],
)
def test_the_tables_links_give_the_first_weights_of_each_printed_column(table, printed):
    for scene, column in zip(scenes("table", table), printed, strict=True):
        (weights,) = scene.exported.values()
        assert list(weights.values())[:4] == pytest.approx(column, abs=0.011, rel=1e-3)


@pytest.mark.parametrize(
    ("heading", "block", "message"),
    [
        ("1.4 A", 'id = "degrees"', "line 4: there is no demo “degrees”"),
        ("1.4 A", 'id = "degree"\nset = { order = 3 }', "line 5: “degree” has no control “order”"),
        ("1.4 A", 'id = "degree"\nset = { degree = 99 }', "line 5: “degree” cannot have this value"),
        ("1.4 A", 'id = "degree"\nset = { points = 3 }', "line 5: “points” cannot have this value"),
        ("1.4 A", 'id = "degree"\nviews = { a = 3 }', "line 5: each view needs a table"),
        ("A figure", 'id = "degree"', "line 2: “A figure” needs a number"),
    ],
)
def test_a_slip_in_the_index_names_its_line(heading, block, message):
    with pytest.raises(Mistake, match=message):
        read_index(read_parts(f"# Figures\n## {heading}\n```demo\n{block}\n```"))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("", "needs “## Hints”"),
        ("## Solution", "line 2: an exercise's headings are"),
        ("## Hints\n1. Think.\n## Check\n1. One?", "line 4: answers.py has 2 answers for these 1"),
    ],
)
def test_a_slip_in_an_exercise_names_its_line(body, message):
    with pytest.raises(Mistake, match=message):
        read_exercises(read_parts(f"# 1.3 Boxes\n{body}"))
