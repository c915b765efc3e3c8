"""Shows the pages that are only words and links: the banner, the map, the summaries, the glossary, the formulas and the book."""

from collections.abc import Callable
from functools import cache

from dashboard.frames import protocol
from dashboard.markup import book
from dashboard.markup import chapter_map as ways_in
from dashboard.markup.formula_sheet import formula_sheet as sheet
from dashboard.markup.glossary import glossary_page
from dashboard.views.component import stage_component
from pages.course import addresses
from pages.course.book.exercises import exercises
from pages.course.chapter import PAGE_OF, Topic
from pages.kit.demo import Demo

FORMULAS_PATH, GLOSSARY_PATH = "formulas", "glossary"


def banner() -> None:
    _show("banner", "", ways_in.banner)


def chapter_map() -> None:
    _show("map", "", ways_in.chapter_map)


def summary(topic: Topic) -> None:
    _show("summary", addresses.path(topic), ways_in.summary, topic)


def code(demo: Demo) -> None:
    from dashboard.markup.snippet import snippet  # It is imported late, to keep a cold start short.

    _show("snippet", addresses.path(PAGE_OF[demo.id]), snippet, demo)


def formula_sheet() -> None:
    _show("sheet", FORMULAS_PATH, sheet)


def glossary() -> None:
    _show("glossary", GLOSSARY_PATH, glossary_page)


def book_index() -> None:
    _show("book", addresses.BOOK, book.index_page)


def exercise(number: str) -> None:
    _show("exercise", addresses.BOOK, _exercise_page, number)


def _exercise_page(number: str) -> str:
    return book.exercise_page(exercises()[number])


def _show(key: str, path: str, write: Callable[..., str], *arguments: Topic | Demo | str) -> None:
    stage_component()(key=key, data=_message(path, write, *arguments))


@cache
def _message(path: str, write: Callable[..., str], *arguments: Topic | Demo | str) -> bytes:
    return protocol.message({"html": write(*arguments), "path": path}, [])
