"""Two invented samples of 60 points, in the shapes of the book's Figures 1.10 and 1.11, and their pictures."""

import numpy as np

from core.arrays import Array
from core.probability import draws
from pages.kit import Axis, Panel, Role
from pages.kit.marks import Mark, bars, boxes, dots, label, segments
from pages.kit.memo import memo
from pages.kit.rows import Rows
from pages.kit.text import number

SAMPLES: dict[str, Rows] = {
    "5x3": ((7, 6, 4, 2, 1), (3, 5, 8, 5, 2), (1, 2, 3, 5, 6)),
    "9x2": ((3, 6, 8, 8, 5, 3, 1, 0, 0), (0, 0, 0, 1, 3, 5, 8, 6, 3)),
}
"""The count in each cell, with a row for each Y."""
COLUMN = 3
"""The X whose conditional probability is a readout."""


def whole_ticks(count: int) -> dict[float, str]:
    return {value: str(value) for value in range(1, count + 1)}


@memo
def points(counts: Rows) -> Mark:
    """Each point is put at a random place inside its cell."""
    cells = np.array(counts, dtype=np.intp)
    y, x = (np.repeat(each.ravel() + 1, cells.ravel()) for each in np.indices(cells.shape))
    dx, dy = 0.8 * (draws.uniform(0, (2, len(x))) - 0.5)
    return dots(x + dx, y + dy, Role.DATA, "Points", size=7).stands_for(x, y)


def counts_panel(counts: Rows, row: int, *, as_points: bool) -> Panel:
    """The grid with its totals. Y runs upwards, as in the book."""
    cells = np.array(counts, dtype=np.intp)
    down, across = cells.shape
    x, y = np.arange(across + 1) + 0.5, np.arange(down + 1) + 0.5
    marks: list[Mark] = [
        boxes(x[0], x[-1], row - 0.5, row + 0.5, Role.MODEL, "The chosen row", opacity=0.12, edge=2.5).decoration(),
        segments(x, y[0], x, y[-1], Role.GUIDE, "The columns", width=1).decoration(),
        segments(x[0], y, x[-1], y, Role.GUIDE, "The rows", width=1).decoration(),
    ]
    if as_points:
        marks.append(points(counts))
        right, top = x[-1] + 0.05, y[-1] + 0.02
    else:
        column = boxes(COLUMN - 0.5, COLUMN + 0.5, y[0], y[-1], Role.TRUTH, f"The column X = {COLUMN}", opacity=0.14)
        marks.append(column.decoration())
        for (j, i), count in np.ndenumerate(cells):
            marks.append(
                label(i + 1, j + 1, "nᵢⱼ = " * ((i + 1, j + 1) == (COLUMN, row)) + str(count), side="middle center")
            )
        for i, total in enumerate(cells.sum(axis=0), 1):
            marks.append(label(i, y[-1] + 0.05, "cᵢ = " * (i == COLUMN) + str(total), Role.TRUTH))
        for j, total in enumerate(cells.sum(axis=1), 1):
            marks.append(label(x[-1], j, "\u2002" + "rⱼ = " * (j == row) + str(total), Role.MODEL, "middle right"))
        right, top = x[-1] + 1.1, y[-1] + 0.5
    axes = Axis("X", 0.45, right, ticks=whole_ticks(across)), Axis("Y", 0.47, top, ticks=whole_ticks(down))
    title = f"N = {cells.sum()} points" if as_points else f"The counts of N = {cells.sum()} points"
    return Panel(title, *axes, marks, weight=1.3, layer="counted_points")


def rows_panel(p_y: Array) -> Panel:
    y = np.arange(1, len(p_y) + 1)
    marks: list[Mark] = [bars(y, p_y, Role.TRUTH, "P(Y)", opacity=0.25)]
    marks += [label(at, p + 0.01, number(p), Role.TRUTH) for at, p in enumerate(p_y, 1)]
    x = Axis("Y", 0.4, len(y) + 0.6, ticks=whole_ticks(len(y)))
    return Panel("The distribution of Y", x, Axis.probability("P(Y)", 0, 1), marks, weight=0.7, layer="p_y")


def product_rule(counts: Rows, row: int) -> str:
    cell, in_row, total = counts[row - 1][COLUMN - 1], sum(counts[row - 1]), np.sum(counts)
    return (
        f"Of the {total} points, {in_row} have Y = {row}, and {cell} of those have X = {COLUMN}. "
        f"So the joint probability is {cell}/{total} = {cell}/{in_row} × {in_row}/{total}, which is the product rule."
    )
