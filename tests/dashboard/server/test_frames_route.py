import json
import zlib
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.sync.client import connect

from bench.harness import serving
from dashboard.server.limits import LARGEST_REQUEST
from dashboard.server.table_route import LARGEST_COPY
from dashboard.visits import direct
from dashboard.visits.session import SESSIONS
from pages.course.chapter import DEMOS

pytestmark = pytest.mark.xdist_group("frames-route")
REQUEST = {"id": 1, "opening": "direct", "demo": "degree", "state": {"degree": "9"}}


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


def post(server, body, path="/stage-frames", **headers):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=90)) as connection:
        connection.request("POST", path, json.dumps(body) if isinstance(body, dict) else body, headers)
        response = connection.getresponse()
        return response.status, response.read()


def frames(message):
    header, _, rest = message.partition(b"\n")
    return json.loads(zlib.decompress(rest[: json.loads(header)["sizes"][0]]))["frames"]


def test_a_server_that_has_had_no_visitor_answers_the_same_by_both_ways(server):
    status, reply = post(server, REQUEST | {"frame": True}, "/~/+/stage-frames")
    assert status == 200
    changes = frames(reply)[0]["changes"]
    # Ten weights fit ten points exactly.
    assert min(abs(float(value["exact"])) for value in changes["values"]) < 1e-8
    with connect(f"ws://127.0.0.1:{server.port}/stage-line", proxy=None) as socket:
        socket.send(json.dumps(REQUEST | {"frame": True}))
        assert frames(socket.recv(60)) == frames(reply)


def test_a_sweep_brings_the_stop_that_was_asked_for(server):
    _, reply = post(server, REQUEST | {"sweep": {"slider": "degree", "stops": [2]}})
    assert "2" in [frame["stop"] for frame in frames(reply)]


@pytest.mark.parametrize("junk", ["{", "[" * 100_000, "[]", "{}", b"\xff", REQUEST | {"demo": "none"}], ids=range(6))
def test_junk_is_refused(server, junk):
    assert post(server, junk)[0] == 400


def test_an_oversized_request_is_refused_before_it_has_arrived(server):
    assert post(server, b"{", **{"Content-Length": str(LARGEST_REQUEST + 1)})[0] == 413
    assert post(server, iter([b" " * (LARGEST_REQUEST + 1)]))[0] == 413


def test_an_opening_takes_a_links_settings_and_leaves_nothing_behind():
    before = set(SESSIONS)
    header, batches = direct.opening(DEMOS["degree"], {"degree": "7", "step": "2", "own": "1", "colour": "red"})
    assert (header["state"]["degree"], header["state"]["own"], header["step"], len(batches)) == ("7", "0", 2, 1)
    assert "no control “colour”" in header["notice"]
    assert set(SESSIONS) <= before


def test_an_oversized_copy_of_a_table_is_refused_before_it_has_arrived(server):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=90)) as connection:
        connection.request("PUT", "/stage-table", b"x", {"Content-Length": str(LARGEST_COPY + 1)})
        assert connection.getresponse().status == 413
