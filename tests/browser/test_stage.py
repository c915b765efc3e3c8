"""The stage's controls, on the curve-fitting page."""

import pytest

from bench.harness import settle
from pages.course.chapter import DEMOS
from tests.browser.actions import (
    assert_shows,
    centre,
    drag,
    drawing,
    expand,
    find_button,
    press,
    query,
    rest,
    shown,
    swipe,
    type_value,
)

DEGREE, RIDGE = DEMOS["degree"], DEMOS["ridge"]


def points(page):
    return DEGREE.controls["points"].read(query(page)["points"])


def requests_of(page):
    sent = []
    session = page.context.new_cdp_session(page)
    session.on("Network.webSocketFrameSent", lambda frame: sent.append(frame))
    session.send("Network.enable")
    return sent


def test_scrubbing_needs_no_server_and_moves_nothing_else(visit):
    page = visit("degree", "&degree=0")
    slider = page.locator("input[name=degree]")
    page.mouse.move(*centre(slider))
    rest(page)
    places = "[...document.querySelectorAll('.chart, .takeaway, .lead, .presets')].map(n => JSON.stringify(n.getBoundingClientRect()))"
    before, svg = page.evaluate(places), page.query_selector(".main-svg")
    sent = requests_of(page)
    box = slider.bounding_box()
    page.mouse.move(box["x"] + 5, centre(slider)[1])
    page.mouse.down()
    page.mouse.move(box["x"] + 9 + (box["width"] - 18) * 9 / 15, centre(slider)[1], steps=20)
    settle(page)
    assert_shows(page, DEGREE, degree=9)
    assert not sent
    assert page.evaluate(places) == before
    assert svg.evaluate("node => node.isConnected"), "the chart was not rebuilt"
    assert "−1061800.62" in page.inner_text(".grid")
    page.mouse.up()
    assert query(page) == {"demo": "degree", "degree": "9"}


def test_a_typed_value_is_kept_between_stops_and_arrows_go_on_from_it(visit):
    page = visit("ridge")
    type_value(page, "ln_lambda", "−16,0813")
    assert_shows(page, RIDGE, ln_lambda=-16.0813)
    assert query(page)["ln_lambda"] == "-16.0813"
    page.press("input[name=ln_lambda]", "ArrowRight")
    assert query(page)["ln_lambda"] == "-16"


@pytest.mark.parametrize(("typed", "cause"), [("99", "not between -40 and 3"), ("<b>x", "“<b>x” is not a number")])
def test_a_bad_typed_value_is_refused_and_the_old_one_stays(visit, typed, cause):
    page = visit("ridge", "&ln_lambda=-7")
    type_value(page, "ln_lambda", typed)
    assert cause in page.inner_text(".notice")
    assert page.input_value(".lead .exact") == "−7"
    assert query(page)["ln_lambda"] == "-7"


def test_switch_preset_new_sample_reset_and_undo(visit):
    page = visit("ridge")
    page.get_by_label("Penalise w₀ too").uncheck()
    press(page, "New sample")
    assert_shows(page, RIDGE, penalise_w0=False, seed=1)
    press(page, "Strong penalty")
    assert_shows(page, RIDGE, ln_lambda=0, seed=1)
    press(page, "Reset")
    assert query(page) == {"demo": "ridge", "seed": "1"}
    press(page, "Undo")
    press(page, "Undo")
    assert_shows(page, RIDGE, penalise_w0=False, seed=1)


def test_the_curve_bends_while_a_point_is_still_held(visit):
    page = visit("degree")
    before, handle = drawing(page), page.locator("[data-handle]").nth(4)
    x, y = centre(handle)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 10, y - 90, steps=15)
    assert centre(handle) == pytest.approx((x + 10, y - 90), abs=1)
    settle(page)
    assert drawing(page) != before
    page.mouse.up()
    assert points(page)[4][1] > 0.7
    assert_shows(page, DEGREE, points=points(page))


def test_points_are_added_and_removed_by_mouse_and_keyboard(visit):
    page = visit("degree")
    page.locator(".handles").click(position={"x": 400, "y": 60})
    assert len(points(page)) == 11
    page.mouse.dblclick(*centre(page.locator("[data-handle]").last))
    assert len(points(page)) == 10
    find_button(page, "Add point").press("Enter")
    settle(page)
    for _ in range(3):
        page.keyboard.press("ArrowUp")
    assert points(page)[-1] == pytest.approx((0.5, 0.096), abs=0.002)
    page.keyboard.press("Delete")
    assert len(points(page)) == 10


def test_a_touch_drags_a_handle_and_scrolls_anywhere_else(visit):
    page = visit("degree", screen="phone")

    def swipe_up(x, y):
        swipe(page, (x, y), (x, y - 56))

    top = page.locator(".chart").bounding_box()["y"]
    swipe_up(*centre(page.locator("[data-handle]").nth(6)))
    moved = points(page)
    assert moved[6][1] > -0.4
    assert page.locator(".chart").bounding_box()["y"] == top
    swipe_up(90, centre(page.locator("[data-handle]").nth(8))[1] + 25)
    assert page.locator(".chart").bounding_box()["y"] < top
    assert points(page) == moved


def test_a_handle_on_two_sliders_and_a_computed_action(visit):
    page = visit("least-squares")
    drag(page, page.locator("[data-handle=intercept]"), 30, 40)
    assert float(query(page)["intercept"]) > 0 > float(query(page)["slope"])
    press(page, "Solve")
    assert shown(page)["error"] == pytest.approx(shown(page)["least_error"])


def test_play_runs_to_the_end(visit):
    page = visit("degree", "&degree=12")
    press(page, "Play Degree M")
    page.wait_for_function("document.querySelector('input[name=degree]').value === '15'")
    page.get_by_role("button", name="Play Degree M").wait_for()
    assert_shows(page, DEGREE, degree=15)


def test_a_question_hides_its_answer_until_the_reveal_and_can_be_undone(visit):
    page = visit("degree", "&degree=5&seed=2")
    press(page, "Predict, then reveal")
    asking = drawing(page)
    assert query(page) == {"demo": "degree", "degree": "9"}
    assert not any(page.is_visible(part) for part in ("[data-readout=test_rms]", ".takeaway", ".why", ".numbers"))
    assert "1.300" not in page.get_attribute(".chart", "aria-label")
    page.click("[data-answer=A]")
    settle(page)
    assert page.is_visible("[data-readout=test_rms]")
    assert "only on these ten points" in page.inner_text(".picked")
    assert len(drawing(page)) > len(asking)
    press(page, "Back to my settings")
    assert_shows(page, DEGREE, degree=5, seed=2)


def test_the_derivation_and_the_code_unfold_without_disturbing_the_stage(visit):
    page = visit("ridge", "&ln_lambda=-3")
    expand(page, "The derivation", ".katex")
    expand(page, "The code, in NumPy", ".snippet pre")
    assert_shows(page, RIDGE, ln_lambda=-3)


def test_the_dark_theme_recolours_the_chart(visit):
    light, dark = (drawing(visit("ridge", color_scheme=scheme)) for scheme in ("light", "dark"))
    assert "rgb(189, 61, 12)" in str(light)
    assert "rgb(255, 143, 94)" in str(dark)
    assert "rgb(189, 61, 12)" not in str(dark)


def test_plotly_sets_up_no_kind_of_trace_but_scatter(visit):
    assert visit("ridge").evaluate("Object.keys(Plotly.PlotSchema.get().traces)") == ["scatter"]
