"""Reads a lesson in the present format. The text may be a stranger's, so everything about it is bounded."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from core.refusal import Refusal, quoted
from pages.course.chapter import DEMOS
from pages.kit.demo import Demo
from pages.kit.words.names import check_names, checked_step
from pages.kit.words.sections import Mistake, Section, read_parts, split_lines
from pages.kit.words.steps import LIVE_NUMBER, Step, read_step

VERSION = 2
MOST_BYTES, MOST_STEPS, MOST_COMPUTED, MOST_CELLS = 400_000, 600, 60, 30_000
LONGEST_HEADING, LONGEST_STEP = 300, 5000
_TABLE_RULE = re.compile(r"[\s>|:-]*")
_NOT_TEXT = re.compile(r"[\x00-\x08\ud800-\udfff]")


@dataclass(frozen=True)
class LessonStep:
    line: int
    part: str
    """The heading of the part that it is in."""
    step: Step
    demo: Demo | None = None
    guide_step: int | None = None
    """Its number in the demo's guide, from 1, if it was taken from there."""
    notes: str = ""
    opens_part: bool = False


@dataclass(frozen=True)
class Lesson:
    title: str
    about: str
    """The Markdown under its title."""
    steps: Sequence[LessonStep]
    text: str


def read_markdown(text: str, *, checks_names: bool = True) -> Lesson:
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise Refusal(f"it is larger than {MOST_BYTES // 1000} kB, which is the most that a lesson may be")
    if found := _NOT_TEXT.search(text):
        raise Mistake(len(split_lines(text[: found.start()])), "this is not text, so the file is not a lesson")
    parts = read_parts(text)
    top = parts[0]
    _check_version(top)
    _check_size(top)
    _check_tables([section for part in parts for section in (part, *part.sections)])
    steps: list[LessonStep] = []
    for part in parts:
        for section in part.sections if part is top else [part, *part.sections]:
            _check_size(section)
            name = "" if part is top else part.heading
            steps += _guide_steps(section, name) if "guide" in section.settings else [_own_step(section, part, name)]
            if len(steps) > MOST_STEPS:
                raise Mistake(section.line, f"a lesson can have at most {MOST_STEPS} steps")
    if not steps:
        raise Mistake(top.line, "a lesson needs at least one step, which begins with ##, a space and its heading")
    own = [each for each in steps if not each.guide_step]
    for line in [each.line for each in own for _ in each.step.computed][MOST_COMPUTED:]:
        raise Mistake(line, f"a lesson can have at most {MOST_COMPUTED} “computed” numbers")
    if checks_names:
        sections = {section.line: section for part in parts for section in (part, *part.sections)}
        for each in own:
            if each.demo:
                check_names(each.demo, each.step, sections[each.line].line_of, sections[each.line].line_with)
    return Lesson(top.heading, top.text, steps, text)


def _check_version(top: Section) -> None:
    if "version" not in top.settings:
        raise Mistake(top.line, f"the title must be followed by a ```lesson block that holds “version = {VERSION}”")
    version = top.get("version", int)
    if version > VERSION:
        cause = f"a newer PRML Explorer saved it (this one reads version {VERSION}), so update the app"
        raise Mistake(top.line_of("version"), cause)
    if version != VERSION:
        raise Mistake(top.line_of("version"), f"a lesson in Markdown has “version = {VERSION}”")
    top.allow("version")


def _check_size(section: Section) -> None:
    if not 0 < len(section.heading) <= LONGEST_HEADING:
        raise Mistake(section.line, f"a heading needs 1 to {LONGEST_HEADING} characters")
    hints = section.get("hints", list, (), of=str)
    texts = [section.text, *hints, section.get("success", str, ""), section.get("notes", str, "")]
    if sum(len(text) + 20 for text in texts) > LONGEST_STEP:
        raise Mistake(section.line, f"this step has more than {LONGEST_STEP:,} characters, so split it in two")


def _check_tables(sections: list[Section]) -> None:
    """Markdown fills a table's short rows with empty cells, so a little text can stand for millions of them."""
    cells = 0
    for section in sections:
        for lines in map(split_lines, (section.text, section.get("notes", str, ""))):
            cells += len(lines) * max((line.count("|") for line in lines if _TABLE_RULE.fullmatch(line)), default=0)
        if cells > MOST_CELLS:
            raise Mistake(section.line, f"a lesson's tables can have at most {MOST_CELLS:,} cells")


def _demo(section: Section, key: str) -> Demo:
    name = section.get(key, str)
    if name not in DEMOS:
        nearest = "".join(f". The nearest name is “{each}”" for each in get_close_matches(name.lower()[:50], DEMOS, 1))
        raise Mistake(section.line_of(key), f"there is no demo {quoted(name)}{nearest}")
    return DEMOS[name]


def _own_step(section: Section, part: Section, name: str) -> LessonStep:
    step = read_step(section, "demo")
    read = LessonStep(section.line, name, step, notes=step.notes, opens_part=section is part)
    if "demo" in section.settings:
        demo = _demo(section, "demo")
        return replace(read, demo=demo, step=checked_step(demo, step, section.line_of))
    for key in (key for key in section.settings if key not in ("notes", "given")):
        raise Mistake(section.line_of(key), f'{quoted(key)} needs a picture, so add a setting such as demo = "degree"')
    if live := LIVE_NUMBER.search(step.prose):
        cause = f"{quoted(live[0])} is a live number, so this step needs a demo"
        raise Mistake(section.line_with(live[0]), f"{cause}. If it is LaTeX, write {quoted('{ {' + live[1] + '} }')}")
    return read


def _guide_steps(section: Section, part: str) -> list[LessonStep]:
    section.allow("guide", "steps", "notes")
    demo, notes = _demo(section, "guide"), section.get("notes", str, "")
    every = range(1, len(demo.words.steps) + 1)
    numbers = section.get("steps", list, every, of=int)
    if not numbers or not set(numbers) <= set(every):
        raise Mistake(section.line_of("steps"), f"the guide of {quoted(demo.id)} has the steps 1 to {len(every)}")
    if section.text:
        raise Mistake(section.line, "a step that takes in a guide has no text of its own, so give this text a new step")
    taken = [(int(number), demo.words.steps[number - 1]) for number in numbers[: MOST_STEPS + 1]]
    return [LessonStep(section.line, part, step, demo, number, notes or step.notes) for number, step in taken]
