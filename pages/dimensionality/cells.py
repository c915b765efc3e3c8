"""Voting in the cells of a grid, which empty as features are added."""

from typing import Annotated

import numpy as np

from core.arrays import Array, Indices
from core.data.columns import Columns, Units
from core.dimensionality import cell_count, polynomial_terms, terms_of_order, uniform_occupancy
from core.dimensionality.cell_vote import Census, cell_of, census, winners
from core.probability.draws import permutation
from core.refusal import quoted, shortened
from pages.dimensionality.counting_panels import bare_grid_panel, orders_grid, orders_panel, pairs_panel
from pages.dimensionality.labelled import colour_groups, table, table_note
from pages.kit import Axis, Choice, Demo, Handle, OwnData, Panel, Presets, Readout, Record, Role, Scene, Slider, Switch
from pages.kit.controls import TableUnits
from pages.kit.marks import Mark, boxes, dots, line, paths, segments, spoilers, spot
from pages.kit.memo import memo
from pages.kit.roles import CLASSES
from pages.kit.text import number, percent, plural, sentences, superscript

MOST_FEATURES = 13
MOST_DOTS = 200
CUBIC = 3
CROSS = 0.012 * np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]])


def query_slider(label: str, feature: int) -> Slider:
    def on_table(own: Columns) -> TableUnits:
        return TableUnits(f"New point: {shortened(own[feature].name, 20)}", Units.of_range(own[feature]))

    return Slider(label, 0, 1, 0.5, step=0.01, folded=True, on_table=on_table)


class Settings(Record):
    dimension: Annotated[int, Slider("Features D", 1, MOST_FEATURES, 2, whole=True)]
    cells: Annotated[int, Slider("Cells per axis K", 2, 10, 5, whole=True)]
    view: Annotated[str, Choice("The second chart shows", {"shares": "Shares", "counts": "Counts"})]
    uniform: Annotated[int, Slider("Uniform points, to compare", 10, 1_000_000, 200, log=True, whole=True, folded=True)]
    across: Annotated[float, query_slider("New point, across", 0)]
    up: Annotated[float, query_slider("New point, up", 1)]
    bare_grid: Annotated[bool, Switch("Show the grid in 1, 2 and 3 dimensions", folded=True)]
    weights: Annotated[bool, Switch("Show the weights of a polynomial", folded=True)]
    own: Annotated[Columns, OwnData(need="classes")]


class Result(Record):
    """`totals`, `terms` and `uniform_shares` have an entry for each number of features, from 1."""

    dimension: int
    census: Census
    votes: Indices
    """The points of each class in the new point's cell."""
    totals: list[int]
    """The number of cells."""
    terms: list[int]
    uniform_points: int
    uniform_shares: Array


@memo
def counted(cells: int, own: Columns) -> Census:
    features, labels, _ = table(own)
    return census([Units.of_range(c).standardise(c.values) for c in features[:MOST_FEATURES]], labels, cells)


def compute(settings: Settings) -> Result:
    cells, counts = settings.cells, counted(settings.cells, settings.own)
    dimension, each = min(settings.dimension, len(counts.filled)), range(1, len(counts.filled) + 1)
    points = len(table(settings.own)[1]) if settings.own else settings.uniform
    return Result(
        dimension=dimension,
        census=counts,
        votes=counts.votes[dimension - 1, cell_of(settings.across, cells), cell_of(settings.up, cells)],
        totals=[cell_count(cells, d) for d in each],
        terms=[polynomial_terms(d, CUBIC) for d in each],
        uniform_points=points,
        uniform_shares=uniform_occupancy(points, cells, each),
    )


@memo
def plane(own: Columns) -> tuple[list[Axis], Indices, Array, Array]:
    """The axes of the first two features, the rows that are drawn, and where they lie."""
    features, labels, _ = table(own)
    rows, units = permutation(0, len(labels))[:MOST_DOTS].copy(), [Units.of_range(c) for c in features[:2]]
    axes = [Axis(c.name, -0.03, 1.03, units=u) for c, u in zip(features, units, strict=False)]
    return axes, rows, units[0].standardise(features[0].values[rows]), units[1].standardise(features[1].values[rows])


def grid_panel(settings: Settings, result: Result) -> Panel:
    dimension, cells, across, up, own = result.dimension, settings.cells, settings.across, settings.up, settings.own
    (axes, rows, x, y), (groups, names), counts = plane(own), colour_groups(own), result.census
    won, edges = winners(counts.votes[dimension - 1]), np.arange(cells + 1) / cells
    present, group = counts.depth[rows] >= dimension, groups[table(own)[1][rows]]
    marks: list[Mark] = []
    owners = [((won >= 0) & (groups[won] == g), CLASSES[g], f"Won by {name}", 0.2) for g, name in enumerate(names)]
    tied = (won < 0) & counts.votes[dimension - 1].any(axis=-1)
    for owned, role, name, opacity in [*owners, (tied, Role.GUIDE, "Tied", 0.16)]:
        i, j = np.nonzero(owned)
        shaded = boxes(edges[i], edges[i + 1], edges[j], edges[j + 1], role, name, opacity=opacity)
        marks.append(shaded.layer("winners"))
    level = edges if dimension > 1 else edges[[0, -1]]
    x0, y0, x1, y1 = np.vstack([[(at, 0, at, 1) for at in edges], [(0, at, 1, at) for at in level]]).T
    marks += [
        segments(x0, y0, x1, y1, Role.GUIDE, "The grid", width=1, opacity=0.5).decoration().layer("grid"),
        dots(x[~present], y[~present], Role.GUIDE, "In other cells", size=4, opacity=0.35).layer("elsewhere"),
    ]
    for g, name in enumerate(names):
        here = present & (group == g)
        marks.append(dots(x[here], y[here], CLASSES[g], name, size=7, opacity=0.9).in_legend())
    column, row = cell_of([across, up], cells)
    low, high = edges[row : row + 2] if dimension > 1 else (0, 1)
    left, right = edges[column : column + 2]
    outline = np.array([(left, low), (left, high), (right, high), (right, low), (left, low)])
    query = paths([outline, *(CROSS + np.array([across, up]))], Role.INK, "The new point", width=2.2)
    marks.append(query.stands_for(across, up).layer("new_point"))
    handles = [Handle("The new point", across, up, moves_x="across", moves_y="up")]
    return Panel(
        "Your rows" if own else "The wines", axes[0], axes[1], marks, handles=handles, weight=1.3, layer="points"
    )


def growth_panel(settings: Settings, result: Result) -> Panel:
    counts, dimension, totals = result.census, result.dimension, np.array(result.totals, dtype=float)
    each, shares = range(1, len(totals) + 1), counts.filled / totals
    axis = Axis("Features D", 0.6, each[-1] + 0.4, ticks={d: str(d) for d in each[:: 1 + (len(each) > 7)]})
    if settings.view == "counts":
        marks: list[Mark] = [
            line(each, totals, Role.ACCENT, "Cells").in_legend(),
            line(each, counts.filled, Role.DATA, "Filled").in_legend().spoiler(),
            line(each, result.terms, Role.MODEL, "Cubic's weights", dash="dash").in_legend(),
            spot(dimension, totals[dimension - 1], Role.ACCENT),
        ]
        top = max(3, len(each))
        ticks = {10.0**power: f"10{superscript(power)}" for power in range(0, top + 1, 1 + top // 6)}
        return Panel(
            "What grows with D", axis, Axis("Count", 1, 2 * 10.0**top, log=True, ticks=ticks), marks, layer="counts"
        )
    alone = f"{'Rows' if settings.own else 'Wines'} alone in a cell"
    marks = [
        line(each, result.uniform_shares, Role.GUIDE, f"{result.uniform_points:,} uniform points", width=2).in_legend(),
        line(each, shares, Role.DATA, "Cells filled").in_legend().layer("filled"),
        line(each, counts.alone, Role.ACCENT, alone, dash="dash").in_legend().layer("alone"),
        spot(dimension, shares[dimension - 1], Role.DATA).layer("filled"),
    ]
    return Panel("How the grid empties", axis, Axis.share("Share"), spoilers(*marks), layer="uniform")


def draw(settings: Settings, result: Result) -> Scene:
    own, dimension, (features, labels, classes) = settings.own, result.dimension, table(settings.own)
    filled, total = int(result.census.filled[dimension - 1]), result.totals[dimension - 1]
    rows, share = f"{len(labels):,} {'rows' if own else 'wines'}", filled / total
    slots = {
        "rows": f"{len(labels):,}",
        "filled_count": f"{filled:,}",
        "cell_count": number(total, ",.0f"),
        "per_axis": str(settings.cells),
        "dimension": str(dimension),
        "points": f"{result.uniform_points:,}",
        "uniform": number(result.uniform_shares[dimension - 1]),
    }
    if settings.weights:
        return weights_scene(result, slots)
    if settings.bare_grid:
        panels = [bare_grid_panel(settings.cells, dimension), grid_panel(settings, result)]
    else:
        panels = [grid_panel(settings, result), growth_panel(settings, result)]
    return Scene(
        panels=panels,
        readouts={
            "cell_count": Readout("Cells", total, ",.0f", Role.ACCENT),
            "filled": Readout("Cells filled", share, ".1%" if share >= 0.001 else ".1e", Role.DATA),
            "voters": Readout("Votes in its cell", int(result.votes.sum()), ",.0f", Role.INK),
            "terms": Readout("Weights of a cubic", result.terms[dimension - 1], ",.0f", Role.MODEL),
        },
        takeaway=f"{occupancy(dimension, rows, filled, total)} {verdict(result.votes, classes, own)}",
        slots=slots,
        note=note(len(features), len(labels), own),
        limits={"dimension": len(result.totals)},
        idle=(["uniform"] if own else []) + (["view"] if settings.bare_grid else []),
    )


def weights_scene(result: Result, slots: dict[str, str]) -> Scene:
    dimension = result.dimension
    pairs, triples = terms_of_order(dimension, 2), terms_of_order(dimension, CUBIC)
    parts = [str(terms_of_order(d, 2)) for d in range(1, dimension + 1)]
    added = " + ".join(parts if dimension <= 6 else [*parts[:3], "…", parts[-1]])
    return Scene(
        panels=[pairs_panel(dimension), orders_panel(dimension)],
        readouts={
            "products": Readout("Products of two, D²", dimension**2, ",.0f"),
            "second_order": Readout("Weights of order 2", pairs, ",.0f", Role.MODEL),
            "third_order": Readout("Weights of order 3", triples, ",.0f", Role.MODEL),
            "terms": Readout("Weights of a cubic", result.terms[dimension - 1], ",.0f", Role.MODEL),
        },
        takeaway="With one feature, each order has just one product, and so one weight."
        if dimension == 1
        else f"Swapping two factors gives the same product, so the {dimension**2} products of order 2 need only "
        f"{pairs} weights. Order 3 needs {added} = {triples}.",
        slots=slots,
        grids=[orders_grid(dimension)],
        note="A polynomial has one weight for each different product of its features. A cubic has the orders 0 to 3.",
        limits={"dimension": len(result.totals)},
        idle=["cells", "view", "uniform", "across", "up", "bare_grid"],
    )


def occupancy(dimension: int, rows: str, filled: int, total: int) -> str:
    start = f"With {plural(dimension, 'feature')}, the {rows} fill"
    if filled == total:
        return f"{start} all {total:,} cells."
    return f"{start} {filled:,} of the {number(total, ',.0f')} cells ({percent(filled / total)})."


def verdict(votes: Indices, classes: tuple[str, ...], own: Columns) -> str:
    winner = int(winners(votes))
    if not votes.any():
        return "The new point's cell is empty, so the grid has no answer."
    if winner < 0:
        return f"The {votes.sum():,} votes in the new point's cell end in a tie."
    name = quoted(classes[winner]) if own else classes[winner]
    return f"The new point's cell picks {name}, with {votes[winner]:,} of {plural(int(votes.sum()), 'vote')}."


def note(features: int, rows: int, own: Columns) -> str:
    return sentences(
        "Drag the cross to move the new point. Each feature's range is cut into equal parts. A grey cell is a tie.",
        "With more than two features, the chart is a slice through the medians of the others, and grey points lie "
        "outside that slice.",
        f"The grid takes the first {MOST_FEATURES} of your {features} features." if features > MOST_FEATURES else "",
        f"All rows vote, and the chart shows a sample of {MOST_DOTS}." if rows > MOST_DOTS else "",
        table_note(own),
    )


PRESETS: Presets = {
    "Two features": {"dimension": 2},
    "Four features": {"dimension": 4},
    "Six features": {"dimension": 6},
    "All, as counts": {"dimension": MOST_FEATURES, "view": "counts"},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
