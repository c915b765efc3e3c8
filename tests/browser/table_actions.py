"""What the browser tests of a visitor's table share."""

import os
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import numpy as np
import pytest
from playwright.sync_api import expect

from bench.harness import serving, settle
from bench.relay import relay
from tests.browser.actions import assert_becomes, press, shown

DEGREE = "/curve-fitting?demo=degree&degree=1"
_HAS_COPY = """() => {
  const [table, file] = ["table", "file"].map((name) => JSON.parse(sessionStorage[`prml-explorer-${name}`] ?? "null"));
  return table && table.id === file?.id; }"""


@contextmanager
def own_server(*command, **options):
    """A server for one test, and the way to it, which is as long as ROUND_TRIP says."""
    with (
        serving(*command, **options) as server,
        relay(server.port, float(os.environ.get("ROUND_TRIP", "0"))) as network,
    ):
        yield server, network


def points(count, seed=0):
    x, noise = np.random.default_rng(seed).random((2, count))
    return x, x**2 + noise


def as_csv(x, t):
    return ("x,t\n" + "".join(f"{a!r},{b!r}\n" for a, b in zip(x.tolist(), t.tolist(), strict=True))).encode()


def rms(x, t, degree=1):
    return np.std(t - np.polynomial.Polynomial.fit(x, t, degree)(x))


def assert_rms(page, expected):
    assert_becomes(lambda: shown(page).get("train_rms"), pytest.approx(expected))


def open_degree(page, url):
    page.goto(url + DEGREE)
    settle(page)
    return page


def choose(page, label, option, exact=False):
    page.get_by_role("dialog").get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=exact).click()


def bring(page, table, stored=True):
    """Upload the table, wait until the demo shows it and the tab has its copy, and return its id."""
    using = f"Using {len(table[0]):,} rows"
    page.set_default_timeout(120_000)
    press(page, "Your own data")
    page.set_input_files("input[type=file]", {"name": "t.csv", "mimeType": "text/csv", "buffer": as_csv(*table)})
    page.get_by_role("dialog").get_by_text(using).wait_for()
    with page.expect_response("**/stage-table") as fetched:
        page.get_by_role("button", name="Use these columns").click()
    fetched.value.finished()
    if stored:
        wait_for_copy(page)
    expect(page.locator(".table-note")).to_contain_text(using)
    settle(page)
    return fetched.value.request.headers["x-table"]


def wait_for_copy(page):
    """Until the tab has stored the table that it last heard of."""
    page.wait_for_function(_HAS_COPY)


def wait_until_forgotten(server, table_id):
    def status():
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            connection.request("GET", "/stage-table", headers={"X-Table": table_id})
            with connection.getresponse() as response:
                response.read()
                return response.status

    assert_becomes(status, 410)
