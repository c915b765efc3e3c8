"""Mutual information: how far a joint table lies from the product of its marginals."""

import math

import numpy as np

from core.arrays import Array
from core.binning import Bins, chance_information, count_pairs, frequencies
from core.columns import Columns
from core.information import (
    blend,
    conditional_entropy,
    entropy,
    flipped_bit,
    mutual_information,
    product_of_marginals,
)
from pages.information import mutual_words
from pages.information.common import UNIT, in_unit, readout
from pages.information.mutual_panels import FLIPS, SIZE, curve_panel, small_table, squares, stack_panel
from pages.information.mutual_words import bit_takeaway, own_takeaway, typed_takeaway
from pages.information.own_pair import bin_axis, bin_grid, is_turned, short
from pages.kit import (
    Axis,
    Demo,
    Grid,
    Numbers,
    OwnData,
    Panel,
    Role,
    Rows,
    Scene,
    Slider,
    Table,
    memo,
    number,
)

PARTS = ("information", "joint_entropy", "x_given_y", "y_given_x", "entropy_x", "entropy_y")


@memo
def counted(own: Columns, bins: int, labels: int) -> tuple[Array, Bins, Bins, float]:
    counts, down, across = count_pairs(own[0], own[1], bins, labels)
    return counts, down, across, chance_information(counts)


def joint_table(flip: float, table: Rows, bins: int, labels: int, own: Columns) -> Array:
    """From the visitor's columns, or else the typed cells, or else the noisy bit. All 0 if every cell is."""
    if own:
        joint = frequencies(counted(own, bins, labels)[0])
        return blend(joint, product_of_marginals(joint), flip)
    if table:
        return frequencies(table) if np.any(table) else np.array(table)
    return flipped_bit(flip)


def numbers(flip: float, table: Rows, bins: int, labels: int, own: Columns, unit: str) -> Numbers:
    joint = joint_table(flip, table, bins, labels, own)
    if not joint.any():
        return dict.fromkeys(PARTS, math.nan)
    nats = {
        "information": mutual_information(joint),
        "joint_entropy": float(entropy(joint.ravel())),
        "x_given_y": conditional_entropy(joint.T),
        "y_given_x": conditional_entropy(joint),
        "entropy_x": float(entropy(joint.sum(axis=1))),
        "entropy_y": float(entropy(joint.sum(axis=0))),
    }
    return in_unit(nats | ({"chance": counted(own, bins, labels)[3]} if own else {}), unit)


@memo
def along_slider(bins: int, labels: int, own: Columns) -> tuple[Array, float]:
    """The information at each of FLIPS, and the largest cell on the way."""
    tables = [joint_table(flip, (), bins, labels, own) for flip in FLIPS]
    return np.array([mutual_information(each) for each in tables]), float(np.max(tables))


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
        f"X is “{short(own[0].name, 30)}” and Y is “{short(own[1].name, 30)}”, over all {counts.sum():,.0f} rows. "
        "On a table, the noise slider swaps that share of Y for independent draws."
    )
    return axes, grids, note


def scene(flip: float, table: Rows, bins: int, labels: int, own: Columns, unit: str) -> Scene:
    joint, found = joint_table(flip, table, bins, labels, own), numbers(flip, table, bins, labels, own, unit)
    if own:
        (axes, grids, note), (curve, largest) = own_words(own, bins, labels), along_slider(bins, labels, own)
        order = -1 if is_turned(own, joint) else 1
        marks = squares(joint, product_of_marginals(joint), largest, *np.indices(joint.shape)[::order])
        panels = [
            Panel("The joint table", axes[::order][0], axes[::order][1], marks, weight=1.4),
            stack_panel(found, math.log2(joint.size), unit),
            curve_panel("Share of noise", flip, curve, found, unit),
        ]
        takeaway = own_takeaway(flip, found, unit)
        unused = {"table": True, "bins": all(c.labels for c in own), "labels": not any(c.labels for c in own)}
    else:
        cells, grid = small_table(joint, joint.max() if table else 0.5)
        panels, grids = [cells, stack_panel(found, math.log2(SIZE**2) if table else 2, unit)], [grid]
        if table:
            note, takeaway = (
                "These are your own cells: the slider goes back to the noisy bit.",
                typed_takeaway(table, found, unit),
            )
        else:
            panels.append(curve_panel("Flip probability", flip, along_slider(0, 0, ())[0], found, unit))
            note = "X is a fair bit, and Y is a copy that may be flipped. Type in the cells to try any table."
            takeaway = bit_takeaway(flip, found, unit)
        unused = {"bins": True, "labels": True}
    missing = "" if joint.any() else "no table"
    readouts = {
        "information": readout("Information I[X,Y]", found["information"], unit, Role.ACCENT, missing),
        "joint_entropy": readout("Joint H[X,Y]", found["joint_entropy"], unit, None, missing),
        "x_given_y": readout("H[X|Y]", found["x_given_y"], unit, Role.CLASS_1, missing),
        "y_given_x": readout("H[Y|X]", found["y_given_x"], unit, Role.CLASS_2, missing),
    }
    return Scene(
        panels=panels,
        readouts=readouts,
        takeaway=takeaway,
        slots={"unit": unit} | {name: missing or number(found[name], ".3f") for name in ("entropy_x", "entropy_y")},
        grids=grids,
        note=f"Each cell's area is its probability. {note}",
        supplied={} if own or table else {"table": np.pad(joint, (0, 1)).round(12).tolist()},
        hidden=[name for name, is_unused in unused.items() if is_unused],
    )


DEMO = Demo(
    id="mutual-information",
    name="Mutual information",
    title="How much does Y say about X?",
    live=True,
    controls={
        "flip": Slider("Noise: flip probability", 0, 1, 0, step=0.02, clears=("table",)),
        "table": Table(
            "Probabilities or counts",
            tuple(f"X = {k}" for k in range(SIZE)),
            tuple(f"Y = {k}" for k in range(SIZE)),
            high=1_000_000,
        ),
        "bins": Slider("Bins for numbers", 2, 16, 5, whole=True),
        "labels": Slider("Most labels", 2, 24, 12, whole=True, folded=True),
        "own": OwnData(need="pair"),
        "unit": UNIT,
    },
    scene=scene,
    numbers=numbers,
    presets={
        "Noisy": {"flip": 0.1},
        "Pure noise": {"flip": 0.5},
        "Uncorrelated": {"table": [[0, 1 / 3, 0], [1 / 3, 0, 0], [0, 1 / 3, 0]]},
        "Independent": {"table": [[0.03, 0.07, 0], [0.06, 0.14, 0], [0.21, 0.49, 0]]},
    },
    question=mutual_words.QUESTION,
    formulas=mutual_words.FORMULAS,
    keywords=[
        "conditional entropy",
        "joint entropy",
        "chain rule",
        "independence",
        "noisy channel",
        "uncertainty",
        "binning",
    ],
    derivation=mutual_words.DERIVATION,
)
