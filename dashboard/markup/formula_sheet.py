"""The formula sheet, made from the demos' own formulas and corrections."""

from html import escape

from dashboard.markup import mathml
from dashboard.markup.document import cited_as, document, found_by, header, link
from pages.course import addresses
from pages.course.chapter import TOPICS, Topic
from pages.kit.demo import Demo
from pages.kit.words.demo_words import Correction, Formula


def formula_sheet() -> str:
    def item(demo: Demo, entry: Formula | Correction) -> str:
        to_demo = link(addresses.link(demo), f"{escape(demo.words.name)} →")
        if isinstance(entry, Correction):
            words = found_by("correction errata mistake", demo.words.name, entry.says, entry.right)
            body = f"<p>{escape(entry.says)}</p><p><b>Right:</b> {escape(entry.right)}</p>"
            heading = f"Correction to {escape(_lowered(entry.source))}"
            return f"<li class='wrong' {words}><h3>{heading}{to_demo}</h3>{body}</li>"
        equation = f" <small>PRML {entry.equation}</small>" if entry.equation else ""
        words = found_by(entry.name, entry.symbols, entry.equation, demo.words.name, *demo.words.keywords)
        words += f" {cited_as({'equation': [entry.equation]})}" if entry.equation else ""
        # A formula that is wider than the screen scrolls sideways, and the keyboard must be able to scroll it.
        reachable = f"tabindex='0' role='group' aria-label='{escape(entry.name)}'"
        math = f"<div class='math' {reachable}>{''.join(mathml.pieces(entry.tex))}</div>"
        heading = f"<span>{escape(entry.name)}{equation}</span>"
        return f"<li {words}><h3>{heading}{to_demo}</h3>{math}<p>{escape(entry.symbols)}</p></li>"

    def section(topic: Topic) -> str:
        first_use: dict[str | Correction, str] = {}
        for demo in topic.demos:
            first_use |= {f.tex: item(demo, f) for f in demo.words.formulas if f.tex not in first_use}
        for demo in topic.demos:
            first_use |= {c: item(demo, c) for c in demo.words.corrections if c not in first_use}
        return (
            f"<section><h2>{topic.number}. {escape(topic.title)}</h2><ul>{''.join(first_use.values())}</ul></section>"
        )

    about = (
        "Every formula with its symbols, and the corrections to the slides, the notes and the book. The slides use E for "
        "a cost, the error event and cross entropy, and λ for a penalty and a rate: each entry says which it means. "
        f"To revise on paper, print the <a href='./{addresses.CHAPTER_SUMMARY}' target='_blank'>two-page summary</a>."
    )
    return document(
        header("<h1>Formula sheet</h1>", about), f"<div class='sheet'>{''.join(map(section, TOPICS))}</div>"
    )


def _lowered(text: str) -> str:
    return text[:1].lower() + text[1:]
