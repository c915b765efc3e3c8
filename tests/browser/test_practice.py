"""Practice, the mock exam and the two-page summary, as a student uses them."""

from io import BytesIO
from unicodedata import normalize

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from bench.harness import settle
from pages.course import addresses, exam, practice
from pages.course.chapter import TOPIC_OF, TOPICS
from tests.browser.actions import go_to, saved, shown, wait_for_math_font
from tests.browser.test_student import serious_faults

CURVES = TOPIC_OF["ridge"]
SLOW = 30_000


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def box(page, number):
    return page.get_by_label(f"Answer {number}", exact=True)


def answer(page, text):
    page.get_by_label("Your answer").fill(text)
    page.get_by_role("button", name="Check").click()


def test_practice_marks_as_typed_and_brings_a_missed_problem_round_again(server, new_page):
    first, second = practice.problem_set(CURVES, 7)[:2]
    page = new_page("phone")
    page.goto(f"{server.url}/practice?topic=curve-fitting&seed=7&left=01&help=000000000")
    answer(page, "about two")
    page.get_by_text("“about two” is not a number").wait_for()
    answer(page, "98")
    expect(page.get_by_text("Hint:")).to_be_in_viewport(ratio=1, timeout=SLOW)
    assert not serious_faults(page)
    answer(page, "99")
    page.get_by_text("will come round again").wait_for()
    assert not serious_faults(page)
    page.get_by_role("button", name="Next problem").click()
    page.wait_for_url("**left=10&help=200000000")
    page.reload()
    answer(page, f"{second.answer:.3g}".replace(".", ","))
    page.get_by_text("Right:").wait_for()
    page.get_by_role("button", name="Next problem").click()
    page.get_by_text("8 of 9 problems solved").wait_for()
    page.get_by_text("Right:").wait_for(state="detached")
    answer(page, f"{100 * first.answer:.4g}%")
    page.get_by_text("Right:").wait_for()
    page.get_by_role("link", name="See these numbers").click()
    settle(page, first.demo)
    assert shown(page)[first.readout] == pytest.approx(first.answer)


def test_a_right_answer_counts_at_once_and_the_menu_returns_to_the_set(server, new_page):
    first, second = practice.problem_set(TOPIC_OF["cells"], 1)[:2]
    page = new_page()
    page.goto(f"{server.url}/practice?topic=dimensionality&seed=1")
    answer(page, "16 384")
    page.get_by_text("1 of 7 problems solved").wait_for()
    page.wait_for_url("**left=123456&*")
    link = page.get_by_role("link", name="See these numbers")
    assert "borrow=1" in link.get_attribute("href")
    link.click()
    settle(page, first.demo)
    go_to(page, CURVES.name)

    page.get_by_role("link", name="Practice", exact=True).click()
    page.get_by_text("1 of 7 problems solved").wait_for()
    page.get_by_text("Right: 16384.").wait_for()
    page.wait_for_url("**/practice?topic=dimensionality&seed=1&left=123456&help=0000000")
    page.go_back()  # One step back leaves the page.
    settle(page, CURVES.demos[0].id)
    page.go_forward()
    page.get_by_text("1 of 7 problems solved").wait_for()
    page.reload()
    answer(page, f"{second.answer:.3g}")
    page.get_by_text("2 of 7 problems solved").wait_for()


def test_a_finished_set_can_be_started_again(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/practice?topic=dimensionality&seed=1&left=0&help=0000000")
    answer(page, "16384")
    page.get_by_role("button", name="Finish").click()
    page.get_by_text("You have solved them all").wait_for()
    page.reload()
    page.get_by_role("button", name="Start this set again").click()
    page.get_by_text("0 of 7 problems solved").wait_for()


def test_a_typed_seed_counts_without_enter(server, new_page, tmp_path):
    page = new_page()
    page.goto(f"{server.url}/practice?topic=curve-fitting&seed=7")
    for seed, label in zip(
        (21, 22, 23, 23, 24), ["Printable sheet", *["Answer key"] * 3, "Printable sheet"], strict=True
    ):
        page.get_by_label("Seed", exact=True).fill(str(seed))
        path = saved(page, label, tmp_path)
        assert path.name == f"curve-fitting-{seed}-{label.split()[1]}.html"
        assert f"practice set {seed}</h1>" in path.read_text("utf-8")
        page.wait_for_url(f"**seed={seed}&*")


def test_the_printed_sheet_has_no_answers_and_the_key_has_them(server, new_page, tmp_path):
    page = new_page()
    page.goto(f"{server.url}/practice?topic=curve-fitting&seed=7")
    sheet, key = (saved(page, label, tmp_path).read_text("utf-8") for label in ("Printable sheet", "Answer key"))
    assert (sheet.count("<li"), sheet.count("Answer:"), key.count("Answer:")) == (10, 0, 9)  # One of the ten is <link.
    assert f"Answer: {practice.problem_set(CURVES, 7)[0].answer:.4g}" in key


@pytest.mark.parametrize("gap", [0, 150])
def test_double_clicks_do_each_thing_once(server, new_page, gap):
    def twice(name):
        button(page, name).dblclick(delay=gap / 2)

    page = new_page()
    page.goto(f"{server.url}/practice?topic=dimensionality&seed=1&left=0&help=0000000")
    page.get_by_label("Your answer").fill("28")  # Seven features times four intervals.
    twice("Check")
    page.get_by_text("You multiplied the two numbers").wait_for()
    page.wait_for_url("**help=1000000")
    page.reload()
    page.get_by_text("Hint:").wait_for()
    page.get_by_label("Your answer").fill("16384")
    twice("Check")
    page.get_by_text("6 at the first try, 1 at the second try").wait_for()
    twice("Finish")
    twice("New numbers")
    page.wait_for_url("**seed=2&left=0123456&help=0000000")
    page.wait_for_timeout(1000)
    expect(page.get_by_label("Seed", exact=True)).to_have_value("2")
    page.go_back()
    page.get_by_text("You have solved them all").wait_for()


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_an_exam_keeps_its_answers_and_ends_with_what_to_revise(server, new_page, screen):
    questions = exam.questions(5)
    page = new_page(screen)
    page.goto(f"{server.url}/exam?seed=5")
    for number, question in enumerate(questions[:-1], 1):
        box(page, number).fill("two" if number == 2 else practice.answer_text(question))
    page.reload()  # The last answer was never confirmed, by Enter or by leaving its box.
    expect(box(page, 11)).to_have_value(practice.answer_text(questions[10]), timeout=SLOW)
    assert not serious_faults(page)
    box(page, 1).fill("-777")
    page.goto(f"{server.url}/practice")
    page.get_by_role("link", name="Mock exam").click()
    expect(box(page, 1)).to_have_value("-777", timeout=SLOW)
    page.wait_for_url("**/exam?seed=5")
    box(page, 1).fill("-778")
    page.go_back()
    button(page, "Check").wait_for()
    page.go_forward()
    expect(box(page, 1)).to_have_value("-778", timeout=SLOW)

    button(page, "Hand in").dblclick()
    page.get_by_text("Answer 2, “two”, is not a number. You have not answered question 12.").wait_for()
    expect(button(page, "Hand in anyway")).to_be_in_viewport(timeout=SLOW)
    assert page.get_by_text("Hint").count() == page.get_by_text("Right:").count() == 0
    box(page, 2).fill(practice.answer_text(questions[1]))
    button(page, "Hand in anyway").dblclick()
    expect(page.get_by_text("You got 10 of 12 right")).to_be_in_viewport(timeout=SLOW)
    page.reload()
    page.get_by_text("You answered “-778”").wait_for()
    assert not serious_faults(page)
    page.get_by_role("link", name="(question 12)").click()
    settle(page, questions[11].demo)
    assert "step=1" in page.url
    page.go_back()
    button(page, "Another exam").dblclick()
    expect(box(page, 1)).to_have_value("", timeout=SLOW)
    page.wait_for_url("**/exam?seed=6")
    page.wait_for_selector("[data-test-script-state=notRunning]", state="attached")
    box(page, 12).wait_for()
    page.go_back()
    page.get_by_role("button", name="Sit this exam again").click()
    button(page, "Clear my answers and start again").click()
    box(page, 3).fill("3")
    page.reload()
    expect(box(page, 3)).to_have_value("3", timeout=SLOW)
    expect(box(page, 1)).to_have_value("")


def test_an_exam_survives_a_hurried_visit_to_another_page_with_no_storage(server, new_page):
    page = new_page()
    page.add_init_script("Storage.prototype.setItem = (key) => { if (key.startsWith('prml')) throw new Error() }")
    page.goto(f"{server.url}/exam?seed=4")
    box(page, 2).fill("22")
    page.get_by_role("link", name="Practice", exact=True).click()
    page.get_by_role("link", name="Mock exam").click()
    page.wait_for_url("**/exam?seed=4")
    expect(box(page, 2)).to_have_value("22", timeout=SLOW)


def test_an_exam_opens_whatever_the_link_and_the_storage_hold(server, new_page, tmp_path):
    page = new_page()
    page.add_init_script("""localStorage['prml-explorer-exam'] ??= '"x"';
        localStorage['prml-explorer-exam-8'] ??= '{"answers": ["1", 2], "isHandedIn": "no"}'""")
    page.goto(f"{server.url}/exam?seed=many")
    page.get_by_text("The link's seed was not used").wait_for()
    page.get_by_label("Seed", exact=True).fill("8")
    key = saved(page, "Answer key", tmp_path)
    assert (key.name, key.read_text("utf-8").count("Answer:")) == ("exam-8-key.html", 12)
    expect(box(page, 1)).to_have_value("1", timeout=SLOW)


@pytest.mark.parametrize(("path", "paper"), [("practice", "A4"), ("formulas", "Letter")])
def test_the_summary_prints_on_two_pages(server, new_page, path, paper):
    page = new_page(color_scheme="dark")
    page.goto(f"{server.url}/{path}")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="two-page summary").click()
    summary = opened.value
    summary.wait_for_url(f"{server.url}/{addresses.CHAPTER_SUMMARY}")
    wait_for_math_font(summary)
    sheets = PdfReader(BytesIO(summary.pdf(format=paper))).pages
    assert len(sheets) == 2
    text = "".join("".join(sheet.extract_text().split()) for sheet in sheets)
    text = normalize("NFKC", text)
    assert all(topic.title.replace(" ", "") in text for topic in TOPICS)
    assert "Print" not in text
