"""A network that fails in silence, a hurried Back button, and browsers that lack or ration something."""

import re
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

from bench.harness import go_within_app, settle
from bench.relay import relay
from dashboard.export import offline
from dashboard.frames.sweeps import Renderer
from pages.course import addresses
from pages.course.chapter import DEMOS, TOPIC_OF
from tests.browser.actions import assert_shows, centre, go_to, press, query, rest, shared_link, type_value

RIDGE = DEMOS["ridge"]
# Safari's rule, with the limit given by the test.
RATIONED_HISTORY = """window.writes = 0;
for (const name of ["pushState", "replaceState"]) {
  const write = history[name].bind(history);
  history[name] = (...given) => {
    if (++writes > (window.mostWrites ?? 100)) throw new DOMException("More than 100 times per 30 seconds", "SecurityError");
    write(...given);
  };
}"""


def entries(page):
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")
    return [entry["url"] for entry in history["entries"]]


def test_when_the_sockets_go_silent_new_ones_are_opened(server, new_page):
    page = new_page(loses_server=True)
    with relay(server.port) as network:
        page.goto(f"{network.url}/curve-fitting?demo=ridge")
        rest(page)
        page.evaluate("Promise.all(Array.from('123456', (n) => fetch('_stcore/health?' + n).then((r) => r.text())))")
        network.go_silent()
        page.press("input[name=degree]", "ArrowLeft")
        page.get_by_text("The server is not answering").wait_for()
        page.wait_for_selector("[data-demo][aria-busy=false]", timeout=35_000)
        assert_shows(page, RIDGE, degree=8)
        assert not page.inner_text(".notice")
        press(page, "Share")
        assert shared_link(page).endswith("demo=ridge&degree=8")


def test_a_live_socket_is_kept_although_a_message_gets_no_answer(server, new_page):
    page = new_page()
    page.add_init_script("""window.sockets = [];
      window.WebSocket = class extends WebSocket { constructor(...given) { super(...given); sockets.push(this); } }""")
    page.goto(f"{server.url}/curve-fitting?demo=ridge")
    rest(page)
    page.wait_for_timeout(1000)
    unanswered = list(BackMsg(stop_script=True).SerializeToString())
    page.evaluate("bytes => sockets[0].send(Uint8Array.from(bytes))", unanswered)
    page.wait_for_timeout(16_000)  # By then the server has also checked that our own socket names a visit.
    assert page.evaluate("sockets.map(socket => socket.readyState)") == [1, 1]


@pytest.mark.parametrize("gap", [40, 120])
def test_back_twice_on_a_slow_network_leaves_the_history_as_it_was(server, new_page, gap):
    page = new_page()
    with relay(server.port, round_trip=0.15) as network:
        page.goto(f"{network.url}/curve-fitting?demo=ridge")
        rest(page)
        for name in ("Probability", "Sampling"):
            go_to(page, name)
            rest(page)
        before = entries(page)
        for direction, demo in ((-1, "ridge"), (1, page.get_attribute("[data-demo]", "data-demo"))):
            page.evaluate("([by, gap]) => { history.go(by); setTimeout(() => history.go(by), gap) }", [direction, gap])
            page.wait_for_timeout(2000)
            settle(page, demo)
            rest(page)
            assert entries(page) == before
            assert page.evaluate("location.href") == before[1 if direction < 0 else -1]
        page.close()


def test_the_app_goes_on_when_the_browser_refuses_to_write_the_address(server, new_page):
    page = new_page()
    page.add_init_script(RATIONED_HISTORY)
    page.goto(f"{server.url}/curve-fitting?demo=ridge")
    rest(page)
    page.evaluate("mostWrites = 0")
    type_value(page, "degree", "4")
    assert_shows(page, RIDGE, degree=4)
    press(page, "Share")
    assert shared_link(page).endswith("demo=ridge&degree=4")
    length = page.evaluate("history.length")
    page.evaluate("mostWrites = Infinity")
    page.wait_for_function("location.search.endsWith('degree=4')")
    assert query(page) == {"demo": "ridge", "degree": "4"}
    assert page.evaluate("history.length") == length


def test_steady_steps_stay_within_safaris_ration(server, new_page):
    page = new_page()
    page.add_init_script(RATIONED_HISTORY)
    page.goto(f"{server.url}/curve-fitting?demo=ridge&ln_lambda=-35")
    rest(page)
    page.evaluate("mostWrites = Infinity")
    start, before = page.evaluate("[performance.now(), writes]")
    for _ in range(50):
        page.press("input[name=ln_lambda]", "ArrowRight")
        page.wait_for_timeout(150)
    assert query(page)["ln_lambda"] == "-10"
    end, after = page.evaluate("[performance.now(), writes]")
    assert 0 < after - before < 100 * (end - start) / 30_000


@pytest.mark.parametrize("where", ["app", "embed", "file"])
def test_a_browser_that_cannot_decompress_gets_a_sentence(server, new_page, tmp_path, where):
    page, file = new_page(), tmp_path / "ridge.html"
    page.add_init_script("delete window.DecompressionStream")
    if where == "file":
        file.write_text(offline.single_file(RIDGE, RIDGE.defaults, Renderer()), "utf-8")
    page.goto(
        {"app": f"{server.url}/curve-fitting", "embed": f"{server.url}/embed/ridge", "file": file.as_uri()}[where]
    )
    expect(page.get_by_role("alert")).to_have_text(re.compile("^This browser is too old"))


def test_practice_goes_on_when_the_browser_refuses_to_write_the_address(server, new_page):
    page, errors = new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.add_init_script(f"{RATIONED_HISTORY}; window.mostWrites = 0")
    page.goto(f"{server.url}/practice")
    page.wait_for_function("writes > 0")
    expect(page.get_by_role("button", name="Check")).to_be_visible()
    assert not errors


@pytest.mark.parametrize("target", ["ridge", "likelihood"])
def test_a_link_followed_without_a_connection_opens_later_with_the_points_dragged_meanwhile(server, new_page, target):
    page = new_page(loses_server=True)
    with relay(server.port, round_trip=0.15) as network:
        page.goto(f"{network.url}/{addresses.link(DEMOS[target])}")
        rest(page)
        go_within_app(page, "/curve-fitting?demo=degree")
        settle(page, "degree")
        rest(page)
        x, y = centre(page.locator("[data-handle]").nth(3))
        network.cut()
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x, y + 60, steps=2)
        page.mouse.up()
        page.wait_for_function("location.search.includes('points=')")
        points = dict(parse_qsl(page.evaluate("location.search.slice(1)")))["points"]
        length = len(entries(page))
        go_within_app(page, f"/{addresses.path(TOPIC_OF[target])}?resume={target}")
        network.mend()
        settle(page, target)
        if page.get_by_text("Leave guide").is_visible():
            page.get_by_text("Leave guide").click()
        assert (query(page)["demo"], query(page)["points"]) == (target, points)
        assert len(entries(page)) == length + 1
        page.close()
