"""Practice, the mock exam and the two-page summary, as a student uses them."""

import re
from io import BytesIO
from unicodedata import normalize

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from bench.harness import APP, serving, settle
from bench.relay import relay
from pages.course import addresses, exam, practice
from pages.course.chapter import TOPIC_OF, TOPICS
from tests.browser.actions import go_to, saved, wait_for_math_font
from tests.browser.test_student import serious_faults

CURVES = TOPIC_OF["ridge"]
VIEWS = "**/stage-practice/*"
HOLD_THE_NEXT_VIEW = """() => {
  const { fetch } = globalThis;
  globalThis.fetch = (...request) => {
    globalThis.fetch = fetch;
    const view = fetch(...request).then((response) => response.json());
    return new Promise((come) => globalThis.letItCome = async () => {
      come({ ok: true, json: () => view });
      await view;
      await new Promise(requestAnimationFrame);
    });
  };
}"""
"""When `letItCome()` has finished, the page has dealt with the view."""


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def is_at(page, ending):
    expect(page).to_have_url(re.compile(f"{re.escape(ending)}$"))


def shows_exam(page, seed):
    expect(page.locator("fieldset:enabled h1")).to_have_text(f"Mock exam {seed}")
    is_at(page, f"/exam?seed={seed}")


def hand_in_unfinished(page):
    button(page, "Hand in").click()
    button(page, "Hand in anyway").click()
    page.get_by_text("You got").wait_for()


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
    expect(page.get_by_text("Hint:")).to_be_in_viewport(ratio=1)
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
    is_near = (
        "([name, value]) => Math.abs(document.querySelector(`[data-readout=${name}]`).dataset.value / value - 1) < 1e-6"
    )
    page.wait_for_function(is_near, arg=[first.readout, first.answer])


def test_a_right_answer_counts_at_once_and_the_menu_returns_to_the_set(server, new_page):
    first, second = practice.problem_set(TOPIC_OF["cells"], 1)[:2]
    page = new_page()
    page.goto(f"{server.url}/practice?topic=dimensionality&seed=1")
    answer(page, "16 384")
    page.get_by_text("1 of 7 problems solved").wait_for()
    page.wait_for_url("**left=123456&*")
    to_demo = page.get_by_role("link", name="See these numbers")
    expect(to_demo).to_have_attribute("href", re.compile("borrow=1"))
    to_demo.click()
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
    button(page, "Next problem").click()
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
        page.get_by_label("Set number", exact=True).fill(str(seed))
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
        button(page, name).or_(link(page, name)).dblclick(delay=gap / 2)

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
    expect(page.get_by_label("Set number", exact=True)).to_have_value("2")
    page.go_back()
    page.get_by_text("You have solved them all").wait_for()


def test_back_to_a_set_finds_the_work_that_was_done_since(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/practice?topic=dimensionality&seed=1")
    for topic in ("decisions", "dimensionality"):
        page.get_by_role("combobox").select_option(topic)
        page.wait_for_url(f"**topic={topic}&seed=1&left=*")
    answer(page, "16384")
    button(page, "Next problem").click()
    page.get_by_label("Your answer").fill("1/")
    for topic in ("decisions", "dimensionality"):
        page.go_back()
        expect(page.locator("select:enabled")).to_have_value(topic)
    is_at(page, "left=123456&help=0000000")
    expect(page.get_by_label("Your answer")).to_have_value("1/")


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_an_exam_keeps_its_answers_and_ends_with_what_to_revise(server, new_page, screen):
    questions = exam.questions(5)
    page = new_page(screen)
    page.goto(f"{server.url}/exam?seed=5")
    for number, question in enumerate(questions[:-1], 1):
        box(page, number).fill("two" if number == 2 else practice.answer_text(question))
    page.reload()  # The last answer was never confirmed, by Enter or by leaving its box.
    expect(box(page, 11)).to_have_value(practice.answer_text(questions[10]))
    assert not serious_faults(page)
    box(page, 1).fill("-777")
    page.goto(f"{server.url}/practice")
    page.get_by_role("link", name="Mock exam").click()
    expect(box(page, 1)).to_have_value("-777")
    page.wait_for_url("**/exam?seed=5")
    box(page, 1).fill("-778")
    page.go_back()
    button(page, "Check").wait_for()
    page.go_forward()
    expect(box(page, 1)).to_have_value("-778")

    button(page, "Hand in").dblclick()
    page.get_by_text("Answer 2, “two”, is not a number. You have not answered question 12.").wait_for()
    expect(button(page, "Hand in anyway")).to_be_in_viewport()
    expect(page.get_by_text(re.compile("Hint|Right:"))).to_have_count(0)
    box(page, 2).fill(practice.answer_text(questions[1]))
    button(page, "Hand in anyway").dblclick()
    expect(page.get_by_text("You got 10 of 12 right")).to_be_in_viewport()
    page.reload()
    page.get_by_text("You answered “-778”").wait_for()
    assert not serious_faults(page)
    page.get_by_role("link", name="(question 12)").click()
    settle(page, questions[11].demo)
    expect(page).to_have_url(re.compile("step=1"))
    page.go_back()
    link(page, "Another exam").dblclick()
    shows_exam(page, 6)
    expect(box(page, 1)).to_have_value("")
    page.go_back()
    page.get_by_text("Sit this exam again").click()
    button(page, "Clear my answers and start again").click()
    box(page, 3).fill("3")
    page.reload()
    expect(box(page, 3)).to_have_value("3")
    expect(box(page, 1)).to_have_value("")


def test_a_view_that_comes_after_back_is_not_shown(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/exam?seed=5")
    hand_in_unfinished(page)
    page.evaluate(HOLD_THE_NEXT_VIEW)
    link(page, "Another exam").click()
    is_at(page, "seed=6")
    page.go_back()
    shows_exam(page, 5)
    page.evaluate("letItCome()")
    shows_exam(page, 5)
    page.go_forward()
    shows_exam(page, 6)


def test_streamlits_late_answers_add_nothing_to_the_history(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/exam?seed=5")
    shows_exam(page, 5)
    page.evaluate("""() => {
      const { send } = WebSocket.prototype, held = [];
      WebSocket.prototype.send = function (data) { held.push(send.bind(this, data.slice())) };
      globalThis.sendNext = () => held.shift()();
    }""")
    link(page, "Back to Practice").click()
    link(page, "Mock exam").click()
    box(page, 1).click()
    for title in ("Practice", "Mock exam"):
        page.evaluate("sendNext()")
        expect(page).to_have_title(f"{title} · PRML Explorer")
    shows_exam(page, 5)
    page.wait_for_function("navigation.entries().length === 3")


def test_an_exam_that_is_handed_in_with_no_connection_is_marked_when_it_returns(server, new_page):
    page = new_page(loses_server=True)
    page.goto(f"{server.url}/exam?seed=5")
    box(page, 1).wait_for()
    page.route(VIEWS, lambda route: route.abort())
    for number, question in enumerate(exam.questions(5), 1):
        box(page, number).fill(practice.answer_text(question))
    button(page, "Hand in").click()
    expect(page.get_by_text("The server is not answering")).to_be_in_viewport()
    page.unroute(VIEWS)
    expect(page.get_by_text("You got 12 of 12 right")).to_be_in_viewport()
    expect(page.get_by_text("The server is not answering")).to_have_count(0)


def test_a_lost_connection_does_not_take_the_keyboard_from_an_exam(server, new_page):
    page = new_page(loses_server=True)
    with relay(server.port) as network:
        page.goto(f"{network.url}/exam?seed=5")
        box(page, 1).fill("0.")
        page.evaluate("""new MutationObserver(() => {
          if (document.querySelector("[data-testid=stDialog]")) document.body.dataset.hadDialog = "yes";
        }).observe(document.body, { childList: true })""")
        network.cut()
        expect(page.locator("body")).to_have_attribute("data-had-dialog", "yes", timeout=90_000)
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(box(page, 1)).to_be_focused()


def test_back_from_a_solution_returns_to_that_question(server, new_page):
    page = new_page("phone")
    page.goto(f"{server.url}/exam?seed=5")
    hand_in_unfinished(page)
    last = page.get_by_role("link", name=re.compile("See these numbers|Learn this")).last
    last.tap()
    settle(page, exam.questions(5)[-1].demo)
    page.go_back()
    expect(last).to_be_in_viewport()


def test_an_exam_in_two_tabs_keeps_the_answers_of_both(server, new_page):
    page = new_page()
    other = page.context.new_page()
    for each in (page, other):
        each.goto(f"{server.url}/exam?seed=5")
        shows_exam(each, 5)
    box(page, 1).fill("11")
    expect(box(other, 1)).to_have_value("11")
    box(other, 1).press("Enter")
    expect(box(other, 2)).to_be_focused()
    box(other, 2).fill("22")
    expect(box(page, 2)).to_have_value("22")
    hand_in_unfinished(page)
    expect(page.get_by_text(re.compile("You answered “(11|22)”"))).to_have_count(2)


def test_in_a_frame_the_outer_page_learns_the_address(new_page):
    """As Community Cloud frames the app."""
    with serving(APP, "--server.baseUrlPath=~/+") as server:
        page = new_page()
        wrapper = (
            "<link rel=icon href=data:,><script>onmessage = ({ data }) => globalThis.query = data.queryParams ?? globalThis.query"
            "</script><iframe src='/~/+/practice?topic=dimensionality' style='width:1300px;height:740px'></iframe>"
        )
        page.route(f"{server.url}/practice", lambda route: route.fulfill(body=wrapper, content_type="text/html"))
        page.goto(f"{server.url}/practice")
        answer(frame := page.frame_locator("iframe"), "16384")
        page.wait_for_function("globalThis.query === '?topic=dimensionality&seed=1&left=123456&help=0000000'")
        link(frame, "Mock exam").click()
        page.wait_for_function("globalThis.query === '?seed=1'")
        page.close()


def test_an_exam_survives_a_hurried_visit_to_another_page_with_no_storage(server, new_page):
    page = new_page()
    page.add_init_script("Storage.prototype.setItem = (key) => { if (key.startsWith('prml')) throw new Error() }")
    page.goto(f"{server.url}/exam?seed=4")
    box(page, 2).fill("22")
    page.get_by_role("link", name="Practice", exact=True).click()
    page.get_by_role("link", name="Mock exam").click()
    page.wait_for_url("**/exam?seed=4")
    expect(box(page, 2)).to_have_value("22")


def test_an_exam_opens_whatever_the_link_and_the_storage_hold(server, new_page, tmp_path):
    page = new_page()
    page.add_init_script("""localStorage['prml-explorer-exam'] ??= '"x"';
        localStorage['prml-explorer-exam-8'] ??= '{"answers": ["1", 2], "isHandedIn": "no"}'""")
    page.goto(f"{server.url}/exam?seed=many")
    page.get_by_text("The link's seed was not used").wait_for()
    page.get_by_label("Exam number", exact=True).fill("8")
    key = saved(page, "Answer key", tmp_path)
    assert (key.name, key.read_text("utf-8").count("Answer:")) == ("exam-8-key.html", 12)
    expect(box(page, 1)).to_have_value("1")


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
