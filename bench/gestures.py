"""Timing what a hand does in a real browser: a key press, a steady drag, a moved handle, a first visit."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Locator, Page

from bench.harness import NO_SOCKET, SCREENS, Server
from bench.relay import relay

PROBE = Path(__file__).with_name("probe.js")
PATIENCE_MS = 700
CURVE = ".js-plotly-plot .scatterlayer path"
_jitter = random.Random(0)


def open_page(browser: Browser, url: str, has_socket: bool = True) -> Page:
    page = browser.new_page(**SCREENS["laptop"])
    page.add_init_script(path=PROBE)
    if not has_socket:
        page.add_init_script(NO_SOCKET)
    page.goto(url)
    page.wait_for_selector(CURVE, state="attached", timeout=90_000)
    return page


def _pause(page: Page, milliseconds: float) -> None:
    """With jitter, so that the next event falls anywhere in a display frame."""
    page.wait_for_timeout(milliseconds + _jitter.uniform(0, 17))


def key_step(
    page: Page, slider: Locator, presses: int, pause_ms: float, patience_ms: float = PATIENCE_MS
) -> float | None:
    """Median milliseconds from an arrow key to the painted picture. None if the chart never moved."""
    times = []
    for press in range(presses):
        at_top = slider.evaluate("s => Number(s.value) >= Number(s.max || Infinity)")
        at_bottom = slider.evaluate("s => Number(s.value) <= Number(s.min || -Infinity)")
        page.evaluate(f"probe.arm({patience_ms})")
        page.keyboard.press("ArrowRight" if at_bottom or (press // 5 % 2 == 0 and not at_top) else "ArrowLeft")
        times.append(page.evaluate("probe.result"))
        _pause(page, pause_ms)
    return _median(times)


def drag_step(page: Page, handle: Locator, moves: int) -> float | None:
    """Median milliseconds from a pointer move to the painted picture, always to a new position."""
    box = handle.bounding_box()
    chart = page.locator(".chart").bounding_box()
    assert box is not None
    assert chart is not None
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    down = 1 if y < chart["y"] + chart["height"] / 2 else -1
    page.mouse.move(x, y)
    page.mouse.down()
    times = []
    for move in range(1, moves + 1):
        _pause(page, 60)
        page.evaluate(f"probe.arm({PATIENCE_MS})")
        page.mouse.move(x + 6 * move, y + down * 6 * move)
        times.append(page.evaluate("probe.result"))
    page.mouse.up()
    return _median(times)


def steady_drag(page: Page, slider: Locator, frames: int) -> tuple[float, int]:
    """The share of 60 Hz display frames with a new picture, and the requests sent meanwhile."""
    session = page.context.new_cdp_session(page)
    sent: list[Any] = []
    session.on("Network.webSocketFrameSent", lambda frame: sent.append(frame))
    session.send("Network.enable")
    share = float(slider.evaluate("(slider, frames) => probe.scrub(slider, frames)", frames))
    requests = len(sent)
    slider.dispatch_event("pointerup")
    session.detach()
    return share, requests


def plane_drag(page: Page, handle: Locator) -> tuple[float, list[float]]:
    """Pictures a second in a drag that never stops, and each one's age in milliseconds when it was painted."""
    handle.hover(force=True)
    page.mouse.down()
    rate, ages = handle.evaluate("handle => probe.circle(handle, 2500)")
    page.mouse.up()
    return rate, ages


def change_demo(page: Page, link: Locator, demo: str) -> tuple[float, int]:
    """Milliseconds from a click to the painted chart of that demo, and the display frames that had no chart."""
    milliseconds, blanks = link.evaluate("(link, demo) => probe.follow(link, demo)", demo)
    return milliseconds, blanks


@contextmanager
def slowed(page: Page, times: float) -> Iterator[None]:
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": times})
    yield
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    session.detach()


def first_visit(browser: Browser, server: Server, path: str, megabits: float) -> tuple[float, int]:
    """Seconds to the first chart with an empty cache, and the bytes that had arrived by then."""
    page = browser.new_page(**SCREENS["laptop"])
    session = page.context.new_cdp_session(page)
    sizes: list[int] = []
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.on(
        "Network.webSocketFrameReceived", lambda event: sizes.append(len(event["response"]["payloadData"]) * 3 // 4)
    )
    session.send("Network.enable")
    # Chromium can throttle its own network, but then it sometimes stops reading, and the page never loads.
    with relay(server.port, megabits=megabits) as network:
        start = time.perf_counter()
        page.goto(network.url + path, wait_until="commit")
        page.wait_for_function("curve => document.querySelector(curve)", arg=CURVE, timeout=90_000)
        seconds, size = time.perf_counter() - start, int(sum(sizes))
        page.close()
    return seconds, size


def _median(times: list[float | None]) -> float | None:
    seen = [each for each in times if each is not None]
    return median(seen) if seen else None
