"""Mutual information: how far a joint table lies from the product of its marginals."""

import math
from typing import Annotated

import numpy as np

from core import information
from core.arrays import Array
from core.data.columns import Columns, Units
from core.information import NATS_PER, entropy, flipped_bit, mutual_information, product_of_marginals
from core.information.binning import Bins, chance_information, count_pairs
from core.probability.discrete import blend, from_counts
from core.refusal import shortened
from pages.information.common import Unit, in_unit, readout
from pages.information.mutual_panels import cell_values, curve_panel, small_table, squares, stack_panel
from pages.information.mutual_result import FLIPS, Result
from pages.information.mutual_words import bit_takeaway, own_takeaway, typed_takeaway
from pages.information.own_pair import bin_axis, bin_grid, is_turned, numbered_bins
from pages.kit import Axis, Demo, Grid, OwnData, Panel, Presets, Record, Role, Scene, Slider
from pages.kit.controls import TableUnits
from pages.kit.memo import memo
from pages.kit.rows import Rows, Table
from pages.kit.text import number

FLIP = Slider(
    "Flip probability",
    0,
    1,
    0.1,
    step=0.02,
    clears=("cells", "table"),
    on_table=lambda _: TableUnits("Noise: share of Y replaced", Units()),
)


def typed_table(size: int) -> Table:
    rows, columns = (tuple(f"{letter} = {k}" for k in range(size)) for letter in "XY")
    return Table("Probabilities or counts", rows, columns, high=1_000_000)


class Settings(Record):
    flip: Annotated[float, FLIP]
    cells: Annotated[Rows, typed_table(2)]
    table: Annotated[Rows, typed_table(3)]
    bins: Annotated[int, Slider("Bins for numbers", 2, 16, 5, whole=True, needs_table=True)]
    labels: Annotated[int, Slider("Most labels", 2, 24, 12, whole=True, folded=True, needs_table=True)]
    own: Annotated[Columns, OwnData(need="pair")]
    unit: Unit


@memo
def counted(own: Columns, bins: int, labels: int) -> tuple[Array, Bins, Bins, float]:
    counts, down, across = count_pairs(own[0], own[1], bins, labels)
    return counts, down, across, chance_information(counts)


def joint_table(flip: float, typed: Rows, bins: int, labels: int, own: Columns) -> Array:
    """From the visitor's columns, or else the typed cells, or else the noisy bit. All 0 if every cell is."""
    if own:
        return from_counts(counted(own, bins, labels)[0])
    if typed:
        return from_counts(typed) if np.any(typed) else np.array(typed)
    return flipped_bit(flip)


def with_noise(joint: Array, share: float) -> Array:
    """The table after that share of Y is swapped for independent draws."""
    return blend(joint, product_of_marginals(joint), share)


@memo
def along_slider(bins: int, labels: int, own: Columns) -> Array:
    """The information at each of FLIPS."""
    clean = joint_table(0, (), bins, labels, own)
    return np.array([mutual_information(with_noise(clean, flip) if own else flipped_bit(flip)) for flip in FLIPS])


def compute(settings: Settings) -> Result:
    own, bins, labels, unit = settings.own, settings.bins, settings.labels, settings.unit
    joint = joint_table(settings.flip, settings.table or settings.cells, bins, labels, own)
    curve = (along_slider(bins, labels, own) if own else along_slider(0, 0, ())) / NATS_PER[unit]
    if not joint.any():
        return Result(joint, joint, curve)
    amounts = in_unit(
        unit,
        information=mutual_information(joint),
        joint_entropy=entropy(joint.ravel()),
        x_given_y=information.conditional_entropy(joint.T),
        y_given_x=information.conditional_entropy(joint),
        entropy_x=entropy(joint.sum(axis=1)),
        entropy_y=entropy(joint.sum(axis=0)),
    )
    if own:
        noisy = mutual_information(with_noise(joint, settings.flip))
        amounts |= in_unit(unit, chance=counted(own, bins, labels)[3], noisy=noisy)
    return Result(joint, product_of_marginals(joint), curve, **amounts)


@memo
def own_words(own: Columns, bins: int, labels: int) -> tuple[list[Axis], list[Grid], str]:
    """The axes of X and Y, the lists of their bins, and a note."""
    counts, x_bins, y_bins, _ = counted(own, bins, labels)
    turned = is_turned(own, counts)
    axes = [
        bin_axis("X", own[0], x_bins, across=not turned),
        bin_axis("Y", own[1], y_bins, across=turned),
    ]
    grids = [bin_grid("X", own[0], x_bins, counts.sum(axis=1)), bin_grid("Y", own[1], y_bins, counts.sum(axis=0))]
    note = (
        f"X is “{shortened(own[0].name, 30)}” and Y is “{shortened(own[1].name, 30)}”, over all {counts.sum():,.0f} rows. "
        "The slider leaves your table as it is. It shows what would remain of I if that share of Y were replaced by independent draws."
    )
    return axes, grids, note


@memo
def own_cells(own: Columns, bins: int, labels: int) -> dict[str, dict[str, float]]:
    counts, x_bins, y_bins, _ = counted(own, bins, labels)
    return cell_values(from_counts(counts), numbered_bins("X", own[0], x_bins), numbered_bins("Y", own[1], y_bins))


def most_useful(own: Columns, bins: int, labels: int) -> dict[str, float]:
    """No column can fill more bins than it has different values."""
    most: dict[str, float] = {}
    for column, cut in zip(own, counted(own, bins, labels)[1:3], strict=True):
        name = "labels" if column.labels else "bins"
        most[name] = max(most.get(name, 2), cut.distinct)
    return {name: count for name, count in most.items() if count < DEMO.sliders[name].high}


def flip_of(joint: Array) -> float:
    """The flip probability of the noisy bit that has this table, or NaN if none has."""
    is_noisy_bit = joint.shape == (2, 2) and joint.any() and np.array_equal(joint, joint[::-1, ::-1])
    return round(2 * float(joint[0, 1]), 12) if is_noisy_bit else math.nan


def draw(settings: Settings, result: Result) -> Scene:
    own, bins, labels, unit = settings.own, settings.bins, settings.labels, settings.unit
    flip, typed, joint, product = settings.flip, settings.table or settings.cells, result.joint, result.product
    stack = stack_panel(result, math.log2(joint.size), unit, roomy=not own)
    if own:
        axes, grids, note = own_words(own, bins, labels)
        order = -1 if is_turned(own, joint) else 1
        marks = squares(joint, product, max(joint.max(), product.max()), *np.indices(joint.shape)[::order])
        panels = [
            Panel("The joint table", axes[::order][0], axes[::order][1], marks, weight=1.4),
            stack,
            curve_panel("Share of noise", flip, result, unit),
        ]
        takeaway, exported = own_takeaway(flip, result, unit), own_cells(own, bins, labels)
        unused = {
            "cells": True,
            "table": True,
            "bins": all(c.labels for c in own),
            "labels": not any(c.labels for c in own),
        }
    else:
        drawn, grid = small_table(joint, product, joint.max() if typed else 0.5)
        panels, grids = [stack, drawn], [grid]
        exported = cell_values(joint, *([f"{letter} = {k}" for k in range(len(joint))] for letter in "XY"))
        if typed:
            note = "You typed these cells. Moving the slider brings back the coin and its copy."
            takeaway = typed_takeaway(typed, result, unit)
        else:
            panels.append(curve_panel("Flip probability", flip, result, unit))
            note = "X is a fair coin, and Y is a copy that may be flipped. Type in the cells, or try “Independent” for a 3 × 3 table."
            takeaway = bit_takeaway(flip, result, unit)
        unused = {"cells": bool(settings.table), "table": not settings.table, "bins": True, "labels": True}
    missing = "" if joint.any() else "no table"
    readouts = {
        "information": readout("Mutual information I", result.information, unit, Role.ACCENT, missing),
        "joint_entropy": readout("Joint entropy H[X,Y]", result.joint_entropy, unit, None, missing),
        "x_given_y": readout("H[X|Y]", result.x_given_y, unit, Role.CLASS_1, missing),
        "y_given_x": readout("H[Y|X]", result.y_given_x, unit, Role.CLASS_2, missing),
    }
    if own:
        readouts["noisy"] = readout("I after the noise", result.noisy, unit)
        readouts["chance"] = readout("I by chance alone", result.chance, unit, Role.GUIDE)
    else:
        readouts["entropy_x"] = readout("H[X]", result.entropy_x, unit, None, missing)
        readouts["entropy_y"] = readout("H[Y]", result.entropy_y, unit, None, missing)
    return Scene(
        panels=panels,
        readouts=readouts,
        takeaway=takeaway,
        slots={
            "unit": unit,
            "entropy_x": missing or number(result.entropy_x, ".3f"),
            "entropy_y": missing or number(result.entropy_y, ".3f"),
        },
        grids=grids,
        note=note,
        supplied={} if own or typed else {"cells": joint.round(12).tolist()},
        idle=[name for name, is_unused in unused.items() if is_unused],
        in_use={"flip": flip_of(joint)} if typed and not own else {},
        limits=most_useful(own, bins, labels) if own else {},
        exported=exported,
    )


PRESETS: Presets = {
    "Perfect copy": {"flip": 0},
    "Pure noise": {"flip": 0.5},
    "Uncorrelated": {"table": [[0, 1 / 3, 0], [1 / 3, 0, 0], [0, 1 / 3, 0]]},
    "Independent": {"table": [[0.02, 0.03, 0.05], [0.06, 0.09, 0.15], [0.12, 0.18, 0.3]]},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
