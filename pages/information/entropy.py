"""Entropy as an area: each outcome is as wide as it is likely, and as high as it is surprising."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.information import NATS_PER, bernoulli_entropy, entropy, information
from core.probability.discrete import pinned
from pages.information.bar_chart import PROBABILITY, values
from pages.information.common import LOG, SAME, Unit, amount, amount_axis, in_unit, readout
from pages.kit import Axis, Demo, Handle, Panel, Presets, Record, Role, Scene, Slider, Switch
from pages.kit.marks import Mark, apart, bars, boxes, hline, label, layer, line, spot
from pages.kit.rows import Bars, Row
from pages.kit.shapes import dense_at_ends
from pages.kit.text import number

MOST_OUTCOMES = 16
CHANCES = dense_at_ends(81)
BERNOULLI = bernoulli_entropy(CHANCES)
WIDTHS = np.geomspace(0.005, 1, 50)


class Settings(Record):
    q: Annotated[float, Slider("Probability q of outcome 0", 0, 1, 0.1, step=0.01, clears=("p",))]
    outcomes: Annotated[int, Slider("Number of outcomes", 2, MOST_OUTCOMES, 2, whole=True, clears=("p",))]
    twice: Annotated[bool, Switch("Two independent draws", folded=True)]
    p: Annotated[Row, Bars("p(x)", most=MOST_OUTCOMES, names=tuple(map(str, range(MOST_OUTCOMES))))]
    unit: Unit


class Result(Record):
    chances: Array
    surprises: Array
    entropy: float
    most: float
    pair: float
    """The entropy of two independent draws."""


def compute(settings: Settings) -> Result:
    """The probabilities are the bars as edited, or else q followed by equal bars."""
    chances = np.array(settings.p) if settings.p else pinned(np.ones(settings.outcomes), 0, settings.q)
    amounts = in_unit(
        settings.unit,
        entropy=bernoulli_entropy(chances[0]) if len(chances) == 2 else entropy(chances),
        most=information(1 / len(chances)),
        pair=entropy(np.outer(chances, chances).ravel() / chances.sum() ** 2) if settings.twice else np.nan,
    )
    return Result(chances, information(chances) / NATS_PER[settings.unit], **amounts)


def rectangles(settings: Settings, result: Result) -> Panel:
    chances, twice, unit = result.chances, settings.twice, settings.unit
    possible = chances[chances > 0]
    left, heights = np.cumsum(possible) - possible, result.surprises[chances > 0]
    first, q, coin = int(chances[0] > 0), chances[0], len(chances) == 2
    y = amount_axis("Surprise", 0, (4.2 if coin else 6.6) + 2.2 * twice, unit)
    marks: list[Mark] = [
        boxes(left[part], (left + possible)[part], 0, heights[part], role, name, opacity=0.45, edge=1.4)
        .stands_for(possible[part], heights[part])
        .in_legend()
        .layer(layer_name)
        for part, role, name, layer_name in (
            (slice(first), Role.ACCENT, "Outcome 0", "first"),
            (slice(first, None), Role.DATA, "Outcome 1" if coin else "The others", "others"),
        )
    ]
    if twice:
        # On top of each rectangle stands a copy of the whole picture, squeezed to its width.
        start, floor = left[:, None] + np.outer(possible, left), heights[:, None]
        end = start + np.outer(possible, possible)
        second = boxes(start, end, floor, floor + heights, Role.HELD_OUT, "Second draw", edge=1)
        marks.append(second.stands_for(np.outer(possible, possible), heights).in_legend().layer("second_draw"))
    else:
        curve = line(WIDTHS, information(WIDTHS) / NATS_PER[unit], Role.GUIDE, f"Surprise −{LOG[unit]} p", width=1.6)
        marks.append(curve.in_legend().layer("surprise"))
    level = result.pair if twice else result.entropy
    # The label goes at the end where the rectangles are lower.
    on_right = heights[-1] <= heights[0]
    marks += [
        hline(level, Role.INK, "The average height", width=2, dash="dash").spoiler(),
        label(
            0.99 if on_right else 0.01,
            level + 0.015 * y.high,
            f"average height {number(level, '.3f')}",
            side="top left" if on_right else "top right",
        ).spoiler(),
    ]
    if coin and not twice:
        marks += layer("sums", *sums(result, y.high))
    if result.surprises[0] > y.high and first:
        marks.append(spot(q + 0.05, result.surprises[0], Role.ACCENT).decoration().spoiler().layer("first"))
    handles = [Handle("The corner of outcome 0", q, result.surprises[0], moves_x=("p", 0, 0) if settings.p else "q")]
    x = Axis("Probability", 0, 1)
    return Panel("Probability and surprise", x, y, marks, handles=handles, weight=1.7 if coin else 1.1, layer="average")


def sums(result: Result, top: float) -> list[Mark]:
    """Width × height = area for each of two outcomes, set out as a sum."""
    lines = [("probability × surprise = area", Role.GUIDE)]
    for p, height, role in zip(result.chances, result.surprises, (Role.ACCENT, Role.DATA), strict=True):
        text = f"{number(p)} × {number(height, '.3f')} = {number(p * height, '.3f')}" if p else "never happens: 0"
        lines.append((text, role))
    lines.append((f"entropy = {number(result.entropy, '.3f')}", Role.INK))
    return [
        label(0.85, top * (0.87 - 0.11 * k), text, role, "top left").spoiler() for k, (text, role) in enumerate(lines)
    ]


def bar_panel(chances: Array, dragged: bool) -> Panel:
    count = len(chances)
    x, width = (np.arange(count) + 0.5) / count, 0.7 / count
    marks = [
        bars(x[:1], chances[:1], Role.ACCENT, "Outcome 0", width=width),
        bars(x[1:], chances[1:], Role.DATA, "The others", width=width),
        values(x, chances, Role.INK, "The distribution", narrow=count > 8),
        # These are labels and not ticks, so that the axis stays the same for any number of outcomes.
        apart(
            [label(at, -0.06, str(k), Role.GUIDE, "bottom center") for k, at in enumerate(x)], Role.GUIDE, "Outcomes"
        ),
    ]
    handles = [
        Handle(f"Outcome {k}", x[k], chances[k], moves_y=("p", 0, k) if k or dragged else "q") for k in range(count)
    ]
    outcome = Axis("", 0, 1, ticks={}, to_real=lambda at: np.floor(at * count))
    y = replace(PROBABILITY, low=-0.2)
    return Panel("The probability of each outcome", outcome, y, marks, handles=handles, layer="bars")


def coin_panel(result: Result, unit: str) -> Panel:
    marks = [
        line(CHANCES, BERNOULLI / NATS_PER[unit], Role.INK, "Entropy", width=2).spoiler(),
        spot(result.chances[0], result.entropy, Role.ACCENT).spoiler(),
        label(0.5, 1.03 * result.most, "equally likely", Role.GUIDE).spoiler(),
    ]
    x, y = Axis("Probability q of outcome 0", -0.02, 1.02), amount_axis("Entropy", 0, 1.25, unit)
    return Panel("The entropy of two outcomes", x, y, marks, layer="entropy_curve")


def draw(settings: Settings, result: Result) -> Scene:
    chances, twice, p, unit = result.chances, settings.twice, settings.p, settings.unit
    has_bars, q = len(chances) > 2, chances[0]
    readouts = {
        "entropy": readout("Entropy H", result.entropy, unit, Role.INK),
        "surprise": readout("Surprise of outcome 0", result.surprises[0], unit, Role.ACCENT),
    }
    if twice:
        readouts["pair"] = readout("Entropy of two draws", result.pair, unit, Role.HELD_OUT)
    else:
        readouts["most"] = readout("Largest possible H", result.most, unit)
    return Scene(
        panels=[rectangles(settings, result), bar_panel(chances, bool(p)) if has_bars else coin_panel(result, unit)],
        readouts=readouts,
        takeaway=takeaway(chances, twice, result, unit),
        slots={
            "q": number(q),
            "area": number(q * result.surprises[0] if q else 0, ".3f"),
            "log": LOG[unit],
            "unit": unit,
        },
        note=note(has_bars),
        supplied={"p": chances.tolist()},
        in_use={"q": p[0], "outcomes": len(p)} if p else {},
    )


def note(has_bars: bool) -> str:
    if has_bars:
        return (
            "Drag a bar, or type its value. The other bars change too, because all must add up to 1. "
            "Moving a slider makes them equal again."
        )
    return "The entropy is the shaded area. Drag the corner of outcome 0 sideways to change its probability."


def takeaway(chances: Array, twice: bool, result: Result, unit: str) -> str:
    average = amount(result.entropy, unit)
    if np.count_nonzero(chances) == 1:
        return "One outcome is certain, so seeing it tells you nothing new. The entropy is 0."
    if twice:
        return (
            "For two independent draws, the probabilities multiply and the surprises add. "
            f"So the entropy doubles, to {amount(result.pair, unit)}."
        )
    if np.ptp(chances) < SAME:
        return f"The {len(chances)} outcomes are equally likely. This gives the largest possible entropy, {average}."
    if not chances[0]:
        return (
            "Outcome 0 would be infinitely surprising, but it never happens, so it adds no area. "
            f"The other outcomes give an entropy of {average}."
        )
    return (
        f"Outcome 0 has probability {number(chances[0], '.4g')}, so its surprise is {amount(result.surprises[0], unit)}. "
        f"The entropy is the average surprise over all outcomes: {average}."
    )


PRESETS: Presets = {
    "Fair coin": {"q": 0.5},
    "A certain outcome": {"q": 1},
    "Two draws": {"q": 0.25, "twice": True},
    "Eight equal": {"q": 0.125, "outcomes": 8},
    "Eight unequal": {"q": 0.5, "outcomes": 8, "p": [1 / 2, 1 / 4, 1 / 8, 1 / 16, *[1 / 64] * 4]},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
