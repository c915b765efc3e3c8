"""What a visitor does and sees, for the browser tests."""

import time
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from bench.harness import settle
from pages.course.chapter import DEMOS, TOPICS

PATIENCE_SECONDS = 40

# Everything that is drawn inside the axes, without the ids that Plotly makes up.
_DRAWING = """() => [...document.querySelectorAll('.chart .scatterlayer :is(path, text)')].map((node) => {
  const style = getComputedStyle(node);
  const shape = node.tagName === 'text' ? [node.textContent, node.getAttribute('text-anchor')] : [node.getAttribute('d')];
  const place = [node.getAttribute('transform'), node.getAttribute('x'), node.getAttribute('y')];
  place.push(node.closest('[display=none]') !== null);
  return [...shape, ...place, style.opacity, style.fill, style.fillOpacity, style.stroke, style.strokeDasharray, style.strokeWidth];
}).filter(([shape]) => shape && shape !== 'M0,0Z').map(String)"""


def drawing(page):
    return page.evaluate(_DRAWING)


def shown(page):
    pairs = page.locator("[data-readout]").evaluate_all("all => all.map(n => [n.dataset.readout, n.dataset.value])")
    return {name: float(value) for name, value in pairs}


def assert_becomes(read, expected):
    """What an action causes may come later, so the page is read again until it agrees, as Playwright's `expect` does."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (actual := read()) != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    assert actual == expected


def assert_shows(page, demo, own=(), **values):
    expected = {name: readout.value for name, readout in demo.at(own, **values).readouts.items()}
    assert_becomes(lambda: shown(page), pytest.approx(expected, rel=1e-9, abs=1e-12, nan_ok=True))


def rest(page):
    """Take the hand off the stage, so that the address and the server catch up."""
    settle(page)
    page.evaluate("document.body.dispatchEvent(new PointerEvent('pointerdown'))")
    settle(page)


def query(page):
    rest(page)
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).query, keep_blank_values=True))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, locator, dx, dy):
    x, y = centre(locator)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy, steps=6)
    page.mouse.up()
    settle(page)


def swipe(page, start, end, steps=8):
    """With a finger, which rests before it lifts so that the page does not glide on."""
    session = page.context.new_cdp_session(page)
    for step in [*range(steps + 1), steps]:
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(120)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()
    settle(page)


def uncover(page, locator):
    """Open the menu or the fold that this control is in, and return the control."""
    locator.first.wait_for(state="attached")
    menu, fold = page.locator(".menu:has(> [hidden])"), page.locator(".more:not([open])")
    if menu.locator(".menu-items").locator(locator).count():
        menu.locator(".menu-toggle").click()
    elif fold.locator(locator).count():
        fold.locator("summary").click()
    return locator


def expand(page, label, content):
    """Open one of Streamlit's expanders, and wait until it has this content and its full height.

    While it grows, it clips its content. Playwright would scroll inside it, and the target would slide from under the click.
    """
    expander = page.locator("[data-testid=stExpander] details", has=page.get_by_text(label))
    expander.locator("summary").click()
    expander.locator(content).first.wait_for()
    expect(expander).to_have_css("overflow", "visible")


def find_button(page, label):
    uncover(page, page.get_by_role("button", name=label, exact=True, include_hidden=True))
    return page.get_by_role("button", name=label, exact=True)


def press(page, label):
    find_button(page, label).click()
    settle(page)


def type_value(page, name, text):
    box = page.locator(f".slider:has(input[name={name}]) .exact")
    if not box.is_visible():
        page.click(".more summary")
    box.fill(text)
    box.press("Enter")
    settle(page)


def choose_demo(page, demo_id):
    page.locator(".stage .row").get_by_text(DEMOS[demo_id].words.name, exact=True).click()
    settle(page, demo_id)


def go_to(page, topic_name):
    page.get_by_role("link", name=topic_name, exact=True).first.click()
    ids = [demo.id for topic in TOPICS if topic.name == topic_name for demo in topic.demos]
    page.wait_for_function("ids => ids.includes(document.querySelector('[data-demo]')?.dataset.demo)", arg=ids)
    settle(page)


def nth_of(locator, index, count):
    """Streamlit loads a kind of widget when it is first needed, and those that waited for it appear in any order."""
    expect(locator).to_have_count(count)
    return locator.nth(index)


def saved(page, label, folder):
    """Press a button, and return the file that it downloads."""
    uncover(page, page.get_by_role("button", name=label, include_hidden=True))
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def shared_link(page):
    return page.locator("[data-testid=stCode] code").first.inner_text()


def wait_for_math_font(page):
    """Until it has arrived, formulas are drawn with whatever font the machine has."""
    page.wait_for_function("[...document.fonts].some(f => f.family.includes('Explorer Math') && f.status === 'loaded')")
