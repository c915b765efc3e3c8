"""What every demo must do. A new demo gets these tests by being registered."""

import math
import re
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

from dashboard.frames.figure import figure
from dashboard.frames.frame import render
from pages.course.addresses import BORROW, EXTRAS, RESUME
from pages.course.chapter import DEMOS, TOPICS
from pages.kit.controls import Slider
from pages.kit.problem import Picker
from pages.kit.roles import Role
from pages.kit.words.steps import LIVE_NUMBER
from tests.support import ends, every_demo, named_settings, own_columns, place, random_settings

MOST_TRACES = 14
every_table_demo = pytest.mark.parametrize("demo", [d for d in DEMOS.values() if d.need], ids=lambda d: d.id)


def with_plain_colours(value):
    """A figure with each colour's role replaced, as the stage does it, so that Plotly can check the figure."""
    if isinstance(value, dict) and "role" in value:
        return f"rgba({Role[value['role']].light},{value['opacity']})"
    if isinstance(value, dict):
        return {name: with_plain_colours(each) for name, each in value.items()}
    return list(map(with_plain_colours, value)) if isinstance(value, list) else value


def check_scene(demo, values, own=()):
    scene = demo.at(own, **values)
    drawn = figure(scene.panels)
    go.Figure(with_plain_colours(drawn))
    assert 1 <= len(scene.panels) <= 3
    assert len(drawn["data"]) <= MOST_TRACES
    for trace in drawn["data"]:
        assert np.array_equal(np.isfinite(trace["x"]), np.isfinite(trace["y"])), "NaN is only for gaps"
    for axis in (axis for panel in scene.panels for axis in (panel.x, panel.y)):
        assert -math.inf < axis.low < axis.high < math.inf

    state = demo.state(values | {"own": True} if own else values)
    parts = render(demo, state, own)
    assert parts["refusal"] == "null"
    if "text" not in values:
        words = " ".join(parts[name] for name in ("takeaway", "note", "grids", "slots", "readouts"))
        assert not re.search(r"\b(nan|inf|None)\b|np\.float", words), words
    assert scene.takeaway.rstrip("”)").endswith((".", "!", "?"))
    for target in filter(None, scene.actions.values()):
        assert not demo.checked(demo.written(target))[1]
    assert {*scene.idle, *scene.in_use, *scene.limits, *scene.supplied} <= set(demo.controls)


@every_demo
def test_presets_and_question(demo):
    for values in named_settings(demo):
        assert not demo.checked(demo.state(values))[1]
        check_scene(demo, values)


@every_demo
def test_each_control_at_both_ends(demo):
    for name, control in demo.controls.items():
        for value in ends(control):
            check_scene(demo, {name: value})


@every_demo
def test_random_combinations(demo):
    for values in random_settings(demo, 25):
        check_scene(demo, values)


@every_table_demo
@pytest.mark.parametrize(("rows", "dates"), [(6, False), (40, True), (3000, False)])
def test_on_a_visitors_table(demo, rows, dates):
    own = own_columns(demo.need, rows, dates=dates)
    lead = demo.sliders[demo.lead]
    for values in [*named_settings(demo), {demo.lead: lead.low}, {demo.lead: lead.high}, *random_settings(demo, 4)]:
        check_scene(demo, values, own)
    assert render(demo, demo.state({"own": True}), own) != render(demo, demo.defaults)


@every_demo
def test_axes_and_traces_hold_still_along_the_lead_slider(demo):
    """Any other change would draw the whole chart again, which flashes and is slow."""
    slider = demo.sliders[demo.lead]
    for values in named_settings(demo):
        state = demo.state(values) | {name: demo.defaults[name] for name in slider.clears}
        frames = [render(demo, state | {demo.lead: stop}) for stop in (*slider.stop_texts[::7], slider.stop_texts[-1])]
        assert len({(frame["layout"], frame["kinds"]) for frame in frames}) == 1


@every_demo
def test_axes_and_traces_hold_still_for_most_steps_of_every_other_slider(demo):
    for name, slider in demo.sliders.items():
        stops = slider.stop_texts
        steps = [stops[i : i + 2] for i in range(0, len(stops) - 1, max(len(stops) // 5, 1))]
        frames = [[render(demo, demo.defaults | {name: stop}) for stop in step] for step in steps]
        looks = [{(frame.get("layout"), frame.get("kinds")) for frame in pair} for pair in frames]
        assert sum(len(each) > 1 for each in looks) <= len(steps) / 2, name


@every_demo
def test_the_lead_slider_moves_the_chart_from_the_defaults(demo):
    slider = demo.sliders[demo.lead]
    neighbour = next((stop for stop in slider.stops if stop > slider.default), slider.stops[-2])
    here, there = (render(demo, demo.state(values)) for values in ({}, {demo.lead: neighbour}))
    assert any(here[part] != there[part] for part in here if part.startswith("traces."))


@every_demo
def test_declaration_is_complete(demo):
    assert isinstance(next(iter(demo.controls.values())), Slider)
    assert demo.words.title.endswith("?")
    assert [answer.right for answer in demo.words.question.answers].count(True) == 1
    assert all(answer.why for answer in demo.words.question.answers)
    assert len(demo.presets) >= 2
    assert demo.words.keywords
    assert "$" in demo.words.derivation
    assert not set(demo.controls) & {"demo", RESUME, BORROW, *EXTRAS}

    assert any(LIVE_NUMBER.search(formula.numbers) for formula in demo.words.formulas), (
        "some formula must show its numbers"
    )
    for formula in demo.words.formulas:
        unknown = set(LIVE_NUMBER.findall(formula.numbers)) - {*demo.at(**formula.when).texts, *demo.sliders}
        assert not unknown, f"{place(demo, formula.line, min(unknown))}: there is no live number {min(unknown)!r}"


@every_demo
def test_the_takeaway_is_computed(demo):
    slider = demo.sliders[demo.lead]
    assert len({demo.at(**{demo.lead: value}).takeaway for value in (slider.low, slider.default, slider.high)}) > 1


def test_ids_are_unique():
    assert len(DEMOS) == sum(len(topic.demos) for topic in TOPICS)


def test_shared_controls_mean_the_same_everywhere():
    meanings = {}
    for demo in DEMOS.values():
        for name, control in demo.controls.items():
            if control.shared and name != "own":
                assert meanings.setdefault(name, replace(control, folded=False)) == replace(control, folded=False)


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.id)
def test_each_problem_agrees_with_its_demo(topic):
    assert len(topic.problems) >= 6
    for make in topic.problems:
        problems = [make(Picker(seed, 0)) for seed in range(12)]
        assert len({problem.prompt for problem in problems}) > 2
        for problem in problems:
            demo = DEMOS[problem.demo]
            assert not demo.checked(demo.state(problem.values))[1]
            assert math.isfinite(problem.answer)
            assert problem.demo in [each.id for each in topic.demos] or problem.demo == "argmax"
            readouts = demo.at(**problem.values).readouts if problem.values else {}
            if problem.readout:
                shown = readouts[problem.readout].value
                assert shown == pytest.approx(problem.answer, rel=1e-6, abs=1e-9), problem.prompt
