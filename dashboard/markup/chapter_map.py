"""The ways into the chapter: the landing page's banner, the map with its search, and each page's summary."""

import json
import re
from html import escape

from dashboard.markup import book
from dashboard.markup.document import demo_link, document, found_by, header, link, notebook_link
from dashboard.markup.glossary import found_by_name, step_link
from dashboard.markup.prose import phrase, prose
from pages.course import addresses, glossary
from pages.course.addresses import revision_link
from pages.course.chapter import DEMOS, TOPICS, Topic
from pages.course.routes import REVISION
from pages.kit.demo import Demo
from pages.kit.words.steps import LIVE_NUMBER

_OTHER_PAGES = {
    "exam": ("Mock exam", "examination midterm final quiz past paper"),
    "formulas": ("Formulas and the two-page summary", "formulae formula cheat sheet print revision"),
    "glossary": ("Glossary", "dictionary definitions notation"),
    addresses.EXERCISES: ("The book's exercises", "homework hints"),
}
"""By their addresses, with further words that the search finds them by."""


def banner() -> str:
    """The stage points “Continue” at the place where the student left off, and hides it from a newcomer."""
    path = [{"id": demo.id, "name": demo.words.name, "address": addresses.resume(demo)} for demo in DEMOS.values()]
    return document(
        f"<p><b>PRML Explorer</b><span>Learn chapter 1 of Bishop's book from {len(DEMOS)} pictures that you can move.</span></p>",
        "<nav aria-label='Ways in'>",
        link(addresses.link(TOPICS[0].demos[0], step="1"), "Start", "class='action start'"),
        link("", "Continue", f"class='action' hidden data-path='{escape(json.dumps(path))}'"),
        link(revision_link(REVISION[0]), "Revise in an hour", "class='action quiet'"),
        "<button class='action quiet to-map' type='button'>Find a demo ↓</button></nav>",
        kind="banner",
    )


def chapter_map() -> str:
    about = (
        "Follow the pages in this order. A ✓ marks a guide that you have finished, and a ★ a demo from the lectures."
    )
    terms = [
        f"<li {found_by_name(term)}>{step_link(term.demo, term.step or 1, phrase(term.name))}</li>"
        for term in glossary.terms()
    ]
    steps = [
        f"<li {found_by(step.prose)}>{step_link(demo, number, phrase(LIVE_NUMBER.sub('…', step.heading)))}</li>"
        for demo in DEMOS.values()
        for number, step in enumerate(demo.words.steps, 1)
    ]
    pages = [f"<li {found_by(name, words)}>{link(path, name)}</li>" for path, (name, words) in _OTHER_PAGES.items()]
    results = _results("In the glossary", terms), *map(_card, TOPICS), _results("In the guides", steps)
    found = "".join([*results, _results("In the book", book.search_results()), _results("Other pages", pages)])
    top = header("<h2>The chapter</h2>", about, "Jacobian, MAP, figure 1.4, ex 1.3…")
    return document(top, f"<div class='topics'>{found}</div>")


def summary(topic: Topic) -> str:
    following = TOPICS[topic.number : topic.number + 1]
    onward = [
        link(addresses.resume(each.demos[0]), f"Next: {escape(each.title)} ›", "class='action'") for each in following
    ]
    return document(
        f"<h1>Summary: {escape(topic.title)}</h1><div class='text'>{prose(topic.summary)}</div>",
        "<nav aria-label='What next'>",
        link(f"practice?topic={topic.id}", "Practise this page", "class='action'"),
        *(onward or [link(revision_link(REVISION[0]), "Revise the chapter in an hour", "class='action'")]),
        notebook_link(topic),
        f"</nav><div class='topics'><section><h2>Go through a guide again</h2>{_demos(topic)}</section></div>",
        kind="summary",
    )


def _card(topic: Topic) -> str:
    heading = f"<h3><span>{topic.number}</span>{escape(topic.title)}</h3>"
    ending = f"<li {found_by(topic.name, topic.title, 'summary practice')}>{link(addresses.summary(topic), 'Summary and practice')}</li>"
    return f"<section>{heading}<p>{escape(topic.about)}</p>{_demos(topic, ending)}</section>"


def _demos(topic: Topic, ending: str = "") -> str:
    def item(demo: Demo) -> str:
        words = demo.words
        terms = re.findall(r"\*\*([^*$]+)\*\*", words.derivation)
        names = [formula.name for formula in words.formulas]
        searchable = found_by(
            demo.id, words.name, words.title, topic.name, topic.title, *words.keywords, *names, *terms
        )
        name = f"{words.name} ★" if words.in_lecture else words.name
        return f"<li {searchable}>{demo_link(demo, f'<span>{escape(name)}</span><small>{escape(words.title)}</small>')}</li>"

    return f"<ul>{''.join(map(item, topic.demos))}{ending}</ul>"


def _results(heading: str, items: list[str]) -> str:
    """A list that shows only during a search."""
    return f"<section class='results' hidden><h3>{heading}</h3><ul>{''.join(items)}</ul></section>"
