"""Data, description, explanation: Kepler's third law, with Saturn held out."""

from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.data.kepler import CREDIT, PERIODS, PLANETS, RADII, laps, mean_relative_error, period
from pages.kit import Axis, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.marks import Mark, dots, label, layer, line, segments, spot

MERCURY, EARTH, JUPITER, SATURN = 0, 2, 4, 5
FITS = 0.01
"""A mean relative error below this counts as a fit."""


class Settings(Record):
    exponent: Annotated[float, Slider("Parameter k", 0.5, 2.5, 1, step=0.025)]


class Result(Record):
    years: Array
    """The time for one lap that the model predicts for each planet."""
    laps: Array
    error: float
    """The mean relative error, without Saturn."""


def compute(settings: Settings) -> Result:
    k = settings.exponent
    return Result(period(RADII, k), laps(RADII, PERIODS, k), mean_relative_error(RADII[:SATURN], PERIODS[:SATURN], k))


def height(years: ArrayLike) -> Array:
    """A log scale whose base is Jupiter's distance. The model's height at Jupiter is then k, so a handle can set k."""
    return np.asarray(np.log(years) / np.log(RADII[JUPITER]))


RADIUS_TICKS = {radius: f"{radius:g}" for radius in (0.5, 1, 2, 5, 10)}
YEAR_TICKS = {float(height(years)): f"{years:g}" for years in (0.1, 0.3, 1, 3, 10, 30, 100)}
DISTANCE = Axis("Distance from the Sun (Earth = 1)", 0.25, 15, log=True, ticks=RADIUS_TICKS)
YEARS = Axis("Years for one lap", -1.6, 3.1, ticks=YEAR_TICKS, to_real=lambda heights: RADII[JUPITER] ** heights)
OBSERVED = height(PERIODS)
SKY = Axis.bare(-7.7, 7.7)
RINGS = np.arange(6.0) + 2
ARC = np.linspace(0, 1, 49)


def around(radius: ArrayLike, turns: ArrayLike) -> tuple[Array, Array]:
    """Anticlockwise from the top."""
    angle = np.multiply(turns, 2 * np.pi)
    return -np.multiply(radius, np.sin(angle)), np.multiply(radius, np.cos(angle))


def planet_label(i: int, *, steep: bool) -> Mark:
    """On the side away from the line, which always passes through the Earth."""
    x, y, role = RADII[i], OBSERVED[i], Role.HELD_OUT if i == SATURN else Role.DATA
    if steep and i == MERCURY:
        return label(x, y + 0.16, PLANETS[i], role, "top center")
    if steep and i == SATURN:
        return label(x, y - 0.16, PLANETS[i], role, "bottom center")
    if i == EARTH or (i < EARTH) != steep:
        return label(x * 1.08, y - 0.04, PLANETS[i], role, "bottom right")
    return label(x / 1.1, y + 0.04, PLANETS[i], role, "top left")


def law_panel(exponent: float, result: Result) -> Panel:
    ends, predicted = [DISTANCE.low, DISTANCE.high], height(result.years)
    names = [planet_label(i, steep=exponent > 1.6) for i in range(len(PLANETS))]
    known, jupiter = (RADII[:SATURN], OBSERVED[:SATURN]), RADII[JUPITER]
    hint = label(jupiter * 1.1, exponent - 0.14, "drag me" if exponent < 1.4 else "", Role.MODEL, "bottom right")
    marks = [
        segments(*known, known[0], predicted[:SATURN], Role.ACCENT, "Errors", width=2.2).layer("errors"),
        line(ends, height(period(ends, exponent)), Role.MODEL, "Model", width=3.5).in_legend().layer("model"),
        *layer("planets", dots(*known, Role.DATA, "Known planets", size=14).in_legend(), *names[:SATURN]),
        dots(RADII[SATURN], OBSERVED[SATURN], Role.HELD_OUT, "New planet", size=14).in_legend().layer("new_planet"),
        names[SATURN].layer("new_planet"),
        *layer("model", spot(jupiter, exponent, Role.MODEL, hollow=result.error < FITS), hint),
    ]
    handle = Handle("The prediction for Jupiter", jupiter, exponent, moves_y="exponent")
    return Panel("How long is one lap around the Sun?", DISTANCE, YEARS, marks, handles=[handle], weight=1.35)


def sky_panel(made: Array) -> Panel:
    rings, turns, beyond = RINGS[:, None], made[:, None], made > 1.002
    x, y = around(RINGS, made)
    arcs_x, arcs_y = around(rings, np.minimum(turns, 1) * ARC)
    extra = around(rings[beyond], np.minimum(turns[beyond] - 1, 1) * ARC)
    marks: list[Mark] = [
        line(*around(rings, ARC), Role.GUIDE, "Orbits", width=1, opacity=0.35, dash="solid"),
        line(arcs_x[:SATURN], arcs_y[:SATURN], Role.DATA, "Distance travelled", width=4, opacity=0.5),
        line(arcs_x[SATURN], arcs_y[SATURN], Role.HELD_OUT, "Saturn's travel", width=4, opacity=0.6, dash="solid"),
        line(*extra, Role.ACCENT, "Beyond one lap", width=4).in_legend(),
        segments(0, 1.4, 0, 7.6, Role.INK, "Start and finish", width=1.4),
        dots(0, 0, Role.ACCENT, "The Sun", size=22, opacity=0.85, symbol="circle"),
        *(spot(x[i], y[i], Role.DATA) for i in range(SATURN)),
        spot(x[SATURN], y[SATURN], Role.HELD_OUT),
        label(0, -7.5, f"Saturn: {made[SATURN]:.2f} laps", Role.HELD_OUT, "bottom center"),
    ]
    marks = [mark.decoration() for mark in marks]
    return Panel("Laps in the predicted time", SKY, Axis.bare(-8.6, 7.7), marks, square=True, layer="orbits")


def draw(settings: Settings, result: Result) -> Scene:
    exponent = settings.exponent
    return Scene(
        panels=[law_panel(exponent, result), sky_panel(result.laps)],
        readouts={
            "saturn": Readout("Predicted for Saturn", result.years[SATURN], ".1f", Role.MODEL, unit="years"),
            "saturn_observed": Readout("Measured for Saturn", PERIODS[SATURN], ".1f", Role.HELD_OUT, unit="years"),
            "miss": Readout("Average error", result.error, ".2%", Role.DATA),
        },
        takeaway=takeaway(exponent, result),
        slots={
            "radius": f"{RADII[SATURN]:g}",
            "exponent": f"{exponent:g}",
            "jupiter_radius": f"{RADII[JUPITER]:.1f}",
            "jupiter": f"{result.years[JUPITER]:.1f}",
        },
        note=CREDIT,
        exported={"Laps in the predicted time": dict(zip(PLANETS, result.laps.tolist(), strict=True))},
    )


def takeaway(exponent: float, result: Result) -> str:
    saturn, real = result.years[SATURN], PERIODS[SATURN]
    if result.error < FITS:
        return (
            f"You have found Kepler's law. The model fits the five known planets, and it predicts {saturn:.1f} years "
            f"for Saturn, which really takes {real:.1f}."
        )
    gives = f"With k = {exponent:g}, it predicts {saturn:.1f} years for Saturn, which really takes {real:.1f}."
    if saturn < real:
        return f"The line is not steep enough. {gives} Raise k until the line meets the planets."
    return f"The line is too steep. {gives} Lower k until the line meets the planets."


PRESETS: Presets = {
    "All at one speed": {"exponent": 1},
    "Square law": {"exponent": 2},
    "Kepler's answer": {"exponent": 1.5},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
