"""The landing page, the formula sheet, and access."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bench.harness import settle
from pages.course.chapter import DEMOS, TOPICS
from tests.browser.actions import choose_demo, press, wait_for_math_font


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
        link.rpartition("=")[2]
        for link in page.eval_on_selector_all(".topics a[data-tick]", "all => all.map(a => a.href)")
    ] == list(DEMOS)
    page.click(".to-map")
    page.keyboard.type(word)
    assert 1 <= page.locator(".topics a[data-tick]:visible").count() <= 8
    page.click(f".topics a[href$='={demo}']")
    settle(page, demo)


def test_the_formula_sheet_has_every_formula_and_correction(server, new_page):
    page = new_page("phone")
    page.goto(f"{server.url}/formulas")
    wait_for_math_font(page)
    text = page.inner_text(".sheet")
    for topic in TOPICS:
        for demo in topic.demos:
            assert all(
                " ".join(correction.right.split()) in " ".join(text.split()) for correction in demo.words.corrections
            )
    assert page.locator(".sheet .math").count() == sum(
        len({f.tex for d in topic.demos for f in d.words.formulas}) for topic in TOPICS
    )
    assert page.evaluate(
        "(main => main.scrollWidth <= main.clientWidth)(document.querySelector('[data-testid=stMain]'))"
    )
    assert not serious_faults(page)
    page.locator(".sheet a", has_text="Ridge").first.click()
    settle(page, "ridge")


@pytest.mark.parametrize(
    ("path", "screen", "word"), [("formulas", "laptop", "the"), ("formulas", "phone", ""), ("", "phone", "a")]
)
def test_back_returns_to_the_same_search_and_place(server, new_page, path, screen, word):
    page = new_page(screen)
    page.goto(f"{server.url}/{path}")
    wait_for_math_font(page)
    page.fill("input[type=search]", word)
    links = page.locator(":is(.sheet a, .topics a[data-tick]):visible")
    count = links.count()
    for link in (links.nth(count // 2), links.first):  # On the map, the first is a demo of the same page.
        link.evaluate("link => link.scrollIntoView({ block: 'center' })")
        top, demo = link.bounding_box()["y"], link.get_attribute("href").rpartition("=")[2]
        link.click()
        page.wait_for_url(f"**demo={demo}*")
        settle(page, demo)
        page.go_back()
        expect(page.locator("input[type=search]")).to_have_value(word)
        if not path:
            settle(page)
        expect(link).to_be_in_viewport()
        page.wait_for_function(
            "([link, top]) => Math.abs(link.getBoundingClientRect().top - top) < 2", arg=[link.element_handle(), top]
        )
        assert links.count() == count
        page.keyboard.press("Shift")  # The page is the visitor's again.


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
