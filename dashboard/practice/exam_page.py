"""The mock exam: all the questions at once, and no help until it is handed in."""

from collections.abc import Mapping, Sequence
from html import escape

from core.refusal import quoted
from dashboard.export.practice_sheet import exam_on_paper
from dashboard.frames import schema
from dashboard.markup.document import link
from dashboard.markup.prose import prose
from dashboard.practice import parts
from pages.course import addresses, exam, practice

_RULES = (
    f"<p>There are {exam.SIZE} questions from the whole chapter. Allow about an hour, with paper and a calculator. "
    f"You can change any answer until you hand in, and this browser keeps what you type.</p><p>{practice.PRECISION}</p>"
)


def view(request: schema.PracticeRequest) -> schema.PracticeView:
    query, action = request["query"], request["action"]
    seed, faults = parts.read_seed({"seed": request["name"]} if request["name"] and "seed" not in query else query)
    work = parts.work_on(str(seed), request, exam.SIZE)
    answers = [""] * exam.SIZE if action == "again" else work["answers"]
    paper = exam.marked(seed, answers)
    doubts = _doubts(paper) if action == "hand-in" else ""
    is_handed_in = action != "again" and work.get("isHandedIn") is True
    is_handed_in |= action in ("hand-in", "hand-in-anyway") and not doubts

    html = [
        parts.top(f"Mock exam {seed}", link(addresses.PRACTICE, "Back to Practice"), faults),
        parts.chooser(seed, "Exam number", "Printable exam"),
        _result(seed, paper) if is_handed_in else _paper(paper, doubts),
    ]
    return {
        "name": str(seed),
        "html": "".join(html),
        "query": {"seed": str(seed)},
        # Only to look at an exam stores nothing, because another tab may be sitting it.
        "work": {"answers": answers, "isHandedIn": is_handed_in} if action else None,
    }


def printed(query: Mapping[str, str], *, key: bool) -> tuple[str, str]:
    """The start of the file's name, and the file."""
    seed, _ = parts.read_seed(query)
    return f"exam-{seed}", exam_on_paper(seed, key=key)


def _paper(paper: Sequence[exam.Marked], doubts: str) -> str:
    html = [_RULES]
    for each in paper:
        prompt = prose(f"**{each.number}.** {practice.whole_prompt(each.problem)}")
        html.append(f"<section>{prompt}{parts.answer_box(f'Answer {each.number}')}</section>")
    html.append(parts.buttons(parts.button("Hand in", "hand-in", is_main=True)))
    if doubts:
        warning = parts.fault(f"The exam is not handed in yet. {doubts}")
        html.append(parts.news(warning, parts.buttons(parts.button("Hand in anyway", "hand-in-anyway"))))
    return "".join(html)


def _doubts(paper: Sequence[exam.Marked]) -> str:
    doubts = [f"Answer {e.number}, {quoted(e.typed)}, is not a number." for e in paper if e.typed and not e.is_number]
    if empty := [each.number for each in paper if not each.typed]:
        doubts.append(f"You have not answered {_questions(empty)}.")
    return " ".join(doubts)


def _questions(numbers: Sequence[int]) -> str:
    """“question 3”, “questions 3, 5 and 8”."""
    *others, last = numbers
    return f"questions {', '.join(map(str, others))} and {last}" if others else f"question {last}"


def _result(seed: int, paper: Sequence[exam.Marked]) -> str:
    html = [f"<h2 class='score'>You got {sum(each.is_right for each in paper)} of {exam.SIZE} right</h2>"]
    if plan := exam.to_revise(paper):
        html.append("<h2>What to revise</h2><p>Go through these guides again, and then practise their pages.</p>")
    else:
        praise = "There is nothing to revise from this exam. Another seed asks other kinds of question."
        html.append(parts.note("right", praise))
    for topic, guides in plan.items():
        ways = [
            link(addresses.guide(demo), f"Guide: {escape(demo.words.name)} ({_questions(numbers)})")
            for demo, numbers in guides.items()
        ]
        ways.append(link(addresses.practice(topic), "Practise this page"))
        html.append(f"<section><h3>{escape(topic.title)}</h3><p class='ways'>{''.join(ways)}</p></section>")
    another = link(f"{addresses.EXAM}?seed={parts.next_seed(seed)}", "Another exam", "class='action'")
    clear = parts.button("Clear my answers and start again", "again")
    again = f"<details><summary class='action quiet'>Sit this exam again</summary>{clear}</details>"
    return "".join([*html, parts.buttons(another, again), "<h2>Your answers</h2>", *map(_marked, paper)])


def _marked(each: exam.Marked) -> str:
    answer = practice.answer_text(each.problem)
    html = [
        prose(f"**{each.number}.** {each.problem.prompt}"),
        f"<p>You answered {escape(quoted(each.typed))}.</p>" if each.typed else "<p>You gave no answer.</p>",
        parts.note("right", f"Right: {answer}.")
        if each.is_right
        else parts.note("wrong", f"{'That is not right.' * bool(each.typed)} {each.slip} The answer is {answer}."),
        parts.solution(each.problem),
    ]
    return f"<section>{''.join(html)}</section>"
