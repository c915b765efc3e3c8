"""make bench, or make bench ARGS="drag scrub --demos ridge kl"."""

import argparse
import os
import platform

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

from bench import classroom, controls, hosted, tables, voting
from bench.cpu_limit import wait_until_idle
from bench.harness import BASELINE, BASELINE_FOLDER, WARM, chromium, serving
from pages.course.chapter import DEMOS

OTHERS = ("loopback", "sweeps", "controls", "guides", "table", "class", "vote", "memory", "uploads", "cold")


def main() -> None:
    parser = argparse.ArgumentParser("bench", description="Measure PRML Explorer beside the baseline.")
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"headline (the default), or any of its rows: {', '.join(hosted.ROWS)}; or {', '.join(OTHERS)}; or all",
    )
    parser.add_argument(
        "--demos",
        nargs="+",
        choices=DEMOS,
        default=list(DEMOS),
        metavar="ID",
        help="for drag, scrub, sweeps, controls and guides",
    )
    options = parser.parse_args()
    groups = {"headline": [*hosted.ROWS], "all": [*hosted.ROWS, *OTHERS]}
    parts = {part for name in options.parts or ["headline"] for part in groups.get(name, [name])}
    demos = [DEMOS[name] for name in options.demos]
    if unknown := parts - set(groups["all"]):
        parser.error(f"there is no part {', '.join(unknown)}")

    with chromium() as browser:
        print(f"{os.cpu_count()} cores, Python {platform.python_version()}, Chromium {browser.version}")
        with serving(env=WARM) as server, serving(BASELINE, folder=BASELINE_FOLDER) as baseline:
            wait_until_idle(server.pid)
            if rows := [name for name in hosted.ROWS if name in parts]:
                hosted.headline(hosted.Hosted(browser, server, baseline, demos), rows)
            if "loopback" in parts:
                controls.on_loopback(browser, server, baseline)
            if "sweeps" in parts:
                controls.sweeps(demos)
            if "controls" in parts:
                controls.every_control(browser, server, baseline, demos)
            if "guides" in parts:
                controls.guide_steps(browser, server, demos)
            if "table" in parts:
                tables.in_core()
                tables.in_browser(browser, server)
        for part, measure in (
            ("class", classroom.load),
            ("vote", voting.measure),
            ("memory", classroom.memory),
            ("uploads", tables.class_uploads),
            ("cold", classroom.cold_start),
        ):
            if part in parts:
                measure(browser)


if __name__ == "__main__":
    main()
