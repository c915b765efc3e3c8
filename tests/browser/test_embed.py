"""/embed/<id>, framed by a course page on another port, with the app under a path prefix."""

from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from bench.harness import APP, NO_SOCKET, serving, settle
from pages.course.chapter import DEMOS
from tests.browser.actions import assert_shows, centre, expand, press, query, shown, type_value, wait_for_math_font

pytestmark = pytest.mark.xdist_group("embed")
DEGREE = DEMOS["degree"]
PREFIX = "apps/prml"


class CoursePage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        body = dict(parse_qsl(urlsplit(self.path).query)).get("html", "")
        self.wfile.write(f"<!doctype html><link rel=icon href=data:,><body style='margin:0'>{body}".encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def course():
    """Gives the address of a page that holds this HTML."""
    with ThreadingHTTPServer(("127.0.0.1", 0), CoursePage) as site:
        Thread(target=site.serve_forever).start()
        yield lambda html: f"http://127.0.0.1:{site.server_port}/?{urlencode({'html': html})}"
        site.shutdown()


@pytest.fixture(scope="module")
def root():
    with serving(APP, f"--server.baseUrlPath={PREFIX}") as server:
        yield f"{server.url}/{PREFIX}/"


def framed(page, course, address, attributes="", width=700, above=0):
    tag = f'<iframe src="{escape(address)}" width={width} height=660 {attributes}></iframe>'
    page.goto(course(f"<div style='height:{above}px'></div>{tag}"))
    frame = page.query_selector("iframe").content_frame()
    return (frame, settle(frame))[0] if not above else frame


def lift_a_point(page, frame):
    x, y = centre(frame.locator("[data-handle]").nth(4))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 50, steps=5)
    page.mouse.up()


def assert_has_the_dragged_points(frame, **values):
    points = DEGREE.controls["points"].read(query(frame)["points"])
    assert_shows(frame, DEGREE, points=points, **values)


@pytest.mark.parametrize("hindrance", ["none", "no socket", "no storage"])
def test_an_embed_is_fully_live(new_page, course, root, hindrance):
    page, asked = new_page(loses_server=hindrance != "none"), []
    page.on("request", lambda request: asked.append(request.url.removeprefix(root)))
    if hindrance == "no socket":
        page.add_init_script(NO_SOCKET)
    sandbox = "sandbox=allow-scripts" * (hindrance == "no storage")
    frame = framed(page, course, f"{root}embed/degree?degree=5", sandbox)
    assert frame.evaluate("() => { try { return !localStorage } catch { return true } }") == bool(sandbox)
    assert_shows(frame, DEGREE, degree=5)
    frame.press("input[name=degree]", "ArrowRight")
    lift_a_point(page, frame)
    assert_has_the_dragged_points(frame, degree=6)
    type_value(frame, "degree", "99")
    assert "between" in frame.inner_text(".notice")
    wait_for_math_font(frame)
    assert not [address for address in asked if address.startswith(("static/", "_stcore/"))]
    assert hindrance == "none" or "stage-frames" in asked
    assert not frame.get_by_role("button", name="Your own data").count()


def test_the_first_visit_is_small_and_draws_before_any_reply(new_page, root):
    page = new_page(loses_server=True)
    page.add_init_script(NO_SOCKET)
    page.route("**/stage-frames", lambda route: route.abort())
    page.goto(f"{root}embed/degree?degree=9")
    page.wait_for_selector(".main-svg")
    assert_shows(page, DEGREE, degree=9)
    wait_for_math_font(page)
    assert 300_000 < page.evaluate("performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)") < 8e5


def test_a_guide_fits_a_narrow_column_and_never_scrolls_the_course_page(new_page, course, root):
    page = new_page()
    frame = framed(page, course, f"{root}embed/degree?step=2", width=320, above=500)
    settle(frame)
    assert page.evaluate("scrollY") == 0
    for number in range(2, len(DEGREE.words.steps)):
        assert frame.get_attribute(".words", "data-step") == str(number)
        assert frame.evaluate("""() => document.documentElement.scrollWidth <= innerWidth &&
          document.querySelector('.next').getBoundingClientRect().bottom <=
          document.querySelector('.embed > footer').getBoundingClientRect().top""")
        frame.locator("[data-next]").dispatch_event("click")
        settle(frame)
    assert page.evaluate("scrollY") == 0


def test_the_link_opens_the_same_picture_in_the_full_app_and_share_gives_it_back(new_page, course, root):
    page = new_page()
    frame = framed(page, course, f"{root}embed/degree")
    lift_a_point(page, frame)
    settle(frame)
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in PRML Explorer").click()
    app = opened.value
    settle(app)
    assert shown(app) == shown(frame)
    press(app, "Share")
    expand(app, "Put it in a course page", "[data-testid=stCode] code")
    app.get_by_text("Dark", exact=True).click()
    code = app.locator("[data-testid=stCode] code").last
    expect(code).to_contain_text("dark_theme")
    page.goto(course(code.inner_text()))
    frame = page.query_selector("iframe").content_frame()
    settle(frame)
    assert shown(frame) == shown(app)
    assert "dark" in frame.get_attribute(".stage", "class")
    assert not frame.inner_text(".notice")


def test_an_embed_goes_on_by_itself_after_a_restart(new_page):
    page = new_page(loses_server=True)
    with serving() as server:
        page.goto(f"{server.url}/embed/degree")
        settle(page)
    lift_a_point(page, page)
    page.get_by_text("The server is not answering").wait_for()
    with serving(APP, port=server.port):
        assert_has_the_dragged_points(page)
        assert not page.inner_text(".notice")


def test_text_too_long_for_a_request_is_refused_in_words(new_page, root):
    page = new_page(loses_server=True)
    page.goto(f"{root}embed/coding")
    settle(page)
    page.fill("textarea", "x" * 250_000)
    expect(page.locator(".notice")).to_contain_text("too long")


def test_an_unknown_id_is_named_and_the_real_ones_are_offered(new_page, root):
    page = new_page(loses_server=True)
    assert page.goto(f"{root}embed/<i>rigde").status == 404
    assert page.inner_text("h1") == "There is no demo “<i>rigde”"
    page.get_by_role("link", name="ridge", exact=True).click()
    settle(page, "ridge")


def test_an_embed_does_not_undo_into_another_embed_of_the_same_demo(new_page, course, root):
    page = new_page()
    first = framed(page, course, f"{root}embed/degree?degree=9")
    type_value(first, "degree", "5")
    expect(first.get_by_role("button", name="Undo")).to_be_enabled()
    second = framed(page, course, f"{root}embed/degree?degree=1")
    expect(second.get_by_role("button", name="Undo")).to_be_disabled()


# Texts of the chart that cover each other or leave it. A text's box is taller than its letters.
_CLASHES = """() => {
  const chart = document.querySelector(".chart").getBoundingClientRect();
  const texts = [...document.querySelectorAll(".chart text")].filter((node) => node.textContent.trim()).map((node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const spare = 0.22 * parseFloat(getComputedStyle(node).fontSize);
    return { text: node.textContent, left: left + spare, right: right - spare, top: top + spare, bottom: bottom - spare };
  }).filter(({ left, right }) => left < right);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return texts.flatMap((a, i) => [
    ...a.left < chart.left || a.right > chart.right ? [a.text] : [],
    ...texts.slice(i + 1).filter((b) => meet(a, b)).map((b) => `${a.text} and ${b.text}`),
  ]);
}"""


def test_no_text_of_a_crowded_chart_is_covered_or_cut_in_a_narrow_column(new_page, root):
    page = new_page()
    page.set_viewport_size({"width": 325, "height": 660})
    for demo_id in ("joint-table", "frequencies", "cdf-uniform", "cross-validation", "kl", "jacobian-2d", "covariance"):
        page.goto(f"{root}embed/{demo_id}")
        settle(page, demo_id)
        assert page.evaluate(_CLASHES) == [], demo_id
        readouts, footer = (page.locator(part).bounding_box() for part in (".readouts", ".embed > footer"))
        assert readouts["y"] + readouts["height"] <= footer["y"], demo_id
