"""The wheel, installed outside the checkout."""

import os
import subprocess
import sys
import time
import zipfile

import pytest

from bench.harness import APP, ROOT, serving
from dashboard.cli import with_address
from dashboard.export.script import script
from pages.course.chapter import DEMOS

pytestmark = pytest.mark.xdist_group("package")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The unpacked wheel, beside other people's packages called `core` and `pages`."""
    folder = tmp_path_factory.mktemp("site")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        assert {name.partition("/")[0] for name in wheel.namelist() if ".dist-info" not in name} == {"prml_explorer"}
        words = {f"prml_explorer/{path.relative_to(ROOT).as_posix()}" for path in (ROOT / "pages").rglob("*.md")}
        assert words <= set(wheel.namelist())
        wheel.extractall(folder)
    for decoy in ("core", "pages"):
        (folder / decoy).mkdir()
        (folder / decoy / "__init__.py").write_text("raise ImportError('the decoy')")
    return folder


@pytest.mark.browser
def test_the_command_serves_the_app_with_its_theme(installed, tmp_path):
    entry = next(installed.glob("*.dist-info/entry_points.txt")).read_text()
    module, function = entry.split("prml-explorer = ")[1].strip().split(":")
    command = (sys.executable, "-c", f"from {module} import {function}; {function}()")
    visitor = (
        "import sys; from bench.harness import chromium, settle\n"
        "with chromium() as browser:\n"
        "    page = browser.new_page(); page.goto(sys.argv[1]); settle(page, 'ridge')\n"
        "    print(page.evaluate(\"getComputedStyle(document.querySelector('.stage')).color\"))"
    )
    with serving(command, folder=tmp_path, env={"PYTHONPATH": str(installed)}) as server:
        # In its own process, because a thread can hold only one Playwright.
        seen = subprocess.check_output(
            [sys.executable, "-c", visitor, f"{server.url}/curve-fitting?demo=ridge"], cwd=ROOT, text=True
        )
    assert seen.strip() == "rgb(29, 36, 51)"


def test_every_demos_script_runs_on_the_installed_package(installed, tmp_path):
    for demo in DEMOS.values():
        (tmp_path / f"{demo.id}_demo.py").write_text(script(demo, demo.defaults), "utf-8")
    runner = f"import runpy\nfor name in {list(DEMOS)}: runpy.run_path(name + '_demo.py'); print('#')"
    environment = os.environ | {"PYTHONPATH": str(installed)}
    output = subprocess.check_output([sys.executable, "-c", runner], cwd=tmp_path, env=environment, text=True)
    for demo, printed in zip(DEMOS.values(), output.split("#\n"), strict=False):
        found = {name: float(value) for name, value in (row.split(" = ") for row in printed.splitlines())}
        assert found == pytest.approx({name: r.value for name, r in demo.at().readouts.items()}, nan_ok=True)
    assert output.count("#\n") == len(DEMOS)


def test_the_command_listens_on_loopback_unless_told_otherwise(monkeypatch):
    monkeypatch.delenv("STREAMLIT_SERVER_ADDRESS", raising=False)
    assert with_address(["--server.port", "1"]) == ["--server.address", "127.0.0.1", "--server.port", "1"]
    for given in (["--server.address=::1"], ["--server.address", "::1"]):
        assert with_address(given) == given


def test_the_landing_page_loads_nothing_heavy():
    visit = (
        "import sys; from streamlit.testing.v1 import AppTest\n"
        "app = AppTest.from_file('dashboard/app.py', default_timeout=90).run(); assert not app.exception, app.exception\n"
        "assert app.session_state.stage_session.opening\n"
        "print([name for name in ('sklearn', 'pandas', 'scipy.stats', 'nbformat') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", visit], cwd=ROOT, text=True).strip() == "[]"


def test_the_notebook_guides_example_runs(installed, tmp_path):
    example = (ROOT / "docs/notebook.md").read_text("utf-8").split("```python")[1].partition("```")[0]
    environment = os.environ | {"PYTHONPATH": str(installed)}
    command = [sys.executable, "-c", f"{example}\nprint(posterior.log_evidence)"]
    assert float(subprocess.check_output(command, cwd=tmp_path, env=environment)) == pytest.approx(-16.29027, abs=1e-5)


def test_a_start_opens_the_browser_and_writes_no_files(tmp_path):
    (folder := tmp_path / "temporary").mkdir()
    (browser := tmp_path / "browser.py").write_text("import sys; open(sys.argv[0] + '.log', 'w').write(sys.argv[1])")
    settings = {"BROWSER": f"{sys.executable} {browser} %s", "TMPDIR": str(folder)}
    with serving(APP, "--server.headless=false", env=settings) as server:
        log, deadline = tmp_path / "browser.py.log", time.monotonic() + 60
        while not (log.exists() and log.read_text()) and time.monotonic() < deadline:
            time.sleep(0.1)
        assert log.read_text() == server.url
        assert not list(folder.iterdir())
