"""A lesson as the player takes it."""

from functools import cache

from core.refusal import Refusal
from dashboard.frames import schema
from dashboard.frames.guide import step_message
from dashboard.frames.manifest import manifest
from dashboard.markup.mathml import FormulaRefusal
from dashboard.markup.prose import prose
from pages.course import lessons
from pages.course.lessons.reading import Lesson, LessonStep
from pages.kit.words.sections import Mistake, split_lines


def lesson_message(lesson: Lesson) -> schema.Lesson:
    """Raises Mistake if a formula cannot be typeset, or a computed number cannot be worked out."""
    line, steps = 1, []
    try:
        about = prose(lesson.about, is_ours=False)
        for each in lesson.steps:
            line = each.line
            steps.append(lesson_step(each))
    except FormulaRefusal as error:
        raise Mistake(_line_of(error.tex, lesson.text, line), str(error)) from None
    except Refusal as error:
        raise Mistake(line, str(error)) from None
    return {"title": lesson.title, "about": about, "steps": steps, "text": lesson.text}


@cache
def ready_message(name: str) -> schema.Lesson:
    return lesson_message(lessons.ready(name))


def lesson_step(read: LessonStep) -> schema.LessonStep:
    demo, step = read.demo, read.step
    words = manifest(demo)["steps"][read.guide_step - 1] if demo and read.guide_step else step_message(demo, step)
    has_words = bool(step.text or step.answers or step.goal)
    return {
        **words,
        "demo": demo.id if demo else None,
        "demoName": demo.words.name if demo else "",
        "line": read.line,
        "part": read.part,
        "opensPart": read.opens_part,
        "isWhole": bool(demo) and not has_words and step.show is None and step.controls is None,
        "closesGuide": bool(demo and read.guide_step == len(demo.words.steps) > 1),
        "notes": prose(read.notes, is_ours=False),
    }


def _line_of(tex: str, text: str, start: int) -> int:
    """The first line from `start` that holds the beginning of this formula."""
    beginning = "".join(tex.split())[:24]
    lines = enumerate(split_lines(text)[start - 1 :], start)
    return next((number for number, line in lines if beginning in "".join(line.split())), start)
