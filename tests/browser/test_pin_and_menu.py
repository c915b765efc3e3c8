"""Pin, the menu, and the controls that appear only when they are needed."""

import pytest
from playwright.sync_api import expect

from bench.harness import settle
from pages.course.chapter import DEMOS
from tests.browser.actions import assert_shows, drawing, find_button, press, saved, type_value


def shapes(page):
    return {each.split(",,")[0] for each in drawing(page) if each.count("L") > 20}


def test_a_pinned_curve_stays_and_is_named_on_screen_and_in_the_figure(visit, tmp_path):
    page = visit("degree")
    press(page, "Pin")
    cubic = shapes(page)
    type_value(page, "degree", "7")
    assert cubic < shapes(page)
    assert page.inner_text(".pinned") == "Pinned (Degree M: 3)"
    press(page, "New sample")
    assert "Pinned (Degree M: 3; Seed: 0)" in saved(page, "Save SVG", tmp_path).read_text("utf-8")
    traces = page.locator(".scatterlayer .trace").count()
    press(page, "Pin")
    assert page.locator(".scatterlayer .trace").count() < traces
    assert page.is_hidden(".pinned")


def test_a_change_of_units_and_an_open_question_remove_the_pin(visit):
    page = visit("entropy")
    press(page, "Pin")
    assert page.is_visible(".pinned")
    page.get_by_role("radio", name="Nats").click()
    settle(page)
    assert page.is_hidden(".pinned")
    press(page, "Pin")
    press(page, "Predict, then reveal")
    assert page.is_hidden(".pinned")


def test_the_menu_works_by_keyboard_and_nothing_moves_when_more_controls_appear(visit):
    page = visit("ridge")
    page.press(".menu-toggle", "Enter")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.textContent") == "Share"
    page.keyboard.press("Escape")
    assert page.is_hidden(".menu-items")
    assert page.evaluate("document.activeElement.matches('.menu-toggle')")

    def places():
        return [page.locator(each).bounding_box() for each in ("[name=degree]", ".pin", ".more summary")]

    before = places()
    assert page.is_hidden(".undo")
    assert page.locator(".main-formula .math").bounding_box()["y"] < 700
    page.click(".slider:has([name=degree]) .plain-value")
    page.keyboard.type("4\n")
    settle(page)
    assert_shows(page, DEMOS["ridge"], degree=4)
    press(page, "Undo")
    assert page.is_visible(".undo")
    assert places() == [pytest.approx(place, abs=1) for place in before]


@pytest.mark.parametrize("width", [1100, 1280, 1366])
def test_the_top_menu_fits_a_laptop(server, new_page, width):
    page = new_page()
    page.set_viewport_size({"width": width, "height": 720})
    page.goto(f"{server.url}/sampling")
    settle(page)
    for name in ("Practice", "Lessons"):
        page.get_by_role("link", name=name, exact=True).click(trial=True)
    page.get_by_text("Look up").click()
    page.get_by_role("menuitem", name="Glossary").click()
    page.wait_for_url("**/glossary")


def test_escape_closes_a_dialog_that_has_lost_the_focus(visit):
    page = visit("coin")
    find_button(page, "More exports").click()
    with page.expect_download():
        page.get_by_role("button", name="An offline page").click()
    # A slow download leaves the focus on the body, but only for a moment.
    page.evaluate("document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }))")
    expect(page.get_by_role("dialog")).to_have_count(0)
