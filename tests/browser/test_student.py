"""The landing page, the formula sheet, practice, and access."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from bench.harness import settle
from pages import practice
from pages.chapter import DEMOS, TOPIC_OF, TOPICS
from tests.browser.actions import choose_demo, press, saved, shown

CURVES = TOPIC_OF["ridge"]


def serious_faults(page):
    ours = [
        [selector]
        for selector in ("[data-testid=stMainBlockContainer]", "[role=dialog]")
        if page.locator(selector).count()
    ]
    found = Axe().run(page, context={"include": ours}).response["violations"]
    return [
        (each["id"], [node["html"][:90] for node in each["nodes"]])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize(("word", "demo"), [("Jacobian", "jacobian"), ("MAP", "map-ridge"), ("reject", "reject")])
def test_the_landing_page_finds_a_demo_by_the_lectures_words(server, new_page, word, demo):
    page = new_page()
    page.goto(server.url)
    settle(page, "kepler")
    assert [
        link.rpartition("=")[2] for link in page.eval_on_selector_all(".topics a", "all => all.map(a => a.href)")
    ] == list(DEMOS)
    page.click(".to-map")
    page.keyboard.type(word)
    assert 1 <= page.locator(".topics a:visible").count() <= 8
    page.click(f".topics a[href$='={demo}']")
    settle(page, demo)


def test_the_formula_sheet_has_every_formula_and_correction(server, new_page):
    page = new_page("phone")
    page.goto(f"{server.url}/formulas")
    text = page.inner_text(".sheet")
    for topic in TOPICS:
        for demo in topic.demos:
            assert all(" ".join(correction.right.split()) in " ".join(text.split()) for correction in demo.corrections)
    assert page.locator(".sheet .math").count() == sum(
        len({f.tex for d in topic.demos for f in d.formulas}) for topic in TOPICS
    )
    assert page.evaluate(
        "(main => main.scrollWidth <= main.clientWidth)(document.querySelector('[data-testid=stMain]'))"
    )
    assert not serious_faults(page)
    page.locator(".sheet a", has_text="Ridge").first.click()
    settle(page, "ridge")


def answer(page, text):
    page.get_by_label("Your answer").fill(text)
    page.get_by_role("button", name="Check").click()


def test_practice_marks_as_typed_and_brings_a_missed_problem_round_again(server, new_page):
    first, second = practice.problem_set(CURVES, 7)[:2]
    page = new_page("phone")
    page.goto(f"{server.url}/practice?topic=curve-fitting&seed=7&left=01")
    answer(page, "about two")
    page.get_by_text("“about two” is not a number").wait_for()
    answer(page, "99")
    page.get_by_text("will come round again").wait_for()
    assert not serious_faults(page)
    page.get_by_role("button", name="Next problem").click()
    page.wait_for_url("**left=10")
    page.reload()
    answer(page, f"{second.answer:.3g}".replace(".", ","))
    page.get_by_text("Right:").wait_for()
    page.get_by_role("button", name="Next problem").click()
    page.get_by_text("5 of 6 problems solved").wait_for()
    page.get_by_text("Right:").wait_for(state="detached")
    answer(page, f"{100 * first.answer:.4g}%")
    page.get_by_text("Right:").wait_for()
    page.get_by_role("link", name="See these numbers").click()
    settle(page, first.demo)
    assert shown(page)[first.readout] == pytest.approx(first.answer)


def test_the_printed_sheet_has_no_answers_and_the_key_has_them(server, new_page, tmp_path):
    page = new_page()
    page.goto(f"{server.url}/practice?topic=curve-fitting&seed=7")
    sheet, key = (saved(page, label, tmp_path).read_text("utf-8") for label in ("Printable sheet", "Answer key"))
    assert (sheet.count("<li"), sheet.count("Answer:"), key.count("Answer:")) == (7, 0, 6)  # One of the seven is <link.
    assert f"Answer: {practice.problem_set(CURVES, 7)[0].answer:.4g}" in key


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.id)
def test_axe_finds_no_serious_fault(visit, topic, scheme):
    page = visit(topic.demos[0].id, color_scheme=scheme, reduced_motion="reduce")
    for demo in topic.demos:
        choose_demo(page, demo.id)
        page.evaluate("document.querySelectorAll('.stage details').forEach(fold => fold.open = true)")
        assert not serious_faults(page), demo.id
    press(page, "Predict, then reveal")
    assert not serious_faults(page)
    press(page, "Just reveal")
    assert not serious_faults(page)
    press(page, "Present")
    assert not serious_faults(page)
