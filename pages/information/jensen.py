"""Jensen's inequality for −log, and why it shows that KL is never negative."""

from typing import Annotated

import numpy as np

from core.information import NATS_PER, Jensen, jensen, kl_divergence
from pages.information.bar_chart import PROBABILITY, outcome_axis, paired_bars
from pages.information.common import LOG, Unit, amount, amount_axis, in_unit, readout
from pages.kit import Axis, Demo, Handle, Panel, Presets, Record, Role, Scene, Slider
from pages.kit.marks import layer, line, segments, spot
from pages.kit.text import number

X = np.geomspace(0.07, 3.1, 80)


class Settings(Record):
    weight: Annotated[float, Slider("Probability λ\u00a0of\u00a0a", 0, 1, 0.5, step=0.01)]
    a: Annotated[float, Slider("Value a", 0.1, 3, 0.2, step=0.05, folded=True)]
    b: Annotated[float, Slider("Value b", 0.1, 3, 1.8, step=0.05, folded=True)]
    unit: Unit


class Result(Record):
    p: tuple[float, float]
    sides: Jensen
    chord: float
    curve: float
    gap: float


def compute(settings: Settings) -> Result:
    p = settings.weight, 1 - settings.weight
    sides = jensen(p, [settings.a, settings.b])
    amounts = in_unit(settings.unit, chord=sides.on_chord, curve=sides.on_curve, gap=kl_divergence(p, sides.q))
    return Result(p, sides, **amounts)


def draw(settings: Settings, result: Result) -> Scene:
    a, b, unit, p, sides = settings.a, settings.b, settings.unit, result.p, result.sides
    ends = -np.log([a, b]) / NATS_PER[unit]
    y = amount_axis(f"−{LOG[unit]} x", -2.1, 3.8, unit)
    mean, indent = sides.mean, "\u00a0" * 5  # The indent keeps a label clear of its handle.
    marks = [
        line(X, -np.log(X) / NATS_PER[unit], Role.DATA, f"−{LOG[unit]} x").in_legend().layer("curve"),
        line([a, b], ends, Role.INK, "Chord", width=2).in_legend().spoiler().layer("chord"),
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
            Panel("The gap is the KL of these two", outcome_axis("Outcome", "ab"), PROBABILITY, pairs),
        ],
        readouts={
            "curve": readout("−log of the mean", result.curve, unit, Role.DATA),
            "chord": readout("Mean of the −logs", result.chord, unit, Role.INK),
            "gap": readout("Gap", result.gap, unit, Role.ACCENT),
        },
        takeaway=takeaway(settings.weight, a, b, result.gap, unit),
        slots={
            "unit": unit,
            "mean": number(mean),
            "rest": number(p[1]),
            "at_a": number(ends[0], ".2f"),
            "at_b": number(ends[1], ".2f"),
        },
    )


def takeaway(weight: float, a: float, b: float, gap: float, unit: str) -> str:
    if a == b:
        return "The two values are equal, so x never varies. There is no gap, q equals p, and KL is 0."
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
