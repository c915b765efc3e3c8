"""Links and lessons hold only what differs from the defaults, so ids, defaults and seeded samples must never change.

Each of the two files gains a line for each new demo when that demo is released. Its old lines are never edited.
"""

import json
from pathlib import Path

import pytest

from pages.course.chapter import DEMOS, PAGE_OF

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))
RELEASED_STEPS = json.loads(Path(__file__).with_name("released_steps.json").read_text("utf-8"))


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_link_shows_the_same(name):
    demo, released = DEMOS[name], RELEASED[name]
    assert PAGE_OF[name].id == released["page"]
    assert released["defaults"].items() <= demo.defaults.items()
    for control, texts in released["allowed"].items():
        assert [demo.controls[control].tidy(text) for text in texts] == texts
    for link, readouts in released["samples"]:
        shown = demo.at(**link).readouts
        assert {key: shown[key].value for key in readouts} == pytest.approx(readouts, rel=1e-4, abs=1e-7)


@pytest.mark.parametrize("name", RELEASED)
def test_a_guide_keeps_its_number_of_steps(name):
    """Links and lessons name a step by its number, so a step that was put in would move those after it."""
    assert len(DEMOS[name].words.steps) == RELEASED_STEPS[name]
