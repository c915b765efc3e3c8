"""A stage session: one opening, for a full run of the page, and then a reply to each request of the stage.

One Streamlit session holds one stage session at a time.
"""

import secrets
import time
from contextlib import suppress
from copy import copy
from functools import cached_property
from urllib.parse import parse_qsl
from weakref import WeakValueDictionary

from core.refusal import Refusal
from dashboard.frames import protocol, schema, warm_up
from dashboard.frames.manifest import manifest
from dashboard.visits.arrival import Arrival, arrive, held_table
from dashboard.visits.route import route
from dashboard.visits.visit import Visit
from pages.course import addresses
from pages.course.chapter import TOPIC_OF, TOPICS
from pages.kit.demo import Demo, State
from pages.kit.rows import CellRefusal

SESSIONS: "WeakValueDictionary[str, StageSession]" = WeakValueDictionary()
"""By their ids, which only their own visitors know. One is gone when its Streamlit session has another, or ends."""
DIRECT = "direct"
"""The id of every opening that belongs to no visit."""
MOST_AHEAD = 16
"""The most frames that one request may fetch ahead, for the next steps of a guide."""


class StageSession:
    def __init__(self, visit: Visit, arrival: Arrival, *, is_kept: bool = True) -> None:
        """A session that is not kept serves one request, and cannot be found again by its id."""
        self.id = secrets.token_urlsafe(16) if is_kept else DIRECT
        warm_up.postpone()
        self.visit, self.demo, self.page, self._arrival = visit, arrival.demo, arrival.page, arrival
        # The next run can give the visit's renderer other columns while a reply is still being computed.
        self._renderer = copy(visit.renderer)
        self.state = arrival.state
        """The last state that the stage has reported."""
        visit.remember(self.demo, arrival.own_state or arrival.state)
        if is_kept:
            SESSIONS[self.id] = self

    @cached_property
    def opening(self) -> bytes:
        return protocol.message(*self.opening_parts())

    def opening_parts(self) -> tuple[schema.Opening, list[bytes]]:
        arrival = self._arrival
        states = [arrival.state, *([self.demo.state(self.demo.words.steps[0].values)] if arrival.resumes else [])]
        return self._header(arrival), [self._renderer.single(self.demo, each) for each in states]

    def _header(self, arrival: Arrival) -> schema.Opening:
        demo, table = self.demo, self.visit.table if self._renderer.own else None
        return {
            "id": self.id,
            "manifest": manifest(demo),
            "path": addresses.path(arrival.page),
            "query": arrival.query,
            "row": row(demo),
            "state": arrival.state,
            "step": arrival.step,
            "resumes": arrival.resumes,
            "forgotten": arrival.forgotten,
            "route": route(demo, arrival.extras.get("route", "")),
            "ownState": arrival.own_state,
            "extras": arrival.extras,
            "overrides": arrival.overrides,
            "notice": " ".join(arrival.notices),
            "table": table.id if table else None,
            "heldTable": held_table(self.visit) if demo.need else None,
            "tableNote": table.summary(demo.need) if table and demo.need else "",
        }

    def reply(self, request: schema.Request) -> bytes:
        warm_up.postpone()
        demo, renderer = self.demo, self._renderer
        state, faults = demo.checked(request["state"], renderer.own)
        reply: schema.Reply = {"id": request["id"], "opening": self.id, "state": state, "faults": {}}
        if faults:
            return protocol.message({**reply, "faults": {name: _fault(each) for name, each in faults.items()}}, [])
        if demo.need and not renderer.own:
            state["own"] = "0"
        if label := request.get("preset"):
            state |= self._computed(label, state)
        self.state = state
        own_state, own_faults = demo.checked(request.get("ownState", state), renderer.own)
        self.visit.remember(demo, state if own_faults else own_state)
        batches, start = [], time.perf_counter()
        if request.get("frame"):
            batches = [renderer.single(demo, state, is_drag=True)]
        elif ahead := request.get("ahead"):
            batches = [renderer.single(demo, demo.checked(each)[0]) for each in ahead[:MOST_AHEAD]]
        elif sweep := request.get("sweep"):
            batches = [batch for _, batch in renderer.sweep(demo, state, sweep["slider"], set(sweep["stops"]))]
        elif (address := request.get("preview")) and (session := self._session_at(address)):
            header, batches = session.opening_parts()
            reply["preview"] = {**header, "id": "", "heldTable": None}
        reply["milliseconds"] = round(1000 * (time.perf_counter() - start))
        return protocol.message({**reply, "state": state}, batches)

    def _session_at(self, address: str) -> "StageSession | None":
        """What a link to a demo would open, on a copy of the visit. A visitor's table is never read ahead."""
        path, _, query = address.partition("?")
        topic = next((each for each in TOPICS if addresses.path(each) == path), None)
        asked, visit = dict(parse_qsl(query)), self.visit.copy()
        if not topic or visit.table or addresses.SUMMARY in asked or "own_rows" in asked:
            return None
        return StageSession(visit, arrive(visit, topic, asked), is_kept=False)

    def _computed(self, label: str, state: State) -> State:
        """A computed preset's values for the data in use. If that data cannot be used, the frame will say why."""
        with suppress(Refusal):
            return self._renderer.run(
                state, lambda: self.demo.written(self.demo.preset(label, state, self._renderer.own))
            )
        return {}


def row(demo: Demo) -> list[schema.RowEntry]:
    """The demos on the same page."""
    return [
        {"id": each.id, "name": each.words.name, "link": addresses.link(each), "resume": addresses.resume(each)}
        for each in TOPIC_OF[demo.id].demos
    ]


def _fault(refusal: Refusal) -> schema.Fault:
    if isinstance(refusal, CellRefusal):
        return {"cause": str(refusal), "row": refusal.row, "column": refusal.column}
    return {"cause": str(refusal)}
