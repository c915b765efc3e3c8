"""Drags and changes of demo for a visitor who is far from the server."""

import json

import pytest

from bench import gestures
from bench.harness import settle
from bench.relay import relay
from pages.course import addresses
from pages.course.chapter import DEMOS, TOPIC_OF, TOPICS
from tests.browser.actions import assert_shows, centre, drag, query, rest

DEGREE = DEMOS["degree"]
NEXT = TOPIC_OF["degree"].demos[TOPIC_OF["degree"].demos.index(DEGREE) + 1]


@pytest.fixture
def far(server, new_page):
    with relay(server.port, round_trip=0.3) as network:
        page = new_page()
        page.add_init_script(path=gestures.PROBE)
        page.messages, page.network = [], network

        def listen(socket):
            socket.on("framesent", lambda message: page.messages.append(json.loads(message)))
            socket.on("framereceived", lambda _: page.messages.append(None))

        page.on("websocket", lambda socket: socket.url.endswith("stage-line") and listen(socket))
        page.goto(f"{network.url}/{addresses.link(DEGREE)}")
        settle(page)
        yield page
        page.context.close()


def points(page):
    return DEGREE.controls["points"].read(query(page)["points"])


def test_a_drag_does_not_wait_for_replies_and_ends_on_the_right_numbers(far):
    x, y = centre(far.locator("[data-handle]").nth(3))
    far.mouse.move(x, y)
    far.mouse.down()
    settle(far)
    far.messages.clear()
    far.network.round_trip = 4  # However slow the machine is, the pointer moves again before a reply can come.
    far.mouse.move(x + 20, y + 60, steps=20)
    far.network.round_trip = 0.3
    far.mouse.up()
    rest(far)
    assert far.messages.index(None) > 1
    assert_shows(far, DEGREE, points=points(far))


def test_the_next_demo_shows_with_the_visitors_points_before_the_server_has_answered(far):
    drag(far, far.locator("[data-handle]").nth(3), 10, 50)
    rest(far)
    moved = points(far)
    # Nothing can come from the server while this holds up the page's messages.
    far.evaluate(
        """async (id) => {
          const { send } = WebSocket.prototype, held = [];
          WebSocket.prototype.send = function (message) { held.push(() => send.call(this, message)); };
          await probe.follow(document.querySelector(`[data-place="${id}"]`), id);
          WebSocket.prototype.send = send;
          held.forEach((each) => each());
        }""",
        NEXT.id,
    )
    assert_shows(far, NEXT, points=moved)
    rest(far)
    assert (query(far)["demo"], points(far)) == (NEXT.id, moved)
    far.go_back()
    settle(far, "degree")
    assert_shows(far, DEGREE, points=moved)


def test_no_change_of_demo_or_page_shows_a_blank(far):
    last = TOPIC_OF["degree"].demos[-1]
    changes = [(f'[data-place="{last.id}"]', last), (f'header a[href$="/{TOPICS[2].id}"]', TOPICS[2].demos[0])]
    for link, demo in [*changes, ("header a[href]", TOPICS[0].demos[0])]:
        assert gestures.change_demo(far, far.locator(link).first, demo.id)[1] == 0
        settle(far, demo.id)


def test_a_long_page_opens_at_its_top(far):
    main = far.get_by_test_id("stMain")
    for name in ("Glossary", "Formulas"):
        assert main.evaluate("main => main.scrollTop = main.scrollHeight") > 0
        far.get_by_text("Look up").click()
        far.get_by_role("menuitem", name=name).click()
        far.locator(".document h1", has_text=name[:7]).wait_for()
        far.wait_for_timeout(500)
        assert main.evaluate("main => main.scrollTop") == 0


def test_of_two_demos_chosen_in_a_hurry_the_second_opens_and_stays(far):
    rest(far)
    length = far.evaluate("history.length")
    far.press("input[name=degree]", "ArrowRight")
    far.evaluate("for (const id of ['more-data', 'ridge']) document.querySelector(`[data-place=${id}]`).click()")
    settle(far, "ridge")
    far.wait_for_timeout(1500)
    assert (query(far)["demo"], far.evaluate("history.length")) == ("ridge", length + 1)


def test_the_second_tap_of_a_double_tap_does_not_open_the_demo_that_has_moved_under_it(far):
    rest(far)
    length = far.evaluate("history.length")
    far.click("[data-place=ridge]")
    settle(far, "ridge")
    far.mouse.move(*centre(far.locator("[data-place=resample]")))
    far.mouse.down(click_count=2)
    far.mouse.up(click_count=2)
    far.wait_for_timeout(1500)
    assert (query(far)["demo"], far.evaluate("history.length")) == ("ridge", length + 1)
