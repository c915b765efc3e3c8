"""Giving a lesson with a clicker."""

import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from bench.harness import APP, serving, settle
from dashboard.frames.lesson import ready_message
from pages.course import lessons
from pages.course.chapter import DEMOS
from pages.course.packing import pack
from tests.browser.actions import assert_shows, nth_of, press, query, wait_for_math_font
from tests.browser.projector import faults_on_projectors
from tests.pages.course.test_lessons import VERSION_1_LINK, VERSION_2

CODE = pack(VERSION_2)
RIDGE, DEGREE = DEMOS["ridge"], DEMOS["degree"]
# Counts the display's frames in which the projector shows no step, or a step without its chart.
_WATCH_FOR_BLANKS = """() => {
  globalThis.blanks = 0;
  const look = () => {
    const slide = document.elementFromPoint(innerWidth / 2, innerHeight / 2)?.closest(".presentation .stage");
    if (!slide?.querySelector(slide.dataset.demo ? ".main-svg" : ".words h2") || slide.querySelector(".late")) blanks++;
    requestAnimationFrame(look);
  };
  look();
}"""


def at_step(page, number):
    page.wait_for_selector(f'.lesson[aria-busy="false"] [data-step="{number}"]')


def presented(new_page, url, step=1, **options):
    page = new_page("projector", **options)
    page.goto(f"{url}/lessons?lesson={CODE}&step={step}&present=1")
    at_step(page, step)
    return page


def clicks(page, count, key="PageDown"):
    for _ in range(count):
        page.keyboard.press(key)
        page.wait_for_selector('.lesson[aria-busy="false"]')


@pytest.mark.parametrize("name", lessons.LECTURES)
def test_a_ready_lecture_runs_by_page_down_alone_and_fits_both_projectors(server, new_page, name):
    page, faults = new_page("projector"), []
    page.goto(f"{server.url}/lessons")
    nth_of(page.get_by_role("link", name="Present"), lessons.LECTURES.index(name), 3).click()
    at_step(page, 1)
    wait_for_math_font(page)
    for number, step in enumerate(ready_message(name)["steps"], 1):
        at_step(page, number)
        if step["demo"]:
            page.wait_for_selector(f'[data-demo="{step["demo"]}"] .main-svg', state="attached")
        clicks(page, max(step["text"].count("<hr"), len(step["build"])) + bool(step["answers"]))
        faults += [f"line {step['line']}: {fault}" for fault in faults_on_projectors(page, least_label=16.5)]
        page.keyboard.press("PageDown")
    assert faults == []
    expect(page.locator(".place")).to_contain_text("The end")


def test_each_press_adds_one_thing_and_page_up_takes_it_back(server, new_page):
    page = presented(new_page, server.url, 6)
    lines = page.locator(".proof .math:visible")
    for count in (1, 2, 3):
        expect(lines).to_have_count(count)
        expect(page.get_by_text("So one conditional")).to_be_hidden()
        clicks(page, 1)
    expect(page.get_by_text("So one conditional")).to_be_visible()
    clicks(page, 2, "PageUp")
    expect(lines).to_have_count(2)
    clicks(page, 4)
    at_step(page, 8)
    for names in (["Training set"], ["True curve", "Training set"], ["True curve", "Fit", "Training set"]):
        expect(page.locator(".legend li:visible")).to_have_text(names)
        clicks(page, 1)
    page.click("[data-answer=A]")
    clicks(page, 1)  # The answer was revealed by the click, so this press goes on.
    at_step(page, 10)
    clicks(page, 1, "PageUp")
    expect(page.locator(".words")).to_have_attribute("data-mode", "reveal")
    clicks(page, 1, "PageUp")
    expect(page.locator(".words")).to_have_attribute("data-mode", "ask")


def test_the_lecture_goes_on_with_no_blank_while_the_server_is_gone_and_when_it_is_back(new_page):
    with serving() as server:
        page = presented(new_page, server.url, loses_server=True)
        page.wait_for_selector(".lesson[data-is-loaded]")
    page.evaluate(_WATCH_FOR_BLANKS)
    page.wait_for_timeout(6000)  # Streamlit puts up its dialog about the connection.
    page.click("[data-next]")
    page.keyboard.press("ArrowRight")
    assert_shows(page, DEGREE, degree=2)
    clicks(page, 3)
    assert_shows(page, RIDGE, ln_lambda=-40)
    with serving(port=server.port):
        page.wait_for_selector("[data-test-connection-state=CONNECTED]", state="attached", timeout=90_000)
        page.wait_for_selector("[data-test-script-state=notRunning]", state="attached")
        clicks(page, 6)
        at_step(page, 7)
        page.locator("input[name=degree]").fill("4")
        settle(page)
        assert_shows(page, RIDGE, ln_lambda=-7, degree=4)
        assert page.evaluate("blanks") == 0
        assert query(page) == {"lesson": CODE, "step": "7", "present": "1"}


def test_a_picture_that_cannot_be_fetched_leaves_its_words_and_comes_later(server, new_page):
    page = new_page("projector", loses_server=True)
    page.route("**/stage-lesson/manifest", lambda route: route.abort())
    page.goto(f"{server.url}/lessons?lesson={CODE}&step=2&present=1")
    page.get_by_text("A straight line cannot follow").wait_for()
    page.unroute("**/stage-lesson/manifest")
    settle(page)
    assert_shows(page, DEGREE, degree=1)


def test_the_overview_jumps_and_the_speakers_window_follows_and_drives(server, new_page):
    page = presented(new_page, server.url)
    with page.expect_popup() as popup:
        page.get_by_role("button", name="Notes").click()
    notes = popup.value
    expect(notes.locator(".next h2")).to_have_text("Too stiff")
    notes.keyboard.press("PageDown")
    at_step(page, 2)
    expect(notes.get_by_text("Ask who would trust")).to_be_visible()
    assert "who would trust" not in page.inner_text("body")
    expect(notes.locator("time").first).not_to_have_text("00:00")
    page.keyboard.press("o")
    page.get_by_role("button", name="Coin?").click()
    at_step(page, 9)
    with notes.expect_event("close"):
        page.get_by_role("button", name="Leave").click()
    at_step(page, 9)
    page.wait_for_url(lambda address: "present" not in address)


def test_the_speakers_window_stays_through_a_reload(server, new_page):
    page = presented(new_page, server.url)
    with page.expect_popup() as popup:
        page.keyboard.press("n")
    notes = popup.value
    page.reload()
    at_step(page, 1)
    notes.get_by_role("button", name="Next").click()
    at_step(page, 2)
    expect(notes.get_by_text("Ask who would trust")).to_be_visible()


def test_a_reload_keeps_the_lines_that_are_on_show(server, new_page):
    page = presented(new_page, server.url, 6)
    clicks(page, 1)
    page.reload()
    at_step(page, 6)
    expect(page.locator(".proof .math:visible")).to_have_count(2)
    clicks(page, 1)
    expect(page.locator(".proof .math:visible")).to_have_count(3)


def test_a_resting_pointer_points_at_nothing(server, new_page):
    text = VERSION_2.replace("Then the truth.", "Then [the truth](layer:truth).")
    page = new_page("projector")
    page.goto(f"{server.url}/lessons?lesson={pack(text)}&step=8&present=1")
    page.wait_for_selector(".presentation .main-svg", state="attached")
    wait_for_math_font(page)
    word = page.locator(".words [data-layer=truth]")
    clicks(page, 1)
    box = word.bounding_box()
    clicks(page, 1, "PageUp")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    clicks(page, 1)
    page.wait_for_selector(".words [data-layer=truth]:hover")
    assert page.locator(".chart .dimmed").count() == 0
    page.mouse.move(x + 1, y)
    expect(page.locator(".chart .dimmed")).not_to_have_count(0)


def test_a_laptops_keys_turn_and_a_held_key_turns_once(server, new_page):
    page = presented(new_page, server.url)
    page.dblclick(".words h2")
    assert page.evaluate("getSelection().toString()") == ""
    for key, number in [("ArrowRight", 2), ("Shift+Space", 1), ("Space", 2)]:
        page.keyboard.press(key)
        at_step(page, number)
    for _ in range(8):
        page.keyboard.down("PageDown")
    at_step(page, 3)
    assert page.get_attribute(".words", "data-mode") == "ask"


def test_the_qr_code_leads_to_the_open_question_or_else_the_picture_and_the_clicker_closes_it(server, new_page):
    page = presented(new_page, server.url, 2)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("q")
    image = Image.open(io.BytesIO(page.locator(".qr").screenshot()))
    assert image.width > 380
    assert zxingcpp.read_barcode(image).text == f"{server.url}/curve-fitting?demo=degree&degree=2"
    clicks(page, 1)
    expect(page.locator(".qr")).to_have_count(0)
    at_step(page, 2)
    clicks(page, 1)
    page.keyboard.press("q")
    phone = new_page("phone")
    phone.goto(page.inner_text("[data-link]"))
    phone.wait_for_selector("[data-mode=ask] [data-answer=B]")
    assert not phone.is_visible(".takeaway")


def test_presenting_a_demo_begins_and_ends_on_the_same_picture_and_survives_a_reload(visit):
    page = visit("ridge", "&ln_lambda=-5", screen="projector")
    entries = page.evaluate("history.length")
    press(page, "Present")
    page.keyboard.press("ArrowRight")
    assert query(page) == {"demo": "ridge", "ln_lambda": "-4.5", "present": "1"}
    page.click("input[name=degree]")
    page.keyboard.press("r")
    assert query(page) == {"demo": "ridge", "ln_lambda": "-5", "present": "1"}
    page.keyboard.press("PageDown")
    first = page.wait_for_selector(".lesson [data-step]").get_attribute("data-step")
    page.reload()
    at_step(page, first)
    clicks(page, 2, "PageUp")
    page.wait_for_selector(".lesson [data-demo=more-data]")
    press(page, "Leave")
    assert query(page) == {"demo": "ridge", "ln_lambda": "-5"}
    assert_shows(page, RIDGE, ln_lambda=-5)
    assert page.evaluate("history.length") == entries


def test_an_address_of_version_1_opens_at_its_step_and_back_leaves_it(server, new_page):
    page = new_page("projector")
    page.goto(f"{server.url}/glossary")
    page.goto(f"{server.url}/curve-fitting?demo=degree&degree=1&present=1&lesson={VERSION_1_LINK}&stop=1&beat=3")
    at_step(page, 4)
    assert_shows(page, DEGREE, degree=1)
    clicks(page, 4, "PageUp")
    assert_shows(page, RIDGE, ln_lambda=-16.0813, seed=2)
    page.go_back()
    page.wait_for_url("**/glossary")


def test_a_broken_lesson_in_an_old_address_is_named_and_the_demo_still_presents(visit):
    page = visit("ridge", "&present=1&lesson=AAAA&stop=x&beat=constructor", screen="projector")
    expect(page.locator(".presentation .notice")).to_contain_text("cut short or damaged")


def test_in_a_frame_the_clicker_works_at_once_and_the_outer_page_learns_the_step(new_page):
    """As Community Cloud frames the app. Its badge covers the bottom right 137 by 46 pixels."""
    with serving(APP, "--server.baseUrlPath=~/+") as server:
        page = new_page("projector")
        wrapper = (
            "<link rel=icon href=data:,><script>onmessage = ({ data }) => globalThis.query = data.queryParams ?? globalThis.query"
            f"</script><iframe src='/~/+/lessons?lesson={CODE}&present=1' style='position:fixed;inset:0;width:100%;height:100%'>"
            "</iframe>"
        )
        page.route(f"{server.url}/lessons", lambda route: route.fulfill(body=wrapper, content_type="text/html"))
        page.goto(f"{server.url}/lessons")
        at_step(frame := page.frames[1], 1)
        page.keyboard.press("PageDown")
        at_step(frame, 2)
        page.wait_for_function("globalThis.query?.endsWith('step=2')")
        for button in frame.locator(".lesson-bar button:visible").all():
            assert button.bounding_box()["x"] + button.bounding_box()["width"] < 1280 - 137
        page.close()
