"""Bars with names can be typed, as well as dragged."""

import pytest
from playwright.sync_api import expect
from scipy import stats

from bench.harness import settle
from tests.browser.actions import press, uncover


def type_in(page, name, text):
    page.fill(f"input[name={name}]", text)
    page.keyboard.press("Enter")
    settle(page)


def cells(page, name):
    return [cell.input_value() for cell in page.locator(f"input[name^={name}-0-]:visible").all()]


def value(page, readout):
    return float(page.get_attribute(f"[data-readout={readout}]", "data-value"))


def test_a_whole_distribution_can_be_typed_and_a_bad_cell_loses_nothing(visit):
    page = visit("kl")
    for column, text in enumerate(["0.5", "0.3", "0.15"]):
        type_in(page, f"q-0-{column}", text)
    assert cells(page, "q") == ["0.5", "0.3", "0.15", "0.05"]
    type_in(page, "q-0-1", "7")
    page.get_by_text("q: b: “7” is not between 0 and 1.").wait_for()
    assert cells(page, "q") == ["0.5", "7", "0.15", "0.05"]
    assert value(page, "kl") == pytest.approx(stats.entropy([49, 49, 1, 1], [50, 30, 15, 5], base=2))


def test_there_is_a_cell_for_each_bar_on_show(visit):
    page = visit("entropy")
    assert cells(page, "p") == ["0.1", "0.9"]
    press(page, "Eight equal")
    type_in(page, "p-0-7", "0.3")
    assert cells(page, "p") == ["0.1"] * 7 + ["0.3"]
    assert value(page, "entropy") == pytest.approx(stats.entropy([1] * 7 + [3], base=2))


def test_the_third_box_is_offered_only_once_it_has_fruit(visit):
    page = visit("frequencies", "&seed=0")
    red, blue, green = (page.locator(f"input[name=chances-0-{k}]") for k in range(3))
    uncover(page, red)
    expect(page.locator("input[name=box]:visible, input[name=fruit]:visible")).to_have_count(4)
    for typed, rest in (("1", "0"), ("0.7", "0.3")):
        red.fill(typed)
        red.press("Enter")
        expect(blue).to_have_value(rest)
    expect(green).to_be_hidden()
    page.fill("input[name=contents-2-2]", "4")
    expect(page.locator("input[name=box]:visible, input[name=fruit]:visible")).to_have_count(6)
    green.fill("0.1")
    green.press("Enter")
    expect(blue).to_have_value("0.2")
