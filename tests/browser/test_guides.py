"""The player, the path through the chapter, and the glossary."""

import pytest
from playwright.sync_api import expect

from bench.harness import settle
from bench.relay import relay
from pages.course import routes
from pages.course.chapter import DEMOS
from tests.browser.actions import assert_shows, drag, drawing, go_to, press, query
from tests.support import every_demo

DEGREE = DEMOS["degree"]
QUESTION, CHALLENGE = (
    next(number for number, step in enumerate(DEGREE.words.steps, 1) if getattr(step, key))
    for key in ("answers", "goal")
)
_OFF_SCREEN = """() => [...document.querySelectorAll('.chart, .strip :is(input, dd), .words, [data-next]')].filter((node) => {
  const { top, left, bottom, right, height } = node.getBoundingClientRect();
  return height && (top < 0 || left < 0 || bottom > innerHeight + 1 || right > innerWidth + 1);
}).map((node) => node.className || node.name)"""


def at_step(page, number):
    page.wait_for_selector(f'[data-step="{number}"]')
    settle(page)


def next_step(page, number):
    page.click("[data-next]")
    at_step(page, number)


def visible(page, selector, attribute):
    return [node.get_attribute(attribute) for node in page.locator(f"{selector}:visible").all()]


@every_demo
def test_every_step_fits_a_phone_and_every_goal_can_be_reached(demo, go_on_to):
    page, steps = go_on_to(demo.id, "&step=1", screen="phone"), demo.words.steps
    for number, step in enumerate(steps[:-1], 1):
        assert not page.evaluate(_OFF_SCREEN), number
        assert page.locator(".chart").bounding_box()["height"] >= 170, number
        assert "–" not in page.locator(".words [data-slot]").all_text_contents(), number
        assert sorted(visible(page, "[data-readout]", "data-readout")) == sorted(step.readouts or []), number
        if step.answers:
            page.locator(".player [data-answer]").first.tap()
            settle(page)
            assert_shows(page, demo, **step.revealed)
        if step.goal:
            assert page.get_attribute("[data-goal]", "data-goal") == "open", number
            for _ in range(len(step.hints) + 1):
                page.click(".help")
            page.wait_for_selector("[data-goal=met]")
        next_step(page, number + 1)
    assert page.get_attribute("[data-steps]", "data-steps") == str(len(steps))


def test_a_step_shows_only_its_own_layers_and_controls_and_is_in_the_address(visit):
    page = visit("degree", "&step=1")
    first = drawing(page)
    assert visible(page, "input[type=range]", "name") == ["noise"]
    assert not visible(page, "[data-handle]", "data-handle")
    next_step(page, 2)
    assert len(drawing(page)) == len(first) + 1, "the fit is the one new mark"
    assert visible(page, "input[type=range]", "name") == ["degree"]
    for _ in range(3):
        page.press("input[name=degree]", "ArrowRight")
    assert query(page) == {"demo": "degree", "degree": "3", "step": "2"}
    page.reload()
    at_step(page, 2)
    assert_shows(page, DEGREE, degree=3)
    page.press("[data-next]", "ArrowLeft")
    at_step(page, 1)
    page.keyboard.press("Control+z")
    at_step(page, 2)


def test_a_question_keeps_its_answer_back_until_one_is_picked(visit):
    page = visit("degree", f"&step={QUESTION}")
    asking = drawing(page)
    assert "1.300" not in page.inner_text(".stage") + page.get_attribute(".chart", "aria-label")
    page.click("[data-answer=A]")
    settle(page)
    assert "1.300" in page.inner_text(".words")
    assert len(drawing(page)) > len(asking)


def test_a_goal_is_met_by_the_control_and_not_by_passing_through(visit):
    page = visit("degree", f"&step={CHALLENGE}")
    box = page.locator("input[name=degree]").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.6, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"], box["y"] + 10, steps=20)
    page.mouse.up()
    page.wait_for_timeout(600)
    assert page.get_attribute("[data-goal]", "data-goal") == "open"
    for _ in range(3):
        page.press("input[name=degree]", "ArrowRight")
    page.wait_for_selector("[data-goal=met]")
    assert "Degree 3" in page.inner_text(".verdict")


def test_words_point_at_their_marks_and_open_the_glossary(visit):
    page = visit("degree", "&step=1")
    word = page.locator("[data-layer=data]").first
    assert word.evaluate("node => getComputedStyle(node).color") == "rgb(22, 99, 184)"
    word.hover()
    expect(page.locator(".chart .dimmed .js-line[d*=L]"), "the true curve is dimmed").to_have_count(1)
    expect(page.locator(".chart .trace:not(.dimmed) .point")).to_have_count(10)
    page.click("[data-term=noise]")
    expect(page.locator("dialog")).to_contain_text("no model can predict")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()


def test_the_next_steps_are_there_before_they_are_needed(server, new_page):
    page = new_page(loses_server=True)
    with relay(server.port) as network:
        page.goto(f"{network.url}/curve-fitting?demo=degree&step=1")
        at_step(page, 1)
        network.cut()
        for _ in range(CHALLENGE - 1):
            page.click("[data-next]")
        assert_shows(page, DEGREE, **DEGREE.words.steps[CHALLENGE - 1].values)
        page.close()


def test_a_guide_borrows_the_picture_and_gives_the_students_points_back(visit):
    page = visit("degree", "&degree=5")
    drag(page, page.locator("[data-handle]").nth(3), 5, 40)
    mine = query(page)
    press(page, "Guide")
    assert query(page) == {"demo": "degree", "step": "1"}
    press(page, "Leave guide")
    assert query(page) == mine
    press(page, "Guide")
    for number in range(2, len(DEGREE.words.steps) + 1):
        next_step(page, number)
    assert query(page)["points"] == mine["points"]


def test_a_newcomer_follows_the_path_and_is_brought_back_to_their_place(server, new_page):
    page = new_page(is_newcomer=True)
    page.goto(server.url)
    at_step(page, 1)
    assert not page.get_by_role("link", name="Continue").count()
    for demo in ("kepler", "digits"):
        settle(page, demo)
        for number in range(2, len(DEMOS[demo].words.steps) + 1):
            next_step(page, number)
        page.click("[data-next]")
    page.get_by_role("heading", name="Summary: Learning from data").wait_for()
    expect(page.locator(".summary a.done")).to_have_count(2)
    page.get_by_role("link", name="Next: Curve fitting").click()
    settle(page, "least-squares")
    next_step(page, 2)
    go_to(page, "Probability")
    at_step(page, 1)
    page.goto(server.url)
    page.get_by_role("link", name="Continue: Least squares").click()
    settle(page, "least-squares")
    at_step(page, 2)


def test_the_revision_route_goes_from_question_to_question(server, new_page):
    page, (first, second) = new_page(is_newcomer=True), routes.REVISION[:2]
    page.goto(server.url)
    page.get_by_role("link", name="Revise in an hour").click()
    for number in routes.revision_steps(first):
        page.wait_for_selector(f'[data-demo="{first.id}"] [data-step="{number}"]')
        assert "Revision 1 of" in page.inner_text(".steps")
        page.click("[data-next]")
    page.wait_for_selector(f'[data-demo="{second.id}"] [data-step="{routes.revision_steps(second)[0]}"]')


@pytest.mark.parametrize("page_path", ["", "glossary"])
def test_the_search_finds_terms_however_they_are_spelt(server, new_page, page_path):
    page = new_page()
    page.goto(f"{server.url}/{page_path}")
    wanted = {"underfitting": "under-fitting", "iid": "i.i.d", "MAP estimation": "map"}
    for text, found in (wanted | ({} if page_path else {"Bayesian fitting": "likelihood and bayesian"})).items():
        page.fill("input[type=search]", text)
        assert found in page.inner_text(".document :is(.topics, .glossary)").lower(), text
        assert "None" not in page.inner_text(".found")


def test_on_a_phones_first_page_next_is_on_screen_and_a_double_tap_turns_one_step(server, new_page):
    page = new_page("phone", is_newcomer=True)
    page.goto(server.url)
    at_step(page, 1)
    page.locator("[data-next]").dblclick()
    at_step(page, 2)
    page.goto(server.url)
    at_step(page, 2)
    expect(page.locator("[data-next]")).to_be_in_viewport(ratio=1)
