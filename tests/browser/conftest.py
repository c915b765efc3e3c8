import json
import os
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from bench.harness import SCREENS, chromium, go_within_app, serving, settle
from bench.relay import relay
from pages.course import addresses
from pages.course.chapter import DEMOS
from tests.browser.actions import PATIENCE_SECONDS

expect.set_options(timeout=1000 * PATIENCE_SECONDS)
_PAST_THE_GUIDES = json.dumps({"last": None, "demos": {name: {"step": None} for name in DEMOS}})


@pytest.fixture(scope="session")
def server():
    """With ROUND_TRIP set, in seconds, the server is that far away. A test that does not wait for it then always fails."""
    round_trip = float(os.environ.get("ROUND_TRIP", "0"))
    with serving() as running, relay(running.port, round_trip) as network:
        yield replace(running, port=network.port) if round_trip else running


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


def watched_page(browser, faults, screen, *, loses_server=False, is_newcomer=False, **options):
    """A visitor's page, which adds every console error and every request to another host to `faults`.

    Unless the visitor is a newcomer, they left every demo at its whole picture, so the menus open no guide.
    """

    def on_console(message):
        # On a deep link, Streamlit first looks for its server under the page's own path.
        expected = message.location["url"].endswith(("_stcore/health", "_stcore/host-config"))
        if message.type == "error" and not expected:
            faults.append(message.text)

    def on_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")):
            faults.append(f"contacted {request.url}")

    context = browser.new_context(**SCREENS[screen], **options)
    if not is_newcomer:
        context.add_init_script(f"try {{ localStorage['prml-explorer-progress'] ??= '{_PAST_THE_GUIDES}' }} catch {{}}")
    page = context.new_page()
    page.set_default_timeout(1000 * PATIENCE_SECONDS)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", on_request)
    if not loses_server:
        page.on("console", on_console)
    return page


@pytest.fixture
def new_page(browser):
    """Makes pages, each its own visitor. The test fails on any console error or request to another host."""
    pages, faults = [], []

    def make(screen="laptop", **options):
        pages.append(watched_page(browser, faults, screen, **options))
        return pages[-1]

    yield make
    for page in pages:
        page.context.close()
    assert not faults


@pytest.fixture
def visit(server, new_page):
    """Opens a demo by its link, and waits for it."""

    def open_demo(demo_id, query="", screen="laptop", **options):
        page = new_page(screen, **options)
        page.goto(f"{server.url}/{addresses.link(DEMOS[demo_id])}{query}")
        settle(page, demo_id)
        return page

    return open_demo


@pytest.fixture(scope="module")
def _open_pages():
    pages, faults = {}, []
    yield pages, faults
    for page in pages.values():
        page.context.close()


@pytest.fixture
def go_on_to(request, server, browser, _open_pages):
    """As `visit`, but one visitor goes from demo to demo for all the cases of a test.

    Loading Streamlit costs several times as much as a change of demo, so tests that run over every demo use this.
    """
    pages, faults = _open_pages

    def open_demo(demo_id, query="", screen="laptop"):
        address, key = f"{server.url}/{addresses.link(DEMOS[demo_id])}{query}", (request.function, screen)
        if key in pages:
            go_within_app(pages[key], address)
        else:
            pages[key] = watched_page(browser, faults, screen)
            pages[key].goto(address)
        pages[key].wait_for_selector("[data-demo] .main-svg", state="attached")
        settle(pages[key], demo_id)
        return pages[key]

    faults.clear()
    yield open_demo
    assert not faults
