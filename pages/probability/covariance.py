"""Covariance and correlation of a tilted cloud of points, and of Y = X², whose dependence they can miss."""

from typing import Annotated

import numpy as np

from core.arrays import Array
from core.probability.covariance import best_line, cloud_with_moments, correlation, deviation_product, moments_of_square
from core.probability.gaussian import covariance_2d
from pages.kit import Axis, Choice, Demo, Grid, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.marks import Mark, boxes, dots, hline, label, layer, line, segments
from pages.kit.text import number

STUDENTS, SEED, EXAMPLE = 40, 715, 24
"""The size of the cloud, its seed, and the index of the point whose product is worked out."""
OFFSETS = np.linspace(-0.95, 0.95, 20)
"""On the curve, each of these evenly spaced values stands for a twentieth of the probability."""
CURVE = np.linspace(-1.75, 1.75, 85)
AXES = {
    "curve": (Axis("X", -1.75, 1.75), Axis("Y", -0.6, 2.75), Axis("Product", -1.9, 1.9)),
    "cloud": (Axis("Hours of study X", 0, 10), Axis("Test score Y", 0, 10), Axis("Product", -20, 20)),
}
NOTES = {
    "curve": "X is spread evenly from c − 1 to c + 1, and the dots show 20 of its values. Drag the point where the means cross.",
    "cloud": f"The {STUDENTS} students are invented, and each is equally likely to be picked.",
}


class Settings(Record):
    centre: Annotated[float, Slider("Centre c of X", -0.6, 0.6, 0.5, step=0.025)]
    shape: Annotated[str, Choice("Example", {"curve": "The curve Y = X²", "cloud": "A cloud"})]
    tilt: Annotated[float, Slider("Trend", -0.95, 0.95, 0.7, step=0.05)]
    spread: Annotated[float, Slider("Spread of Y", 0.2, 2, 1.8, step=0.05)]


class Result(Record):
    x: Array
    y: Array
    products: Array
    mean: Array
    matrix: Array
    correlation: float


def compute(settings: Settings) -> Result:
    if settings.shape == "cloud":
        mean, matrix = np.array([5.0, 5.0]), covariance_2d(2, settings.spread, settings.tilt)
        x, y = cloud_with_moments(SEED, STUDENTS, mean, matrix).T
    else:
        mean, matrix = moments_of_square(settings.centre)
        x, y = settings.centre + OFFSETS, (settings.centre + OFFSETS) ** 2
    return Result(x, y, deviation_product(x, y, mean), mean, matrix, correlation(matrix))


def points_panel(shape: str, result: Result) -> Panel:
    x, y, (mean_x, mean_y), (x_axis, y_axis, _) = result.x, result.y, result.mean, AXES[shape]
    up, ends = result.products > 0, np.array([x.min(), x.max()])
    means = segments([mean_x, -np.inf], [-np.inf, mean_y], [mean_x, np.inf], [np.inf, mean_y], Role.GUIDE, "The means")
    marks: list[Mark] = [
        line(CURVE, CURVE**2, Role.GUIDE, "Y = X²", width=1.2).layer("curve")
        if shape == "curve"
        else boxes(mean_x, x[EXAMPLE], mean_y, y[EXAMPLE], Role.ACCENT, "One product", edge=1)
        .decoration()
        .layer("example"),
        *layer(
            "means",
            means.stands_for(mean_x, mean_y),
            label(mean_x, y_axis.high, " E[X]", Role.GUIDE, "bottom right"),
            label(x_axis.low, mean_y, " E[Y]", Role.GUIDE, "top right"),
        ),
        line(ends, best_line(ends, result.mean, result.matrix), Role.MODEL, "Best line").in_legend().layer("line"),
        dots(x[up], y[up], Role.CLASS_2, "Positive product", symbol="circle").in_legend().layer("positive"),
        dots(x[~up], y[~up], Role.CLASS_1, "Negative product", symbol="diamond").in_legend().layer("negative"),
    ]
    if shape == "cloud":
        return Panel("Each dot is one student", x_axis, y_axis, marks, weight=1.2)
    handle = Handle("The centre", mean_x, mean_y, moves_x="centre")
    return Panel("Every dot lies on Y = X²", x_axis, y_axis, marks, weight=1.2, handles=[handle])


def products_panel(shape: str, result: Result) -> Panel:
    x, products, (x_axis, _, y_axis) = result.x, result.products, AXES[shape]
    signs = ((products > 0, Role.CLASS_2, "Positive products"), (products <= 0, Role.CLASS_1, "Negative products"))
    marks = [
        segments(x[some], 0, x[some], products[some], role, name, width=3).stands_for(x[some], products[some])
        for some, role, name in signs
    ]
    mean = hline(result.matrix[0, 1], Role.INK, "Covariance", dash="dash", width=2).in_legend().layer("covariance")
    return Panel("Each dot's product (X − E[X]) (Y − E[Y])", x_axis, y_axis, [*marks, mean], layer="products")


def draw(settings: Settings, result: Result) -> Scene:
    shape, (mean_x, mean_y), matrix = settings.shape, result.mean, result.matrix
    terms = {"mean_xy": matrix[0, 1] + mean_x * mean_y, "mean_x": mean_x, "mean_y": mean_y}
    terms |= {"var_x": matrix[0, 0], "var_y": matrix[1, 1]}
    if shape == "cloud":
        terms |= {
            "dx": result.x[EXAMPLE] - mean_x,
            "dy": result.y[EXAMPLE] - mean_y,
            "product": result.products[EXAMPLE],
        }
    rows = [[name, *map(number, row)] for name, row in zip("XY", matrix, strict=True)]
    return Scene(
        panels=[points_panel(shape, result), products_panel(shape, result)],
        readouts={
            "covariance": Readout("Covariance", matrix[0, 1], ".3g"),
            "correlation": Readout("Correlation ρ", result.correlation, ".3g", Role.MODEL),
        },
        takeaway=takeaway(shape, result.correlation),
        slots={
            name: f"({number(v)})" if v < 0 else number(v, ".4g" if name == "mean_xy" else ".3g")
            for name, v in terms.items()
        },
        grids=[Grid("The covariance matrix Σ", ["", "X", "Y"], rows)],
        note=NOTES[shape],
        idle=["centre"] if shape == "cloud" else ["tilt", "spread"],
    )


def takeaway(shape: str, rho: float) -> str:
    if rho == 0:
        first = "The positive and negative products add up to 0, so the covariance is 0."
    else:
        first = f"The best straight line {'rises' if rho > 0 else 'falls'}, and the correlation is {number(rho)}."
    if shape == "cloud":
        return f"{first} Changing the spread of Y does not change the correlation."
    return f"{first} X tells us Y exactly, but correlation measures only how well a straight line fits."


PRESETS: Presets = {
    "Rising cloud": {"shape": "cloud", "tilt": 0.9},
    "Falling cloud": {"shape": "cloud", "tilt": -0.6},
    "Dependent but uncorrelated": {"shape": "curve", "centre": 0},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
