"""Practice: one problem of a set at a time for a student, and a sheet with a key for an instructor."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from core.refusal import Refusal, quoted
from dashboard.export.practice_sheet import on_paper
from dashboard.frames import schema
from dashboard.markup.document import link
from dashboard.markup.prose import prose
from dashboard.practice import parts
from dashboard.practice.progress import Progress
from pages.course import addresses, practice
from pages.course.chapter import TOPIC_BY_ID, TOPICS, Topic
from pages.kit.problem import Problem

_FIRST_TOPIC = "curve-fitting"


def view(request: schema.PracticeRequest) -> schema.PracticeView:
    query = request["query"]
    if not query.keys() & {"topic", "seed", "left"} and request["name"]:
        query = dict(zip(("topic", "seed"), request["name"].rsplit("-", 1), strict=False))
    topic, seed, faults = _read_set(query)
    name, problems = f"{topic.id}-{seed}", practice.problem_set(topic, seed)
    progress, typed = _place(len(problems), query, parts.work_on(name, request, 1))

    refusal = ""
    match request["action"]:
        case "check" if progress.is_open:
            try:
                progress.answer(typed, problems[progress.queue[0]])
            except Refusal as error:
                refusal = f"{error}." if typed.strip() else "Type a number first."
        case "hint":
            progress.show_hint()
        case "solution":
            progress.show_solution()
        case "next":
            progress.go_on()
            typed = ""
        case "again":
            progress, typed = Progress.untouched(len(problems)), ""

    options = (f"<option value='{e.id}' {'selected' * (e is topic)}>{escape(e.title)}</option>" for e in TOPICS)
    solved = len(problems) - len(progress.queue)
    html = [
        parts.top("Practice", link(addresses.EXAM, "Mock exam"), faults),
        parts.chooser(
            seed,
            "Set number",
            "Printable sheet",
            f"<label>Page<select name='topic'>{''.join(options)}</select></label>",
        ),
        f"<label>{progress.score}<progress value='{solved}' max='{len(problems)}'></progress></label>",
        _problem(progress, problems, refusal) if progress.marked or progress.queue else _ending(topic, seed),
    ]
    return {
        "name": name,
        "html": "".join(html),
        "query": {"topic": topic.id, "seed": str(seed)} | progress.query,
        "work": progress.query | {"marked": progress.marked, "wrong": progress.wrong, "answers": [typed]},
    }


def printed(query: Mapping[str, str], *, key: bool) -> tuple[str, str]:
    """The start of the file's name, and the file."""
    topic, seed, _ = _read_set(query)
    return f"{topic.id}-{seed}", on_paper(topic, seed, key=key)


def _read_set(query: Mapping[str, str]) -> tuple[Topic, int, list[str]]:
    """The set that an address names, and what is wrong with the address."""
    topic, (seed, faults) = query.get("topic", _FIRST_TOPIC), parts.read_seed(query)
    if topic not in TOPIC_BY_ID:
        return TOPIC_BY_ID[_FIRST_TOPIC], seed, [f"There is no page {quoted(topic)}.", *faults]
    return TOPIC_BY_ID[topic], seed, faults


def _place(size: int, query: Mapping[str, str], work: Mapping[str, Any]) -> tuple[Progress, str]:
    """Where the student left this set, with what they had typed, unless the address names another place."""
    kept = Progress.restore(size, work)
    named = Progress.read(size, query["left"], query.get("help", "")) if "left" in query else kept
    return (kept, work["answers"][0]) if named.query == kept.query else (named, "")


def _problem(progress: Progress, problems: Sequence[Problem], refusal: str) -> str:
    problem, is_off = problems[progress.marked[0] if progress.marked else progress.queue[0]], not progress.is_open
    question = [
        prose(problem.prompt),
        parts.answer_box("Your answer", is_off=is_off),
        f"<small>{practice.EXACT if problem.is_count else practice.PRECISION}</small>",
    ]
    verdict = f"That is not right. {practice.slip(progress.wrong, problem)}" if progress.wrong else ""
    if progress.marked:
        answer = practice.answer_text(problem)
        feedback = [
            parts.note("right", f"Right: {answer}.")
            if progress.marked[1]
            else parts.note("wrong", f"{verdict} The answer is {answer}. This one will come round again."),
            parts.solution(problem),
            parts.buttons(parts.button("Next problem" if progress.queue else "Finish", "next", is_main=True)),
        ]
    else:
        choices = parts.buttons(
            parts.button("Check", "check", is_main=True),
            parts.button("Hint", "hint", is_off=progress.has_hint),
            parts.button("Show the solution", "solution"),
        )
        question.append(choices)
        feedback = [parts.fault(refusal)] if refusal else []
        if progress.has_hint:
            feedback += [parts.note("wrong", f"{verdict} You have one more try.")] if verdict else []
            feedback.append(parts.note("hint", f"**Hint:** {problem.hint}"))
    card = f"<section>{''.join(question)}{parts.news(*feedback) if feedback else ''}</section>"
    return card if feedback else parts.news(card)


def _ending(topic: Topic, seed: int) -> str:
    new = link(addresses.practice(topic, parts.next_seed(seed)), "New numbers", "class='action'")
    ways = parts.buttons(new, parts.button("Start this set again", "again"))
    return parts.news(f"<section>{parts.note('right', 'You have solved them all.')}{ways}</section>")
