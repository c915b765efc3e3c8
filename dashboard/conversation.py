"""What Python says to the stage: an opening for each full run of the page, then a reply to each request."""

import secrets

from dashboard import addresses, tour, wire
from dashboard.spec import spec
from dashboard.visit import Arrival, Visit
from pages.chapter import TOPIC_OF
from pages.kit import Demo
from pages.kit.figure import Json


def opening(visit: Visit, arrival: Arrival) -> bytes:
    demo, table = arrival.demo, visit.table if visit.painter.own else None
    visit.opening = secrets.token_hex(6)
    visit.remember(demo, arrival.state)
    header = {
        "id": visit.opening,
        "spec": spec(demo),
        "path": addresses.path(TOPIC_OF[demo.id]),
        "row": [[each.id, each.name, addresses.link(each), addresses.resume(each)] for each in TOPIC_OF[demo.id].demos],
        "tour": tour.through_app(arrival),
        "state": arrival.state,
        "extras": arrival.extras,
        "overrides": arrival.overrides,
        "notice": " ".join(arrival.notices),
        "table": table and table.id,
        "tableNote": table and demo.need and table.summary(demo.need),
    }
    return wire.message(header, [visit.painter.single(demo, arrival.state)])


def reply(visit: Visit, demo: Demo, request: Json) -> bytes:
    header = {"id": request["id"], "opening": visit.opening}
    state, faults = demo.checked(request["state"])
    if faults:
        return wire.message(header | {"faults": faults}, [])
    if demo.need and not visit.painter.own:
        state["own"] = "0"
    visit.remember(demo, state)
    batches = []
    if request.get("picture"):
        batches = [visit.painter.single(demo, state)]
    elif sweep := request.get("sweep"):
        batches = [batch for _, batch in visit.painter.sweep(demo, state, sweep["slider"], set(sweep["stops"]))]
    return wire.message(header | {"state": state}, batches)
