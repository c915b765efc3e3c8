"""A class votes from its phones, with the server on a quarter of a core. Needs Linux and two cores.

The presenter is a real browser. The phones are not, but they send the requests that dashboard/classes/phone.js does.
"""

import asyncio
import gzip
import json
import multiprocessing
import os
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page
from playwright.sync_api import TimeoutError as BrowserTimeout

from bench import report
from bench.cpu_limit import cpu_seconds, limited, on_one_core, wait_until_idle
from bench.harness import SCREENS
from dashboard.server import frames_route, static_files
from pages.course.chapter import DEMOS
from pages.course.lessons import writing
from pages.course.packing import pack

STUDENTS, SHARE, JOINING, VOTING = 300, 0.25, 10, 5
CHANGING = 10
"""One student in this many changes their vote."""
STEPS, READING_MS = 7, 1500
DEMO = DEMOS["degree"]
CHALLENGE = next(step for step in DEMO.words.steps if step.goal)
ANSWERS = len(DEMO.words.question.answers)
# The time from a press of the clicker until the next step has been painted, and the clock's time at that press.
_PRESS = """async () => {
  const start = performance.now(), at = Date.now() / 1000;
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }));
  do await new Promise(requestAnimationFrame); while (document.querySelector(".lesson").ariaBusy === "true");
  await new Promise((done) => setTimeout(done));
  return [performance.now() - start, at];
}"""


@dataclass
class Phone:
    port: int
    code: str
    index: int
    joining: float = 0
    came_at: float = 0
    asked_at: float = 0
    voted_at: float = 0
    challenged_at: float = 0
    """The clock's times when the student opened the page, got the question, tapped an answer, and had the challenge."""
    voting: list[float] = field(default_factory=list)
    choice: int | None = None
    """The vote that the server last said it had counted."""


class Connection:
    """Kept alive between requests, as a browser's is."""

    def __init__(self, phone: Phone) -> None:
        self.phone = phone
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, message: object = None) -> bytes:
        return await self.fetch(f"class/{self.phone.code}{path}", message)

    async def fetch(self, path: str, message: object = None) -> bytes:
        reader, writer = self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.phone.port)
        body = json.dumps(message) if message else ""
        writer.write(
            f"{'POST' if body else 'GET'} /{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Accept: */*\r\nAccept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().lower().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        answer = await reader.readexactly(int(headers["content-length"]))
        if status.split()[1] != "200":
            raise RuntimeError(f"{path}: {status}")
        # Unpacking the scripts of 300 phones in one process would take longer than serving them does.
        is_read = headers["content-type"].startswith("application/json") and headers["content-encoding"] == "gzip"
        return gzip.decompress(answer) if is_read else answer

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()


async def _attend(phone: Phone, scripts: list[str]) -> None:
    await asyncio.sleep(phone.index * JOINING / STUDENTS)
    phone.came_at = time.time()
    start, voter, connection = time.perf_counter(), f"{phone.index:016x}", Connection(phone)
    await connection.ask("")
    view, voting = json.loads(await connection.ask(f"/next?voter={voter}&after=")), None
    phone.joining = time.perf_counter() - start
    while view["kind"] != "ended":
        view = json.loads(await connection.ask(f"/next?voter={voter}&after={view['version']}"))
        if view.get("isOpen") and not voting:
            phone.asked_at, voting = time.time(), asyncio.create_task(_vote(phone, voter, view["round"]))
        if view["kind"] == "challenge" and not phone.challenged_at:
            await _open_challenge(phone, connection, scripts)
    connection.close()
    if voting:
        await voting


async def _vote(phone: Phone, voter: str, round_id: str) -> None:
    await asyncio.sleep(1 + phone.index * VOTING / STUDENTS)
    connection, phone.voted_at = Connection(phone), time.time()
    for serial in (1,) if phone.index % CHANGING else (1, 2):
        start, choice = time.perf_counter(), (phone.index // 7 + serial) % ANSWERS
        answer = await connection.ask("/vote", {"voter": voter, "round": round_id, "choice": choice, "serial": serial})
        phone.voting.append(time.perf_counter() - start)
        phone.choice = json.loads(answer)["counted"][0]
    connection.close()


async def _open_challenge(phone: Phone, connection: Connection, scripts: list[str]) -> None:
    """With an empty cache, and by plain HTTP, as behind a proxy that lets no socket through."""
    await connection.ask("/picture")
    for path in scripts:
        await connection.fetch(path)
    request = {"id": 1, "demo": DEMO.id, "state": DEMO.state(CHALLENGE.values)}
    await connection.fetch(frames_route.PATH, request | {"frame": True})
    phone.challenged_at = time.time()
    stops = list(range(len(DEMO.sliders[DEMO.lead].stops)))
    await connection.fetch(frames_route.PATH, request | {"sweep": {"slider": DEMO.lead, "stops": stops}})


def _hall(port: int, code: str, scripts: list[str]) -> list[Phone]:
    async def everyone() -> None:
        async with asyncio.timeout(100):
            await asyncio.gather(*(_attend(phone, scripts) for phone in phones))

    phones = [Phone(port, code, index) for index in range(STUDENTS)]
    asyncio.run(everyone())
    return phones


def _lesson() -> str:
    """The same pictures twice, so that they can be gone through without a class and with one. Then two tasks."""
    pictures = [writing.picture_step(DEMO, DEMO.state({"degree": degree + 1})) for degree in range(STEPS)]
    tasks = [writing.guide_step(DEMO, [DEMO.words.steps.index(step) + 1]) for step in (DEMO.words.question, CHALLENGE)]
    return writing.lesson_text("A vote", [pictures[-1], *pictures, *pictures, *tasks])


def _step_through(page: Page) -> float:
    times: list[float] = []
    for _ in range(STEPS):
        times.append(page.evaluate(_PRESS)[0])
        page.wait_for_timeout(READING_MS)
    return median(times)


def _time_of(page: Page, selector: str) -> float:
    try:
        page.wait_for_selector(selector, timeout=30_000)
    except BrowserTimeout:
        return float("inf")
    return time.time()


def measure(browser: Browser) -> None:
    # The phones share a core with the presenter's browser, as real ones do not. So their process gives way to it.
    spawning = multiprocessing.get_context("spawn")
    with on_one_core() as server, ProcessPoolExecutor(1, spawning, os.nice, (19,)) as pool:
        pool.submit(_lesson).result()  # The process has now loaded.
        scripts = list(static_files.scripts())
        page = browser.new_page(**SCREENS["projector"])
        page.goto(f"{server.url}/lessons?lesson={pack(_lesson())}&present=1", timeout=90_000)
        page.wait_for_selector(".presentation .main-svg", state="attached", timeout=90_000)
        wait_until_idle(server.pid)
        with limited(server.pid, SHARE):
            alone = _step_through(page)
            page.click("[data-start-class]")
            code = page.inner_text("[data-class-code]")
            page.keyboard.press("Escape")
            before = cpu_seconds(server.pid)
            hall = pool.submit(_hall, server.port, code, scripts)
            joined = _time_of(page, f'.chip:has-text("{STUDENTS} students")')
            in_class = _step_through(page)
            pressed_at = page.evaluate(_PRESS)[1]
            voted = _time_of(page, f'[data-votes="{STUDENTS}"]')
            page.wait_for_timeout(READING_MS)
            page.keyboard.press("PageDown")
            page.wait_for_timeout(READING_MS)
            shown = page.eval_on_selector_all(".histogram .bar", "bars => bars.map(bar => +bar.dataset.count)")
            page.keyboard.press("PageDown")  # This reveals the answer, and the next press leads to the challenge.
            page.wait_for_timeout(READING_MS)
            challenged_at = page.evaluate(_PRESS)[1]
            page.wait_for_timeout(READING_MS)
            page.keyboard.press("c")
            for name in ("End the class", "Press again"):
                page.get_by_role("button", name=name).click()
            phones = hall.result()
            cpu = cpu_seconds(server.pid) - before
        page.close()

    cast = Counter(phone.choice for phone in phones)
    errors = [count - cast[choice] for choice, count in enumerate(shown)]
    lost, extra = cast[None] - sum(min(each, 0) for each in errors), sum(max(each, 0) for each in errors)
    joining, voting = [each.joining for each in phones], [seconds for each in phones for seconds in each.voting]
    rows: list[list[Any]] = [
        [f"They join over {JOINING} s: the page and its first step, p95", report.p95(joining), ""],
        [
            "The projector counts them all, after the last came",
            f"{joined - max(each.came_at for each in phones):.2f} s",
            "",
        ],
        ["A new question reaches a phone, p95", report.p95([each.asked_at - pressed_at for each in phones]), "1 s"],
        [f"They vote over {VOTING} s: a vote is confirmed, p95", report.p95(voting), ""],
        [
            "It counts all the votes, after the last was cast",
            f"{voted - max(each.voted_at for each in phones):.2f} s",
            "",
        ],
        ["Votes in the histogram", f"{sum(shown)}: {lost} lost, {extra} too many", f"{STUDENTS}"],
        [
            "They all open a challenge at once: its first picture, p95",
            report.p95([each.challenged_at - challenged_at for each in phones]),
            "",
        ],
        ["The presenter's step, median", f"{in_class:.0f} ms, and {alone:.0f} ms with no class", "no slower"],
        ["Server CPU for each student", f"{1000 * cpu / STUDENTS:.1f} ms", ""],
    ]
    report.table(f"{STUDENTS} students vote, on a quarter of a core", ["Measure", "Result", "Goal"], rows)
