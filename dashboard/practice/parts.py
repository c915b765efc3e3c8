"""What Practice and the mock exam both read and show."""

from collections.abc import Mapping
from html import escape
from typing import Any

from core.refusal import Refusal
from dashboard.frames import schema
from dashboard.markup.document import link
from dashboard.markup.prose import phrase, prose
from pages.course import addresses
from pages.course.chapter import DEMOS
from pages.kit.controls import Seed
from pages.kit.problem import Problem

FIRST_SEED = 1
_LONGEST_ANSWER = 200
SUMMARY_LINK = f"<a href='./{addresses.CHAPTER_SUMMARY}' target='_blank'>Two-page summary</a>"


def read_seed(query: Mapping[str, str]) -> tuple[int, list[str]]:
    """The seed, and what is wrong with the one in the address."""
    try:
        return Seed().read(query.get("seed", str(FIRST_SEED))), []
    except Refusal as error:
        return FIRST_SEED, [f"The link's seed was not used: {error}."]


def next_seed(seed: int) -> int:
    return (seed + 1) % Seed.LIMIT


def work_on(name: str, request: schema.PracticeRequest, boxes: int) -> dict[str, Any]:
    """The student's work on this set, with an answer for each box. A part that is missing or damaged starts empty."""
    work = request["work"] if request["name"] == name and isinstance(request["work"], dict) else {}
    stored = work["answers"] if isinstance(work.get("answers"), list) else []
    answers = [each[:_LONGEST_ANSWER] if isinstance(each, str) else "" for each in stored + [""] * boxes]
    return work | {"answers": answers[:boxes]}


def top(title: str, way_out: str, faults: list[str]) -> str:
    header = f"<header><h1 tabindex='-1'>{title}</h1><nav>{way_out}{SUMMARY_LINK}</nav></header>"
    return header + "".join(map(fault, faults))


def chooser(seed: int, seed_label: str, sheet_label: str, fields: str = "") -> str:
    box = f"<input type='number' name='seed' value='{seed}' min='0' max='{Seed.LIMIT - 1}' required>"
    return (
        f"<form autocomplete='off'>{fields}<label>{seed_label}{box}</label><button class='action quiet'>Open</button>"
        f"<span class='buttons'><button class='action quiet' value='sheet'>{sheet_label}</button>"
        "<button class='action quiet' value='key'>Answer key</button></span></form>"
    )


def answer_box(label: str, *, is_off: bool = False) -> str:
    """The browser fills it in."""
    plain = "autocomplete='off' autocapitalize='off' autocorrect='off' spellcheck='false'"
    return f"<label>{label}<input data-answer maxlength='{_LONGEST_ANSWER}' {plain} {'disabled' * is_off}></label>"


def button(label: str, action: str, *, is_main: bool = False, is_off: bool = False) -> str:
    kind = "action" if is_main else "action quiet"
    return f"<button class='{kind}' data-action='{action}' {'disabled' * is_off}>{label}</button>"


def buttons(*html: str) -> str:
    return f"<div class='buttons'>{''.join(html)}</div>"


def note(kind: str, markdown: str) -> str:
    """`kind` is "right", "wrong" or "hint"."""
    return f"<p class='note {kind}'>{phrase(markdown.strip())}</p>"


def fault(text: str) -> str:
    """The text may quote the student, so it is never read as Markdown."""
    return f"<p class='note fault' role='alert'>{escape(text)}</p>"


def news(*html: str) -> str:
    """What an action has brought about. The browser scrolls to it."""
    return f"<div data-news tabindex='-1'>{''.join(html)}</div>"


def solution(problem: Problem) -> str:
    demo = DEMOS[problem.demo]
    if problem.values:
        address, words = addresses.link(demo, demo.state(problem.values), borrow="1"), "See these numbers in"
    else:
        address, words = addresses.guide(demo), "Learn this in"
    return f"{prose(problem.solution)}<p class='ways'>{link(address, f'{words} “{escape(demo.words.name)}”')}</p>"
