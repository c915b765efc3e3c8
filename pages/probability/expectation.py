"""A loaded die: its mean as a balance point, and the expectation of a function as an average height."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.probability.discrete import from_counts, tilted
from core.probability.joint_table import mean_and_variance
from pages.kit import Axis, Choice, Demo, Grid, Panel, Presets, Readout, Record, Role, Scene, Slider, Switch
from pages.kit.marks import Mark, Trace, apart, bars, boxes, hline, label, layer, line, polygons, segments
from pages.kit.rows import Bars, Row
from pages.kit.scene import bar_handles
from pages.kit.text import distinct_spec, number, sentences

FACES = np.arange(1.0, 7.0)
NAMES = tuple("123456")
SECOND_FACES, SECOND_P = np.arange(1.0, 5.0), np.full(4, 1 / 4)
"""Z, a fair die with four faces."""
TOTALS = np.arange(2.0, 11.0)
FAIR_HEIGHT = 0.5
"""The bars are drawn in proportion to the probabilities, so that dragging one leaves the others in place."""


class Function(Record):
    label: str
    apply: Callable[[Array, float], Array]
    """It takes x and E[X]."""
    top: float


FUNCTIONS = {
    "square": Function("x²", lambda x, _: x**2, 40),
    "distance": Function("(x − mean)²", lambda x, mean: (x - mean) ** 2, 15),
    "line": Function("2x + 1", lambda x, _: 2 * x + 1, 15),
    "log": Function("ln x", lambda x, _: np.log(x), 2),
}


class Settings(Record):
    tilt: Annotated[float, Slider("Tilt of the die", -1, 1, 0, step=0.05, clears=("heights",))]
    function: Annotated[str, Choice("f(x) =", {name: each.label for name, each in FUNCTIONS.items()})]
    heights: Annotated[Row, Bars("Heights of the bars", least=6, most=6, probabilities=False)]
    second_die: Annotated[bool, Switch("Add a second die", folded=True)]


class Result(Record):
    heights: Array
    p: Array
    f: Array
    """The function's value at each face."""
    mean: float
    variance: float
    expected_f: float
    variance_f: float
    expected_f_squared: float
    f_of_mean: float


def compute(settings: Settings) -> Result:
    heights = np.array(settings.heights) if settings.heights else (6 * FAIR_HEIGHT * tilted(6, settings.tilt)).round(12)
    p = from_counts(heights) if heights.any() else tilted(6, 0)
    mean, variance = mean_and_variance(FACES, p)
    apply = FUNCTIONS[settings.function].apply
    f = apply(FACES, mean)
    expected_f, variance_f = mean_and_variance(f, p)
    at_mean = float(apply(np.array(mean), mean))
    return Result(heights, p, f, mean, variance, expected_f, variance_f, float(f**2 @ p), at_mean)


def spread_bar(left: float, right: float, scale: float = 1) -> Trace:
    """Under the beam. `scale` is the height of its panel's axis, as a share of the die's."""
    y0, y1 = scale * np.array([[-0.3, -0.33, -0.33], [-0.3, -0.27, -0.27]])
    bar = segments([left, left, right], y0, [right, left, right], y1, Role.HELD_OUT, "± 1 standard deviation", width=2)
    return bar.stands_for([left, right], np.nan)


def die_panel(result: Result) -> Panel:
    mean, spread = result.mean, math.sqrt(result.variance)
    tops = zip(FACES, result.heights, result.p, strict=True)
    values = apart([label(x, height, number(p, ".3f"), Role.DATA) for x, height, p in tops], Role.DATA, "Values")
    room_for_handles = {"mode": "markers+text", "marker": {"size": 19, "opacity": 0}}
    marks = [
        bars(FACES, result.heights, Role.DATA, "P(x)", opacity=0.4).stands_for(FACES, result.p).layer("bars"),
        replace(values, style=values.style | room_for_handles).layer("bars"),
        line([0.5, 6.5], [0, 0], Role.INK, "The beam", width=3.5).decoration().layer("bars"),
        *layer(
            "mean",
            polygons(
                [[(mean, 0), (mean - 0.2, -0.11), (mean + 0.2, -0.11)]], Role.MODEL, "The mean", opacity=1
            ).stands_for(mean, np.nan),
            label(mean, -0.12, f"E[X] = {number(mean, '.2f')}", Role.MODEL, "bottom center"),
        ),
        spread_bar(mean - spread, mean + spread).in_legend().layer("spread"),
    ]
    x = Axis("Score x", 0.2, 6.8, ticks=dict(zip(FACES.tolist(), NAMES, strict=True)))
    handles = bar_handles("heights", FACES, result.heights, "Height of bar")
    return Panel("The scores of a die", x, Axis("Probability P(x)", -0.38, 1.2, ticks={}), marks, handles=handles)


def function_panel(function: Function, result: Result) -> Panel:
    edges, top = np.append(0, np.cumsum(result.p)), function.top
    marks: list[Mark] = [
        boxes(edges[:-1], edges[1:], 0, result.f, Role.ACCENT, "f(x)", opacity=0.3, edge=1.4).stands_for(
            result.p, result.f
        ),
        hline(result.expected_f, Role.INK, "E[f(X)]", width=2.4).in_legend().spoiler().layer("expected_f"),
        hline(result.f_of_mean, Role.MODEL, "f(E[X])", width=2, dash="dash").in_legend().spoiler().layer("f_of_mean"),
    ]
    for name, middle, p, height in zip(NAMES, (edges[:-1] + edges[1:]) / 2, result.p, result.f, strict=True):
        marks += [
            label(middle, -0.01 * top, f"x = {name}" if p > 0.13 else name if p > 0.03 else "", side="bottom center"),
            label(middle, min(height, 0.9 * top) + 0.01 * top, number(height) if p > 0.09 else "", Role.ACCENT),
        ]
    x, y = Axis("Width: the probability of x", -0.01, 1.01, ticks={}), Axis("Height: f(x)", -0.12 * top, top)
    return Panel(f"The average of f(x) = {function.label}", x, y, marks, layer="function")


def total_panel(p: Array, mean: float, variance: float) -> Panel:
    spread = math.sqrt(variance)
    marks: list[Mark] = [
        bars(TOTALS, p, Role.ACCENT, "P(x + z)", opacity=0.4),
        line([1.5, 10.5], [0, 0], Role.INK, "The beam", width=3.5).decoration(),
        polygons([[(mean, 0), (mean - 0.3, -0.0275), (mean + 0.3, -0.0275)]], Role.MODEL, "The mean total", opacity=1)
        .stands_for(mean, np.nan),
        label(mean, -0.03, f"E[X + Z] = {number(mean, '.2f')}", Role.MODEL, "bottom center"),
        spread_bar(mean - spread, mean + spread, 0.25),
    ]  # fmt: skip
    x = Axis("Total x + z", 1.2, 10.8, ticks={total: f"{total:.0f}" for total in TOTALS.tolist()})
    y = Axis("Probability", -0.095, 0.3, ticks={0: "0", 0.1: "0.1", 0.2: "0.2"})
    return Panel("The total of the two dice", x, y, marks, layer="total")


def with_second_die(scene: Scene, result: Result) -> Scene:
    """The total's mean and variance come from its own distribution, so that the picture tests the rule."""
    p = np.convolve(result.p, SECOND_P)
    (mean_z, variance_z), (mean, variance) = mean_and_variance(SECOND_FACES, SECOND_P), mean_and_variance(TOTALS, p)
    return replace(
        scene,
        panels=[scene.panels[0], total_panel(p, mean, variance)],
        readouts={
            "mean": scene.readouts["mean"],
            "variance": scene.readouts["variance"],
            "second_mean": Readout("Mean E[Z]", mean_z, role=Role.MODEL),
            "second_variance": Readout("Variance var[Z]", variance_z),
            "total_mean": Readout("E[X + Z]", mean, role=Role.MODEL),
            "total_variance": Readout("var[X + Z]", variance),
        },
        takeaway=f"The two dice are independent. Their means add up: {result.mean:.3f} + {mean_z:g} = {mean:.3f}. "
        f"Their variances add up too: {result.variance:.3f} + {variance_z:g} = {variance:.3f}.",
        slots=scene.texts,
        grids=[],
        idle=["function"],
        note=sentences("Z is the score of a second, fair die with four faces, 1 to 4.", scene.note),
    )


def products(p: Array, values: Array) -> dict[str, str]:
    """The two ends of a sum over the faces, with their numbers."""
    return {"first": f"{number(values[0])} × {number(p[0])}", "last": f"{number(values[-1])} × {number(p[-1])}"}


def draw(settings: Settings, result: Result) -> Scene:
    function, p = FUNCTIONS[settings.function], result.p
    sums = {"mean": FACES, "variance": (FACES - result.mean) ** 2, "f": result.f}
    rows = {"P(x)": p, "f(x)": result.f, "f(x) P(x)": result.f * p}
    scene = Scene(
        panels=[die_panel(result), function_panel(function, result)],
        readouts={
            "mean": Readout("Mean E[X]", result.mean, role=Role.MODEL),
            "variance": Readout("Variance var[X]", result.variance),
            "expected_f": Readout("E[f(X)]", result.expected_f, role=Role.INK),
            "f_of_mean": Readout("f(E[X])", result.f_of_mean, role=Role.MODEL),
            "expected_f_squared": Readout("E[f(X)²]", result.expected_f_squared),
            "variance_f": Readout("var[f(X)]", result.variance_f),
        },
        takeaway=takeaway(settings.function, result),
        slots={
            **{f"{name}_{end}": text for name, values in sums.items() for end, text in products(p, values).items()},
            "mean_square": number(result.variance + result.mean**2, ".3f"),
            "squared_mean": number(result.mean**2, ".3f"),
            "deviation": number(math.sqrt(result.variance), ".3f"),
        },
        grids=[
            Grid(
                "The terms of E[f(X)]",
                ["x", *NAMES],
                [[name, *(number(value) for value in row)] for name, row in rows.items()],
            )
        ],
        supplied={"heights": result.heights.tolist()},
        in_use={"tilt": math.nan} if settings.heights else {},
        note="" if result.heights.any() else "Every bar is at 0, so the numbers are those of a fair die.",
    )
    return with_second_die(scene, result) if settings.second_die else scene


def takeaway(function: str, result: Result) -> str:
    if np.count_nonzero(result.p) == 1:
        return f"The die always shows {result.mean:.0f}, so its variance is 0, and E[f(X)] equals f(E[X])."
    spec = distinct_spec(result.expected_f, result.f_of_mean, least=4) if function != "line" else ".4g"
    average, at_mean = number(result.expected_f, spec), number(result.f_of_mean, spec)
    gap = number(result.variance, ".4g")
    comparison = {
        "square": f"E[X²] is {average}, but the square of the mean is {at_mean}. They differ by the variance, {gap}.",
        "distance": f"The average squared distance from that point is the variance, {gap}.",
        "line": f"For a straight line, E[f(X)] equals f(E[X]): both are {average}.",
        "log": f"E[ln X] is {average}, which is below the logarithm of the mean, {at_mean}.",
    }
    return sentences(f"The die balances at {number(result.mean, '.4g')}.", comparison[function])


PRESETS: Presets = {
    "A fair die": {"heights": (), "tilt": 0},
    "Variance as an average": {"function": "distance"},
    "Only 1 and 6": {"heights": (1, 0, 0, 0, 0, 1)},
    "Always 4": {"heights": (0, 0, 0, 1, 0, 0)},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
