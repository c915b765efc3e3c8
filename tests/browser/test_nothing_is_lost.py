"""One history for every change, and the visitor's data stays theirs."""

import pytest

from bench.harness import settle
from pages.course.chapter import DEMOS
from tests.browser.actions import (
    assert_shows,
    centre,
    choose_demo,
    drag,
    find_button,
    go_to,
    press,
    query,
    shown,
    swipe,
)

DEGREE = DEMOS["degree"]


def drag_a_point(page, index=3, dy=45):
    drag(page, page.locator(".handle").nth(index), 6, dy)
    return query(page)["points"]


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)
        settle(page)


def test_each_drag_is_one_entry_and_the_history_survives_other_demos_and_a_reload(visit):
    page = visit("degree")
    press(page, "Add point")
    states = [None, query(page)["points"], *(drag_a_point(page, index) for index in (0, 2, 8))]
    go_to(page, "Probability")
    go_to(page, "Curve fitting")
    page.reload()
    for expected in reversed(states[:-1]):
        press(page, "Undo")
        assert query(page).get("points") == expected
    assert page.get_by_role("button", name="Undo").is_disabled()
    keys(page, "Control+Shift+z", "Control+Shift+z")
    assert query(page)["points"] == states[2]


def test_presets_and_reset_keep_points_and_a_computed_preset_uses_them(visit):
    page = visit("degree")
    press(page, "Add point")
    points = drag_a_point(page)
    press(page, "Least training error")
    assert query(page) == {"demo": "degree", "degree": "10", "points": points}
    assert page.get_attribute("[data-preset='Least training error']", "aria-pressed") == "true"
    press(page, "Reset")
    assert query(page) == {"demo": "degree", "points": points}
    go_to(page, "Model selection")
    choose_demo(page, "cross-validation")
    press(page, "Leave one out")
    assert query(page)["points"] == points
    assert page.input_value(".slider:has([name=folds]) .exact") == "11"
    press(page, "Original data")
    assert "points" not in query(page)


def test_a_fast_stroke_is_a_line_and_a_preset_keeps_it(visit):
    page = visit("digits")
    press(page, "Clear and draw")
    box = page.locator(".paint").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 16, box["y"] + box["height"] / 16)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 15 / 16, box["y"] + box["height"] / 16)
    page.mouse.up()
    pixels = query(page)["pixels"]
    assert pixels.split("~")[0] == "_".join(["16"] * 8)
    press(page, "A thousand")
    assert query(page)["pixels"] == pixels


def test_each_data_set_keeps_its_edits_and_an_example_gives_them_back(visit):
    page = visit("classifiers")
    points = drag_a_point(page)
    page.get_by_label("Blobs", exact=True).check()
    assert "points" not in query(page)
    page.get_by_label("Moons", exact=True).check()
    assert query(page)["points"] == points
    for way_back in ("Back to my data", "One neighbour"):
        page.locator("[aria-label='Try other data']").get_by_role("button", name="A class of one").click()
        assert query(page)["points"] != points
        press(page, way_back)
        assert query(page)["points"] == points


def test_a_typed_table_shows_on_the_lead_slider_and_comes_back_after_a_nudge(visit):
    page = visit("loss-matrix")
    page.fill("[name=loss-0-1]", "40")
    page.wait_for_function("location.search.includes('loss=')")  # With no Enter, and still in the cell.
    typed = query(page)
    assert page.input_value(".lead .exact") == "40"
    page.press("input[name=miss_cost]", "ArrowRight")
    assert query(page) == {"demo": "loss-matrix", "miss_cost": "45"}
    press(page, "Undo")
    assert query(page) == typed


def test_a_mistyped_cell_stays_marked_while_the_next_one_counts(visit):
    page = visit("joint-table")
    page.click("[name=cells-0-0]")
    keys(page, "Control+a")
    for text in ("0.x", "12345"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    first, second = DEMOS["joint-table"].controls["cells"].default[0][:2]
    page.wait_for_selector("[name=cells-0-0][aria-invalid]")
    assert page.input_value("[name=cells-0-0]") == "0.x"
    assert "“0.x” is not a number" in page.inner_text(".notice")
    assert page.input_value("[name=cells-0-1]") == "12345"
    page.fill("[name=cells-0-1]", "1234.5")
    page.press("[name=cells-0-1]", "Tab")
    assert query(page)["cells"].startswith(f"{first}_1234.5_")
    assert "“0.x”" in page.inner_text(".notice")
    while page.get_by_role("button", name="Undo").is_enabled():
        press(page, "Undo")
        assert not page.inner_text(".notice")
    assert page.input_value("[name=cells-0-1]") == str(second)


def test_too_long_a_text_is_refused_and_stays_in_its_box(visit):
    page = visit("coding")
    page.locator("textarea").focus()
    page.keyboard.insert_text("ab" * 200)
    page.get_by_text("the most is 300").wait_for()
    assert "ab" * 200 in page.input_value("textarea")


def test_a_swipe_from_a_slider_scrolls_and_a_tap_or_a_slide_moves_it(visit):
    page = visit("degree", screen="phone")
    slider = page.locator("input[name=degree]")
    box, (_, y) = slider.bounding_box(), centre(slider)
    right = box["x"] + box["width"] - 14
    swipe(page, (right, y), (right - 3, y - 120))
    assert slider.bounding_box()["y"] < box["y"] - 50
    assert query(page) == {"demo": "degree"}
    assert slider.input_value() == "3"
    page.wait_for_timeout(1000)  # A tap on a page that is still gliding only stops it.
    page.touchscreen.tap(right, centre(slider)[1])
    assert query(page)["degree"] == "15"
    swipe(page, (right, centre(slider)[1]), (box["x"] + 10, centre(slider)[1] + 8))
    assert query(page)["degree"] == "0"
    press(page, "Undo")
    assert query(page)["degree"] == "15"


@pytest.mark.parametrize("way_out", ["Back to my settings", "Close"])
def test_a_question_gives_the_points_back_even_when_it_is_asked_twice(visit, way_out):
    page = visit("degree")
    points = drag_a_point(page)
    for label in ("Predict, then reveal", "Just reveal", "Predict, then reveal"):
        press(page, label)
    assert_shows(page, DEGREE, degree=9)
    press(page, way_out)
    assert query(page) == {"demo": "degree", "points": points} | ({"degree": "9"} if way_out == "Close" else {})


def test_a_question_keeps_the_unit_and_its_answer_goes_when_the_picture_changes(visit):
    page = visit("entropy", "&unit=nats")
    press(page, "Predict, then reveal")
    press(page, "Just reveal")
    assert query(page)["unit"] == "nats"
    assert page.locator(".why").first.is_visible()
    press(page, "Fair coin")
    assert not page.locator(".why").first.is_visible()
    press(page, "Show the answer again")
    assert page.locator(".why").first.is_visible()


def test_a_presentation_gives_the_picture_back_from_any_demo(visit):
    page = visit("degree", "&degree=5")
    points = drag_a_point(page)
    mine = {"demo": "degree", "degree": "5", "points": points}
    press(page, "Present")
    keys(page, "PageDown", "PageUp")
    assert query(page) == mine | {"present": "1"}
    keys(page, "PageDown", "PageDown")
    press(page, "Leave")
    assert query(page) == mine
    press(page, "Present")
    while not page.locator(".lesson [data-demo=more-data]").count():
        keys(page, "PageDown")
    press(page, "Leave")
    assert query(page)["points"] == points


@pytest.mark.parametrize("has_points", [False, True])
def test_a_problems_points_do_not_spread_to_other_pages(visit, has_points):
    page = visit("degree")
    points = drag_a_point(page) if has_points else None
    page.get_by_role("link", name="Practice").first.click()
    page.get_by_role("button", name="Show the solution").click()
    page.get_by_role("link", name="See these numbers").click()
    assert query(page)["points"] != points
    go_to(page, "Model selection")
    assert query(page).get("points") == points


@pytest.mark.parametrize("bar", [0, 3, 7])
def test_the_bar_that_is_dragged_is_the_one_that_rises(visit, bar):
    page = visit("entropy")
    press(page, "Eight equal")
    drag(page, page.locator(f".handle[aria-label^='Outcome {bar} ']"), 0, -40)
    heights = DEMOS["entropy"].scene(DEMOS["entropy"].checked(query(page))[0]).supplied["p"]
    assert heights.index(max(heights)) == bar
    before = shown(page)
    drag(page, page.locator(".handle[aria-label^='Outcome 5 ']"), 0, -30)
    assert shown(page) != before


def test_a_sample_with_a_far_point_can_be_edited(visit):
    page = visit("degree", "&seed=7")
    drag_a_point(page)
    assert not page.inner_text(".notice")


def test_added_points_do_not_lie_on_each_other(visit):
    page = visit("degree")
    for _ in range(3):
        find_button(page, "Add point").click()
    added = DEGREE.controls["points"].read(query(page)["points"])[10:]
    assert len(set(added)) == 3


def test_an_action_at_its_limit_is_disabled_in_its_place(visit):
    page = visit("map-ridge")
    points = drag_a_point(page)
    halve = page.get_by_role("button", name="Halve both")
    place = centre(halve)
    for _ in range(14):
        page.mouse.click(*place)
        settle(page)
    assert halve.is_disabled()
    assert centre(halve) == pytest.approx(place, abs=1)
    assert query(page)["points"] == points


def test_settings_and_a_pin_outlast_a_question_and_a_reload_elsewhere(visit):
    page = visit("degree", "&degree=1")
    points = drag_a_point(page)
    for label in ("Pin", "Predict, then reveal", "Close"):
        press(page, label)
    assert page.is_visible(".legend.pinned")
    page.press("input[name=degree]", "End")
    go_to(page, "Probability")
    page.reload()
    go_to(page, "Curve fitting")
    choose_demo(page, "degree")
    assert query(page)["degree"] == "15"
    press(page, "Guide")
    page.reload()
    press(page, "Leave guide")
    assert (query(page)["degree"], query(page)["points"]) == ("15", points)
