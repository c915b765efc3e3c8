"""Pictures of what the cells demo counts: the cells of a bare grid, and the weights of a polynomial."""

import numpy as np

from core.arrays import Array
from core.dimensionality import cell_count, terms_of_order
from pages.kit import Axis, Grid, Panel, Role
from pages.kit.marks import Mark, boxes, dots, label, line, polygons, segments, spot
from pages.kit.text import subscript, superscript

ORDERS = range(1, 5)
DEPTH = 0.36, 0.3
"""Where the third axis of a unit cube points, on the page."""
LEFTS = (0, 1.25, 2.5)


def grid_lines(cells: int, dimension: int) -> Array:
    """Rows of (x0, y0, x1, y1) for a unit line, square or cube. Of the cube, only three faces can be seen."""
    cuts, (dx, dy) = np.arange(cells + 1) / cells, DEPTH
    if dimension == 1:
        return np.array([(0, 0, 1, 0), *((at, -0.05, at, 0.05) for at in cuts)])
    front = [each for at in cuts for each in ((at, 0, at, 1), (0, at, 1, at))]
    going_back = [(x, y, x + dx, y + dy) for at in cuts for x, y in ((at, 1), (1, at))]
    behind = [(x + at * dx, y + at * dy, 1 + at * dx, 1 + at * dy) for at in cuts for x, y in ((0, 1), (1, 0))]
    return np.array(front if dimension == 2 else front + going_back + behind)


def bare_grid_panel(cells: int, dimension: int) -> Panel:
    """The grids for one, two and three features, with the present one picked out."""
    lines = np.vstack([grid_lines(cells, d) + np.array([left, 0, left, 0]) for d, left in enumerate(LEFTS, 1)])
    dx, dy = DEPTH
    outlines: dict[int, list[tuple[float, float]]] = {
        1: [(0, -0.05), (0, 0.05), (1, 0.05), (1, -0.05)],
        2: [(0, 0), (0, 1), (1, 1), (1, 0)],
        3: [(0, 0), (0, 1), (dx, 1 + dy), (1 + dx, 1 + dy), (1 + dx, dy), (1, 0)],
    }
    chosen = [np.add(outlines[d], (left, 0)) for d, left in enumerate(LEFTS, 1) if d == dimension]
    marks: list[Mark] = [
        polygons(chosen, Role.ACCENT, "The present grid", opacity=0.35).decoration(),
        segments(lines[:, 0], lines[:, 1], lines[:, 2], lines[:, 3], Role.INK, "The cells", width=1.1).decoration(),
    ]
    for d, left in enumerate(LEFTS, 1):
        marks += [
            label(left + 0.5, -0.1, f"D = {d}", side="bottom center"),
            label(left + 0.5, -0.36, f"{cell_count(cells, d):,} cells", Role.ACCENT, "bottom center"),
        ]
    x, y = Axis.bare(-0.05, 3.9), Axis.bare(-0.65, 1.35)
    return Panel("The cells of a grid", x, y, marks, square=True, weight=1.3, layer="bare_grid")


def pairs_panel(dimension: int) -> Panel:
    """The products xᵢxⱼ as a matrix in the unit square. Each one above the diagonal repeats one below it."""
    (row, column), size = np.indices((dimension, dimension)), 1 / dimension
    left, top = column * size, 1 - row * size
    marks: list[Mark] = [
        boxes(left[some], left[some] + size, top[some] - size, top[some], role, name, opacity=opacity, edge=1)
        .decoration()
        .in_legend()
        for some, role, name, opacity in (
            (column <= row, Role.MODEL, "Needs a weight", 0.3),
            (column > row, Role.GUIDE, "A repeat", 0.06),
        )
    ]
    names = [f"x{subscript(i + 1)}" for i in range(dimension)]
    for i, name in enumerate(names):
        marks.append(label(-0.01, 1 - (i + 0.5) * size, name, side="middle left"))
        marks.append(label((i + 0.5) * size, 1.01, name if dimension <= 9 or i % 2 == 0 else ""))
    for i, j in np.ndindex(row.shape if dimension <= 5 else (0, 0)):
        role = Role.INK if j <= i else Role.GUIDE
        marks.append(label((j + 0.5) * size, 1 - (i + 0.5) * size, names[i] + names[j], role, "middle center"))
    x, y = Axis.bare(-0.13, 1.01), Axis.bare(-0.01, 1.12)
    return Panel("The products of two features", x, y, marks, square=True, layer="pairs")


def orders_panel(dimension: int) -> Panel:
    different = [terms_of_order(dimension, order) for order in ORDERS]
    every = [dimension**order for order in ORDERS]
    marks: list[Mark] = [
        line(ORDERS, every, Role.GUIDE, "With repeats, Dᴹ").in_legend(),
        dots(ORDERS, every, Role.GUIDE, "With repeats", size=6).decoration(),
        line(ORDERS, different, Role.MODEL, "Weights, n(D, M)").in_legend(),
        *(spot(m, n, Role.MODEL, f" {n:,}", "bottom right") for m, n in zip(ORDERS, different, strict=True)),
    ]
    x = Axis("Order M: the number of factors", 0.7, 4.6, ticks={m: str(m) for m in ORDERS})
    y = Axis("Count", 0.3, 40_000, log=True, ticks={10.0**power: f"10{superscript(power)}" for power in range(5)})
    return Panel("The products of each order", x, y, marks, layer="orders")


def orders_grid(dimension: int) -> Grid:
    rows = [[f"D = {d}", *(f"{terms_of_order(d, order):,}" for order in ORDERS)] for d in range(1, dimension + 1)]
    caption = "The weights n(D, M). Each is the sum of the column on its left, down to its own row"
    return Grid(caption, ["", *(f"M = {order}" for order in ORDERS)], rows)
