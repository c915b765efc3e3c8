"""The parts that the map, the summaries, the glossary and the formula sheet share. The stage's document.js wires them."""

import re
from collections.abc import Mapping, Sequence
from html import escape

from pages.course import addresses
from pages.course.chapter import Topic
from pages.kit.demo import Demo


def document(*parts: str, kind: str = "") -> str:
    return f"<div class='document {kind}'>{''.join(parts)}</div>"


def header(heading: str, about: str, examples: str = "Jacobian, MAP, reject…") -> str:
    box = f"<input type='search' aria-label='Search' placeholder='Search: {examples}'>"
    return f"<header>{heading}{box}<span class='found' role='status'></span><p>{about}</p></header>"


def link(address: str, html: str, attributes: str = "") -> str:
    """A link inside the app, to an address from its root."""
    return f"<a href='./{escape(address)}' data-address='{escape(address)}' {attributes}>{html}</a>"


def demo_link(demo: Demo, html: str) -> str:
    """It opens the guide where the student left it, and gets a tick once they have finished it."""
    return link(addresses.resume(demo), html, f"data-tick='{demo.id}'")


def notebook_link(topic: Topic) -> str:
    name = addresses.notebook_file(topic)
    return f"<a href='./{name}' download='{name}' class='action quiet'>Download the Jupyter notebook</a>"


def found_by(*texts: str) -> str:
    """The attribute that lets the search find an item by any word of these texts."""
    prose = re.sub(r"\{\{\w+\}\}|\]\(layer:\w+\)|\\(?:text|math\w+|frac|left|right)", " ", " ".join(texts).lower())
    words = dict.fromkeys(re.findall(r"\w+(?:[-.]\w+)*", prose))
    return f"data-words='{' '.join(words)}'"


def cited_as(numbers: Mapping[str, Sequence[str]]) -> str:
    """The attribute that lets the search find an item by its numbers in the book, such as {"figure": ["1.4"]}."""
    citations = [f"{kind}:{number}" for kind, each in numbers.items() for number in each]
    return f"data-cites='{' '.join(citations)}'"
