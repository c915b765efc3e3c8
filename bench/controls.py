"""Every control of every demo, beside a step of the baseline."""

import time
from collections.abc import Iterator, Sequence
from statistics import median

from playwright.sync_api import Browser, Page

from bench import gestures, report
from bench.harness import Server, go_within_app, settle
from bench.relay import relay
from dashboard.frames.sweeps import Renderer, forget
from pages.course import addresses
from pages.course.chapter import DEMOS
from pages.kit.demo import Demo

DELAY, ROUNDS = 0.15, 5
# A step is there once its takeaway is. A message that is posted in a display frame arrives after that frame's paint.
_TIME_NEXT = """async (takeaway) => {
  const start = performance.now();
  document.querySelector("[data-next]").click();
  do await new Promise(requestAnimationFrame); while (document.querySelector(".takeaway").textContent !== takeaway);
  const { port1, port2 } = new MessageChannel();
  await new Promise((done) => (port1.onmessage = done, port2.postMessage(0)));
  return performance.now() - start;
}"""


def baseline_step(browser: Browser, baseline: Server) -> float:
    page = gestures.open_page(browser, baseline.url)
    slider = page.locator("input[type=range]")
    slider.focus()
    gestures.key_step(page, slider, 3, 300)
    step = gestures.key_step(page, slider, 20, 300)
    page.close()
    assert step
    return step


def _against(milliseconds: float | None, baseline: float) -> str:
    return "moves no mark here" if milliseconds is None else f"{milliseconds:.0f} ms ({baseline / milliseconds:.1f}×)"


def _open(browser: Browser, url: str, demo: Demo, has_socket: bool = True) -> Page:
    page = gestures.open_page(browser, f"{url}/{addresses.link(demo)}", has_socket)
    settle(page)
    page.wait_for_timeout(300)
    return page


def on_loopback(browser: Browser, server: Server, baseline: Server) -> None:
    def point_drag(has_socket: bool) -> float:
        page = _open(browser, server.url, DEMOS["degree"], has_socket)
        drag = gestures.drag_step(page, page.locator("[data-handle]").nth(3), 30)
        page.close()
        assert drag
        return drag

    def one_round() -> tuple[float, ...]:
        step = baseline_step(browser, baseline)
        page = _open(browser, server.url, DEMOS["ridge"])
        slider = page.locator("input[name=ln_lambda]")
        slider.focus()
        gestures.key_step(page, slider, 3, 300)
        key = gestures.key_step(page, slider, 20, 300)
        page.wait_for_timeout(1000)
        share, requests = gestures.steady_drag(page, slider, 180)
        page.close()
        assert key
        return step, key, point_drag(has_socket=True), point_drag(has_socket=False), share, requests

    # A shared machine's speed drifts, so the two apps take turns.
    step, key, drag, slow_drag, share, requests = map(median, zip(*(one_round() for _ in range(ROUNDS)), strict=True))
    rows = [
        ["Arrow key to painted picture, `ridge`", f"{step:.0f} ms", _against(key, step)],
        ["Steady drag: frames with a new picture", "only on release", f"{share:.0%}, with {requests} requests"],
        ["Dragging a point on `degree`, against a baseline step", f"{step:.0f} ms", _against(drag, step)],
        ["The same, with no socket", f"{step:.0f} ms", _against(slow_drag, step)],
    ]
    report.table("On loopback", ["Measure", "Baseline", "PRML Explorer"], rows)


def guide_steps(browser: Browser, server: Server, demos: Sequence[Demo]) -> None:
    """From a press of Next to the painted step, far from the server."""
    times = {}
    with relay(server.port, round_trip=DELAY) as slow:
        page = gestures.open_page(browser, f"{slow.url}/{addresses.link(demos[0], step='1')}")
        for demo in demos:
            settle(page)
            go_within_app(page, f"{slow.url}/{addresses.link(demo, step='1')}")
            for number, step in enumerate(demo.words.steps[1:], 2):
                settle(page, demo.id)
                times[f"step {number} of `{demo.id}`"] = page.evaluate(_TIME_NEXT, demo.at(**step.values).takeaway)
        page.close()
    ordered, slowest = sorted(times.values()), max(times, key=times.__getitem__)
    row = [str(len(times)), *(f"{ordered[int(share * len(ordered))]:.0f} ms" for share in (0.5, 0.95))]
    row += [f"{times[slowest]:.0f} ms, {slowest}", f"{sum(each <= 100 for each in ordered)}"]
    report.table(
        "A step of a guide, with 150 ms of delay", ["Steps", "Median", "p95", "Slowest", "Within 100 ms"], [row]
    )


def _time_controls(page: Page, repeats: int) -> dict[str, float | None]:
    """Each slider on show, and one handle of each control that has them."""
    times = {}
    page.evaluate("document.querySelectorAll('.stage details').forEach(fold => fold.open = true)")
    handles = {
        str(each.get_attribute("data-handle")).partition("-")[0]: each
        for each in page.locator("[data-handle]").all()[::-1]
    }
    for slider in page.locator("input[type=range]:visible:not([inert] *)").all():
        if slider.is_visible():
            slider.focus()
            settle(page)
            times[str(slider.get_attribute("name"))] = gestures.key_step(page, slider, repeats, 70)
    for name, handle in handles.items():
        page.get_by_role("button", name="Reset", exact=True).click()
        handle.scroll_into_view_if_needed()
        handle.hover(force=True)
        settle(page)
        times[f"drag {name}"] = gestures.drag_step(page, handle, repeats)
    return times


def every_control(browser: Browser, server: Server, baseline: Server, demos: Sequence[Demo]) -> None:
    step = median(baseline_step(browser, baseline) for _ in range(3))
    everything: dict[str, float] = {}

    def rows() -> Iterator[list[str]]:
        for demo in demos:
            page = _open(browser, server.url, demo)
            share, _ = gestures.steady_drag(page, page.locator(".lead input[type=range]"), 60)
            page.get_by_role("button", name="Reset", exact=True).click()
            near = _time_controls(page, 10)
            page.close()
            with relay(server.port, DELAY) as network:
                page = _open(browser, network.url, demo)
                far = _time_controls(page, 2)
                page.close()
            for name, milliseconds in near.items():
                everything[f"{demo.id}: {name}"] = milliseconds or 0
                delayed = f"{far[name]:.0f} ms" if far.get(name) else ""
                yield [demo.id, name, _against(milliseconds, step), delayed, f"{share:.0%}" * (name == demo.lead)]

    header = ["Demo", "Control", "A step", f"With {1000 * DELAY:.0f} ms of delay", "Frames with a new picture"]
    report.table(f"Every control, against a baseline step of {step:.0f} ms", header, rows())
    slowest = sorted(everything, key=everything.__getitem__, reverse=True)[:5]
    report.table(
        "The five slowest", ["Control", "A step"], [[name, _against(everything[name], step)] for name in slowest]
    )


def sweeps(demos: Sequence[Demo]) -> None:
    def cost(demo: Demo, name: str) -> tuple[float, int]:
        forget()
        start = time.process_time()
        size = sum(map(len, Renderer().whole_sweep(demo, demo.defaults, name)))
        return time.process_time() - start, size

    def rows() -> Iterator[list[str]]:
        for demo in demos:
            for name, slider in demo.sliders.items():
                seconds, size = (median(each) for each in zip(*(cost(demo, name) for _ in range(3)), strict=True))
                yield [
                    demo.id,
                    name + " (lead)" * (name == demo.lead),
                    str(len(slider.stops)),
                    f"{1000 * seconds:.0f} ms",
                    f"{size / 1000:.0f} kB",
                ]

    report.table("Whole sweeps, uncached", ["Demo", "Slider", "Stops", "CPU", "Size"], rows())
