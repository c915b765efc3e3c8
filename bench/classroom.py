"""A class at once, with the server held to one core. Needs Linux and two cores."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from bench import gestures, report, tables
from bench.cpu_limit import cpu_seconds, limited, on_one_core, wait_until_idle
from bench.harness import APP, BASELINE, BASELINE_FOLDER, ROOT, Server, settle
from bench.replay import PATIENCE, BaselineStudent, Recording, StageStudent, Student, Tally, record
from dashboard.frames.sweeps import CACHE_BYTES
from pages.course.chapter import DEMOS

STUDENTS, JOINING, LESSON, PACE = 100, 5, 30, 2
DRAGGERS = 30
FRAME = 1 / 60
RIDGE = "/curve-fitting?demo=ridge"


async def _attend(
    index: int, student: Student, join: Callable[[], Awaitable[None]], move: Callable[[], Awaitable[None]], pace: float
) -> None:
    """Every student makes the same number of moves, so a slow server does no less work."""
    end = time.perf_counter() + JOINING + LESSON
    await asyncio.sleep(index * JOINING / STUDENTS)
    try:
        await join()
        start = time.perf_counter()
        for turn in range(1, round(LESSON / pace) + 1):
            await asyncio.sleep(max(FRAME, start + turn * pace - time.perf_counter()))
            if pace == FRAME and time.perf_counter() > end:
                break
            await move()
    except TimeoutError:
        student.tally.unanswered += 1
    finally:
        await student.leave()


def _stage_student(
    index: int,
    url: str,
    recording: Recording,
    tally: Tally,
    others: float = 0,
    drags: bool = False,
    has_socket: bool = True,
) -> Awaitable[None]:
    student = StageStudent(url, recording, tally, index)
    student.has_socket = has_socket
    demo = DEMOS["degree"] if drags else list(DEMOS.values())[index % len(DEMOS)]

    async def move() -> None:
        visible = [name for name, slider in demo.sliders.items() if name != demo.lead and not slider.folded]
        await student.move(student.rng.choice(visible) if visible and student.rng.random() < others else demo.lead)

    return _attend(
        index, student, partial(student.open, demo), student.drag_point if drags else move, FRAME if drags else PACE
    )


def _in_a_busy_class(
    url: str, recording: Recording, sliding: Tally, dragging: Tally, has_socket: bool, index: int
) -> Awaitable[None]:
    drags = index % 10 < DRAGGERS // 10
    return _stage_student(index, url, recording, dragging if drags else sliding, drags=drags, has_socket=has_socket)


def _baseline_student(index: int, url: str, recording: Recording, tally: Tally) -> Awaitable[None]:
    student = BaselineStudent(url, recording, tally, index)
    return _attend(index, student, student.join, student.move, PACE)


def _hold_class(
    server: Server, student: Callable[[int], Awaitable[None]], meanwhile: Callable[[], None] = lambda: None
) -> float:
    """Returns the server's CPU seconds."""

    async def everyone() -> None:
        await asyncio.gather(*map(student, range(STUDENTS)))

    wait_until_idle(server.pid)
    before = cpu_seconds(server.pid)
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(asyncio.run, everyone())
        meanwhile()
        running.result()
    return cpu_seconds(server.pid) - before


def _row(name: str, tally: Tally, cpu: float, baseline: float) -> list[str]:
    per_student = f"{1000 * cpu / STUDENTS:.0f} ms ({cpu / baseline:.2f}×)"
    return [name, str(tally.unanswered), report.p95(tally.first_loads), report.p95(tally.answers), per_student]


def joining(browser: Browser, students: int, share: float) -> list[str]:
    """A class with empty caches joins a server that has had one visitor. Returns the baseline's result, and ours."""

    async def everyone(server: Server, recording: Recording, tally: Tally, is_baseline: bool) -> None:
        kind = BaselineStudent if is_baseline else StageStudent
        room = [kind(server.url, recording, tally, index) for index in range(students)]

        async def arrive(index: int, student: Student) -> None:
            await asyncio.sleep(index * JOINING / students)
            with suppress(TimeoutError):
                demo = list(DEMOS.values())[index % len(DEMOS)]
                await (student.open(demo) if isinstance(student, StageStudent) else student.join())

        await asyncio.gather(*(arrive(index, student) for index, student in enumerate(room)))
        await asyncio.gather(*(student.leave() for student in room))

    def measure(command: Sequence[str], folder: Path, path: str) -> str:
        with on_one_core(command, folder=folder) as server, ThreadPoolExecutor(1) as pool:
            recording, tally = record(browser, server.url + path), Tally()
            wait_until_idle(server.pid)
            before = cpu_seconds(server.pid)
            with limited(server.pid, share):
                pool.submit(asyncio.run, everyone(server, recording, tally, command is BASELINE)).result()
            cpu, (_, peak) = cpu_seconds(server.pid) - before, tables.megabytes(server)
        served = len(tally.first_loads)
        wait = report.p95(tally.first_loads) if served == students else f"{students - served} waited over {PATIENCE} s"
        return f"{wait}, {peak:.0f} MB, {1000 * cpu / students:.0f} ms of CPU each"

    return [measure(BASELINE, BASELINE_FOLDER, ""), measure(APP, ROOT, RIDGE)]


def load(browser: Browser) -> None:
    def rows() -> Iterator[list[str]]:
        with on_one_core(BASELINE, folder=BASELINE_FOLDER) as server:
            recording, tally = record(browser, server.url), Tally()
            baseline = _hold_class(server, partial(_baseline_student, url=server.url, recording=recording, tally=tally))
        yield _row("Baseline", tally, baseline, baseline)

        with on_one_core() as server:
            recording = record(browser, server.url + RIDGE)
            for name, others in (
                ("Lead sliders, the first class", 0),
                ("Lead sliders, a second class", 0),
                ("A third of moves on other sliders", 1 / 3),
            ):
                tally = Tally()
                cpu = _hold_class(
                    server, partial(_stage_student, url=server.url, recording=recording, tally=tally, others=others)
                )
                yield _row(name, tally, cpu, baseline)

        for has_socket, suffix in ((True, ""), (False, ", with no socket")):
            with on_one_core() as server:
                recording, tally, dragging = record(browser, server.url + RIDGE), Tally(), Tally()
                student = partial(_in_a_busy_class, server.url, recording, tally, dragging, has_socket)
                cpu = _hold_class(server, student, partial(_work_on_a_table, browser, server))
            yield _row(
                f"The 70 others, while {DRAGGERS} drag and one works on 100,000 rows{suffix}", tally, cpu, baseline
            )
            yield _row(f"Those who drag{suffix}", dragging, cpu, baseline)

    header = ["Class", "Unanswered", "First load p95", "Answer p95", "Server CPU a student"]
    report.table(
        f"{STUDENTS} students join in {JOINING} s, and move a slider every {PACE} s for {LESSON} s", header, rows()
    )


def _work_on_a_table(browser: Browser, server: Server) -> None:
    end = time.perf_counter() + JOINING + LESSON
    page = gestures.open_page(browser, server.url + RIDGE)
    tables.bring(page, tables.sample_csv(100_000))
    while time.perf_counter() < end:
        for slider in ("degree", "ln_lambda"):
            page.press(f"input[name={slider}]", "ArrowLeft")
            settle(page)
    page.close()


def memory(browser: Browser) -> None:
    tally, indices = Tally(), count()

    async def visits(server: Server, recording: Recording, how_many: int, thorough: bool = False) -> None:
        for index in islice(indices, how_many):
            student = StageStudent(server.url, recording, tally, index)
            await student.open(list(DEMOS.values())[index % len(DEMOS)])
            for name in [*student.demo.sliders] * 2 if thorough else [student.demo.lead]:
                await student.move(name)
            await student.leave()

    def row(name: str, server: Server) -> list[str]:
        return [name, *(f"{size:.0f} MB" for size in tables.megabytes(server))]

    def rows() -> Iterator[list[str]]:
        # A closed tab's session is kept for a while. Two seconds stand in for two minutes at this pace.
        with on_one_core(APP, "--server.disconnectedSessionTTL=2") as server, ThreadPoolExecutor(1) as pool:
            recording = record(browser, server.url + RIDGE)
            while (offered := sum(tally.batch_sizes.values())) < 2 * CACHE_BYTES:
                pool.submit(asyncio.run, visits(server, recording, len(DEMOS), thorough=True)).result()
            yield row(
                f"Every slider of every demo: {offered / 1e6:.0f} MB of distinct sweeps, for a cache of {CACHE_BYTES / 1e6:.0f}",
                server,
            )
            for so_far in (500, 1000):
                pool.submit(asyncio.run, visits(server, recording, 500)).result()
                yield row(f"After {so_far:,} more visits", server)
            page = gestures.open_page(browser, server.url + RIDGE)
            tables.bring(page, tables.sample_csv(100_000))
            yield row("Then with a table of 100,000 rows", server)
            page.close()

    report.table("The server's memory", ["When", "Resident", "Peak"], rows())


def cold_start(browser: Browser) -> None:
    def seconds(command: Sequence[str], folder: Path, path: str, megabits: float) -> float:
        start = time.perf_counter()
        with on_one_core(command, folder=folder) as server:
            listening = time.perf_counter() - start
            return listening + gestures.first_visit(browser, server, path, megabits)[0]

    def medians(megabits: float, rounds: int) -> list[str]:
        times = [[seconds(*app, megabits) for app in apps.values()] for _ in range(rounds)]
        return [f"{median(each):.2f} s" for each in zip(*times, strict=True)]

    apps = {"Baseline": (BASELINE, BASELINE_FOLDER, ""), "Landing page": (APP, ROOT, ""), "ridge": (APP, ROOT, RIDGE)}
    rows = zip(apps, medians(0, 7), medians(10, 3), strict=True)
    report.table("From starting the server to the first visitor's chart", ["App", "Loopback", "10 Mbit/s"], rows)
