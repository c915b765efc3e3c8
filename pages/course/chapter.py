"""The chapter's topics in their order, each with its demos.

A topic is a folder of `pages`. Its topic.md lists its demos, and its problems.py has its practice problems.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path

from pages.kit.demo import Demo
from pages.kit.problem import Picker, Problem
from pages.kit.words.sections import Mistake, Section, read_file

ORDER = (
    "start",
    "curve-fitting",
    "probability",
    "sampling",
    "bayesian-fitting",
    "model-selection",
    "dimensionality",
    "decisions",
    "posteriors",
    "information",
)
PAGES = Path(__file__).parent.parent


@dataclass(frozen=True, kw_only=True, eq=False)
class Topic:
    id: str
    number: int
    """Its place in the lecture."""
    name: str
    """Short, for the navigation."""
    title: str
    about: str
    """One sentence, for the map."""
    summary: str
    """What a student must take from the page, in Markdown."""
    demos: Sequence[Demo]
    problems: Sequence[Callable[[Picker], Problem]]


def _module_name(address: str) -> str:
    return address.replace("-", "_")


def _topic(topic_id: str, parts: list[Section]) -> Topic:
    top, folder = parts[0], _module_name(topic_id)
    top.allow("name", "demos")
    names = [_module_name(demo_id) for demo_id in top.get("demos", list, of=str)]
    for name in names:
        if not (PAGES / folder / f"{name}.py").exists():
            raise Mistake(top.line_of("demos"), f"there is no file {name}.py in this folder")
    return Topic(
        id=topic_id,
        number=ORDER.index(topic_id) + 1,
        name=top.get("name", str),
        title=top.heading,
        about=" ".join(top.text.split()),
        summary=parts[1].text if parts[1:] else "",
        demos=[import_module(f"pages.{folder}.{name}").DEMO for name in names],
        problems=import_module(f"pages.{folder}.problems").ALL,
    )


TOPICS = [read_file(PAGES / _module_name(each) / "topic.md", partial(_topic, each)) for each in ORDER]
TOPIC_BY_ID = {topic.id: topic for topic in TOPICS}
DEMOS: dict[str, Demo] = {demo.id: demo for topic in TOPICS for demo in topic.demos}
TOPIC_OF: dict[str, Topic] = {demo.id: topic for topic in TOPICS for demo in topic.demos}
PAGE_OF = TOPIC_OF | {"argmax": TOPICS[0]}
"""The page in each demo's address. A demo that has moved to another topic keeps the address that it was released with."""
