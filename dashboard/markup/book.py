"""The index of the book's chapter, its results in the map's search, and the page of each exercise."""

from collections.abc import Sequence
from html import escape

from dashboard.markup.document import cited_as, document, found_by, header, link
from dashboard.markup.prose import phrase, prose
from pages.course import addresses
from pages.course.book.destinations import Destination
from pages.course.book.exercises import Exercise, exercises
from pages.course.book.index import KINDS, Entry, entries


def index_page() -> str:
    groups = {heading: [_entry(each) for each in entries() if each.kind == kind] for heading, kind in KINDS.items()}
    groups["Exercises"] = list(map(_exercise_entry, exercises().values()))
    jumps = [f"<button class='action quiet' type='button' data-jump='{name}'>{name}</button>" for name in groups]
    sections = [
        f"<section data-group='{name}'><h2>{name}</h2><ul>{''.join(items)}</ul></section>"
        for name, items in groups.items()
    ]
    about = "Find a section, figure, table, equation or exercise of Bishop's chapter 1, and open it as a picture that moves."
    return document(
        header("<h1>The book</h1>", about, "figure 1.4, ex 1.3, 1.2.4, eq 1.68…"),
        f"<nav aria-label='Parts of the index'>{''.join(jumps)}</nav>",
        f"<div class='sheet book'>{''.join(sections)}</div>",
    )


def search_results() -> list[str]:
    """Every entry and exercise in short, for the search on the map."""

    def result(found: str, address: str, name: str, title: str) -> str:
        return f"<li {found}>{link(address, f'{name}<small>{phrase(title)}</small>')}</li>"

    return [
        *(result(_found(each), each.destinations[0].address, _name(each), each.title) for each in entries()),
        *(
            result(_exercise_found(each), addresses.exercise(number), f"Exercise {number}", each.title)
            for number, each in exercises().items()
        ),
    ]


def exercise_page(exercise: Exercise) -> str:
    """All of it but the check, which needs Python."""
    numbers = list(exercises())
    place = numbers.index(exercise.number)
    turns = [(each, f"‹ {each}", "Previous") for each in numbers[:place][-1:]]
    turns += [(each, f"{each} ›", "Next") for each in numbers[place + 1 :][:1]]
    ways = [
        link(addresses.exercise(to), text, f"class='action quiet' aria-label='{name} exercise, {to}'")
        for to, text, name in turns
    ]
    sights = [prose(sight.text) + _links(sight.destinations) for sight in exercise.sights]
    return document(
        f"<nav aria-label='Exercises'>{link(addresses.EXERCISES, 'All exercises')}{''.join(ways)}</nav>",
        f"<h1><small>Exercise {exercise.number}</small> {phrase(exercise.title)}</h1>",
        f"<div class='text'>{prose(exercise.about)}</div>",
        f"<h2>Hints</h2><div class='hints' data-hints='{exercise.number}'>{_hints(exercise.hints)}</div>",
        f"<h2>See it</h2><div class='sights'>{''.join(sights)}</div>" if sights else "",
        kind="exercise",
    )


def _hints(hints: Sequence[str]) -> str:
    """Each hint is inside the one before, so they open one at a time."""
    html = ""
    for number, hint in reversed(list(enumerate(hints, 1))):
        html = f"<details><summary>Hint {number} of {len(hints)}</summary>{prose(hint)}{html}</details>"
    return html


def _entry(entry: Entry) -> str:
    heading = f"<h3><small>{_name(entry)}</small> {phrase(entry.title)}</h3>"
    return f"<li {_found(entry, entry.text)}>{heading}{prose(entry.text)}{_links(entry.destinations)}</li>"


def _exercise_entry(exercise: Exercise) -> str:
    heading = f"<h3><small>Exercise {exercise.number}</small> {phrase(exercise.title)}</h3>"
    summary = exercise.about.partition("\n\n")[0]
    inside = f"<p>It contains {_run('equation', exercise.equations)}.</p>" if exercise.equations else ""
    way = link(addresses.exercise(exercise.number), "Open the hints →")
    return f"<li {_exercise_found(exercise, summary)}>{heading}{prose(summary)}{inside}<p class='ways'>{way}</p></li>"


def _links(destinations: Sequence[Destination]) -> str:
    first = destinations[0]
    place = escape(first.demo.words.name) + (f", step {first.step}" if first.step else "")
    if not first.label:
        return f"<p class='ways'>{link(first.address, f'{place} →')}</p>"
    views = "".join(link(each.address, escape(each.label)) for each in destinations)
    return f"<p class='ways'><span>{place}:</span>{views}</p>"


def _found(entry: Entry, *texts: str) -> str:
    return f"{found_by(entry.kind, *entry.numbers, entry.title, *texts)} {cited_as({entry.kind: entry.numbers})}"


def _exercise_found(exercise: Exercise, *texts: str) -> str:
    citations = cited_as({"exercise": [exercise.number], "equation": exercise.equations})
    return f"{found_by('exercise', exercise.number, exercise.title, *texts)} {citations}"


def _name(entry: Entry) -> str:
    return "Chapter 1" if entry.numbers == ["1"] else _run(entry.kind, entry.numbers).capitalize()


def _run(kind: str, numbers: Sequence[str]) -> str:
    return f"{kind}s {numbers[0]}–{numbers[-1]}" if numbers[1:] else f"{kind} {numbers[0]}"
