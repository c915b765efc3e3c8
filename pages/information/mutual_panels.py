"""The panels of the mutual-information demo."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Array
from core.information import NATS_PER, product_of_marginals
from pages.information.common import amount_axis
from pages.information.mutual_result import FLIPS, Result
from pages.kit import Axis, Grid, Panel, Role
from pages.kit.marks import Mark, boxes, hline, label, line, spot
from pages.kit.text import number


def squares(joint: Array, product: Array, largest: float, x: Array, y: Array) -> list[Mark]:
    """A square at each (x, y), whose area is the cell's probability."""
    half, other = (0.46 * np.sqrt(each / largest) for each in (joint, product))
    outline_x = x.reshape(-1, 1) + other.reshape(-1, 1) * [-1, -1, 1, 1, -1]
    outline_y = y.reshape(-1, 1) + other.reshape(-1, 1) * [-1, 1, 1, -1, -1]
    return [
        boxes(x - half, x + half, y - half, y + half, Role.DATA, "p(x, y)", opacity=0.4)
        .decoration()
        .in_legend()
        .layer("joint"),
        line(outline_x, outline_y, Role.MODEL, "p(x) p(y)", width=1.6).decoration().in_legend().layer("product"),
    ]


def cell_values(joint: Array, x_names: Sequence[str], y_names: Sequence[str]) -> dict[str, dict[str, float]]:
    """For the export: the probabilities that the squares' areas stand for."""
    names = [f"{x}, {y}" for x in x_names for y in y_names]
    tables = {"p(x, y)": joint, "p(x) p(y)": product_of_marginals(joint) if joint.any() else joint}
    return {title: dict(zip(names, table.ravel().tolist(), strict=True)) for title, table in tables.items()}


def stack_panel(result: Result, top_bits: float, unit: str, *, roomy: bool) -> Panel:
    """H[X] and H[Y] overlap by the mutual information, and together span H[X, Y]."""
    only_x, shared, only_y = np.nan_to_num([result.x_given_y, result.information, result.y_given_x])
    parts = (
        (0, only_x, np.array([2, 0]), Role.CLASS_1, "H[X|Y]", 0.2, "x_given_y"),
        (only_x, shared, np.array([2, 1, 0]), Role.ACCENT, "I[X,Y]", 0.65, "overlap"),
        (only_x + shared, only_y, np.array([1, 0]), Role.CLASS_2, "H[Y|X]", 0.2, "y_given_x"),
    )
    x = amount_axis("", 0, 1.02 * top_bits, unit)
    marks: list[Mark] = []
    for start, size, rows, role, name, opacity, layer_name in parts:
        part = boxes(start, start + size, rows - 0.36, rows + 0.36, role, name, opacity=opacity, edge=1)
        part = part.stands_for(size, rows).spoiler().layer(layer_name)
        marks.append(part if roomy else part.in_legend())
        if roomy and size > 0.13 * x.high:
            texts = [name if row else number(size, ".3f") for row in rows]
            marks += [
                label(start + size / 2, row, text, side="middle center").spoiler().layer(layer_name)
                for row, text in zip(rows, texts, strict=True)
            ]
    y = Axis("", -0.55, 2.55, ticks={2: "H[X]", 1: "H[Y]", 0: "H[X,Y]"}, categories=True)
    return Panel(
        "The entropies of X and Y, and of the pair" if roomy else "The overlap is I",
        x,
        y,
        marks,
        weight=1.25 if roomy else 1,
    )


def curve_panel(title: str, flip: float, result: Result, unit: str) -> Panel:
    has_chance = not np.isnan(result.chance)
    marks: list[Mark] = [
        line(FLIPS, result.curve, Role.ACCENT, "Mutual information").spoiler(),
        spot(flip, result.noisy if has_chance else result.information, Role.ACCENT).spoiler(),
    ]
    if has_chance:
        marks.append(hline(result.chance, Role.GUIDE, "By chance").in_legend())
    top = max(float(np.nanmax([*result.curve, result.chance])) * NATS_PER[unit], 1e-4) / NATS_PER["bits"]
    return Panel(
        "I against noise",
        Axis(title, -0.03, 1.03),
        amount_axis("", -0.04 * top, 1.12 * top, unit),
        marks,
        layer="curve",
    )


def small_table(joint: Array, product: Array, largest: float) -> tuple[Panel, Grid]:
    """Laid out like the typed cells."""
    (down, across), (row, column) = joint.shape, np.indices(joint.shape, dtype=float)
    marks = squares(joint, product, max(largest, product.max()) or 1, column, -row)
    marks += [
        label(c, -r, number(p, ".2f" if p == round(p, 2) else ".3f"), side="middle center")
        for (r, c), p in np.ndenumerate(joint)
    ]
    x = Axis("Y", -0.5, across - 0.5, ticks={k: str(k) for k in range(across)}, categories=True)
    y = Axis("X", 0.5 - down, 0.5, ticks={-k: str(k) for k in range(down)}, categories=True)
    rows = [[f"X = {k}", *(f"{each:.3f}" for each in (*cells, sum(cells)))] for k, cells in enumerate(product.tolist())]
    rows.append(["p(y)", *(f"{each:.3f}" for each in product.sum(axis=0).tolist()), ""])
    grid = Grid("If X and Y were independent: p(x) p(y)", ["", *(f"Y = {k}" for k in range(across)), "p(x)"], rows)
    text_room = (4.5 * across, 4.5 * down)
    return Panel("The joint table", x, y, marks, square=True, text_room=text_room, weight=1.2, layer="joint"), grid
