"""The way in from the book: its index, its search and its exercises."""

import pytest
from playwright.sync_api import expect

from bench.harness import settle
from pages.course.chapter import DEMOS
from tests.browser.actions import assert_shows, wait_for_math_font
from tests.browser.test_student import serious_faults

FIRST_FOUND = {
    "exercise 1.3": "Exercise 1.3",
    "ex 1.3": "Exercise 1.3",
    "Ex1.39(b)": "Exercise 1.39",
    "figure 1.4": "Figure 1.4",
    "fig. 1.4": "Figure 1.4",
    "Bishop figure 1.1": "Figure 1.1",
    "1.2.4": "Section 1.2.4",
    "§1.5": "Section 1.5",
    "1.3": "Section 1.3",
    "eq 1.68": "Equation 1.68",
    "(1.2)": "Equation 1.2",
    "eqn. (1.18)": "Equations 1.16–1.21",
    "equation 1.143": "Exercise 1.18",
    "table 1.1": "Table 1.1",
}


def fits_the_screen(page):
    return page.evaluate(
        "(main => main.scrollWidth <= main.clientWidth)(document.querySelector('[data-testid=stMain]'))"
    )


@pytest.mark.parametrize("path", ["", "book"])
def test_a_citation_finds_the_right_thing_first(server, new_page, path):
    page = new_page()
    page.goto(f"{server.url}/{path}")
    for text, name in FIRST_FOUND.items():
        page.fill("input[type=search]", text)
        assert page.locator("[data-words]:visible").first.inner_text().splitlines()[0] == name, text
    page.fill("input[type=search]", "figure 1.32")
    expect(page.locator(".found")).to_have_text("None found")
    page.fill("input[type=search]", "fig 1.4")
    page.press("input[type=search]", "Enter")
    settle(page, "degree")
    assert_shows(page, DEMOS["degree"], degree=0)


@pytest.mark.parametrize("path", ["", "book", "glossary"])
def test_a_misspelt_word_finds_what_the_right_one_does(server, new_page, path):
    page = new_page()
    page.goto(f"{server.url}/{path}")
    box, found = page.locator("input[type=search]"), page.locator("[data-words]:visible")
    pairs = {"gausian": "gaussian", "entrophy": "entropy", "regularization": "regularisation"}
    for typed, meant in (pairs | ({} if path == "glossary" else {"excercise 1.3": "exercise 1.3"})).items():
        box.fill(meant)
        expect(box).to_have_attribute("data-searched", meant)
        expect(found.first).to_be_visible()
        expected = found.all_text_contents()
        box.fill(typed)
        expect(box).to_have_attribute("data-searched", typed)
        expect(found).to_have_text(expected)
    box.fill("elephant")
    expect(page.locator(".found")).to_have_text("None found")


def test_back_from_a_figure_and_from_an_exercise_returns_to_the_same_place(server, new_page):
    page = new_page("phone")
    page.goto(f"{server.url}/book")
    wait_for_math_font(page)
    assert fits_the_screen(page)
    assert not serious_faults(page)
    for cited, arrived in (("figure:1.23", ".stage .main-svg"), ("exercise:1.30", ".exercise h1")):
        link = page.locator(f"[data-cites~='{cited}'] a")
        link.tap()
        expect(page.locator(arrived).first).to_be_in_viewport()
        page.go_back()
        expect(link).to_be_in_viewport()
        page.keyboard.press("Shift")  # The page is the visitor's again.


def test_an_exercise_gives_one_hint_at_a_time_marks_answers_and_keeps_both_through_a_demo(server, new_page):
    page = new_page("phone")
    page.goto(f"{server.url}/book?exercise=1.3")
    hints, boxes = page.locator(".hints p:visible"), page.locator("[data-testid=stForm] input")
    expect(page.locator(".hints summary:visible")).to_have_count(1)
    for count in (1, 2):
        page.get_by_text(f"Hint {count} of 3").tap()
        expect(hints).to_have_count(count)
    for first, second, words in (("", "", "Type a number"), ("**a third**", "0.18", "“**a third**” is not a number")):
        boxes.first.fill(first)
        boxes.last.fill(second)
        page.get_by_role("button", name="Check").tap()
        page.get_by_text(words).wait_for()
    page.get_by_text("Divide by the probability of an orange").wait_for()
    boxes.first.fill("17/50")
    boxes.first.press("Enter")
    page.get_by_text("That is right.").wait_for()
    assert fits_the_screen(page)
    assert not serious_faults(page)

    page.locator(".sights a").tap()
    settle(page, "frequencies")
    page.go_back()
    expect(hints).to_have_count(2)
    expect(boxes.first).to_have_value("17/50")
    expect(page.locator(".sights a")).to_be_in_viewport()

    page.get_by_role("link", name="Next exercise").tap()
    expect(page.locator(".exercise h1")).to_contain_text("Exercise 1.4")
    expect(hints).to_have_count(0)
    expect(boxes).to_have_count(1)
    expect(boxes).to_have_value("")
    page.get_by_role("link", name="All exercises").tap()
    expect(page.locator("[data-group=Exercises] h2")).to_be_in_viewport()


def test_an_unknown_exercise_is_named_above_the_index(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/book?exercise=1.42")
    page.get_by_text("There is no exercise “1.42”").wait_for()
    page.wait_for_selector(".book li")


def test_a_table_of_the_book_does_not_replace_the_visitors_own(visit):
    demo = DEMOS["mutual-information"]
    page = visit(demo.id, "&cells=5_1~2_7")
    page.get_by_text("Look up").click()
    page.get_by_role("menuitem", name="Book").click()
    page.click("[data-cites='table:1.3'] a")
    settle(page, demo.id)
    assert_shows(page, demo, cells=[[1, 1], [0, 1]])
    page.get_by_role("button", name="Back to my data").click()
    assert_shows(page, demo, cells=[[5, 1], [2, 7]])


@pytest.mark.parametrize(("text", "path"), [("mock exam", "exam"), ("cheat sheet", "formulas")])
def test_the_search_finds_the_pages_for_revision(server, new_page, text, path):
    page = new_page()
    page.goto(server.url)
    page.fill("input[type=search]", text)
    page.press("input[type=search]", "Enter")
    page.wait_for_url(f"**/{path}*")


def test_the_formula_under_the_chart_follows_the_picture(visit):
    page = visit("shell", "&dimension=5&show_gamma=1")
    main = page.locator(".main-formula")
    expect(main.locator("h2")).to_have_text("The gamma function")
    expect(main).to_contain_text("1.329")  # Γ(5/2) = 3√π/4
    page.get_by_text("More controls").click()
    page.get_by_label("Show the gamma function").click()
    expect(main).to_contain_text("0.2262", timeout=30_000)  # 1 − 0.95⁵
    expect(page.locator(".formula h2", has_text="The gamma function")).to_have_count(0)
