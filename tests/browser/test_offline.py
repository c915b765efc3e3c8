"""The offline copy, opened from files with the network off."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from bench.harness import ROOT, settle
from pages.course.chapter import DEMOS
from tests.browser.actions import assert_shows, press, wait_for_math_font

pytestmark = pytest.mark.xdist_group("offline")


LESSON = ROOT / "tests/pages/course/lesson-version-2.md"


def export(folder, *options):
    command = [sys.executable, "-m", "dashboard.cli", "export", folder, *options]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy") / "a folder"
    result = export(folder, "--lesson", LESSON)
    assert result.returncode == 0, result.stderr
    assert "100%" in result.stderr
    return folder


def test_every_demo_scrubs_from_its_defaults_and_its_presets(site, new_page):
    page = new_page(offline=True)
    for demo in DEMOS.values():
        page.goto((site / f"{demo.id}.html").as_uri())
        settle(page, demo.id)
        assert_shows(page, demo)
        assert page.locator(".formula math").count()
        lead = demo.sliders[demo.lead]
        for label, values in {**{label: demo.preset(label) for label in demo.presets}, "Reset": {}}.items():
            page.locator(".side").get_by_role("button", name=label, exact=True).last.click()
            assert_shows(page, demo, **values)
            page.press(".lead input[type=range]", "Home")
            if demo.state(values)[demo.lead] != lead.stop_texts[0]:
                values = {name: value for name, value in values.items() if name not in lead.clears}
            assert_shows(page, demo, **values | {demo.lead: lead.low})


def test_what_needs_python_is_visibly_fixed(site, new_page):
    page = new_page(offline=True)
    page.goto((site / "ridge.html").as_uri())
    settle(page)
    assert page.is_disabled("input[name=degree]")
    assert page.get_by_role("button", name="New sample").is_disabled()
    assert not page.locator("[data-handle]").first.is_visible()
    assert page.get_by_text("The rest is fixed").is_visible()


def test_the_map_the_question_and_the_clicker_work(site, new_page):
    page = new_page(offline=True, is_newcomer=True)
    page.goto((site / "index.html").as_uri())
    page.fill("input[type=search]", "weight decay")
    page.press("input[type=search]", "Enter")
    page.wait_for_selector("[data-demo=ridge] [data-step]")
    press(page, "Leave guide")
    press(page, "Present")
    for step in DEMOS["ridge"].words.steps:
        for values in [step.values, *([step.revealed] if step.answers else [])]:
            page.keyboard.press("PageDown")
            assert_shows(page.locator(".lesson"), DEMOS["ridge"], **values)
    page.keyboard.press("PageDown")
    page.wait_for_selector(".presentation [data-demo=resample]")


def test_the_lectures_and_an_instructors_lesson_present_without_their_notes(site, new_page):
    page = new_page("projector", offline=True)
    page.goto((site / "lessons.html").as_uri())
    assert page.get_by_role("link", name="Present").count() == 4
    expect(page.locator(".lectures section").last).to_contain_text("lesson-version-2")
    page.get_by_role("link", name="Present").last.click()
    page.wait_for_selector('.presentation [data-step="1"]')
    page.keyboard.press("PageDown")
    page.keyboard.press("ArrowRight")
    assert_shows(page, DEMOS["degree"], degree=2)
    assert "who would trust" not in (site / "lesson-lesson-version-2.html").read_text("utf-8")
    page.goto((site / "lecture-3.html").as_uri() + "?present=1")
    page.wait_for_selector('.presentation [data-step="1"]')


def test_the_speakers_window_is_replaced_after_a_reload_of_a_page_from_disk(site, new_page):
    page = new_page("projector", offline=True)
    page.goto((site / "lecture-3.html").as_uri() + "?present=1")
    page.wait_for_selector('.presentation [data-step="1"]')
    with page.expect_popup() as popup:
        page.keyboard.press("n")
    expect(popup.value.get_by_text("Now: step 1 of")).to_be_visible()
    with page.expect_popup() as second, popup.value.expect_event("close"):
        page.reload()
    page.wait_for_selector('.presentation [data-step="1"]')
    second.value.get_by_role("button", name="Next").click()
    page.wait_for_selector('.presentation [data-step="2"]')


def test_a_lesson_with_a_mistake_is_named_and_nothing_is_written(tmp_path):
    (lesson := tmp_path / "week.md").write_text(LESSON.read_text("utf-8").replace("sum_j", "summ_j"), "utf-8")
    result = export(tmp_path / "copy", "--lesson", lesson)
    assert (result.returncode, list(tmp_path.iterdir())) == (1, [lesson])
    assert "week.md: line 8: " in result.stderr


def test_a_guide_plays_to_its_end_and_on_to_the_next(site, new_page):
    page, degree = new_page(offline=True, is_newcomer=True), DEMOS["degree"]
    page.goto((site / "index.html").as_uri())
    page.click("a[data-tick=degree]")
    for number, step in enumerate(degree.words.steps, 1):
        page.wait_for_selector(f'[data-step="{number}"]')
        if step.answers:
            page.click("[data-answer=A]")
        assert_shows(page, degree, **step.revealed)
        if step.goal:
            page.locator("input[name=degree]").fill(str(step.solution["degree"]))
            page.wait_for_selector("[data-goal=met]")
        page.click("[data-next]")
    page.wait_for_selector('[data-demo="more-data"] [data-step="1"]')


def test_the_formula_sheet_has_our_font_and_back_keeps_its_search(site, new_page):
    page = new_page(offline=True)
    page.goto((site / "formulas.html").as_uri())
    wait_for_math_font(page)
    page.fill("input[type=search]", "entropy")
    links = page.locator(".sheet a:visible")
    count = links.count()
    links.last.click()
    settle(page)
    wait_for_math_font(page)
    page.go_back()
    expect(links).to_have_count(count)
    expect(links.last).to_be_in_viewport()


def test_the_books_index_and_hints_lead_to_their_settings(site, new_page):
    page = new_page(offline=True)
    page.goto((site / "index.html").as_uri())
    page.fill("input[type=search]", "ex 1.39")
    page.press("input[type=search]", "Enter")
    page.get_by_text("Hint 1 of 3").click()
    page.click(".sights a")
    settle(page, "mutual-information")
    assert_shows(page, DEMOS["mutual-information"], cells=[[2, 1], [0, 1]], unit="nats")
    page.go_back()
    expect(page.locator(".hints p:visible")).to_have_count(1)
    page.get_by_role("link", name="All exercises").click()
    page.wait_for_url("**/book.html*")
    expect(page.locator("[data-group=Exercises] h2")).to_be_in_viewport()
    page.click("[data-cites='figure:1.26'] a")
    settle(page, "reject")
    assert_shows(page, DEMOS["reject"], theta=0.9, prior=0.5)


def test_the_code_leads_to_its_settings_and_saves_the_notebook(site, new_page):
    page, ridge = new_page(offline=True), DEMOS["ridge"]
    page.goto((site / "ridge.html").as_uri())
    page.get_by_text("The code, in NumPy").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the Jupyter notebook").click()
    assert download.value.suggested_filename == "prml-curve-fitting.ipynb"
    assert json.loads(download.value.path().read_bytes())["nbformat"] == 4
    page.get_by_role("link", name="Set the demo to these numbers").click()
    page.wait_for_url("**/ridge.html?*ln_lambda*")
    settle(page, "ridge")
    assert_shows(page, ridge, **ridge.words.code.values)


def test_someone_elses_file_is_never_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("my course")
    result = export(tmp_path)
    assert result.returncode == 1
    assert "would be overwritten" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my course"]
