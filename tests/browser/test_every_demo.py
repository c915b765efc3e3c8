"""Every demo in a real browser."""

import pytest

from bench.harness import settle
from tests.browser.actions import assert_shows, drag, drawing, query, shown
from tests.browser.projector import faults_on_projectors
from tests.support import every_demo

_INSIDE = """(selector) => [...document.querySelectorAll(selector)].filter((node) => {
  const { top, left, bottom, right, height } = node.getBoundingClientRect();
  return height && (top < 0 || left < 0 || bottom > innerHeight + 1 || right > innerWidth + 1);
}).map((node) => node.className)"""
_OVERFLOWING = """(selector) => [...document.querySelectorAll(selector)]
  .filter((node) => node.scrollWidth > node.clientWidth + 1).map((node) => node.className + node.textContent.slice(0, 40))"""

# A change of width makes the stage draw its chart from nothing, and not by changing the traces that it has.
_DRAW_AGAIN = """async () => {
  const frames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const [plot, old] = [".plot", ".main-svg"].map((selector) => document.querySelector(selector));
  for (const width of ["90%", ""]) await frames(plot.style.width = width);
  if (old.isConnected) throw new Error("the chart was not drawn again");
}"""


def assert_as_if_freshly_drawn(page, demo):
    """The address must also lead Python to the same numbers and the same sentence."""
    scene, before = demo.scene(demo.checked(query(page))[0]), drawing(page)
    page.evaluate(_DRAW_AGAIN)
    assert drawing(page) == before
    assert shown(page) == pytest.approx({name: r.value for name, r in scene.readouts.items()}, nan_ok=True)
    assert page.text_content(".takeaway") == scene.takeaway


@every_demo
def test_it_opens_and_after_scrubbing_and_dragging_equals_a_fresh_drawing(demo, go_on_to):
    page = go_on_to(demo.id)
    assert_shows(page, demo)
    slider = page.locator("input[type=range]").first
    assert slider.get_attribute("name") == demo.lead
    assert len(page.get_attribute(".chart", "aria-label")) > 60

    first = drawing(page)
    slider.focus()
    for key in ["End", "ArrowLeft", "Home", "ArrowRight", "End", *["ArrowLeft"] * 3]:
        page.keyboard.press(key)
    settle(page)
    scrubbed = drawing(page)
    page.keyboard.press("Home")
    settle(page)
    assert len({str(first), str(scrubbed), str(drawing(page))}) > 1
    page.keyboard.press("ArrowRight")

    if page.locator("[data-handle]").count():
        before = query(page)
        drag(page, page.locator("[data-handle]").first, 40, 30)
        assert query(page) != before
    assert_as_if_freshly_drawn(page, demo)


@every_demo
def test_it_fits_a_phone(demo, go_on_to):
    page = go_on_to(demo.id, screen="phone")
    assert not page.evaluate(_INSIDE, ".chart, .lead"), "the chart and its lead slider are on screen together"
    assert not page.evaluate(_OVERFLOWING, "html, [data-testid=stMain], dd, .math")
    assert page.locator(".chart").bounding_box()["height"] >= 340
    for handle in page.locator("[data-handle]").all():
        assert min(handle.bounding_box()["width"], handle.bounding_box()["height"]) >= 44


@every_demo
def test_its_picture_and_its_guide_fit_both_projectors(demo, go_on_to):
    page = go_on_to(demo.id, "&present=1", screen="projector")
    assert faults_on_projectors(page) == []
    for step in demo.words.steps:
        page.keyboard.press("PageDown")
        page.wait_for_selector(".lesson[aria-busy=false] [data-step]")
        if step.answers:
            page.keyboard.press("PageDown")
        assert faults_on_projectors(page, least_type=16) == [], step.heading
