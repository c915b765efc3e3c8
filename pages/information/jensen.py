"""Jensen's inequality for −log, and why it shows that KL is never negative."""

from typing import Annotated

import numpy as np

from core.arrays import Array
from core.information import NATS_PER, Jensen, jensen, kl_divergence
from pages.information.bar_chart import PROBABILITY, outcome_axis, paired_bars
from pages.information.common import LOG, Unit, amount, amount_axis, in_unit, readout
from pages.kit import Axis, Choice, Demo, Handle, Panel, Presets, Record, Role, Scene, Slider
from pages.kit.marks import Mark, dots, layer, line, polygons, segments, spot
from pages.kit.text import number

X = np.geomspace(0.07, 3.1, 80)
BETWEEN = "cde"
"""The names of any further values, which lie between a and b."""


class Settings(Record):
    weight: Annotated[float, Slider("Probability λ\u00a0of\u00a0a", 0, 1, 0.5, step=0.01)]
    a: Annotated[float, Slider("Value a", 0.1, 3, 0.2, step=0.05, folded=True)]
    b: Annotated[float, Slider("Value b", 0.1, 3, 1.8, step=0.05, folded=True)]
    count: Annotated[str, Choice("Number of values", {count: count for count in "2345"}, folded=True)]
    unit: Unit


class Result(Record):
    values: Array
    p: Array
    sides: Jensen
    chord: float
    curve: float
    gap: float


def compute(settings: Settings) -> Result:
    others = int(settings.count) - 1
    values = np.geomspace(settings.a, settings.b, others + 1)
    p = np.append(settings.weight, np.full(others, (1 - settings.weight) / others))
    sides = jensen(p, values)
    amounts = in_unit(settings.unit, chord=sides.on_chord, curve=sides.on_curve, gap=kl_divergence(p, sides.q))
    return Result(values, p, sides, **amounts)


def many_values(values: Array, unit: str) -> list[Mark]:
    """The step of the induction: all the values but a act as one point, and a chord joins that point to a."""
    points = np.column_stack([values, -np.log(values) / NATS_PER[unit]])
    x, y = np.transpose([points[0], points[1:].mean(axis=0)])
    return layer(
        "many_values",
        polygons([points], Role.HELD_OUT, "Every possible mean", opacity=0.14, edge=1).in_legend(),
        *(
            spot(at, height, Role.INK, f"{name} ", "bottom left", hollow=True)
            for name, (at, height) in zip(BETWEEN, points[1:-1], strict=False)
        ),
        line(x, y, Role.INK, "From a to the mean of the others", width=2),
        dots(x[1], y[1], Role.HELD_OUT, "Mean of all but a", size=11).in_legend(),
    )


def draw(settings: Settings, result: Result) -> Scene:
    a, b, unit, p, sides = settings.a, settings.b, settings.unit, result.p, result.sides
    ends = -np.log([a, b]) / NATS_PER[unit]
    y = amount_axis(f"−{LOG[unit]} x", -2.1, 3.8, unit)
    mean, indent = sides.mean, "\u00a0" * 5  # The indent keeps a label clear of its handle.
    chord = line([a, b], ends, Role.INK, "Chord", width=2).in_legend().spoiler().layer("chord")
    outcomes = ["a", *BETWEEN[: len(p) - 2], "b"]
    marks = [
        line(X, -np.log(X) / NATS_PER[unit], Role.DATA, f"−{LOG[unit]} x").in_legend().layer("curve"),
        *(many_values(result.values, unit) if len(p) > 2 else [chord]),
        *layer(
            "mean",
            segments(mean, y.low, mean, result.curve, Role.GUIDE, "Mean of x", dash="dot")
            .stands_for(mean, np.nan)
            .in_legend(),
            spot(mean, result.curve, Role.DATA),
        ),
        segments(mean, result.curve, mean, result.chord, Role.ACCENT, "Gap", width=5)
        .in_legend()
        .spoiler()
        .layer("gap"),
        spot(mean, result.chord, Role.INK).spoiler().layer("chord"),
        spot(a, ends[0], Role.INK, indent + ("a = b" if a == b else "a"), "top right", hollow=True),
        spot(b, ends[1], Role.INK, "" if a == b else indent + "b", "top right", hollow=True),
    ]
    pairs = paired_bars(p, sides.q, ("Truth p", "Belief q"), ("truth", "belief"))
    handles = [Handle("Value a", a, ends[0], moves_x="a"), Handle("Value b", b, ends[1], moves_x="b")]
    return Scene(
        panels=[
            Panel(
                f"The curve −{LOG[unit]} x", Axis("x", 0, 3.15), y, marks, handles=handles, weight=1.8, layer="values"
            ),
            Panel("The gap is the KL of these two", outcome_axis("Outcome", outcomes), PROBABILITY, pairs),
        ],
        readouts={
            "curve": readout("−log of the mean", result.curve, unit, Role.DATA),
            "chord": readout("Mean of the −logs", result.chord, unit, Role.INK),
            "gap": readout("Gap", result.gap, unit, Role.ACCENT),
        },
        takeaway=takeaway(settings, result.gap),
        slots={
            "unit": unit,
            "mean": number(mean),
            "rest": number(1 - settings.weight),
            "at_a": number(ends[0], ".2f"),
            "at_b": number(ends[1], ".2f"),
        },
        note="Drag a or b along the curve. The value x is a with probability λ, and "
        + ("b otherwise." if len(p) == 2 else "the other values share the rest equally.")
        + " The belief is q = p x / (mean of x).",
    )


def takeaway(settings: Settings, gap: float) -> str:
    weight, count, unit = settings.weight, int(settings.count), settings.unit
    if count > 2 and settings.a != settings.b and weight < 1:
        return (
            f"With {count} values, the mean of the heights lies {amount(gap, unit)} above the curve. "
            "Any mean of these points is in the shaded shape, which never goes below the curve."
        )
    if settings.a == settings.b:
        return f"The {'two ' if count == 2 else ''}values are equal, so x never varies. There is no gap, q equals p, and KL is 0."
    if weight in (0, 1):
        return f"The value {'a' if weight else 'b'} has probability 1, so x never varies. There is no gap, q equals p, and KL is 0."
    return (
        f"At the mean of x, the chord lies {amount(gap, unit)} above the curve. This gap equals KL(p\u00a0‖\u00a0q). "
        "No chord goes below a convex curve, so KL is never negative."
    )


PRESETS: Presets = {
    "Far apart": {"a": 0.1, "b": 3, "weight": 0.74},
    "Close together": {"a": 0.7, "b": 1.3},
    "No spread": {"a": 1, "b": 1},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
