"""make names: writes docs/names.md, the list of what a guide can name in each demo."""

from bench.harness import ROOT
from pages.course.chapter import DEMOS
from pages.kit.demo import Demo
from pages.kit.words.names import names

FILE = ROOT / "docs/names.md"
_HEADER = """\
# Names for guides

These are the names that [a step](words.md#steps) can use. Like a demo's id, a name is never removed once it is released.
`make names` writes this page.

| Demo | Layers | Readouts | Controls |
|---|---|---|---|
"""


def listed(demo: Demo) -> list[list[str]]:
    return [sorted(names(demo).layers), sorted(names(demo).readouts), list(demo.controls)]


def main() -> None:
    rows = [[[demo.id], *listed(demo)] for demo in DEMOS.values()]
    cells = [[", ".join(f"`{name}`" for name in group) for group in row] for row in rows]
    FILE.write_text(_HEADER + "".join(f"| {' | '.join(row)} |\n" for row in cells), "utf-8")


if __name__ == "__main__":
    main()
