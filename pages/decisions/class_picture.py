"""Labelled points and learnt regions, as marks."""

from dataclasses import replace

import numpy as np

from core.arrays import Array, Indices
from core.class_data import ClassData
from core.outlines import Outlines, Window
from pages.decisions.learning import REACH, predict, smooth_fit, source
from pages.kit import CLASSES, Axis, Grid, Mark, Role, dots, label, memo, paths, polygons, shortened

MOST_DOTS = 150
LONGEST_NAME = 16
SYMBOLS = {
    "circle": "●", "square": "■", "triangle-up": "▲", "diamond": "◆", "cross": "✚",
    "x": "✖", "triangle-down": "▼", "star": "★", "triangle-left": "◄", "triangle-right": "►",
}  # fmt: skip
"""One for each class, with the character that stands for it in text. The three colours repeat."""
SAMPLE_AXES = Axis("x₁", -REACH - 0.1, REACH + 0.1), Axis("x₂", -REACH - 0.1, REACH + 0.1)


@memo
def shown(cases: ClassData) -> Indices:
    """The first training rows, which are in a random order, and at least one of each class."""
    return np.union1d(np.arange(min(MOST_DOTS, len(cases.x))), np.unique(cases.labels, return_index=True)[1])


@memo
def table_axes(cases: ClassData) -> tuple[Axis, Axis]:
    def axis(j: int) -> Axis:
        values = cases.x[shown(cases), j]
        margin = 0.08 * float(np.ptp(values)) or 1
        return Axis(
            shortened(cases.features[j], 40), values.min() - margin, values.max() + margin, units=cases.units[j]
        )

    return axis(0), axis(1)


@memo
def window(x: Axis, y: Axis, cells: int = 72) -> Window:
    return Window((x.low, x.high), (y.low, y.high), cells)


def learnt(cases: ClassData, model: str, flexibility: int, axes: tuple[Axis, Axis]) -> Outlines:
    grid = window(*axes)
    if model == "neighbours":
        # Among thousands of rows the vote changes at almost every node, and each change adds to the paths.
        grid = window(*axes, 40) if len(cases.x) > 1000 else grid
        return grid.by_decisions(lambda points: predict(cases, model, flexibility, points), len(cases.classes))
    return grid.by_scores(smooth_fit(cases, model, flexibility).scores(grid.nodes))


@memo
def optimal_boundary(data: str) -> list[Array]:
    known, grid = source(data, ()), window(*SAMPLE_AXES)
    return grid.by_scores(known.scores(grid.nodes)).boundaries if known else []


def region_marks(outlines: Outlines) -> list[Mark]:
    fills = [
        polygons([ring for region in outlines.regions[k::3] for ring in region], role, "Region", opacity=0.14)
        for k, role in enumerate(CLASSES)
    ]
    return [*fills, paths(outlines.boundaries, Role.INK, "Learnt", width=1.8).keyed()]


def point_marks(cases: ClassData) -> list[Mark]:
    """One trace for each colour. Beyond three classes, each point has its class's symbol, and each class a label."""
    x, labels = cases.x[shown(cases)], cases.labels[shown(cases)]
    marks: list[Mark] = []
    for k, (role, name) in enumerate(zip(CLASSES, cases.classes, strict=False)):
        rows = labels % 3 == k
        mark = dots(x[rows, 0], x[rows, 1], role, shortened(name, LONGEST_NAME), size=9 if len(x) < 100 else 7)
        if len(cases.classes) > 3:
            marker = mark.style["marker"] | {"symbol": np.array(list(SYMBOLS))[labels[rows]].tolist(), "opacity": 0.75}
            marks.append(replace(mark, style=mark.style | {"marker": marker}, name="Training rows"))
        else:
            marks.append(mark.keyed() if rows.any() else mark)
    if len(cases.classes) > 3:
        for k, (name, glyph) in enumerate(zip(cases.classes, SYMBOLS.values(), strict=False)):
            middle = np.median(x[labels == k], axis=0)
            marks.append(label(middle[0], middle[1], f"{glyph} {shortened(name, LONGEST_NAME)}", side="middle center"))
    return marks


def symbol_key(cases: ClassData) -> list[Grid]:
    """For more classes than the chart's key can hold."""
    if len(cases.classes) <= 3:
        return []
    header = [
        "",
        *(
            f"{glyph} {shortened(name, LONGEST_NAME)}"
            for name, glyph in zip(cases.classes, SYMBOLS.values(), strict=False)
        ),
    ]
    counts = [f"{count:,}" for count in np.bincount(cases.labels)]
    return [Grid("The classes and their training rows", header, [["rows", *counts]], wraps=True)]
