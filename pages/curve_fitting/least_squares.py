"""The sum-of-squares cost of a straight line, as residuals and as a bowl."""

import math
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.data.curve_data import ROUNDING, CurveData
from core.polynomial import line_error, line_error_contour
from pages.curve_fitting import curves
from pages.curve_fitting.curves import ENDS, MOST_DOTS, SampleSettings, table_data, weight_units
from pages.kit import Axis, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.controls import Values
from pages.kit.marks import line, segments, spot
from pages.kit.memo import memo
from pages.kit.text import number, value_text

STEEPEST = (-1000, 1000)
"""Wide enough for the best line through any table."""
SLOPE = Slider("Slope w₁", -5, 5, 0, step=0.1, accepts=STEEPEST, on_table=lambda own: weight_units(table_data(own))[1])
INTERCEPT = Slider(
    "Intercept w₀", -2.5, 2.5, 0, step=0.05, accepts=STEEPEST, on_table=lambda own: weight_units(table_data(own))[0]
)


class Settings(SampleSettings):
    slope: Annotated[float, SLOPE]
    intercept: Annotated[float, INTERCEPT]


class Result(Record):
    error: float
    least_error: float
    best: Array
    """The intercept and slope of the best line."""
    contours: Array


def cost(data: CurveData, intercept: float, slope: float) -> float:
    """In the units of t. A cost that is only rounding error counts as 0."""
    error = line_error(data.problem, intercept, slope)
    return error * data.t_units.scale**2 if error > len(data.x) * ROUNDING**2 else 0.0


@memo
def minimum(data: CurveData) -> tuple[float, Array, Array]:
    """The least cost, the weights that have it, and evenly spaced contours of the cost around them."""
    best, levels = data.problem.fit(1), len(data.x) * 0.01 * np.arange(2, 13, 2) ** 2
    contours = line_error_contour(best, levels) if data.problem.distinct > 1 else np.empty((0, 0, 2))
    return cost(data, *best.weights), best.weights, contours


def compute(settings: Settings) -> Result:
    return Result(cost(settings.data, settings.intercept, settings.slope), *minimum(settings.data))


def weight_panel(settings: Settings, result: Result) -> Panel:
    """The axes are the sliders' ranges. A table cannot be dragged, so its axes can stretch to hold its best line."""
    axes, (w0, w1), (x, y) = [], result.best, np.moveaxis(result.contours, -1, 0)
    for slider, named, best in zip((INTERCEPT, SLOPE), weight_units(settings.data), result.best.tolist(), strict=True):
        reach = slider.high if settings.data.from_sine else max(slider.high, 1.25 * abs(best))
        axes.append(Axis(named.label, -reach, reach, units=named.units))
    marks = [
        line(x, y, Role.GUIDE, "Equal cost", width=1.2, dash="solid").in_legend().spoiler().layer("contours"),
        spot(w0, w1, Role.TRUTH, "   least cost", "middle right").spoiler().layer("minimum"),
        spot(settings.intercept, settings.slope, Role.MODEL).layer("weights"),
    ]
    handle = Handle("The weights", settings.intercept, settings.slope, moves_x="intercept", moves_y="slope")
    return Panel("The cost of every line", axes[0], axes[1], marks, handles=[handle])


def draw(settings: Settings, result: Result) -> Scene:
    data, slope, intercept = settings.data, settings.slope, settings.intercept
    x, t, width = data.x[:MOST_DOTS], data.t[:MOST_DOTS], 1.6 if len(data.x) < 40 else 1
    along = np.linspace(ENDS[0], ENDS[1], 2 + int(abs(slope) / 10))  # Plotly bends a line whose ends are far outside.
    marks = [
        segments(x, t, x, intercept + slope * x, Role.INK, "Residuals", width=width).in_legend().layer("residuals"),
        line(along, intercept + slope * along, Role.MODEL, "Your line", width=3).in_legend().layer("line"),
        curves.data_dots(data.x, data.t),
    ]
    spec = ".3f" if data.from_sine else ".4g"
    return Scene(
        panels=[
            curves.data_panel("The line and the points", data, marks, weight=1.2),
            weight_panel(settings, result),
        ],
        readouts={
            "error": Readout("Cost E", result.error, spec, Role.MODEL),
            "least_error": Readout("Least cost", result.least_error, spec, Role.TRUTH),
        },
        slots={"first_residual": number(intercept + slope * x[0] - t[0], ".2f")},
        takeaway=takeaway(data, result, spec),
        actions={"Solve": best_line(settings) if np.abs(result.best).max() < STEEPEST[1] else None},
        note=settings.note(prior=False),
        supplied={"points": curves.rows(data)},
        idle=settings.idle,
    )


def takeaway(data: CurveData, result: Result, spec: str) -> str:
    if data.problem.distinct < 2:
        return "All the points have the same x, so every line through their mean has the same, least cost. No single line is best."
    w0, w1 = (
        value_text(float(named.units.restore(w)), named.units)
        for named, w in zip(weight_units(data), result.best, strict=True)
    )
    height = f"intercept {w0}" if data.from_sine else f"height {w0} at {curves.x_text(data, 0)}"
    best = f"{height} and slope {w1} per day" if data.x_units.dates else f"{height} and slope {w1}"
    if number(result.error, spec) == number(result.least_error, spec):
        return f"Your line has the least possible cost, to the digits shown. The best line has {best}."
    excess = number(result.error - result.least_error, ".3g" if data.from_sine else spec)
    return f"Your line costs {excess} more than the best line, which has {best}. The cost has no other minimum."


@memo
def through_the_mean(data: CurveData, slope: float) -> Values:
    """For any slope, the line through the mean of the points has the least cost."""
    slope = SLOPE.nearest_accepted(slope)
    intercept = INTERCEPT.nearest_accepted(data.t.mean() - slope * data.x.mean())
    return {"slope": float(f"{slope:.12g}"), "intercept": float(f"{intercept:.12g}")}


def best_line(settings: Settings) -> Values:
    return through_the_mean(settings.data, minimum(settings.data)[1][1])


def rounded_line(settings: Settings, slope: float) -> Values:
    return {name: round(value, 1) for name, value in through_the_mean(settings.data, slope).items()}


PRESETS: Presets = {
    "Flat line": {},
    "Wrong way": lambda settings: rounded_line(settings, -math.copysign(2, best_line(settings)["slope"])),
    "Along the valley": lambda settings: rounded_line(settings, round(best_line(settings)["slope"] - 1.7, 1)),
    "The best line": best_line,
}
DEMO = Demo(Settings, compute, draw, PRESETS)
