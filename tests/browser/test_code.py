"""A demo's NumPy code, and its page's notebook."""

import nbformat
import pytest
from playwright.sync_api import expect

from bench.harness import settle
from pages.course.chapter import DEMOS
from tests.browser.actions import assert_shows, expand

RIDGE = DEMOS["ridge"]


def unfold(page):
    expand(page, "The code, in NumPy", ".snippet pre")
    return page


def downloaded_title(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the Jupyter notebook").click()
    return download.value.suggested_filename, nbformat.read(download.value.path(), 4).cells[0].source.splitlines()[0]


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_the_code_fits_and_is_copied_exactly(visit, screen):
    page = unfold(visit("ridge", screen=screen, permissions=["clipboard-read", "clipboard-write"]))
    heights = page.eval_on_selector_all(".snippet .line", "lines => lines.map(line => line.offsetHeight)")
    assert max(heights) < 1.5 * min(heights), "a line has wrapped"
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.locator(".snippet .copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"{RIDGE.words.code.source}\n"


def test_with_no_clipboard_the_code_is_selected(visit):
    page = unfold(visit("ridge"))
    page.evaluate("delete Navigator.prototype.clipboard")
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.locator(".snippet .copy")).to_contain_text("Selected")
    assert page.evaluate("getSelection().toString()").strip() == RIDGE.words.code.source


def test_the_demo_takes_the_numbers_of_the_code(visit):
    page = unfold(visit("ridge", "&degree=2&seed=5"))
    page.get_by_role("link", name="Set the demo to these numbers").click()
    expect(page.locator("[data-readout=weight_norm]")).to_have_text(
        page.inner_text(".snippet tr:last-child td:last-child")
    )
    settle(page)
    assert_shows(page, RIDGE, **RIDGE.words.code.values)
    expect(page.locator(".stage h1")).to_be_in_viewport()


def test_the_notebook_is_with_the_code_and_on_the_summary(visit, server):
    page = unfold(visit("ridge"))
    assert downloaded_title(page) == ("prml-curve-fitting.ipynb", "# Curve fitting")
    page.goto(f"{server.url}/?summary=1")
    assert downloaded_title(page)[0] == "prml-start.ipynb"
    assert page.request.get(f"{server.url}/prml-nothing.ipynb").status == 404
