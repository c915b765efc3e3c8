"""Lessons: Markdown files of steps. docs/lessons.md is the manual for their authors."""

import json
from functools import cache
from pathlib import Path

from core.refusal import Refusal
from pages.course.chapter import TOPICS
from pages.course.lessons import version_1, writing
from pages.course.lessons.reading import MOST_BYTES, Lesson, read_markdown
from pages.course.packing import unpack
from pages.kit.demo import Demo
from pages.kit.words.files import text_of

LECTURES = [path.stem for path in sorted(Path(__file__).parent.glob("lecture-*.md"))]
CHAPTER = "chapter"
"""The name of the lesson that holds every guide. Presenting goes on through it from any demo."""
NAMES = (*LECTURES, CHAPTER)


@cache
def ready(name: str) -> Lesson:
    """Checking a step's names needs its demo's pictures, so for the project's own lessons that is left to a test."""
    if name == CHAPTER:
        parts = {topic.title: topic.demos for topic in TOPICS}
        return read_markdown(writing.of_guides("Chapter 1, guide by guide", parts), checks_names=False)
    return read_markdown(text_of(Path(__file__).with_name(f"{name}.md")), checks_names=False)


def of_guide(demo: Demo) -> Lesson:
    return read_markdown(writing.lesson_text(demo.words.name, [writing.guide_step(demo)]))


def from_link(code: str) -> Lesson:
    """`code` is the name of a ready lesson, or a packed one of any version."""
    return ready(code) if code in NAMES else read(unpack(code, MOST_BYTES))


def read(text: str) -> Lesson:
    """A lesson of any version, whole or not at all. Raises Refusal with the cause."""
    return read_markdown(as_markdown(text))


def without_notes(lesson: Lesson) -> Lesson:
    return read_markdown(writing.for_students(lesson), checks_names=False)


def as_markdown(text: str) -> str:
    return version_1.migrate(text) if text.lstrip().startswith(("{", "[")) else text


def decode(data: bytes) -> str:
    """A saved file's text. Editors save Unicode as UTF-8 or UTF-16, and often with a byte order mark."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"line {line} is not Unicode text. If this is a lesson, save it as UTF-8") from None
