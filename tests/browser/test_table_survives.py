"""A table lasts as long as its tab: through a reload, a long sleep and a restart of the server."""

import pytest
from playwright.sync_api import expect

from bench.harness import APP, serving, settle
from pages.course.packing import pack
from tests.browser.actions import assert_becomes, choose_demo, go_to, press, query
from tests.browser.table_actions import (
    DEGREE,
    as_csv,
    assert_rms,
    bring,
    choose,
    open_degree,
    own_server,
    points,
    rms,
    wait_for_copy,
    wait_until_forgotten,
)

NO_STORAGE = """for (const name of ["sessionStorage", "caches"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } }); }"""
CACHED = """async () => Promise.all((await (await caches.open("prml-explorer-files")).matchAll())
  .map(async (file) => [...new Uint8Array(await file.arrayBuffer(), 0, 2)]))"""


def table_answers(page):
    answers = []
    page.on("response", lambda response: response.url.endswith("stage-table") and answers.append(response.status))
    return answers


def test_a_reload_keeps_the_table_and_sends_only_its_id(server, new_page):
    page = open_degree(new_page(), server.url)
    bring(page, points(30))
    answers = table_answers(page)
    page.reload()
    settle(page)
    assert_rms(page, rms(*points(30)))
    assert_becomes(lambda: query(page), {"demo": "degree", "degree": "1", "own": "1"})
    expect(page.locator(".notice")).to_be_empty()
    assert_becomes(lambda: answers, [204])

    go_to(page, "Probability")
    page.reload()
    settle(page)
    go_to(page, "Bayesian fitting")
    expect(page.locator(".table-note")).to_contain_text("30 rows")

    other_tab = page.context.new_page()
    other_tab.goto(f"{server.url}{DEGREE}&own=1")
    settle(other_tab)
    expect(other_tab.locator(".notice")).to_contain_text("is not here")


def test_the_dialog_says_how_the_file_was_read_after_a_reload(server, new_page):
    page = open_degree(new_page(), server.url)
    press(page, "Your own data")
    data = ("Rain\nJahr;Höhe\n" + "".join(f"{2010 + i};{i * i},5\n" for i in range(6)) + "2016;-999\n").encode("cp1252")
    page.set_input_files("input[type=file]", {"name": "rain.csv", "mimeType": "text/csv", "buffer": data})
    page.get_by_role("button", name="Treat as missing").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Using 6 rows")
    page.get_by_role("button", name="Use these columns").click()
    wait_for_copy(page)
    page.reload()
    expect(page.locator(".table-note")).to_contain_text("Using 6 rows")
    press(page, "Your own data")
    choices = [
        "Encoding: Western European",
        "Separator: Semicolon",
        "Header row: Row 2",
        "Decimal mark: Comma",
        "“-999”",
    ]
    for text in ["How the file was read", *choices, "upload the file or paste the cells again"]:
        expect(dialog).to_contain_text(text)


def test_a_table_that_was_switched_off_stays_off(server, new_page):
    page = open_degree(new_page(), server.url)
    bring(page, points(30))
    page.get_by_text("Use my table").click()
    assert_becomes(lambda: query(page), {"demo": "degree", "degree": "1"})
    page.reload()
    expect(page.locator(".table-note")).to_contain_text(
        "30 rows"
    )  # The note is hidden, but shows that the table is back.
    assert_becomes(lambda: query(page), {"demo": "degree", "degree": "1"})
    expect(page.get_by_label("Use my table")).not_to_be_checked()
    page.get_by_text("Use my table").click()
    assert_rms(page, rms(*points(30)))


def test_undo_and_redo_go_between_two_tables(server, new_page):
    first, second = points(30), points(40, seed=1)
    page = open_degree(new_page(), server.url)
    bring(page, first)
    bring(page, second)
    for button, table in (("Undo", first), ("Redo", second), ("Undo", first)):
        press(page, button)
        page.locator(".table-note", has_text=f"{len(table[0])} rows").wait_for()
        settle(page)
        assert_rms(page, rms(*table))
    page.reload()
    settle(page)
    assert_rms(page, rms(*first))
    press(page, "Redo")
    page.get_by_text("no longer has that table").wait_for()
    assert_rms(page, rms(*first))


def test_a_large_table_is_stored_encrypted_and_survives_a_restart_with_a_reload(new_page):
    page, table = new_page(loses_server=True), points(100_000)
    with own_server() as (server, network):
        bring(open_degree(page, network.url), points(90_000))
        bring(page, table)
        # There is one file, since the earlier table's is gone. It does not start as a readable copy would.
        assert_becomes(lambda: [start == [0x1F, 0x8B] for start in page.evaluate(CACHED)], [False])
        network.cut()
        server.process.terminate()
        server.process.wait()
        with serving(APP, port=server.port):
            network.mend()
            page.reload()
            assert_rms(page, rms(*table))


@pytest.mark.parametrize("storage", [True, False])
def test_the_table_and_a_setting_changed_meanwhile_survive_a_long_sleep(new_page, storage):
    page, table = new_page(loses_server=True), points(30)
    if not storage:
        page.add_init_script(NO_STORAGE)
    with own_server(APP, "--server.disconnectedSessionTTL=1") as (server, network):
        table_id = bring(open_degree(page, network.url), table, stored=storage)
        network.cut()
        page.press("input[name=degree]", "ArrowRight")
        wait_until_forgotten(server, table_id)
        answers = table_answers(page)
        with page.expect_response(lambda response: response.status == 204 and response.request.method == "PUT"):
            network.mend()
        assert 202 in answers, "the server had lost the table, and asked for the copy before it answered 204"
        assert_becomes(lambda: query(page), {"demo": "degree", "degree": "2", "own": "1"})
        page.press("input[name=degree]", "ArrowRight")
        assert_becomes(lambda: query(page), {"demo": "degree", "own": "1"})  # The address leaves out 3, the default.
        assert_rms(page, rms(*table, 3))
        expect(page.locator(".notice")).to_be_empty()
        choose_demo(page, "ridge")  # The tab has no frames of this demo, so they must come from the server's table.
        expect(page.locator(".table-note")).to_contain_text("30 rows")


def test_columns_that_were_swapped_in_a_shared_table_stay_swapped(server, new_page):
    page, (x, t) = new_page(), points(12)
    page.goto(f"{server.url}{DEGREE}&own=1&own_rows={pack(as_csv(x, t).decode())}")
    settle(page)
    press(page, "Your own data")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Using 12 rows")
    choose(page, "Input x", "t", exact=True)
    expect(dialog).to_contain_text("picked twice")
    choose(page, "Target t", "x", exact=True)
    page.get_by_text("picked twice").wait_for(state="detached")
    page.get_by_role("button", name="Use these columns").click()
    assert_rms(page, rms(t, x))
    wait_for_copy(page)
    page.reload()
    settle(page)
    assert_rms(page, rms(t, x))

    other = points(12, seed=1)
    page.goto(f"{server.url}{DEGREE}&own=1&own_rows={pack(as_csv(*other).decode())}")
    settle(page)
    assert_rms(page, rms(*other))  # Another link brings its own table.


def test_a_damaged_copy_gets_a_sentence(server, new_page):
    page = new_page(loses_server=True)
    page.goto(f"{server.url}/formulas")
    page.evaluate(
        """id => {
      sessionStorage["prml-explorer-table"] = JSON.stringify({ id, code: "" });
      sessionStorage["prml-explorer-file"] = JSON.stringify({ id, text: btoa("no table") }); }""",
        "a" * 32,
    )
    page.goto(f"{server.url}{DEGREE}&own=1")
    settle(page)
    expect(page.locator(".notice")).to_contain_text("bring it again")
    assert_becomes(lambda: query(page), {"demo": "degree", "degree": "1"})
