"""After a start, computes what a class will ask for first. It works only while no visitor needs the CPU."""

import os
import time
from collections.abc import Iterator
from threading import Event

from dashboard.frames.manifest import manifest
from dashboard.frames.sweeps import Renderer
from dashboard.markup import math_font
from pages.course.chapter import DEMOS

SWITCH = "PRML_EXPLORER_WARM_UP"
"""With this environment variable set to 0, everything is computed only when it is asked for."""
QUIET_SECONDS = 0.7

_last_request = time.monotonic()


def postpone() -> None:
    """Call this whenever a visitor asks for something."""
    global _last_request
    _last_request = time.monotonic()


def run(stop: Event) -> None:
    if os.environ.get(SWITCH) == "0":
        return
    postpone()  # Whoever woke the server is about to ask for a page.
    work = _work()
    while not stop.wait(max(0, _last_request + QUIET_SECONDS - time.monotonic())):
        if time.monotonic() >= _last_request + QUIET_SECONDS and next(work, None) is None:
            return


def _work() -> Iterator[object]:
    """Short pieces of work, in the order in which a visitor needs their results."""
    renderer = Renderer()
    for demo in DEMOS.values():
        yield manifest(demo)
        yield renderer.single(demo, demo.defaults)
        yield renderer.single(demo, demo.state(demo.words.steps[0].values))
    yield math_font.woff()
    for demo in DEMOS.values():
        yield from renderer.sweep_in_chunks(demo, demo.defaults, demo.lead)
    for demo in DEMOS.values():
        for step in demo.words.steps:
            yield renderer.single(demo, demo.state(step.values))
            yield renderer.single(demo, demo.state(step.revealed))
