"""A set of practice problems or a mock exam, or the key to either, for printing."""

from collections.abc import Sequence

from dashboard.export import printing
from dashboard.markup.prose import prose
from pages.course import exam, practice
from pages.course.chapter import Topic
from pages.kit.problem import Problem

_RULES = "Each question is worth one mark. You may use a calculator."


def on_paper(topic: Topic, seed: int, *, key: bool) -> str:
    title = f"{topic.title}: {'key to ' if key else ''}practice set {seed}"
    return _sheet(title, practice.PRECISION, practice.problem_set(topic, seed), key=key)


def exam_on_paper(seed: int, *, key: bool) -> str:
    title = f"PRML, chapter 1: {'key to ' if key else ''}mock exam {seed}"
    return _sheet(title, f"{_RULES} {practice.PRECISION}", exam.questions(seed), key=key)


def _sheet(title: str, rules: str, problems: Sequence[Problem], *, key: bool) -> str:
    """The problems with room to work, or their answers and solutions."""
    items = []
    for each in problems:
        worked = f"\n\n**Answer: {practice.answer_text(each)}.** {each.solution}" if key else ""
        items.append(f"<li class='{'' if key else 'room'}'>{prose(practice.whole_prompt(each) + worked)}</li>")
    return printing.page(title, f"<main class='prose'><h1>{title}</h1><p>{rules}</p><ol>{''.join(items)}</ol></main>")
