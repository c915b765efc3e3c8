"""Writes lessons, and single steps, as Markdown."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pages.course.lessons.reading import VERSION, Lesson, LessonStep
from pages.kit.controls import Seed, Slider, Switch
from pages.kit.demo import Demo, State
from pages.kit.words.sections import Section, read_parts, write_section


def lesson_text(title: str, steps: Sequence[str], about: str = "") -> str:
    return "\n".join([write_section(f"# {title}", {"version": VERSION}, about, block="lesson"), *steps])


def picture_step(demo: Demo, state: State, heading: str = "") -> str:
    """A demo's whole picture at these settings. `heading` is plain text. A lesson cannot hold a visitor's table."""
    values = {name: _value(demo, name, text) for name, text in demo.changes(state).items() if name != "own"}
    settings = {"demo": demo.id} | ({"set": values} if values else {})
    return write_section(f"## {_escaped(heading) or _escaped(demo.words.title)}", settings)


def guide_step(demo: Demo, numbers: Sequence[int] = ()) -> str:
    return write_section(f"## {demo.words.name}", {"guide": demo.id} | ({"steps": numbers} if numbers else {}))


def of_guides(title: str, parts: Mapping[str, Sequence[Demo]]) -> str:
    texts = [[f"# {heading}\n", *map(guide_step, demos)] for heading, demos in parts.items()]
    return lesson_text(title, [text for part in texts for text in part])


def for_students(lesson: Lesson) -> str:
    """The whole lesson without the speaker's notes. The comments in its blocks of settings go too."""
    top, *later = read_parts(lesson.text)
    steps = [_for_students(section, "##") for section in top.sections]
    for part in later:
        steps += [_for_students(part, "#"), *(_for_students(section, "##") for section in part.sections)]
    return lesson_text(top.heading, steps, top.text)


def step_alone(lesson: Lesson, step: LessonStep) -> str:
    """A lesson of this one step, without its notes."""
    if step.demo and step.guide_step:
        return lesson_text(lesson.title, [guide_step(step.demo, [step.guide_step])])
    sections = (section for part in read_parts(lesson.text) for section in (part, *part.sections))
    return lesson_text(lesson.title, [_for_students(each, "##") for each in sections if each.line == step.line])


def _for_students(section: Section, level: str) -> str:
    settings = {key: value for key, value in section.settings.items() if key != "notes"}
    return write_section(f"{level} {section.heading}", settings, section.text)


def _value(demo: Demo, name: str, text: str) -> Any:
    """Numbers and switches are written as TOML writes them, and everything else as in a link."""
    control = demo.controls[name]
    if isinstance(control, Slider | Seed):
        return int(text) if text.removeprefix("-").isdigit() else float(text)
    return control.read(text) if isinstance(control, Switch) else text


def _escaped(text: str) -> str:
    """Plain text as one line of Markdown. A word joiner keeps two braces from beginning a live number."""
    return re.sub(r"([\\`*_\[<$&~])", r"\\\1", " ".join(text.split())).replace("{{", "{\u2060{")
