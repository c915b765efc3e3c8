"""Random variables as repeated draws: counts of boxes and fruits, whose shares settle at the probabilities."""

import math
from typing import Annotated

import numpy as np

from core.arrays import Array, Indices
from core.probability.discrete import from_counts
from core.probability.frequencies import after_runs, count_pairs, draw_pairs, share_error
from pages.kit import Axis, Choice, Demo, Grid, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider, Switch
from pages.kit.marks import Mark, apart, area, boxes, dots, hline, label, layer, line, spot
from pages.kit.memo import memo
from pages.kit.rows import Bars, Row, Rows, Table
from pages.kit.text import number, plural, sentences

BOXES = {"red": Role.CLASS_1, "blue": Role.CLASS_2, "green": Role.TRUTH}
FRUITS = {"apple": (Role.TRUTH, "diamond"), "orange": (Role.ACCENT, "circle"), "lime": (Role.CLASS_3, "triangle-up")}
BOX_NAMES, FRUIT_NAMES = ("Red", "Blue", "Green"), ("Apples", "Oranges", "Limes")
CONTENTS, CHANCES = ((2, 6, 0), (3, 1, 0), (0, 0, 0)), (0.4, 0.6, 0)
MOST, RUN, LATEST = 10_000, 5, 6
DRAWS = Slider("Number of draws N", 1, MOST, 100, log=True, whole=True)
PLOTTED = np.union1d(DRAWS.stops, np.geomspace(1, MOST, 90).round()).astype(np.intp)
BAND = np.geomspace(1, MOST, 33)
BOX_WIDTH, TABLE_TOP = 0.31, 0.64
"""The first panel is a unit square. The boxes stand on its left, each beside its row of the table."""


class Settings(Record):
    draws: Annotated[int, DRAWS]
    fruit: Annotated[str, Choice("Follow the", {"orange": "Oranges", "apple": "Apples", "lime": "Limes"})]
    shares: Annotated[bool, Switch("Divide the counts by N")]
    seed: Annotated[int, Seed()]
    chances: Annotated[Row, Bars("Probability of each box", CHANCES, most=3, names=BOX_NAMES, folded=True)]
    contents: Annotated[
        Rows, Table("In the boxes", BOX_NAMES, FRUIT_NAMES, default=CONTENTS, high=12, whole=True, folded=True)
    ]
    box: Annotated[str, Choice("Ask about the box", dict(zip(BOXES, BOX_NAMES, strict=True)), folded=True)]

    @property
    def every_chance(self) -> Row:
        """While the green box is not on offer, only two chances are typed."""
        return (*self.chances, 0)[:3]


class Result(Record):
    """Tables have a row for each box and a column for each fruit. A number that is not defined is NaN."""

    joint: Array
    counts: Indices
    latest: list[tuple[int, int]]
    """The box and the fruit of the last few draws."""
    running: Array
    """The fruit's share after each number of draws in `PLOTTED`."""
    runs: int = 0
    share: float = math.nan
    probability: float = math.nan
    error: float = math.nan
    after_run: float = math.nan
    share_given: float = math.nan
    probability_given: float = math.nan


@memo
def experiment(chances: Row, contents: Rows, seed: int, fruit: int) -> tuple[Array, Indices, Indices, Array, Indices]:
    """P(X, Y); every draw's box and fruit; one fruit's running share; and the draws that follow a run of it."""
    sizes = np.sum(contents, axis=1, keepdims=True)
    joint = from_counts(np.array(chances)[:, None] * contents / np.maximum(sizes, 1))
    rows, columns = draw_pairs(joint, seed, MOST)
    return joint, rows, columns, np.cumsum(columns == fruit)[PLOTTED - 1] / PLOTTED, after_runs(columns == fruit, RUN)


def ratio(part: float, total: float) -> float:
    return float(part / total) if total else math.nan


def compute(settings: Settings) -> Result:
    chances = settings.every_chance
    if not any(chance and any(row) for chance, row in zip(chances, settings.contents, strict=True)):
        return Result(np.zeros((3, 3)), np.zeros((3, 3), dtype=np.intp), [], np.zeros(0))
    n, box, fruit = settings.draws, list(BOXES).index(settings.box), list(FRUITS).index(settings.fruit)
    joint, rows, columns, running, followers = experiment(chances, settings.contents, settings.seed, fruit)
    counts, after = count_pairs(rows[:n], columns[:n], (3, 3)), columns[followers[followers < n]]
    probability = ratio(joint[:, fruit].sum(), joint.sum(axis=0).sum())
    return Result(
        joint,
        counts,
        list(zip(rows[:n][-LATEST:].tolist(), columns[:n][-LATEST:].tolist(), strict=True)),
        running,
        runs=len(after),
        share=counts[:, fruit].sum() / n,
        probability=probability,
        error=float(share_error(probability, n)),
        after_run=ratio(int(np.sum(after == fruit)), len(after)),
        share_given=ratio(counts[box, fruit], counts[:, fruit].sum()),
        probability_given=ratio(joint[box, fruit], joint[:, fruit].sum()),
    )


def in_use(contents: Rows) -> tuple[list[int], list[int]]:
    """The boxes and the fruits to show: all but the empty ones."""
    filled = np.array(contents) > 0
    return np.flatnonzero(filled.any(axis=1)).tolist() or [0], np.flatnonzero(filled.any(axis=0)).tolist() or [0]


def with_totals(table: Array | Indices, rows: list[int], columns: list[int]) -> Array:
    cells = table[rows][:, columns].astype(np.float64)
    cells = np.column_stack([cells, cells.sum(axis=1)])
    return np.vstack([cells, cells.sum(axis=0)])


def box_marks(settings: Settings, result: Result, rows: list[int], columns: list[int]) -> list[Mark]:
    """The boxes with their fruit, and above them the latest draws."""
    height, marks = TABLE_TOP / (len(rows) + 0.6), list[Mark]()
    places: dict[int, list[tuple[float, float]]] = {column: [] for column in columns}
    for i, row in enumerate(rows):
        name, top = list(BOXES)[row], TABLE_TOP - i * height
        outline = boxes(0, BOX_WIDTH, top - 0.94 * height, top, BOXES[name], f"The {name} box", opacity=0.06, edge=1.6)
        marks += [outline.decoration(), label(0.012, top - 0.008, f"{name} box", BOXES[name], "bottom right")]
        inside = [column for column in columns for _ in range(int(settings.contents[row][column]))]
        lines = 1 if len(inside) <= 5 else 2 if len(inside) <= 18 else 3
        across = math.ceil(len(inside) / lines)
        for k, column in enumerate(inside):
            x, y = k % across - (across - 1) / 2, k // across - (lines - 1) / 2
            places[column].append(
                (BOX_WIDTH / 2 + x * min(0.055, 0.29 / across), top - height * (0.62 + 0.5 * y / lines))
            )
    names = []
    for k, (row, column) in enumerate(result.latest):
        x, name = (k + 0.5) / LATEST, list(BOXES)[row]
        places[column].append((x, 0.885))
        names.append(label(x, 0.86, name, BOXES[name], "bottom center"))
    marks.append(apart(names, Role.INK, "Boxes of the latest draws"))
    first = settings.draws - len(result.latest) + 1
    heading = "Draw 1" if settings.draws == 1 else f"Draws {first:,} to {settings.draws:,}"
    marks.append(label(0, 0.935, heading if result.latest else "No draws", Role.GUIDE, "top right"))
    size = 12 if max(map(sum, settings.contents)) <= 8 and len(rows) < 3 else 9
    for column, points in places.items():
        (x, y), (role, symbol) = np.reshape(points, (-1, 2)).T, list(FRUITS.values())[column]
        marks.append(dots(x, y, role, FRUIT_NAMES[column], size=size, symbol=symbol).in_legend().decoration())
    return layer("boxes", *marks)


def table_marks(settings: Settings, result: Result, rows: list[int], columns: list[int]) -> list[Mark]:
    """Cells that show their count as a number, and as the shaded share of their width."""
    counts, n = with_totals(result.counts, rows, columns), settings.draws
    width, height = (0.98 - BOX_WIDTH) / (len(columns) + 1), TABLE_TOP / (len(rows) + 0.6)
    lefts, tops = BOX_WIDTH + 0.02 + width * np.arange(len(columns) + 1), TABLE_TOP - height * np.arange(len(rows) + 1)
    left, top = (each.ravel() for each in np.meshgrid(lefts[:-1], tops[:-1]))
    low, inner = top - 0.94 * height, 0.95 * width
    marks: list[Mark] = [
        boxes(left, left + inner * counts[:-1, :-1].ravel() / n, low, top, Role.DATA, "Shares", opacity=0.3)
        .decoration()
        .layer("counts"),
        boxes(left, left + inner, low, top, Role.DATA, "Cells", opacity=0.03, edge=1).decoration().layer("counts"),
        label(lefts[-1] + inner / 2, TABLE_TOP + 0.012, "Total", Role.GUIDE).layer("totals"),
        label(BOX_WIDTH, tops[-1] - 0.3 * height, "Total", Role.GUIDE, "middle left").layer("totals"),
    ]
    for j, column in enumerate(columns):
        role = list(FRUITS.values())[column][0]
        marks.append(label(lefts[j] + inner / 2, TABLE_TOP + 0.012, FRUIT_NAMES[column], role).layer("counts"))
    for (i, j), count in np.ndenumerate(counts):
        text = number(count / n, ".3f") if settings.shares else f"{count:,.0f}"
        x, y = float(lefts[j] + inner / 2), float(tops[i] - (0.3 if i == len(rows) else 0.47) * height)
        is_total = i == len(rows) or j == len(columns)
        marks.append(label(x, y, text, side="middle center").layer("totals" if is_total else "counts"))
    return marks


def share_panel(settings: Settings, result: Result) -> Panel:
    name, p, n = settings.fruit, result.probability, settings.draws
    at, band_at, level = (PLOTTED, BAND, [p]) if result.latest else (PLOTTED[:0], BAND[:0], [])
    reach = 2 * share_error(p, BAND) if result.latest else band_at
    upper, lower = np.minimum(p + reach, 1), np.maximum(p - reach, 0)
    marks: list[Mark] = [
        area(band_at, upper, lower, Role.TRUTH, "± 2 standard errors", opacity=0.14).in_legend().layer("band"),
        hline(level, Role.TRUTH, f"P({name})", width=2).in_legend().layer("probability"),
        line(at, result.running, Role.DATA, f"Share of {name}s", width=2.2).first(int(np.sum(at <= n))),
        *([spot(n, result.share, Role.DATA)] if result.latest else []),
    ]
    x = Axis("Number of draws N", 0.9, 1.3 * MOST, log=True)
    return Panel(f"The share of {name}s so far", x, Axis.probability("Share", -0.04, 1.04), marks, layer="share")


def draw(settings: Settings, result: Result) -> Scene:
    fruit, box, (rows, columns) = settings.fruit, settings.box, in_use(settings.contents)
    marks = [*table_marks(settings, result, rows, columns), *box_marks(settings, result, rows, columns)]
    exact = zip([*(BOX_NAMES[row] for row in rows), "Total"], with_totals(result.joint, rows, columns), strict=True)
    found = result.counts[:, list(FRUITS).index(fruit)]
    chances, box_count = settings.every_chance, max(rows[-1] + 1, 2)
    skipped = any(chance and not any(row) for chance, row in zip(chances, settings.contents, strict=True))
    x, y, text_room = Axis.bare(-0.01, 1.01), Axis.bare(0, 1.02), (7 * len(columns) + 7, 5 * len(rows) + 9)
    return Scene(
        panels=[
            Panel("Pick a box, and then a fruit", x, y, marks, weight=1.5, text_room=text_room),
            share_panel(settings, result),
        ],
        readouts={
            "share": Readout(f"Share of {fruit}s", result.share, role=Role.DATA, otherwise="undefined"),
            "probability": Readout(f"P({fruit})", result.probability, role=Role.TRUTH, otherwise="undefined"),
            "share_given": Readout(f"{box.capitalize()} among {fruit}s", result.share_given, otherwise="none yet"),
            "probability_given": Readout(f"P({box} | {fruit})", result.probability_given, otherwise="undefined"),
            "standard_error": Readout("Standard error", result.error, ".4f", otherwise="undefined"),
            "after_run": Readout(f"Share after {RUN} in a row", result.after_run, otherwise="no run yet"),
        },
        takeaway=takeaway(settings, result, int(found.sum())),
        slots={
            "count": f"{found.sum():,}",
            "total": f"{settings.draws:,}",
            "cell": f"{found[list(BOXES).index(box)]:,}",
            "cell_share": number(found[list(BOXES).index(box)] / settings.draws, ".3f"),
            "count_terms": " + ".join(f"{found[row]:,}" for row in rows),
            "runs": f"{result.runs:,}",
        },
        grids=[
            Grid(
                "The probabilities that the shares approach",
                ["", *(FRUIT_NAMES[column] for column in columns), "Total"],
                [[name, *(number(p, ".3f") for p in row)] for name, row in exact],
            )
        ],
        note="When an empty box is picked, we pick again." if skipped and result.latest else "",
        supplied={"chances": chances},
        limits={"chances": 3 if chances[2] else box_count, "box": box_count, "fruit": max(columns[-1] + 1, 2)},
    )


def takeaway(settings: Settings, result: Result, count: int) -> str:
    fruit, p, n = settings.fruit, result.probability, settings.draws
    if not result.latest:
        return "There is nothing to draw. Put some fruit in a box whose probability is above 0."
    if p in (0, 1):
        return (
            f"The probability of {fruit}s is {p:.0f} here, so their share is exactly {p:.0f} after any number of draws."
        )
    return sentences(
        f"{plural(n, 'draw')} gave {plural(count, fruit)}, which is a share of {number(result.share, '.3f')}.",
        f"The probability is {number(p)}, and a share typically misses it by about {number(result.error, '.2g')} at this N.",
    )


PRESETS: Presets = {
    "Ten draws": {"draws": 10},
    "The long run": {"draws": MOST, "shares": True},
    "Three boxes": {
        "draws": 1000,
        "chances": (0.3, 0.2, 0.5),
        "contents": ((2, 5, 3), (3, 1, 0), (4, 2, 2)),
        "box": "green",
    },
}
DEMO = Demo(Settings, compute, draw, PRESETS)
