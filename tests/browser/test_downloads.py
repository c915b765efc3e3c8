"""The scripts and the maths font: how they reach the browser, and how formulas look with them."""

import gzip
from http.client import HTTPConnection

import pytest

from bench.harness import APP, serving, settle
from dashboard.export import offline
from dashboard.export.practice_sheet import on_paper
from dashboard.frames.sweeps import Renderer
from dashboard.markup import math_font
from dashboard.server import assets, static_files
from pages.course.chapter import DEMOS, TOPIC_OF
from tests.browser.actions import wait_for_math_font

# The heights of a bracket and of the fraction inside it, and the width of ten zeros, in the font of the page's formulas.
_MEASURE = """() => {
  const beside = document.querySelector('math');
  const math = beside.parentElement.appendChild(beside.cloneNode());
  math.setAttribute('displaystyle', 'true');
  math.style.cssText = 'font-size: 100px; position: fixed; math-style: normal';
  math.innerHTML = '<mrow><mo>(</mo><mfrac><mn>1</mn><mn>2</mn></mfrac><mo>)</mo></mrow><mn>0000000000</mn>';
  const box = (selector) => math.querySelector(selector).getBoundingClientRect();
  return [box('mo').height, box('mfrac').height, box(':scope > mn').width];
}"""


def assert_uses_our_font(page):
    wait_for_math_font(page)
    bracket, fraction, ten_zeros = page.evaluate(_MEASURE)
    assert bracket > 0.9 * fraction > 150
    assert ten_zeros == pytest.approx(495, abs=6)  # A digit of STIX Two Math is 0.495 of the font's size wide.


def fetch(server, name, encoding):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", f"/{name}", headers={"Accept-Encoding": encoding})
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response, body


def test_files_are_kept_for_long_and_compressed_only_for_those_who_ask(server):
    name = next(iter(static_files.scripts()))
    (packed, small), (plain, large) = fetch(server, name, "gzip, br"), fetch(server, name, "identity")
    assert (packed.headers["Content-Encoding"], plain.headers["Content-Encoding"]) == ("gzip", None)
    assert gzip.decompress(small) == large == assets.plotly_script()
    font, body = fetch(server, static_files.font_address(), "identity")
    assert body == math_font.woff()
    assert all("max-age=31536000" in each.headers["Cache-Control"] for each in (packed, plain, font))
    missing, _ = fetch(server, "stage-files/plotly-0000.js", "gzip")
    assert (missing.status, missing.headers["Cache-Control"]) == (404, "no-store")


def test_streamlits_own_files_are_compressed_too_and_no_other_file_is_served(server):
    script = max(static_files.STREAMLIT_FOLDER.glob("static/js/index.*.js"), key=lambda path: path.stat().st_size)
    response, body = fetch(server, f"static/js/{script.name}", "gzip")
    assert gzip.decompress(body) == script.read_bytes()
    assert "immutable" in response.headers["Cache-Control"]
    assert fetch(server, "stage-files/..%2Findex.html", "gzip")[0].status == 400


def test_a_first_visit_is_small_and_fetches_every_script_once_and_early(new_page, server):
    page, sizes, scripts = new_page(), [], []
    session = page.context.new_cdp_session(page)
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.on("Network.responseReceived", lambda event: scripts.append(event["response"]["url"]))
    session.send("Network.enable")
    response = page.goto(f"{server.url}/curve-fitting?demo=ridge")
    settle(page)
    assert sum(sizes) < 2_000_000
    named = response.headers["link"] + response.text()
    paths = [url.removeprefix(f"{server.url}/") for url in scripts if url.endswith(".js")]
    assert len(paths) == len(set(paths)) > 5
    assert [path for path in paths if path not in named] == []


def test_under_a_prefix_and_behind_a_proxy_that_undoes_the_gzip(new_page):
    def unpack(route):
        response = route.fetch()
        route.fulfill(body=response.body(), content_type=response.headers["content-type"])
        passed.append(route.request.url)

    with serving(APP, "--server.baseUrlPath=course/prml") as server:
        page, passed = new_page(loses_server=True), []
        page.route("**/stage-files/*", unpack)
        page.goto(f"{server.url}/course/prml/curve-fitting?demo=ridge")
        settle(page, "ridge")
        assert_uses_our_font(page)
        assert [url.rpartition("/")[0] for url in passed] == [f"{server.url}/course/prml/stage-files"] * 3


@pytest.mark.parametrize("file", ["plotly", "stage", "math"])
def test_a_failed_download_is_tried_again(server, new_page, file):
    page = new_page(loses_server=True)
    page.route(f"**/stage-files/{file}-*", lambda route: route.abort())
    with page.expect_event("requestfailed", lambda request: "stage-files" in request.url):
        page.goto(f"{server.url}/curve-fitting?demo=ridge")
    notice = page.get_by_text("The charts could not be downloaded")
    if file == "math":
        settle(page, "ridge")  # The chart does not wait for the font.
    else:
        notice.wait_for()
    page.unroute_all()
    settle(page, "ridge")
    assert_uses_our_font(page)
    assert not notice.count()


def test_the_font_is_asked_for_only_after_the_first_chart(server, new_page):
    page = new_page()
    page.add_init_script("""window.FontFace = class extends FontFace {
      constructor(...given) { super(...given); window.chartCameFirst = !!document.querySelector('.main-svg'); } }""")
    page.goto(server.url)
    wait_for_math_font(page)
    assert page.evaluate("chartCameFirst")


def test_no_formula_of_the_sheet_overflows_a_phone(server, new_page):
    page = new_page("phone")
    page.goto(f"{server.url}/formulas")
    wait_for_math_font(page)
    too_wide = "all => all.filter(math => math.scrollWidth > math.clientWidth + 1).map(math => math.ariaLabel)"
    assert page.eval_on_selector_all(".sheet .math", too_wide) == []
    assert_uses_our_font(page)


@pytest.mark.parametrize(
    "write",
    [
        lambda: on_paper(TOPIC_OF["ridge"], 1, key=True),
        lambda: offline.single_file(DEMOS["fruit"], DEMOS["fruit"].defaults, Renderer()),
    ],
    ids=["answer key", "offline page"],
)
def test_a_saved_page_has_the_font_inside_it(new_page, tmp_path, write):
    (tmp_path / "page.html").write_text(write(), "utf-8")
    page = new_page(offline=True)
    page.goto((tmp_path / "page.html").as_uri())
    assert_uses_our_font(page)


def test_a_summary_that_is_opened_directly_gets_the_font(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/probability?summary=1")
    assert_uses_our_font(page)
