"""Openings and replies for a stage that belongs to no visit, such as an embedded one.

Nothing is remembered between requests, so a server that has just restarted answers them as well as any other.
"""

from collections.abc import Mapping

from dashboard.frames import schema
from dashboard.visits.arrival import Arrival, arrive
from dashboard.visits.session import StageSession
from dashboard.visits.visit import Visit
from pages.course.chapter import DEMOS, PAGE_OF
from pages.kit.demo import Demo


def opening(demo: Demo, query: Mapping[str, str]) -> tuple[schema.Opening, list[bytes]]:
    """The header and batches for `protocol.message`. The query holds settings, and perhaps `step`, as a link does.

    A table needs a visit to hold it, so the demo always runs on the built-in data.
    """
    visit = Visit()
    asked = {key: text for key, text in query.items() if key not in ("own", "own_rows")} | {"demo": demo.id}
    header, batches = StageSession(visit, arrive(visit, PAGE_OF[demo.id], asked), is_kept=False).opening_parts()
    return {**header, "heldTable": None}, batches


def reply(request: schema.Request) -> bytes:
    """Raises KeyError if the request names no demo of ours."""
    demo = DEMOS[request["demo"]]
    return StageSession(Visit(), Arrival(PAGE_OF[demo.id], demo, demo.defaults, {}, []), is_kept=False).reply(request)
