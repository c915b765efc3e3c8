"""Answers what the lesson player and the editor ask. Each request carries its lesson, and nothing is remembered."""

from base64 import b64decode
from functools import partial
from typing import Any
from urllib.parse import urlencode

from core.refusal import Refusal
from dashboard.export import offline
from dashboard.export.class_counts import counts_csv
from dashboard.frames import schema
from dashboard.frames.lesson import lesson_message, ready_message
from dashboard.frames.manifest import manifest
from dashboard.server import links
from pages.course import addresses, lessons
from pages.course.chapter import DEMOS
from pages.course.lessons import writing
from pages.course.lessons.reading import Lesson
from pages.course.packing import pack
from pages.kit.demo import Demo, State
from pages.kit.words.sections import Mistake

Request = dict[str, Any]
"""It may name a lesson by a `code` as in a link, by its `text`, or by a `file` in base64."""


def answer(action: str, request: Request) -> object:
    """Raises LookupError or TypeError if the request is not one of the stage's."""
    try:
        return _ACTIONS[action](request)
    except Refusal as error:
        return {"fault": str(error), "line": error.line if isinstance(error, Mistake) else None}


def lesson_of(request: Request) -> Lesson:
    if "code" in request:
        return lessons.from_link(request["code"])
    return lessons.read(request["text"] if "text" in request else lessons.decode(b64decode(request["file"])))


def _open(request: Request) -> schema.Lesson:
    if request.get("code") in lessons.NAMES:
        return ready_message(request["code"])
    return lesson_message(lesson_of(request))


def _text(request: Request) -> str:
    """A file's text for the editor, whether or not it has a mistake."""
    return lessons.as_markdown(lessons.decode(b64decode(request["file"])))


def picture_of(request: Request) -> tuple[Demo, State]:
    demo = DEMOS[request["demo"]]
    state = demo.checked(request.get("state", {}))[0]
    return demo, state | ({"own": "0"} if demo.need else {})


def _link(request: Request) -> schema.SharedLink:
    """To a demo's picture, to one step of a lesson, or to a whole lesson. It never holds the speaker's notes."""
    step = {"step": str(int(request["step"]))} if "step" in request else {}
    if "demo" in request:
        address = addresses.link(*picture_of(request))
    elif request.get("code") in lessons.NAMES:
        address = f"{addresses.LESSONS}?{urlencode({'lesson': request['code']} | step)}"
    else:
        lesson = lesson_of(request)
        text = writing.step_alone(lesson, lesson.steps[request["step"] - 1]) if step else writing.for_students(lesson)
        address = f"{addresses.LESSONS}?lesson={pack(text)}"
    link = links.public_root(request["root"]) + address
    if len(link) > links.LONGEST_LINK:
        raise Refusal(f"it would have {len(link):,} characters, and one over {links.LONGEST_LINK:,} may be cut short")
    return {"link": link, "qrCode": links.qr_code(link)}


def _page(request: Request, *, is_handout: bool) -> str:
    lesson = lesson_of(request)
    if is_handout or not request.get("withNotes"):
        lesson = lessons.without_notes(lesson)
    return offline.lesson_page(lesson, is_handout=is_handout)


_ACTIONS: dict[str, Any] = {
    "open": _open,
    "text": _text,
    "manifest": lambda request: manifest(DEMOS[request["demo"]]),
    "picture-step": lambda request: writing.picture_step(*picture_of(request)),
    "link": _link,
    "counts": lambda request: counts_csv(request["rounds"]),
    "for-students": lambda request: writing.for_students(lesson_of(request)),
    "offline": partial(_page, is_handout=False),
    "handout": partial(_page, is_handout=True),
}
