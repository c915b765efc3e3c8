"""The stage's own websocket, and the app without it."""

import pytest

from bench.harness import APP, NO_SOCKET, serving, settle
from pages.course.chapter import DEMOS
from tests.browser.actions import assert_shows, centre, query, rest, shown

DEGREE = DEMOS["degree"]
ADDRESS = "curve-fitting?demo=degree"


def open_counting(page, url):
    """Returns a list that grows by a socket's name whenever the page sends on it."""
    sent = []

    def watch(socket):
        socket.on("framesent", lambda _: sent.append(socket.url.rpartition("/")[2]))

    page.on("websocket", watch)
    page.add_init_script("""window.sockets = [];
      window.WebSocket = class extends WebSocket { constructor(...given) { super(...given); sockets.push(this); } }""")
    page.goto(url)
    rest(page)
    page.wait_for_function("sockets.at(-1).url.endsWith('stage-line') && sockets.at(-1).readyState === 1")
    sent.clear()
    return sent


def lift(page, pixels):
    """Take hold of a point and move it, without letting go."""
    before = shown(page)
    x, y = centre(page.locator("[data-handle]").nth(4))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - pixels, steps=5)
    settle(page)
    assert shown(page) != before


def let_go(page):
    page.mouse.up()
    assert_shows(page, DEGREE, points=DEGREE.controls["points"].read(query(page)["points"]))


@pytest.mark.parametrize("prefix", ["", "~/+"])
def test_a_drag_runs_no_script_until_the_hand_lets_go(new_page, prefix):
    with serving(APP, f"--server.baseUrlPath={prefix}") as server:
        page = new_page()
        sent = open_counting(page, "/".join(filter(None, (server.url, prefix, ADDRESS))))
        lift(page, 60)
        assert set(sent) == {"stage-line"}
        let_go(page)
        assert sent.count("stream") == 1
        page.close()


def test_a_host_that_lets_no_socket_through_loses_only_speed(new_page, server):
    page, tries = new_page(loses_server=True), []
    page.on("websocket", lambda socket: tries.append(socket) if socket.url.endswith("nowhere") else None)
    page.add_init_script(NO_SOCKET)
    page.goto(f"{server.url}/{ADDRESS}")
    settle(page)
    for pixels in (60, -30, 20):
        lift(page, pixels)
        let_go(page)
    assert 1 <= len(tries) <= 3


@pytest.mark.parametrize("fault", ["socket.close()", "socket.send = () => {}"], ids=["closed", "silent"])
def test_a_socket_that_fails_is_passed_over_and_then_replaced(new_page, server, fault):
    page = new_page()
    sent = open_counting(page, f"{server.url}/{ADDRESS}")
    page.evaluate(f"() => {{ const socket = sockets.at(-1); {fault}; }}")
    lift(page, 60)
    let_go(page)
    assert not page.inner_text(".notice")
    page.wait_for_function("sockets.length === 3 && sockets[2].readyState === 1")
    sent.clear()
    lift(page, -30)
    assert set(sent) == {"stage-line"}
