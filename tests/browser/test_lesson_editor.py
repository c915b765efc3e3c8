"""Writing a lesson, reading it, and taking it elsewhere."""

import secrets

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from bench.harness import settle
from pages.course import lessons
from pages.course.chapter import DEMOS
from pages.course.packing import pack
from tests.browser.actions import assert_becomes, assert_shows, drag, find_button, query, saved, shown, type_value
from tests.browser.test_presenting import CODE, at_step
from tests.pages.course.test_lessons import HEAD, VERSION_1, VERSION_1_LINK, VERSION_2

DEGREE = DEMOS["degree"]


@pytest.fixture
def editor(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/lessons")
    write(page, VERSION_2)
    return page


def write(page, text):
    page.fill("textarea", text)
    page.wait_for_selector(".lesson-editor[aria-busy=false]")


def open_file(page, name, data):
    page.set_input_files("input[type=file]", {"name": name, "mimeType": "text/plain", "buffer": data})


def test_the_preview_follows_the_cursor_and_a_fault_names_its_line(editor):
    page = editor
    write(page, VERSION_2.replace("degree = 1", "degree = 99"))
    expect(page.locator(".result .fault")).to_contain_text("Line 13")
    page.get_by_role("button", name="Go to line 13").click()
    page.keyboard.type("set = { degree = 4 }")
    at_step(page, 2)
    settle(page)
    assert_shows(page, DEGREE, degree=4)
    expect(page.locator(".result .fault")).to_be_hidden()


def test_a_new_step_goes_after_the_one_that_the_preview_was_turned_to(editor):
    page = editor
    page.press("textarea", "Control+Home")
    for number in (1, 2):
        at_step(page, number)
        page.locator(".preview [data-next]").press("Enter")
    at_step(page, 3)
    page.get_by_role("button", name="Question").click()
    at_step(page, 4)
    text = page.input_value("textarea")
    assert text.index("new points have different noise") < text.index("A fair coin") < text.index("## Your turn")


def test_edits_can_be_undone_after_a_reload_and_a_double_click_adds_once(editor):
    page, text = editor, editor.locator("textarea")
    page.get_by_role("button", name="Question").dblclick()
    assert text.input_value().count("A fair coin") == 1
    added = text.input_value()
    page.get_by_role("button", name="Edit a copy").first.click()
    expect(text).to_have_value(lessons.ready("lecture-1").text)
    page.reload()
    expect(text).to_have_value(lessons.ready("lecture-1").text)
    for earlier in (added, VERSION_2):
        text.press("Control+z")
        expect(text).to_have_value(earlier)
    text.press("Control+Shift+z")
    expect(text).to_have_value(added)


def test_a_lesson_that_two_others_replaced_comes_back_in_a_new_tab(editor):
    for number, name in enumerate(lessons.LECTURES[:2]):
        editor.get_by_role("button", name="Edit a copy").nth(number).click()
        expect(editor.locator("textarea")).to_have_value(lessons.ready(name).text)
    page = editor.context.new_page()
    page.goto(editor.url)
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
    expect(page.locator("textarea")).to_have_value(VERSION_2)


def test_a_fault_that_stops_presenting_is_on_screen_and_a_step_that_is_cut_off_is_named(editor):
    write(editor, VERSION_2.replace("degree = 1", "degree = 99"))
    editor.get_by_role("heading", name="Lessons").scroll_into_view_if_needed()
    editor.get_by_role("button", name="Present my lesson").click()
    expect(editor.locator(".result .fault")).to_be_in_viewport(ratio=1)
    for count in (3, 60):
        write(editor, f"{HEAD}## Long\n" + "- An item\n" * count)
        expect(editor.get_by_text("does not fit on the projector")).to_be_visible(visible=count == 60)


def test_back_from_presenting_leads_to_the_step_that_was_on_show(editor):
    editor.get_by_role("button", name="Present my lesson").click()
    editor.wait_for_selector(".presentation")
    editor.keyboard.press("o")
    editor.get_by_role("button", name="Too stiff").click()
    at_step(editor, 2)
    editor.go_back()
    expect(editor.locator(".cursor")).to_have_text("Line 10")
    expect(editor.locator(".preview h2").first).to_have_text("Too stiff")


def test_aligned_lines_meet_at_their_equals_signs(editor):
    write(editor, HEAD + "## A\n" + r"\begin{align} a + b + c &= d \\ e &= f + g + h \end{align}")
    signs = editor.locator(".preview mo", has_text="=")
    expect(signs).to_have_count(2)
    assert signs.first.bounding_box()["x"] == pytest.approx(signs.last.bounding_box()["x"], abs=1)


def test_what_was_just_typed_is_in_the_saved_file(editor, tmp_path):
    editor.fill("textarea", VERSION_2.replace("Week 1", "Week 2"))
    file = saved(editor, "Save as a file", tmp_path)
    assert (file.name, lessons.read(file.read_text("utf-8")).title) == ("week-2.md", "Week 2")


def test_a_demo_is_added_with_its_dragged_points_to_the_draft_of_another_tab(editor, server):
    page = editor.context.new_page()
    page.goto(f"{server.url}/curve-fitting?demo=degree&degree=5")
    settle(page)
    drag(page, page.locator("[data-handle]").nth(3), 0, 40)
    points, numbers = query(page)["points"], shown(page)
    find_button(page, "Add to lesson").click()
    page.get_by_text("now the last step of your lesson").wait_for()
    editor.wait_for_function("points => document.querySelector('textarea').value.includes(points)", arg=points)
    editor.get_by_role("button", name="Read it").click()
    editor.get_by_role("button", name="Overview").click()
    editor.locator(".cards button").last.click()
    at_step(editor, 12)
    assert_becomes(lambda: shown(editor), numbers)


@pytest.mark.parametrize(
    ("kept", "seen"), [(VERSION_1_LINK, "Tame"), ("AAAA", "kept could not be opened")], ids=["good", "bad"]
)
def test_a_draft_of_version_1_is_migrated_or_named_and_is_left_as_it_was(new_page, server, kept, seen):
    page = new_page()
    page.add_init_script(f"localStorage['prml-explorer-lesson'] ??= '{kept}'")
    page.goto(f"{server.url}/lessons")
    page.locator(".result").get_by_text(seen).wait_for()
    assert page.evaluate("localStorage['prml-explorer-lesson']") == kept


def test_a_file_of_either_version_opens_and_a_broken_one_can_be_mended(editor):
    page = editor
    open_file(page, "old.json", VERSION_1.encode("utf-16"))
    page.get_by_role("heading", name="Tame").wait_for()
    page.reload()
    page.get_by_role("heading", name="Tame").wait_for()
    page.go_back()
    expect(page.locator("textarea")).to_have_value(VERSION_2)
    open_file(page, "new.md", VERSION_2.replace('"ridge"', '"rigde"').replace("\n", "\r\n").encode("utf-8-sig"))
    page.get_by_text("line 34: there is no demo “rigde”").wait_for()
    page.get_by_role("button", name="Mend it in the editor").click()
    page.get_by_role("button", name="Go to line 34").wait_for()


def test_a_students_link_has_no_notes_and_reads_on_a_phone(editor, new_page):
    editor.get_by_role("button", name="Share").click()
    link = editor.inner_text("[data-link]")
    assert "trust" not in lessons.from_link(link.partition("lesson=")[2]).text
    page = new_page("phone")
    page.goto(link)
    for number in range(1, 11):
        at_step(page, number)
        assert page.evaluate(
            "[...document.querySelectorAll('html, .screen')].every(n => n.scrollWidth <= n.clientWidth)"
        )
        if number == 3:
            page.tap("[data-answer=A]")
            page.locator(".why", has_text="It has fitted the noise").wait_for()
        if number == 4:
            type_value(page, "ln_lambda", "-9")
            page.wait_for_selector("[data-goal=met]")
        page.locator("[data-next]").dispatch_event("click")
    expect(page.locator(".place")).to_contain_text("11 of 11")


def test_a_phone_can_reach_both_ends_of_a_wide_table_and_a_wide_formula(server, new_page):
    table, formula = "|Overfitting" * 8 + "|\n" + "|-" * 8 + "|", "$$" + "x+" * 40 + "x$$"
    page = new_page("phone")
    page.goto(f"{server.url}/lessons?lesson=" + pack(f"{HEAD}## Wide\n{table}\n\n{formula}\n"))
    assert page.locator(".words math").bounding_box()["x"] >= 0
    page.locator(".words table").evaluate("table => table.scrollLeft = table.scrollWidth")
    expect(page.locator(".words th").last).to_be_in_viewport(ratio=0.9)


def test_a_lesson_too_long_for_a_link_says_so_and_offers_the_file(editor, tmp_path):
    write(editor, f"{VERSION_2}\n## Long\n{secrets.token_hex(1500)}\n")
    editor.get_by_role("button", name="Share").click()
    editor.get_by_text("one over 1,800 may be cut short").wait_for()
    with editor.expect_download() as download:
        editor.get_by_role("button", name="Lesson file", exact=True).click()
    lesson = lessons.read(download.value.path().read_text("utf-8"))
    assert (len(lesson.steps), any(step.notes for step in lesson.steps)) == (12, False)


def test_the_offline_page_the_handout_and_a_steps_figure(server, new_page, tmp_path):
    page = new_page()
    page.goto(f"{server.url}/lessons?lesson={CODE}&step=2")
    settle(page)
    figure = saved(page, "Save SVG", tmp_path)
    assert figure.name == "step-2-degree.svg"
    assert "Degree M: 1" in figure.read_text("utf-8")
    find_button(page, "Share and save").click()
    files = {}
    for label in ("Offline page", "Handout"):
        with page.expect_download(timeout=120_000) as download:
            page.get_by_role("button", name=label, exact=True).click()
        download.value.save_as(files.setdefault(label, tmp_path / download.value.suggested_filename))
        assert "who would trust" not in files[label].read_text("utf-8")

    alone = new_page(offline=True, color_scheme="dark")
    alone.goto(f"{files['Offline page'].as_uri()}?step=2")
    alone.press("input[name=degree]", "ArrowRight")
    assert_shows(alone, DEGREE, degree=2)
    alone.goto(files["Handout"].as_uri())
    alone.wait_for_selector(".handout[aria-busy=false]")
    assert alone.locator("figure img").count() == 7
    alone.pdf(path=tmp_path / "handout.pdf")
    *steps, answers = ("".join(each.extract_text().split()) for each in PdfReader(tmp_path / "handout.pdf").pages)
    assert f"pointsby{DEGREE.at(degree=1).texts['train_rms']}" in steps[0]
    assert "DegreeM:1" in steps[0]
    assert "Step3:B.Ithas" in answers
    assert not any("newpointshavedi" in text for text in steps)
