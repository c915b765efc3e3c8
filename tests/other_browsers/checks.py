"""Every demo in Firefox and WebKit, with a real mouse. `make other-browsers` runs this, and `make test` does not."""

import json
import time
from urllib.parse import parse_qsl

import pytest
from selenium.webdriver import Keys

from bench.harness import ROOT, serving
from pages.course import addresses
from pages.course.chapter import DEMOS
from tests.other_browsers import drivers

SCREENSHOTS = ROOT / "build/other-browsers"
NOTE_ERRORS = """void (window.errors = [],
  addEventListener("error", (event) => errors.push(event.message)),
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason))))"""


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def browser(request):
    folder = SCREENSHOTS / request.param
    folder.mkdir(parents=True, exist_ok=True)
    with getattr(drivers, request.param)(folder) as running:
        running.save = lambda name: (folder / f"{name}.png").write_bytes(running.screenshot())
        yield running


def load(browser, address):
    browser.go(address)
    browser.run(NOTE_ERRORS)


@pytest.fixture
def go_to(server, browser):
    """Goes to an address in the app, with no reload if the app is open. The test fails on any error in the page."""

    def go(address):
        if browser.run("Boolean(window.errors && window.prmlStage && document.querySelector('.stApp'))"):
            browser.run(f"void history.pushState({{}}, '', {json.dumps(f'{server.url}/{address}')})")
            browser.run("dispatchEvent(new PopStateEvent('popstate'))")
        else:
            load(browser, f"{server.url}/{address}")

    yield go
    assert browser.run("window.errors?.splice(0) ?? []") == []


def settle(browser, demo):
    browser.wait(f"document.querySelector('[data-demo=\"{demo.id}\"][aria-busy=false] .main-svg')")


def place(browser, selector, across=0.5):
    """A point of the first such element that can be seen, or None if there is none."""
    point = browser.run(f"""[...document.querySelectorAll({json.dumps(selector)})]
      .filter((node) => node.getClientRects().length).slice(0, 1).flatMap((node) => {{
        node.scrollIntoView({{ block: "nearest" }});
        const box = node.getBoundingClientRect();
        return [box.x + {across} * box.width, box.y + box.height / 2];
      }})""")
    return tuple(map(round, point)) or None


def checked_state(browser, demo):
    """The state in the address, once the numbers on screen have proved to be Python's for that state."""
    browser.run("document.body.dispatchEvent(new PointerEvent('pointerdown'))")
    settle(browser, demo)
    state, _ = demo.checked(dict(parse_qsl(browser.run("location.search.slice(1)"), keep_blank_values=True)))
    pairs = browser.run(
        "[...document.querySelectorAll('[data-readout]')].map(n => [n.dataset.readout, n.dataset.value])"
    )
    expected = {name: readout.value for name, readout in demo.scene(state).readouts.items()}
    assert {name: float(value) for name, value in pairs} == pytest.approx(expected, rel=1e-9, abs=1e-12, nan_ok=True)
    return state


def scrub_and_drag(browser, demo, name):
    settle(browser, demo)
    opened = checked_state(browser, demo)
    slider = demo.sliders[demo.lead]
    is_low = slider.read(opened[demo.lead]) < slider.stops[len(slider.stops) // 2]
    shares = (0.3, 0.5, 0.7, 0.9) if is_low else (0.7, 0.5, 0.3, 0.1)
    browser.stroke(*(place(browser, f"input[type=range][name={demo.lead}]", share) for share in shares))
    scrubbed = checked_state(browser, demo)
    assert scrubbed[demo.lead] != opened[demo.lead]

    # A handle may be at the end of its range, and then only the other way moves it.
    for way in (1, -1):
        if not (start := place(browser, "[data-handle], .stage .paint", 0.5)):
            break
        browser.stroke(*((start[0] + way * 10 * i, start[1] - way * 10 * i) for i in range(5)))
        if checked_state(browser, demo) != scrubbed:
            break
    else:
        pytest.fail("The drag changed nothing.")
    browser.save(name)


@pytest.mark.parametrize("demo", DEMOS.values(), ids=DEMOS)
def test_a_demo_opens_scrubs_and_drags(browser, go_to, demo):
    go_to(addresses.link(demo))
    scrub_and_drag(browser, demo, demo.id)


def test_a_guide_plays_to_its_end(browser, go_to):
    demo = DEMOS["ridge"]
    go_to(addresses.link(demo, step="1"))
    for number in range(1, len(demo.words.steps) + 1):
        browser.wait(f"document.querySelector('.words[data-step=\"{number}\"]')")
        if answer := place(browser, ".player .answers button"):
            browser.stroke(answer)
            browser.wait("document.querySelector('.words[data-mode=reveal]')")
        settle(browser, demo)
        browser.save(f"guide-{number}")
        if number < len(demo.words.steps):
            time.sleep(0.5)  # The stage takes two quick clicks on Next as one.
            browser.stroke(place(browser, "[data-next]"))


def test_the_formula_sheet_is_set_in_our_font(browser, go_to):
    go_to("formulas")
    browser.wait("document.querySelector('.sheet math')")
    browser.wait(
        "[...document.fonts].some((font) => font.family.includes('Explorer Math') && font.status === 'loaded')"
    )
    browser.save("formulas")


def test_a_lecture_goes_on_by_the_clicker(browser, server):
    load(browser, f"{server.url}/lessons?lesson=lecture-1&step=1&present=1")
    for number in range(1, 9):
        on_show = f"document.querySelector('.presentation [data-step=\"{number}\"]')"
        for _ in range(10):  # A step can take several presses.
            browser.wait("document.querySelector('.lesson[aria-busy=false] [data-step]')")
            if browser.run(f"Boolean({on_show})"):
                break
            browser.press(Keys.PAGE_DOWN)
        browser.wait(on_show)
        browser.save(f"lecture-{number}")
    assert browser.run("errors.splice(0)") == []
    browser.go("about:blank")


def test_an_embed_scrubs_and_drags(browser, server):
    load(browser, f"{server.url}/embed/degree")
    scrub_and_drag(browser, DEMOS["degree"], "embed")
    assert browser.run("errors") == []


def test_the_host_check_passes(browser, server):
    load(browser, f"{server.url}/host-check")
    browser.wait("document.querySelector('main[aria-busy=false]')")
    browser.save("host-check")
    assert browser.run("[...document.querySelectorAll('[data-result=Failed]')].map((row) => row.textContent)") == []
