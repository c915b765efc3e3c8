"""A visitor's large table: in core, through the browser, and from a whole class at once."""

import asyncio
import io
import time
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, Page

from bench import gestures, report
from bench.cpu_limit import wait_until_idle
from bench.harness import APP, WARM, Server, serving, settle
from bench.replay import Recording, Tally, record
from bench.uploading import UploadingStudent
from core.data.columns import Columns
from core.tables import choosing, read_table
from dashboard.frames.sweeps import Renderer
from pages.course import addresses
from pages.course.chapter import DEMOS
from pages.kit.demo import Demo


def sample_csv(rows: int) -> bytes:
    rng = np.random.default_rng(rows)
    kind = rng.integers(3, size=rows)
    year = rng.uniform(1990, 2025, rows)
    size = 60 + 15 * kind + rng.normal(0, 12, rows)
    price = 2000 * size + 150 * (year - 2000) ** 2 + rng.normal(0, 20_000, rows)
    lines = (f"{a:.3f},{b:.1f},{c:.0f},{'ABC'[k]}\n" for a, b, c, k in zip(year, size, price, kind, strict=True))
    return ("year,size,price,kind\n" + "".join(lines)).encode()


def wide_csv(rows: int) -> bytes:
    """Twelve measurements and a label, in 100 bytes a row."""
    rng = np.random.default_rng(rows)
    frame = pd.DataFrame(rng.uniform(10, 99, (rows, 12)), columns=[f"x{i}" for i in range(12)])
    frame["kind"] = rng.choice(["red", "tan", "sky"], rows)
    return frame.to_csv(index=False, float_format="%.4f", lineterminator="\n").encode()


def bring(page: Page, data: bytes) -> tuple[float, float]:
    """Seconds from choosing the file to the column pickers, and from “Use” to the first picture."""
    page.set_default_timeout(120_000)
    page.get_by_role("button", name="Your own data").click()
    page.locator("input[type=file]").wait_for(state="attached")
    start = time.perf_counter()
    page.set_input_files("input[type=file]", {"name": "large.csv", "mimeType": "text/csv", "buffer": data})
    page.wait_for_function("document.querySelector('[role=dialog]').textContent.includes('Use these columns')")
    read = time.perf_counter() - start
    page.wait_for_timeout(500)
    start = time.perf_counter()
    page.get_by_role("button", name="Use these columns").click()
    page.wait_for_function("document.querySelector('.table-note:not([hidden])')")
    return read, time.perf_counter() - start


def in_core() -> None:
    sizes = (2000, 20_000, 200_000)
    files = [sample_csv(rows) for rows in sizes]
    frames = list(map(read_table, files))

    def cost(work: Callable[[], object]) -> str:
        start = time.process_time()
        work()
        seconds = time.process_time() - start
        tracemalloc.start()
        work()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return f"{1000 * seconds:.0f} ms, {peak / 1e6:.0f} MB"

    def rows() -> Iterator[list[str]]:
        yield ["Reading the CSV", *(cost(partial(read_table, file)) for file in files)]
        yield ["Reading it as xlsx", *(cost(partial(read_table, _as_workbook(frame))) for frame in frames)]
        for demo in DEMOS.values():
            if need := demo.need:
                tables = [choosing.choose(frame, choosing.suggest(frame, need), need).columns for frame in frames]
                _first_frame(demo, tables[0])  # Imports are not the table's cost.
                yield [demo.id, *(cost(partial(_first_frame, demo, own)) for own in tables)]

    report.table(
        "A table's first picture in Python: CPU, and peak traced memory",
        ["Step", *(f"{n:,} rows" for n in sizes)],
        rows(),
    )


def _as_workbook(frame: pd.DataFrame) -> bytes:
    file = io.BytesIO()
    frame.to_excel(file, index=False)
    return file.getvalue()


def _first_frame(demo: Demo, own: Columns) -> bytes:
    return Renderer(own).single(demo, demo.state({"own": True}))


def in_browser(browser: Browser, server: Server) -> None:
    data = sample_csv(100_000)

    def rows() -> Iterator[list[str]]:
        for demo in DEMOS.values():
            if demo.need:
                page = gestures.open_page(browser, f"{server.url}/{addresses.link(demo)}")
                read, drawn = bring(page, data)
                start = time.perf_counter()
                settle(page)
                swept = time.perf_counter() - start
                share, _ = gestures.steady_drag(page, page.locator(".lead input[type=range]"), 90)
                yield [demo.id, f"{read:.1f} s", f"{drawn:.1f} s", f"{swept:.1f} s", f"{share:.0%}"]
                page.close()

    header = ["Demo", "Upload to pickers", "“Use” to picture", "Then its sweep", "Frames with a new picture"]
    report.table("100,000 rows in the browser", header, rows())


def megabytes(server: Server) -> tuple[float, float]:
    """The server's resident memory now, and at its peak. Needs Linux."""
    status = dict(line.split(":") for line in Path(f"/proc/{server.pid}/status").read_text().splitlines())
    now, peak = (int(status[key].split()[0]) * 1024 / 1e6 for key in ("VmRSS", "VmHWM"))
    return now, peak


def class_uploads(browser: Browser) -> None:
    """Half of each class is on `degree` and half on `classifiers`. All keep their tables until the last is served."""

    async def attend(server: Server, recording: Recording, count: int, data: bytes, seconds: float) -> list[str]:
        students = [UploadingStudent(server.url, recording, Tally(), index) for index in range(count)]

        async def upload(index: int) -> bool:
            await students[index].open(DEMOS["classifiers" if index % 2 else "degree"])
            await asyncio.sleep(index * seconds / count)
            return await students[index].bring(data)

        served = await asyncio.gather(*map(upload, range(count)))
        for student, has_table in zip(students, served, strict=True):
            if has_table:
                await student.draw_new_samples(3)
        now, peak = megabytes(server)
        for student in students:
            await student.leave()
        return [str(sum(served)), str(count - sum(served)), f"{peak:.0f} MB", f"{now:.0f} MB"]

    def row(name: str, count: int, data: bytes, seconds: float) -> list[str]:
        # A closed tab's session is kept for a while. Two seconds stand in for two minutes.
        with serving(APP, "--server.disconnectedSessionTTL=2", env=WARM) as server, ThreadPoolExecutor(1) as pool:
            wait_until_idle(server.pid)
            recording = record(browser, f"{server.url}/{addresses.link(DEMOS['ridge'])}")

            def run(count: int, data: bytes, seconds: float) -> tuple[list[str], str]:
                figures = pool.submit(asyncio.run, attend(server, recording, count, data, seconds)).result()
                time.sleep(12)
                return figures, f"{megabytes(server)[0]:.0f} MB"

            _, idle = run(2, wide_csv(100), 0)  # This loads the libraries that tables need.
            figures, afterwards = run(count, data, seconds)
            return [name, idle, *figures, afterwards]

    large = wide_csv(200_000)
    classes = (
        ("20 with 20 MB each, in a minute", 20, large, 60),
        ("20 with 20 MB each, at once", 20, large, 0),
        ("40 with 2 MB each, in a minute", 40, wide_csv(20_000), 60),
    )
    header = ["Students", "Idle", "Served", "Asked to try again", "Peak", "With all tabs open", "After they close"]
    report.table("The server's memory while a class uploads tables", header, (row(*each) for each in classes))
