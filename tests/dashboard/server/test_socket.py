import json
import sys

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from bench.harness import serving
from core.tables import read_table
from dashboard.server import limits
from dashboard.server.socket import _Caller
from dashboard.visits.arrival import arrive
from dashboard.visits.own_table import OwnTable
from dashboard.visits.session import SESSIONS, StageSession
from dashboard.visits.visit import Visit
from pages.course.chapter import DEMOS, TOPIC_OF

RIDGE = DEMOS["ridge"]
FRAME = {"id": 1, "opening": "direct", "demo": "ridge", "state": {}, "frame": True}


def opened(visit, demo="ridge"):
    return StageSession(visit, arrive(visit, TOPIC_OF[demo], {"demo": demo}))


def test_a_stage_session_is_reachable_only_while_streamlit_holds_it():
    visit = Visit()
    session = opened(visit)
    first = session.id
    assert SESSIONS[first] is session
    session = opened(visit)
    assert first not in SESSIONS


def test_a_late_reply_uses_the_columns_of_its_own_page():
    visit = Visit()
    visit.take(OwnTable(read_table(b"x,t\n1,2\n2,3\n3,5\n4,4\n5,9\n"), "a table"))
    session = opened(visit)
    opened(visit, "shell")
    request = {"id": 1, "state": RIDGE.state({"own": True}), "frame": True}
    assert json.loads(session.reply(request).partition(b"\n")[0])["state"]["own"] == "1"


@pytest.mark.parametrize("stops", [[], [-1], [0, 10**6], ["0"]])
def test_only_a_sliders_own_stops_are_swept(stops):
    with pytest.raises(ValueError, match="no such stops"):
        opened(Visit()).reply({"id": 1, "state": RIDGE.defaults, "sweep": {"slider": "degree", "stops": stops}})


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    """A server that checks its sockets often. Streamlit's lookup of its public address only leaves a mark."""
    mark = tmp_path_factory.mktemp("server") / "looked-up"
    start = f"""
import pathlib, sys
from streamlit import net_util
net_util.get_external_ip = net_util.get_internal_ip = pathlib.Path({str(mark)!r}).touch
from dashboard.server import socket
socket.CHECK_SECONDS, socket.IDLE_SECONDS = 1, 3
from streamlit.web.cli import main
main(["run", "dashboard/app.py", *sys.argv[1:]])
"""
    with serving((sys.executable, "-c", start), env={"PRML_EXPLORER_URL": "https://prml.example/app"}) as server:
        yield lambda **options: connect(
            f"ws://127.0.0.1:{server.port}/stage-line", proxy=None, open_timeout=60, **options
        )
    assert not mark.exists()


def closing_words(socket):
    with pytest.raises(ConnectionClosedError) as closed:
        socket.recv(60)
    return closed.value.rcvd.code, closed.value.rcvd.reason


def test_junk_is_refused_and_leaves_no_traceback(capfd):
    wrong_number = json.dumps(FRAME | {"frame": False, "sweep": {"slider": "degree", "stops": [1e999]}})
    with serving() as server:
        for junk in ("{", "[" * 100_000, "[]", "{}", '{"opening": []}', b"\xff", wrong_number):
            with connect(f"ws://127.0.0.1:{server.port}/stage-line", proxy=None, open_timeout=60) as socket:
                socket.send(junk)
                assert closing_words(socket) == (1008, limits.NOT_A_REQUEST)
    assert "Traceback" not in capfd.readouterr().err


@pytest.mark.parametrize("size", [limits.LARGEST_REQUEST + 1, 3_000_000])
def test_an_oversized_message_is_refused_unparsed(impatient, size):
    with impatient() as socket:
        socket.send("{" * size)  # A parser would have called it junk.
        assert closing_words(socket)[0] == 1009


@pytest.mark.parametrize("message", [None, {"opening": "a guess"}, {"opening": "a guess", "id": 1, "state": {}}])
def test_a_socket_that_names_no_live_visit_is_dropped(impatient, message):
    with impatient() as socket:
        if message:
            socket.send(json.dumps(message))
        assert closing_words(socket) == (1008, "This socket names no live visit.")


def test_a_socket_that_names_a_demo_is_kept_until_it_has_long_been_idle(impatient):
    with impatient() as socket:
        socket.send(json.dumps({"demo": "ridge"}))
        with pytest.raises(TimeoutError):
            socket.recv(1.5)
        socket.send(json.dumps(FRAME))
        assert socket.recv(60)
        assert closing_words(socket)[0] == 1008


def test_a_socket_lives_as_long_as_its_visit():
    visit, caller = Visit(), _Caller()
    session = opened(visit)
    left = {"opening": session.id, "id": 1, "state": RIDGE.defaults}
    assert caller.answer({"opening": session.id}) is None
    session = opened(visit, "degree")
    assert caller.answer(left) == b""
    del session, visit
    assert not caller.is_live()


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "https://prml.example.org", "null", "http://["])
def test_another_sites_page_cannot_connect(impatient, origin):
    with pytest.raises(InvalidStatus, match="403"):
        impatient(origin=origin)


def test_a_page_of_the_hosted_address_can_connect_through_a_proxy(impatient):
    with impatient(origin="https://prml.example") as socket:
        socket.send(json.dumps(FRAME))
        assert socket.recv(60)


def test_of_many_requests_sent_at_once_only_a_few_are_computed_and_the_last_always_is(impatient):
    with impatient() as socket:
        for number in range(20):
            state = RIDGE.defaults | {"points": f"0_0~0.5_{number / 20}~1_0"}
            socket.send(json.dumps({"opening": "direct", "demo": "ridge", "id": number, "state": state, "frame": True}))
        replies = [socket.recv(60) for _ in range(20)]
    answered = [json.loads(reply.partition(b"\n")[0])["id"] for reply in replies if reply]
    assert answered[-1] == 19
    assert len(answered) < 10
