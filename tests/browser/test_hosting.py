"""What a host does to the app: a proxy in front of it, a push under it, and a cleaner of temporary files."""

import shutil
import tomllib

import pytest

from bench.harness import APP, NO_SOCKET, ROOT, serving, settle
from dashboard.server import release
from pages.course.chapter import DEMOS
from tests.browser.actions import assert_shows, press, saved, shared_link

pytestmark = pytest.mark.xdist_group("hosting")


@pytest.fixture(scope="module")
def cloud():
    with serving(APP, "--server.baseUrlPath=~/+") as server:
        yield f"{server.url}/~/+/"


def checked(page, address):
    """Each check's name, with its result and its words."""
    page.goto(address)
    page.wait_for_selector("main[aria-busy=false]", timeout=120_000)
    rows = page.eval_on_selector_all("tr", "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))")
    return {name: (result, text) for name, result, text in rows}


def failed(results):
    return {name for name, (result, _) in results.items() if result == "Failed"}


def test_a_sound_host_passes_the_check(new_page, cloud):
    page = new_page(loses_server=True)  # The check of the table's route asks for a table that is not there.
    results = checked(page, f"{cloud}host-check")
    assert len(results) == 13
    # A round trip is a warning on a machine that is busy enough.
    assert {result for result, text in results.values() if "round trips" not in text} == {"Good"}
    assert not failed(results)
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert results["Running version"][1].startswith(version)
    link = page.get_attribute("#long", "href")
    assert len(link) == 1800
    assert checked(page, link)["The link that you opened"][0] == "Good"
    assert failed(checked(page, link[:1500])) == {"The link that you opened"}


def test_the_check_names_what_a_bad_proxy_breaks(new_page, cloud):
    def changed(**headers):
        return lambda route: route.fulfill(body=route.fetch().body(), headers=headers)

    page = new_page(loses_server=True)
    page.add_init_script(NO_SOCKET)
    page.route("**/stage-table", lambda route: route.fulfill(status=405))
    page.route("**/stage-frames", lambda route: route.fulfill(body=route.fetch().body()[:-9] + b"x" * 9))
    page.route("**/stage-files/stage-*", lambda route: route.fulfill(body="Please log in"))
    page.route("**/stage-files/plotly-*", changed())
    page.route("**/embed/*", changed(**{"X-Frame-Options": "DENY"}))
    page.route(lambda url: len(url) > 1000, lambda route: route.fulfill(status=414))
    results = checked(page, f"{cloud}host-check")
    assert failed(results) == {"Frames by socket", "Frames by plain HTTP", "Tables", "The stage’s script", "Long links"}
    assert "undoes the compression" in results["Plotly.js"][1]
    assert results["Embeds"] == ("Warning", "A proxy limits which sites may frame it: DENY.")
    assert page.inner_text("[role=status]") == "Failed: 5. Warnings: 2. Good: 6."


def test_neither_a_push_nor_a_cleaner_changes_the_running_app(new_page, tmp_path):
    app, temporary = tmp_path / "app", tmp_path / "temporary"
    temporary.mkdir()
    for folder in (*release.PACKAGES, ".streamlit"):
        shutil.copytree(ROOT / folder, app / folder)
    shutil.copy(ROOT / "pyproject.toml", app)
    with serving(folder=app, env={"TMPDIR": str(temporary), "PYTHONPATH": ""}) as server:
        page = new_page(loses_server=True)
        before = checked(page, f"{server.url}/host-check")["Running version"]
        for path in (path for folder in release.PACKAGES for path in (app / folder).rglob("*") if path.is_file()):
            path.write_text("Another version (\n")
        shutil.rmtree(temporary)

        page.goto(f"{server.url}/curve-fitting?demo=ridge&degree=4")
        settle(page)
        assert_shows(page, DEMOS["ridge"], degree=4)
        press(page, "Share")
        assert shared_link(page).endswith("demo=ridge&degree=4")
        page.get_by_role("dialog").get_by_role("button", name="Close").click()
        press(page, "More exports")
        assert "def compute(" in saved(page, "A Python script", tmp_path).read_text("utf-8")
        exported = saved(page, "An offline page", tmp_path).read_text("utf-8")
        assert "Another version" not in exported
        assert "Plotly Technologies Inc.\n\nPermission is hereby granted" in exported
        page.get_by_role("dialog").get_by_role("button", name="Close").click()
        press(page, "Your own data")
        page.wait_for_selector("[role=dialog] input[type=file]", state="attached")
        page.goto(f"{server.url}/glossary")
        page.wait_for_selector("[data-words]")

        result, text = checked(page, f"{server.url}/host-check")["Running version"]
        assert (before[0], result) == ("Good", "Warning")
        assert text.startswith(before[1])
        assert text.endswith("Reboot the app to use them.")
