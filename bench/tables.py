"""A visitor's large table: in core, and through the browser."""

import io
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, Page

from bench import gestures, report
from bench.harness import Server, settle
from core.columns import Columns
from core.tables import choosing, read_table
from dashboard import addresses
from dashboard.sweeps import Painter
from pages.chapter import DEMOS
from pages.kit import Demo


def sample_csv(rows: int) -> bytes:
    rng = np.random.default_rng(rows)
    kind = rng.integers(3, size=rows)
    year = rng.uniform(1990, 2025, rows)
    size = 60 + 15 * kind + rng.normal(0, 12, rows)
    price = 2000 * size + 150 * (year - 2000) ** 2 + rng.normal(0, 20_000, rows)
    lines = (f"{a:.3f},{b:.1f},{c:.0f},{'ABC'[k]}\n" for a, b, c, k in zip(year, size, price, kind, strict=True))
    return ("year,size,price,kind\n" + "".join(lines)).encode()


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
                _first_picture(demo, tables[0])  # Imports are not the table's cost.
                yield [demo.id, *(cost(partial(_first_picture, demo, own)) for own in tables)]

    report.table(
        "A table's first picture in Python: CPU, and peak traced memory",
        ["Step", *(f"{n:,} rows" for n in sizes)],
        rows(),
    )


def _as_workbook(frame: pd.DataFrame) -> bytes:
    file = io.BytesIO()
    frame.to_excel(file, index=False)
    return file.getvalue()


def _first_picture(demo: Demo, own: Columns) -> bytes:
    return Painter(own).single(demo, demo.state({"own": True}))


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
