"""A lesson as one page that needs no server. The same page plays the lesson, or lays it out as a handout."""

import json
from base64 import b64encode
from collections import defaultdict

from dashboard.frames import schema
from dashboard.frames.lesson import lesson_message
from dashboard.frames.manifest import manifest
from dashboard.frames.sweeps import Renderer
from pages.course.chapter import DEMOS
from pages.course.lessons.reading import Lesson
from pages.kit.demo import Demo, State

MOST_SWEEPS = 150
"""The sliders of a longer lesson's later steps are fixed. This bounds the work, and the size of the file."""


def body(lesson: Lesson, *, is_handout: bool = False) -> str:
    """The page's content. The scripts must come before it."""
    message, renderer = lesson_message(lesson), Renderer()
    batches: dict[str, list[bytes]] = defaultdict(list)
    sweeps_left = 0 if is_handout else MOST_SWEEPS
    for step in message["steps"]:
        if step["demo"]:
            demo = DEMOS[step["demo"]]
            batches[demo.id] += step_batches(demo, step, renderer, sweeps=sweeps_left > 0)
            sweeps_left -= bool(_slider(demo, step))
    saved: schema.SavedLesson = {
        "lesson": message,
        "manifests": {name: manifest(DEMOS[name]) for name in batches},
        "batches": {
            name: [b64encode(batch).decode() for batch in dict.fromkeys(each)] for name, each in batches.items()
        },
        "isHandout": is_handout,
    }
    start = f'prmlStage.mountSavedLesson(document.querySelector("#lesson"), {script_value(saved)})'
    return f'<main id="lesson"></main><script>{start}</script>'


def step_batches(demo: Demo, step: schema.Step, renderer: Renderer, *, sweeps: bool = True) -> list[bytes]:
    """Each frame that the step can ask for without Python: its own, and those along its first slider."""
    states: list[State | None] = [step["state"], step["revealed"], step["solution"]]
    batches = [renderer.single(demo, state) for state in states if state]
    if sweeps and (slider := _slider(demo, step)):
        batches += renderer.whole_sweep(demo, step["state"], slider)
    return batches


def script_value(value: object) -> str:
    """JSON in which no text can end the <script> that it stands in."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _slider(demo: Demo, step: schema.Step) -> str | None:
    return next((name for name in step["controls"] if name in demo.sliders), None)
