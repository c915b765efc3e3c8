"""What every guide and every ready lecture must do. A failure names the file and the line of the step."""

import re
from collections import Counter
from functools import partial
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest

from dashboard.frames.guide import guide
from dashboard.frames.lesson import ready_message
from pages.course import glossary, lessons
from pages.course.chapter import DEMOS, TOPIC_OF
from pages.kit.words.steps import LIVE_NUMBER
from tests.support import named_settings, place, place_in

NOT_MARKS = {"takeaway", "tables"}
GUIDED = [demo for demo in DEMOS.values() if len(demo.words.steps) > 1]
every_guide = pytest.mark.parametrize("demo", GUIDED, ids=lambda demo: demo.id)
every_lecture = pytest.mark.parametrize("name", lessons.LECTURES)
every_demo_and_lecture = pytest.mark.parametrize("name", [*DEMOS, *lessons.LECTURES])
every_guide_and_lecture = pytest.mark.parametrize("name", [*(demo.id for demo in GUIDED), *lessons.LECTURES])


def steps_of(name):
    """Each step of a demo or a lecture, with its demo (None on a slide) and a function that names its place."""
    if demo := DEMOS.get(name):
        return [(demo, step, partial(place, demo, step.line)) for step in demo.words.steps]
    path = Path(lessons.__file__).with_name(f"{name}.md")
    return [(each.demo, each.step, partial(place_in, path, each.line)) for each in lessons.ready(name).steps]


def pictures_of(name):
    return [(demo, step, where) for demo, step, where in steps_of(name) if demo]


def layers(scene):
    return {name for panel in scene.panels for name in panel.layers}


def holds(demo, conditions, values):
    def numbers(settings):
        sliders = {name: float(demo.state(settings)[name]) for name in demo.sliders}
        return sliders | {name: readout.value for name, readout in demo.at(**settings).readouts.items()}

    return all(each.holds(numbers(values), numbers({**values, **each.at})) for each in conditions)


def offered(demo, step):
    return [demo.lead] if step.controls is None else step.controls


@every_demo_and_lecture
def test_every_name_exists(name):
    for demo, step, where in pictures_of(name):

        def assert_known(kind, used, known, where=where):
            for name in sorted(set(used or ()) - set(known)):
                pytest.fail(f"{where(name)}: {name!r} is not {kind}. These are: {', '.join(sorted(known))}")

        settings = [step.values, step.revealed, {**step.values, **step.solution}]
        for values in [*settings, *(each.at for each in step.check), *(at for _, at in step.computed.values())]:
            assert_known("a control", values, demo.controls)
            for control, cause in demo.checked(demo.state(values))[1].items():
                pytest.fail(f"{where(control)}: {cause}")
        scenes = [demo.at(**values) for values in settings]
        drawn, readouts = set().union(*map(layers, scenes)) | NOT_MARKS, set(scenes[0].readouts)
        assert_known("a layer", step.show, drawn)
        assert_known("a readout", step.readouts, readouts)
        later = [*step.then_show, *(each for group in step.build for each in group)]
        assert_known("a layer or a readout", later, drawn | readouts)
        assert_known("a control in use", step.controls, {*demo.controls, *scenes[0].actions} - set(scenes[0].idle))
        assert_known(
            "a live number", LIVE_NUMBER.findall(step.prose), {*scenes[0].texts, *demo.sliders, *step.computed}
        )
        assert_known("a readout or a slot", [of for of, _ in step.computed.values()], scenes[0].texts)
        compared = [part.name for each in (*step.check, *step.goal) for part in (each, each.low, each.high) if part]
        assert_known("a readout or a slider", filter(None, compared), {*readouts, *demo.sliders})
        on_show = drawn if step.show is None else {*step.show, *later}
        assert_known("a layer on show", re.findall(r"\]\(layer:([^)]*)\)", step.prose), on_show)


@every_demo_and_lecture
def test_the_words_become_well_formed_html(name):
    message = guide(DEMOS[name]) if name in DEMOS else ready_message(name)
    for (_, _, where), shown in zip(steps_of(name), message["steps"], strict=True):
        answers = [answer[key] for answer in shown["answers"] for key in ("text", "why")]
        html = "".join([shown["heading"], shown["text"], *answers, *shown["hints"], shown["success"]])
        html = html.replace("<hr>", "<hr/>")
        text = "".join(ElementTree.fromstring(f"<div>{html}</div>").itertext())
        assert not re.search(r"\\[a-zA-Z]|@|\$|\*\*|\]\(|\{\{", text), where()


@every_guide
def test_a_guide_has_its_question_a_challenge_and_the_whole_picture_at_the_end(demo):
    *steps, last = demo.words.steps
    assert 4 <= len(demo.words.steps) <= 8
    assert any(step.goal for step in steps)
    assert all(step.show for step in steps)
    assert (last.show, last.controls, last.answers, last.goal) == (None, None, [], [])


@every_guide
def test_every_mark_is_in_a_layer(demo):
    for values in named_settings(demo):
        assert all(panel.layer_of(mark) for panel in demo.at(**values).panels for mark in panel.marks)


@every_guide_and_lecture
def test_no_result_is_typed_by_hand(name):
    """A number must be live, a small count, one of the step's settings or bounds, or declared as `given`."""
    for demo, step, where in steps_of(name):
        bounds = [[bound.offset for bound in (each.low, each.high) if bound] for each in step.goal]
        stated = [value for ends in bounds for value in (*ends, sum(ends) / 2, (ends[-1] - ends[0]) / 2)]
        settings = " ".join([*demo.state(step.values).values(), *demo.state(step.revealed).values()]) if demo else ""
        known = [*range(13), *step.given, *stated, *map(float, re.findall(r"\d+\.?\d*(?:e-?\d+)?", settings))]
        text = re.sub(r"\]\(layer:[^)]*\)", "", LIVE_NUMBER.sub("", step.prose))
        for digits, percent in re.findall(r"(?<![\w.])(\d+(?:,\d{3})*(?:\.\d+)?)(\\?%?)", text):
            value = float(digits.replace(",", "")) / (100 if percent.endswith("%") else 1)
            advice = f"make {digits} a live number, or list it in `given`"
            assert any(value == pytest.approx(abs(each)) for each in known), f"{where(digits)}: {advice}"


@every_demo_and_lecture
def test_each_questions_answer_is_computed(name):
    for demo, step, where in steps_of(name):
        if step.answers:
            assert step.check, where()
            assert holds(demo, step.check, step.revealed), where()
            assert "takeaway" not in (step.show or ()), where()
            assert all(answer.why for answer in step.answers), where()


@every_guide_and_lecture
def test_each_goal_is_unmet_at_the_start_and_can_be_met_with_the_controls_on_offer(name):
    for demo, step, where in [(demo, step, where()) for demo, step, where in steps_of(name) if step.goal]:
        assert not any(each.at for each in step.goal), f"{where}: a goal is about the picture on screen"
        assert not holds(demo, step.goal, step.values), where
        assert holds(demo, step.goal, {**step.values, **step.solution}), where
        assert set(step.solution) <= set(offered(demo, step)), where
        assert all(
            value in demo.sliders[name].stops for name, value in step.solution.items() if name in demo.sliders
        ), where
        assert step.hints, where
        assert step.success, where
        assert "takeaway" not in step.show, where


@every_lecture
def test_a_lecture_has_notes_and_keeps_the_room_at_work(name):
    lesson = lessons.ready(name)
    steps = [each.step for each in lesson.steps]
    assert lesson.about
    assert (lesson.steps[0].opens_part, steps[0].heading, steps[-1].heading) == (True, lesson.title, "What to remember")
    assert [step.line for step in steps if not step.notes] == []
    assert sum(bool(step.goal) for step in steps) >= 2
    asks = [number for number, step in enumerate(steps) if step.answers or step.goal]
    assert max(later - earlier for earlier, later in pairwise([0, *asks, len(steps)])) <= 10
    rights = Counter(i for step in steps for i, answer in enumerate(step.answers) if answer.right)
    assert max(rights.values()) <= rights.total() / 2, "one letter is right too often"


@every_guide
def test_every_bold_term_is_in_the_glossary(demo):
    known = glossary.spellings_on(TOPIC_OF[demo.id])
    for step in demo.words.steps:
        for term in (" ".join(bold.lower().split()) for bold in re.findall(r"\*\*([^*]+)\*\*", step.prose)):
            assert term in known or term.removesuffix("s") in known, (
                f"{place(demo, step.line, term)}: the glossary lacks {term!r}"
            )


def test_each_term_has_one_entry_and_a_step_that_teaches_it():
    terms = glossary.terms()
    assert [term.name for term in terms if term.step is None] == []
    words = Counter(spelling.lower() for term in terms for spelling in term.spellings if not spelling.startswith("$"))
    assert [word for word, count in words.items() if count > 1] == []
