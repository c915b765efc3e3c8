"""What phones get for the presenter's step. Whatever students may not yet know is left out here, and nowhere else.

Anybody can be a presenter. So the presenter only names a lesson and a place in it, and all HTML is made here.
"""

import json
import re
from functools import lru_cache, partial
from html import escape
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from dashboard.classes import student_pages
from dashboard.classes.rooms import Prepared, Screen
from dashboard.frames import frame, schema
from dashboard.frames.lesson import lesson_step
from dashboard.frames.manifest import manifest
from dashboard.lessons.answers import lesson_of, picture_of
from pages.course import lessons
from pages.course.chapter import DEMOS
from pages.course.lessons import writing
from pages.course.lessons.reading import Lesson
from pages.kit.demo import Demo, State
from pages.kit.memo import SHARED, Store, remembering_in

_SLOT = re.compile(r'<span data-slot="(\w+)"></span>')
_GLOSSARY_BUTTON = re.compile(r'<span class="term"[^>]*>')
_CACHED_CHARACTERS = 4_000_000


def screen(place: dict[str, Any]) -> Screen:
    """Raises Refusal for a lesson with a fault, and LookupError or TypeError for a request of the wrong shape."""
    round_id, presses = place.get("round"), max(int(place.get("presses", 0)), 0)
    if number := int(place["step"]):
        ((kind, source),) = place["lesson"].items()
        lesson = _lesson(kind, source)
        if not 1 <= number <= len(lesson.steps):
            raise IndexError(number)
        step, title = _step(kind, source, number), f"{number} of {len(lesson.steps)} · {lesson.title}"
    else:
        step, title = _own_step(DEMOS[place["demo"]]), ""
    is_question, is_challenge = bool(step["answers"]), bool(step["goal"])
    is_revealed = is_question and place.get("isRevealed") is True
    if not (is_revealed or is_challenge):
        step = _built_up(step, presses)
    round_id = round_id if step["answers"] or is_challenge else None
    is_open = bool(round_id) and not is_revealed and place.get("isOpen") is True

    demo = DEMOS[step["demo"]] if step["demo"] else None
    state = step["revealed"] if is_revealed else step["state"]
    filled = partial(_with_numbers, demo, state)
    answers = step["answers"]
    picture = None
    if demo and (is_revealed or not is_question):  # With the picture, a student could try each answer.
        if "state" in place and not is_challenge:
            state = picture_of({"demo": demo.id, "state": place["state"]})[1]
        picture = Prepared(
            partial(student_pages.picture_page, _live(demo, step, state, round_id if is_challenge else None))
        )
    view = {
        "kind": "question" if answers else "challenge" if is_challenge else "words",
        "title": title,
        "heading": filled(step["heading"]),
        "text": filled(step["text"]),
        "answers": [filled(each["text"]) for each in answers],
        "right": [each["right"] for each in answers].index(True) if is_revealed else None,
        "reasons": [filled(each["why"]) for each in answers if is_revealed],
        "round": round_id,
        "isOpen": is_open,
        "earlier": place.get("earlier", []),
        "hasPicture": bool(picture),
    }
    return Screen(view, picture, round_id, (len(answers) or 1) if is_open else 0)


@cached(LRUCache(_CACHED_CHARACTERS, getsizeof=lambda lesson: 2 * len(lesson.text) + 1000), lock=Lock())
def _lesson(kind: str, source: str) -> Lesson:
    return lesson_of({kind: source})


@lru_cache(16)
def _step(kind: str, source: str, number: int) -> schema.LessonStep:
    """Without its notes, and without the buttons of the glossary, which phones do not have."""
    step = lesson_step(_lesson(kind, source).steps[number - 1])
    plain = partial(_GLOSSARY_BUTTON.sub, "<span>")
    return {
        **step,
        "notes": "",
        "text": plain(step["text"]),
        "answers": [{**each, "why": plain(each["why"])} for each in step["answers"]],
        "hints": list(map(plain, step["hints"])),
        "success": plain(step["success"]),
    }


@lru_cache(16)
def _own_step(demo: Demo) -> schema.LessonStep:
    """Presenting from a demo's page begins on the whole picture, which is no step of a lesson."""
    text = writing.lesson_text(demo.words.name, [writing.picture_step(demo, demo.defaults)])
    return lesson_step(lessons.read(text).steps[0])


def _built_up(step: schema.LessonStep, presses: int) -> schema.LessonStep:
    """As far as the projector shows it. The browser closes any element that the cut leaves open."""
    parts = step["text"].split("<hr")
    return {
        **step,
        "text": "<hr".join(parts[: presses + 1]),
        "build": step["build"][:presses],
        "answers": step["answers"] if presses + 1 >= len(parts) else [],
    }


def _with_numbers(demo: Demo | None, state: State, html: str) -> str:
    if not demo:
        return html
    return _SLOT.sub(lambda slot: escape(_numbers(demo, tuple(state.items())).get(slot[1], "–")), html)


@lru_cache(16)
def _numbers(demo: Demo, settings: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """A lesson's own points and texts must not stay in a cache that visitors share."""
    state = dict(settings)
    with remembering_in(Store() if demo.is_personal(state) else SHARED):
        return dict(json.loads(frame.render(demo, state).get("slots", "{}")))


def _live(demo: Demo, step: schema.LessonStep, state: State, round_id: str | None) -> dict[str, Any]:
    """What stage/classes/class_picture.js takes. The demo's guide is left out, because it has a question's answer."""
    alone: schema.LessonStep = {
        **step,
        "state": state,
        "revealed": state,
        "controls": step["controls"] or [demo.lead],
        "answers": [],
        "solution": None,  # To be shown the solution is not to meet the goal.
    }
    return {"manifest": {**manifest(demo), "steps": [alone], "question": 0, "terms": {}}, "round": round_id}
