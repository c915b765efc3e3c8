"""The headline: how the app feels far from the server, on a slow phone, and in a class on a part of a core."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page

from bench import classroom, gestures, report
from bench.controls import DELAY
from bench.harness import Server, go_within_app, settle
from bench.relay import relay
from pages.course import addresses
from pages.course.chapter import DEMOS, TOPICS
from pages.kit.demo import Demo

SLOWDOWN, MEGABITS = 4, 10
READING_MS = 1000
"""How long a visitor stays before they go on."""

Row = list[str]


@dataclass
class Hosted:
    browser: Browser
    server: Server
    baseline: Server
    demos: Sequence[Demo]

    def drag(self) -> Iterator[Row]:
        drags = {}
        with relay(self.server.port, DELAY) as far:
            for demo, page in self._tour(far.url, [each for each in self.demos if _moves_in_the_plane(each)]):
                drags[demo.id] = gestures.plane_drag(page, page.locator("[data-handle][data-along=xy]").first)
        with relay(self.baseline.port, DELAY) as far:
            step = self._baseline_step(far.url, slowdown=1)
        ages = [age for _, each in drags.values() for age in each]
        typical = {name: median(each) for name, (_, each) in drags.items() if each}
        oldest = max(typical, key=typical.__getitem__)
        yield [
            f"A drag in the plane, {1000 * DELAY:.0f} ms from the server",
            f"no drags; a step takes {step:.0f} ms",
            _rates({name: rate for name, (rate, _) in drags.items()})
            + f". Age: median {median(ages):.0f} ms, p95 {np.percentile(ages, 95):.0f} ms"
            + f"; highest median {typical[oldest]:.0f} ms (`{oldest}`)",
            f"45 a second, {1000 * DELAY + 30:.0f} ms old",
        ]

    def scrub(self) -> Iterator[Row]:
        rates = {}
        for demo, page in self._tour(self.server.url, self.demos):
            with gestures.slowed(page, SLOWDOWN):
                rates[demo.id] = 60 * gestures.steady_drag(page, page.locator(".lead input[type=range]"), 50)[0]
        step = self._baseline_step(self.baseline.url, SLOWDOWN)
        yield [
            f"Scrubbing with the CPU throttled {SLOWDOWN}×",
            f"only on release, after {step:.0f} ms",
            _rates(rates) + f". {sum(rate < 30 for rate in rates.values())} are under 30",
            "30 on every demo, median 40",
        ]

    def visit(self) -> Iterator[Row]:
        yield self._first_visit(f"First visit at {MEGABITS} Mbit/s", addresses.link(DEMOS["ridge"]), "2.9 MB, 2.5×")

    def embed(self) -> Iterator[Row]:
        yield self._first_visit("The same for an embed", "embed/ridge", "1.8 MB, 4×")

    def change(self) -> Iterator[Row]:
        def measure(name: str, goal: str, changes: list[tuple[Demo, str, Demo]]) -> Row:
            results = []
            for start, link, end in changes:
                go_within_app(page, f"{far.url}/{addresses.link(start, step=str(len(start.words.steps)))}")
                settle(page, start.id)
                page.wait_for_timeout(READING_MS)
                results.append(gestures.change_demo(page, page.locator(link).first, end.id))
                settle(page, end.id)
            times, blanks = zip(*results, strict=True)
            ours = f"median {median(times):.0f} ms, slowest {max(times):.0f} ms, {sum(blanks)} blank frames"
            return [f"{name}, at {1000 * DELAY:.0f} ms", "has one page", ours, goal]

        topics = [topic for topic in TOPICS[1:] if len(topic.demos) > 2][:5]
        with relay(self.server.port, DELAY) as far:
            page = gestures.open_page(self.browser, f"{far.url}/{addresses.link(DEMOS['ridge'])}")
            settle(page)
            yield measure(
                "Going on to the next demo on the path",
                "100 ms, no blank",
                [(each.demos[0], "[data-next]", each.demos[1]) for each in topics],
            )
            yield measure(
                "Changing to another demo",
                "no blank",
                [(each.demos[0], f'[data-place="{each.demos[2].id}"]', each.demos[2]) for each in topics],
            )
            yield measure(
                "Changing page",
                "no blank",
                [(TOPICS[0].demos[-1], f'header a[href$="/{each.id}"]', each.demos[2]) for each in topics],
            )
            page.close()

    def join(self) -> Iterator[Row]:
        name = "100 students join in 5 s on a quarter of a core, with downloads: first chart, p95"
        yield [name, *classroom.joining(self.browser, students=100, share=0.25), "4 s"]

    def crowd(self) -> Iterator[Row]:
        name = "300 students on one core, the same"
        yield [name, *classroom.joining(self.browser, students=300, share=1), "4 s, 400 MB"]

    def _tour(self, url: str, demos: Sequence[Demo]) -> Iterator[tuple[Demo, Page]]:
        page = gestures.open_page(self.browser, f"{url}/{addresses.link(demos[0])}")
        for demo in demos:
            settle(page)
            if demo is not demos[0]:
                go_within_app(page, f"{url}/{addresses.link(demo)}")
            settle(page, demo.id)
            yield demo, page
        page.close()

    def _baseline_step(self, url: str, slowdown: float) -> float:
        page = gestures.open_page(self.browser, url)
        slider = page.locator("input[type=range]")
        slider.focus()
        with gestures.slowed(page, slowdown):
            step = gestures.key_step(page, slider, 5, 500, patience_ms=10_000)
        page.close()
        assert step
        return step

    def _visits(self, server: Server, path: str) -> tuple[float, int]:
        return sorted(gestures.first_visit(self.browser, server, path, MEGABITS) for _ in range(3))[1]

    @cached_property
    def _baseline_visit(self) -> tuple[float, int]:
        return self._visits(self.baseline, "/")

    def _first_visit(self, name: str, address: str, goal: str) -> Row:
        (theirs, their_bytes), (ours, our_bytes) = self._baseline_visit, self._visits(self.server, f"/{address}")
        return [
            name,
            f"{their_bytes / 1e6:.1f} MB, {theirs:.1f} s",
            f"{our_bytes / 1e6:.2f} MB, {ours:.1f} s ({theirs / ours:.1f}×)",
            goal,
        ]


ROWS: dict[str, Callable[[Hosted], Iterator[Row]]] = {
    row.__name__: row
    for row in (Hosted.drag, Hosted.scrub, Hosted.visit, Hosted.embed, Hosted.change, Hosted.join, Hosted.crowd)
}


def headline(hosted: Hosted, names: Sequence[str]) -> None:
    rows = (row for name in names for row in ROWS[name](hosted))
    report.table("Where students really are", ["Measure", "Baseline", "PRML Explorer", "Goal"], rows)


def _moves_in_the_plane(demo: Demo) -> bool:
    panels = demo.scene_of(demo.arguments(demo.defaults)).panels
    return any(handle.moves_x and handle.moves_y for panel in panels for handle in panel.handles)


def _rates(rates: dict[str, float]) -> str:
    slowest = ", ".join(f"{rates[name]:.0f} (`{name}`)" for name in sorted(rates, key=rates.__getitem__)[:3])
    return f"median {median(rates.values()):.0f} pictures a second over {len(rates)} demos, slowest {slowest}"
