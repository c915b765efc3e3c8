"""Starting a server on loopback, and a browser to visit it."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
STREAMLIT = (sys.executable, "-m", "streamlit", "run")
APP = (*STREAMLIT, "dashboard/app.py")
BASELINE = (*STREAMLIT, "plain_app.py")
BASELINE_FOLDER = ROOT / "bench/baseline"
"""Run from its own folder, the baseline gets Streamlit's default settings."""
WARM = {"PRML_EXPLORER_WARM_UP": "1"}
"""The environment of a server that warms up as a real one does."""
SCREENS: dict[str, dict[str, Any]] = {
    "laptop": {"viewport": {"width": 1366, "height": 768}},
    "projector": {"viewport": {"width": 1280, "height": 720}},
    "old-projector": {"viewport": {"width": 1024, "height": 768}},
    "phone": {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True},
}
NO_SOCKET = """window.WebSocket = class extends WebSocket {
  constructor(url, ...rest) { super(url.replace("stage-line", "_stcore/nowhere"), ...rest); } }"""
"""A script that makes a page behave as behind a proxy which lets no websocket through but Streamlit's."""
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@dataclass(frozen=True)
class Server:
    port: int
    process: "subprocess.Popen[bytes]"

    @property
    def pid(self) -> int:
        return self.process.pid

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def serving(
    command: Sequence[str] = APP,
    *options: str,
    folder: Path = ROOT,
    port: int = 0,
    env: Mapping[str, str] | None = None,
) -> Iterator[Server]:
    if not port:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
    settings = [
        "--server.address=127.0.0.1",
        f"--server.port={port}",
        "--server.headless=true",
        "--logger.level=warning",
        "--browser.gatherUsageStats=false",
    ]
    # Most callers need only a few demos, and start many servers.
    environment = {**os.environ, "PRML_EXPLORER_WARM_UP": "0", **(env or {})}
    with subprocess.Popen(
        [*command, *settings, *options], cwd=folder, env=environment, stdout=subprocess.DEVNULL
    ) as process:
        try:
            _wait_for(port, process)
            yield Server(port, process)
        finally:
            process.terminate()
            try:
                process.wait(15)
            except subprocess.TimeoutExpired:
                process.kill()


def _wait_for(port: int, process: "subprocess.Popen[bytes]") -> None:
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError("the server did not start")


def chromium_on_path() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium() -> Iterator[Browser]:
    """Chromium from PATH, or else Playwright's own. With neither, this raises."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_on_path(), args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()


def settle(page: Page, demo: str = "") -> None:
    """Wait until the stage has drawn the newest state, and has nothing more to ask."""
    stage = f'[data-demo="{demo}"]' if demo else "[data-demo]"
    page.wait_for_selector(f'{stage}[aria-busy="false"] .main-svg', state="attached", timeout=45_000)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def go_within_app(page: Page, address: str) -> None:
    """Follow a link as the stage does, with no reload."""
    page.evaluate("to => (history.pushState({}, '', to), dispatchEvent(new PopStateEvent('popstate')))", address)
