import json

import pytest

from dashboard.visits.arrival import arrive
from dashboard.visits.session import StageSession
from dashboard.visits.visit import Visit
from pages.course import addresses
from pages.course.chapter import DEMOS, TOPIC_OF

DEGREE, RIDGE = DEMOS["degree"], DEMOS["ridge"]
MOVED = DEGREE.checked(DEGREE.defaults | {"points": "0_0~0.5_1~1_0"})[0]


def read(message):
    header, _, batches = message.partition(b"\n")
    return json.loads(header), batches


def preview(visit, address):
    session = StageSession(visit, arrive(visit, TOPIC_OF["degree"], {"demo": "degree"}))
    return read(session.reply({"id": 1, "state": MOVED, "preview": address}))


def test_a_preview_is_the_opening_that_the_link_then_gets_and_the_visit_does_not_notice_it():
    visit = Visit()
    reply, batches = preview(visit, addresses.resume(RIDGE))
    assert (visit.last_demo(TOPIC_OF["ridge"]), bool(visit.forgotten(RIDGE))) == ("degree", True)
    real, real_batches = read(StageSession(visit, arrive(visit, TOPIC_OF["ridge"], {"resume": "ridge"})).opening)
    del real["sizes"]
    assert (reply["preview"], batches) == (real | {"id": "", "heldTable": None}, real_batches)
    assert real["state"]["points"] == MOVED["points"]


@pytest.mark.parametrize("address", ["practice", "curve-fitting?summary=1", "curve-fitting?demo=ridge&own_rows=x"])
def test_only_a_demo_without_a_table_has_a_preview(address):
    reply, batches = preview(Visit(), address)
    assert ("preview" in reply, batches) == (False, b"")
