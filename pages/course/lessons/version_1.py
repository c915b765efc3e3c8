"""Migrates lessons of version 1, which were JSON, and the addresses that presented them. docs/formats.md has both."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from core.refusal import Refusal, quoted
from pages.course.chapter import DEMOS
from pages.course.lessons import writing
from pages.course.lessons.reading import MOST_BYTES
from pages.course.packing import unpack
from pages.kit.demo import Demo, State

ADDRESS_KEYS = ("lesson", "stop", "beat")
_MOST_STOPS = 60
_LECTURES = {
    "lecture-1": (
        "Lecture 1: Fitting curves, and probability",
        "digits degree more-data ridge fruit density inverse-cdf sample-mean",
    ),
    "lecture-2": (
        "Lecture 2: Bayes, choosing models, dimensions",
        "likelihood map-ridge predictive cross-validation cells shell",
    ),
    "lecture-3": (
        "Lecture 3: Decisions and information",
        "threshold loss-matrix reject entropy kl mutual-information",
    ),
}


@dataclass(frozen=True)
class _Stop:
    demo: Demo
    settings: State = field(default_factory=dict)
    tour: bool = True
    """It goes on through the demo's question and presets."""
    note: str = ""


def migrate(text: str) -> str:
    """The same lesson as Markdown."""
    title, stops = _read(text)
    return writing.lesson_text(title, [step for stop in stops for step, _ in _steps(stop)])


def migrate_address(demo: Demo, state: State, query: Mapping[str, str]) -> tuple[str, int]:
    """The lesson that an address presented, and the number of the step that it was at. That step gets `state`."""
    code = query.get("lesson", "")
    if code and code not in _LECTURES:
        title, stops = _read(unpack(code, MOST_BYTES))
    else:
        title, names = _LECTURES.get(code, ("Chapter 1", " ".join(DEMOS)))
        stops = [_Stop(DEMOS[name]) for name in names.split()]
    places = [index for index, stop in enumerate(stops) if stop.demo is demo]
    if not places:
        raise Refusal(f"it has no stop at the demo {quoted(demo.id)}")
    place = next((index for index in places if str(index) == query.get("stop")), places[0])
    steps = [_steps(stop) for stop in stops]
    # A question took two presses of the clicker, which were called beats.
    beats = [index for index, (_, heading) in enumerate(steps[place]) for _ in range(1 if heading is not None else 2)]
    at = next((index for beat, index in enumerate(beats) if str(beat) == query.get("beat")), 0)
    if "beat" in query and (heading := steps[place][at][1]) is not None:
        steps[place][at] = writing.picture_step(demo, state, heading), heading
    number = sum(map(len, steps[:place])) + at + 1
    return writing.lesson_text(title, [step for each in steps for step, _ in each]), number


def _steps(stop: _Stop) -> list[tuple[str, str | None]]:
    """Each step's Markdown, with its heading if it is a picture, and None if it is the question."""
    demo, words = stop.demo, stop.demo.words

    def picture(state: State, heading: str) -> tuple[str, str | None]:
        return writing.picture_step(demo, state, heading), heading

    chosen = [picture(demo.defaults | stop.settings, stop.note)] if stop.settings or not stop.tour else []
    if not stop.tour:
        return chosen
    label = f"{stop.note}: " if stop.note and not chosen else f"{words.name}: "
    question = writing.guide_step(demo, [words.steps.index(words.question) + 1])
    presets = [picture(demo.state(demo.preset(preset)), label + preset) for preset in demo.presets]
    return [*chosen, (question, None), *presets]


def _read(text: str) -> tuple[str, list[_Stop]]:
    try:
        saved = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(f"it is not a lesson file, or is damaged at line {error.lineno}") from None
    except (ValueError, RecursionError):
        raise Refusal("it is not a lesson file") from None
    match saved:
        case {"format": "prml-explorer-lesson", "version": 1, "title": str(title), "stops": list(stops)}:
            if not 1 <= len(stops) <= _MOST_STOPS:
                raise Refusal(f"a lesson of version 1 has 1 to {_MOST_STOPS} stops, and this has {len(stops)}")
            return _line(title) or "My lesson", [_stop(stop, number) for number, stop in enumerate(stops, 1)]
    raise Refusal("it is not a lesson file: in JSON, one needs a format, the version 1, a title and a list of stops")


def _stop(saved: object, number: int) -> _Stop:
    match {"settings": {}, "tour": False, "note": ""} | saved if isinstance(saved, dict) else None:
        case {"demo": str(name), "settings": dict(settings), "tour": bool(tour), "note": str(note)}:
            if name not in DEMOS:
                raise Refusal(f"stop {number} names a demo that does not exist, {quoted(name)}")
            demo = DEMOS[name]
            state, faults = demo.checked({key: str(value) for key, value in settings.items()})
            faults |= {
                quoted(key): Refusal("the demo has no such control") for key in settings if key not in demo.controls
            }
            for key, cause in faults.items():
                raise Refusal(f"stop {number} ({name}) has a bad {key}: {cause}")
            return _Stop(demo, demo.changes(state), tour, _line(note))
    raise Refusal(f"stop {number} needs a demo's id, and may have settings, tour (true or false) and a note")


def _line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x08\ud800-\udfff]", " ", text).split())
