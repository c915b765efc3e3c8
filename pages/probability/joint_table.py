"""The sum and product rules on a table: marginals, conditionals, and their means and variances."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.probability.discrete import from_counts
from core.probability.joint_table import blurred, blurred_conditional, conditional, marginals, mean_and_variance
from pages.kit import Axis, Choice, Demo, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.marks import Mark, area, area_under, bars, boxes, label, layer, line, segments, spoilers
from pages.kit.memo import memo
from pages.kit.rows import Rows, Table
from pages.kit.text import distinct_spec, number, read_as_counts
from pages.probability.counted_points import SAMPLES, counts_panel, product_rule, rows_panel, whole_ticks

VALUES = np.array([1.0, 2.0, 3.0])
MARGIN = 4.2
"""Where the totals stand, beside the third column and under the third row."""
BLUR = 0.4
CELLS = ((0.2, 0.05, 0), (0.1, 0.2, 0.1), (0, 0.05, 0.3))
X_NAMES, Y_NAMES = ("X = 1", "X = 2", "X = 3"), ("Y = 1", "Y = 2", "Y = 3")
X = np.linspace(0, 4, 65)
SLICES = np.arange(1, 16) / 4
X_TITLE, Y_TITLE = "Exam grade X", "Homework grade Y"
TABLES = {"typed": "Typed", "5x3": "5 × 3", "9x2": "9 × 2"}
TICKS = {1.0: "1", 2.0: "2", 3.0: "3"}
HEIGHTS = {0: "0", 0.5: "0.5", 1: "1"}
NAMES_AT = 1.2
"""One expectation is named above this height and one below it, so that the two never meet."""
DOWN = {-1.0: "1", -2.0: "2", -3.0: "3"}
"""Y runs downwards, as in the typed table."""


class Settings(Record):
    row: Annotated[int, Slider("Row Y", 1, 3, 3, whole=True)]
    kind: Annotated[str, Choice("X and Y are", {"discrete": "Discrete", "continuous": "Continuous"})]
    cells: Annotated[Rows, Table("Probabilities or counts", Y_NAMES, X_NAMES, default=CELLS, high=1_000_000)]
    sample: Annotated[str, Choice("Table", TABLES, folded=True)]

    @property
    def table(self) -> Rows:
        return SAMPLES.get(self.sample, self.cells)

    @property
    def is_continuous(self) -> bool:
        return self.kind == "continuous" and self.sample not in SAMPLES

    @property
    def chosen_row(self) -> int:
        return min(self.row, len(self.table))


class Result(Record):
    joint: Array
    p_x: Array
    p_y: Array
    p_row: float
    given: Array | None
    """The probability of each column once Y is known, or None if that Y cannot occur."""
    mean: float
    variance: float
    mean_given: float = math.nan
    variance_given: float = math.nan
    top_given: float = math.nan
    """P(X = 3 | Y). For a continuous X, any exact value has probability 0."""


def compute(settings: Settings) -> Result:
    if not np.any(settings.table):
        return Result(np.zeros((3, 3)), np.zeros(3), np.zeros(3), math.nan, None, math.nan, math.nan)
    joint, row = from_counts(settings.table), settings.chosen_row
    (p_x, p_y), values = marginals(joint), np.arange(1, joint.shape[1] + 1)
    given: Array | None
    if settings.is_continuous:
        noise, p_row = BLUR**2, float(blurred(VALUES, p_y, BLUR).pdf(row))
        given = blurred_conditional(joint, VALUES, row, BLUR)
    else:
        noise, p_row = 0, p_y[row - 1]
        given = conditional(joint, row - 1) if p_row else None
    mean, variance = mean_and_variance(values, p_x)
    mean_given, variance_given = (math.nan, math.nan) if given is None else mean_and_variance(values, given)
    top = math.nan if given is None else 0 if noise else given[2]
    return Result(joint, p_x, p_y, p_row, given, mean, variance + noise, mean_given, variance_given + noise, top)


def cells_at(x: Array, y: Array, p: Array, role: Role, name: str) -> list[Mark]:
    """Cells that show their probability as a number, and as the shaded share of their width."""
    left, low, high = x - 0.46, y - 0.42, y + 0.42
    return [
        boxes(left, left + 0.92 * p, low, high, role, name, opacity=0.35).decoration(),
        boxes(left, left + 0.92, low, high, role, f"{name}, outlines", opacity=0.04, edge=1).decoration(),
        *(label(x[i], y[i], number(p[i]), side="middle center") for i in range(len(p))),
    ]


def table_marks(result: Result, row: int) -> list[Mark]:
    x, y = np.meshgrid(VALUES, -VALUES)
    margin_x, margin_y = np.append(np.full(3, MARGIN), VALUES), np.append(-VALUES, np.full(3, -MARGIN))
    return [
        *layer("joint", *cells_at(x.ravel(), y.ravel(), result.joint.ravel(), Role.DATA, "P(X, Y)")),
        *layer(
            "marginals",
            *cells_at(margin_x, margin_y, np.append(result.p_y, result.p_x), Role.TRUTH, "The marginals"),
            label(MARGIN, -0.52, "P(Y)", Role.TRUTH),
            label(3.55, -MARGIN, "← P(X)", Role.TRUTH, "middle right"),
        ),
        boxes(0.48, MARGIN + 0.52, -row - 0.5, -row + 0.5, Role.MODEL, "The chosen row", opacity=0, edge=2.5)
        .decoration()
        .layer("row"),
    ]


@memo
def slices(cells: Rows) -> tuple[Array, Array]:
    """The height of the joint density along each slice, scaled to fit, and each slice's mean."""
    joint = from_counts(cells)
    weights = [blurred_conditional(joint, VALUES, y, BLUR) for y in SLICES]
    p_y = blurred(VALUES, marginals(joint)[1], BLUR).pdf(SLICES)
    heights = p_y[:, None] * [blurred(VALUES, each, BLUR).pdf(X) for each in weights]
    return 0.8 * heights / heights.max(), np.array([mean_and_variance(VALUES, each)[0] for each in weights])


def slice_marks(cells: Rows, row: int) -> list[Mark]:
    heights, means = slices(cells)
    return [
        line(X, heights - SLICES[:, None], Role.DATA, "Slices of p(x, y)", width=1.2, opacity=0.65).decoration(),
        area(X, heights[row == SLICES][0] - row, -row, Role.MODEL, "The chosen slice", opacity=0.5).decoration(),
        line(means, -SLICES, Role.MODEL, "E[X | y]", width=2, dash="dash").in_legend().spoiler(),
    ]


def row_panel(settings: Settings, result: Result) -> Panel:
    given, is_defined = f"Y = {settings.chosen_row}", result.given is not None
    p = np.zeros(3) if result.given is None else result.given
    values, is_sample = np.arange(1, len(p) + 1), settings.sample in SAMPLES
    if settings.is_continuous and result.p_x.any():
        density, y_axis = blurred(VALUES, p, BLUR).pdf(X), Axis("Density", 0, 1.4, ticks=HEIGHTS)
        before = line(X, blurred(VALUES, result.p_x, BLUR).pdf(X), Role.TRUTH, "p(x)", width=2, dash="solid")
        after = area_under(X, density, Role.MODEL, "p(x | y)", opacity=0.45)
    else:
        y_axis = Axis("Probability", 0, 0.55) if is_sample else Axis("Probability", 0, 1.4, ticks=HEIGHTS)
        before = bars(values, result.p_x, Role.TRUTH, "P(X)", width=0.7, opacity=0.25)
        after = bars(values, p, Role.MODEL, "P(X | Y)", width=0.36).stands_for(values, p if is_defined else np.nan)
    marks: list[Mark] = [
        before.in_legend().layer("p_x"),
        after.in_legend().layer("conditional"),
    ]
    if is_sample:
        return Panel("The distribution of X", Axis("X", 0.4, len(p) + 0.6, ticks=whole_ticks(len(p))), y_axis, marks)
    marks += [
        *layer("mean", *mean_marks(result.mean, Role.TRUTH, "E[X]", is_above=True)),
        *layer("mean_given", *mean_marks(result.mean_given, Role.MODEL, f"E[X | {given}]", is_above=False)),
    ]
    return Panel("The distribution of X", Axis(X_TITLE, 0, 4, ticks=TICKS), y_axis, marks)


def mean_marks(mean: float, role: Role, name: str, *, is_above: bool) -> list[Mark]:
    at = [] if math.isnan(mean) else [mean]
    stem = segments(at, 0, at, 1, role, "An expectation", width=2, dash="dash")
    return spoilers(stem, *(label(x, NAMES_AT, name, role, "top center" if is_above else "bottom center") for x in at))


def joint_panel(settings: Settings, result: Result) -> Panel:
    total = float(np.sum(settings.cells))
    if settings.kind == "continuous" and total:
        title, left, right, text_room = "The joint density p(x, y), in slices", 0.0, 4.0, None
        marks = slice_marks(settings.cells, settings.row)
    else:
        title, left, right, text_room = "The joint probabilities P(X, Y)", 0.42, 4.78, (16, 14)
        marks = table_marks(result, settings.row)
    if read_as_counts(total):
        title = f"Your counts ÷ their total, {number(total, '.10g')}"
    y_axis = Axis(Y_TITLE, -max(right, 3.95), -0.1, ticks=DOWN, to_real=np.negative)
    x_axis = Axis(X_TITLE, left, right, ticks=TICKS)
    return Panel(title, x_axis, y_axis, marks, weight=1.3, text_room=text_room, layer="joint")


def weighted_sum(p: Array | None) -> str:
    return "?" if p is None else added([f"{x} × {number(each)}" for x, each in enumerate(p, 1)])


def added(terms: Sequence[str]) -> str:
    return " + ".join(terms if len(terms) <= 3 else [terms[0], "⋯", terms[-1]])


def panels(settings: Settings, result: Result) -> list[Panel]:
    if settings.sample not in SAMPLES:
        return [joint_panel(settings, result), row_panel(settings, result)]
    as_points = settings.sample == "9x2"
    both = [counts_panel(settings.table, settings.chosen_row, as_points=as_points), row_panel(settings, result)]
    return [*both, rows_panel(result.p_y)] if as_points else both


def draw(settings: Settings, result: Result) -> Scene:
    row, is_sample = settings.chosen_row, settings.sample in SAMPLES
    given, cells = f"Y = {row}", result.joint[row - 1]
    readout = partial(Readout, spec=".3g", otherwise="undefined")
    note = "Type your own probabilities or counts into the table."
    if is_sample:
        note = "The points are invented. For P(X), divide a column's total by N. For P(X | Y), divide a cell by its row's total."
    elif settings.is_continuous:
        note = f"Each cell is spread into a Gaussian with a standard deviation of {BLUR:g}. {note}"
    return Scene(
        panels=panels(settings, result),
        readouts={
            "mean_given": readout(f"E[X | {given}]", result.mean_given, role=Role.MODEL),
            "mean": readout("E[X]", result.mean, role=Role.TRUTH),
            "variance_given": readout(f"var[X | {given}]", result.variance_given, role=Role.MODEL),
            "variance": readout("var[X]", result.variance, role=Role.TRUTH),
            "top_given": readout(f"P(X = 3 | {given})", result.top_given, role=Role.MODEL),
        },
        takeaway=product_rule(settings.table, row)
        if is_sample
        else read_as_counts(float(np.sum(settings.cells))) + takeaway(row, result),
        slots={
            "terms": weighted_sum(result.given),
            "mean_terms": weighted_sum(result.p_x),
            "row_terms": added(list(map(number, cells))),
            "top_cell": number(cells[2]),
            "p_row": "?" if math.isnan(result.p_row) else number(result.p_row),
        },
        note=note,
        idle=["kind", "cells"] if is_sample else [],
        limits={"row": len(result.p_y)} if len(result.p_y) < 3 else {},
        exported={
            "The table": {f"P(X = {j + 1}, Y = {i + 1})": float(p) for (i, j), p in np.ndenumerate(result.joint)}
        },
    )


def takeaway(row: int, result: Result) -> str:
    before, after = result.mean, result.mean_given
    if math.isnan(before):
        return "A table of zeros is not a distribution. Give at least one cell a number above 0."
    if math.isnan(after):
        return f"Y = {row} never happens, so a probability “given Y = {row}” is not defined."
    if math.isclose(before, after, rel_tol=1e-12):
        return f"Learning that Y = {row} does not change the expectation of X, which stays at {number(before, '.4g')}."
    spec = distinct_spec(before, after, least=4)
    return (
        f"Learning that Y = {row} {'raises' if after > before else 'lowers'} the expectation of X "
        f"from {number(before, spec)} to {number(after, spec)}."
    )


PRESETS: Presets = {
    "Dependent": {"cells": CELLS},
    "Independent": {"cells": ((0.1, 0.06, 0.04), (0.25, 0.15, 0.1), (0.15, 0.09, 0.06))},
    "Counts": {"cells": ((1, 3, 12), (4, 9, 4), (14, 2, 1))},
    "Continuous": {"kind": "continuous"},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
