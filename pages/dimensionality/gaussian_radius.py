"""How far from its centre a Gaussian's draws land."""

import math
from typing import Annotated

import numpy as np

from core import dimensionality
from core.arrays import Array
from core.dimensionality import gaussian_radii, radius_density, radius_mode
from core.probability import draws
from core.probability.sampling import bin_shares
from pages.dimensionality.tiny import from_log, small_readout
from pages.kit import Axis, Choice, Demo, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider
from pages.kit.marks import Mark, Side, area, dots, histogram, label, layer, line, spoilers, vline
from pages.kit.memo import memo
from pages.kit.shapes import circle
from pages.kit.text import number, percent

DIMENSION = Slider("Dimensions D", 1, 1000, 20, log=True, whole=True)
DRAWS, DOTS, BAR = 400, 140, 0.25
CIRCLE = circle(61)
NEAR, FAR = 10, 35
"""The largest radius on each of the two charts."""
R = np.linspace(0, NEAR, 161)
BOOKS = {1: 0.2, 2: 1.5, 20: 5.5}
"""The dimensions of Figure 1.23, and the radius at which each curve is named."""
COMPARISONS = {"none": "Nothing", "factors": "Its two factors", "book": "D = 1, 2, 20"}


class Settings(Record):
    dimension: Annotated[int, DIMENSION]
    radius: Annotated[float, Slider("Limit R", 0, FAR, 1, step=0.5)]
    compare: Annotated[str, Choice("Compare the curve with", COMPARISONS)]
    seed: Annotated[int, Seed()]


class Result(Record):
    radii: Array
    r: Array
    density: Array
    """The density of the radius at each r, around its peak."""
    mode: float
    mean: float
    sd: float
    log_inside: float
    """The log of the probability of landing within R of the centre."""


def compute(settings: Settings) -> Result:
    dimension = settings.dimension
    if dimension in DIMENSION.stops:
        radii = at_stops(settings.seed)[0][DIMENSION.stops.index(dimension)]
    else:
        radii = gaussian_radii(settings.seed, DRAWS, dimension)[-1]
    mean, sd = dimensionality.radius_moments(dimension)
    mode = float(radius_mode(dimension))
    r = max(0, math.floor(mode - 4)) + np.linspace(0, 9, 91)
    return Result(
        radii,
        r,
        radius_density(r, dimension),
        mode,
        mean,
        sd,
        dimensionality.log_mass_within(settings.radius, dimension),
    )


@memo
def at_stops(seed: int) -> tuple[Array, Array]:
    """The draws' radii at each stop of the slider, and a direction in which to show each."""
    radii = gaussian_radii(seed, DRAWS, int(DIMENSION.high))[np.subtract(DIMENSION.stops, 1)]
    return radii, 2 * np.pi * draws.uniform(seed, DOTS, stream=1)


def comparison(name: str, dimension: int) -> list[Mark]:
    if name == "factors":
        falling = dimensionality.density_along_ray(R)
        rising = np.minimum(radius_density(R, dimension) / falling, 2)
        return [
            line(R, falling, Role.MODEL, "Density at a point", width=2, dash="dash").in_legend().layer("point_density"),
            line(R, rising, Role.HELD_OUT, "Volume of a shell", width=2).in_legend().layer("shell_volume"),
        ]
    if name == "book":
        curves = line(
            R, [radius_density(R, each) for each in BOOKS], Role.GUIDE, "Figure 1.23", width=1.5, dash="solid"
        )
        names = [
            label(r, float(radius_density(r, each)), f" D = {each}", Role.GUIDE, "top right")
            for each, r in BOOKS.items()
        ]
        return layer("book", curves, *names)
    return []


def near_panel(settings: Settings, result: Result) -> Panel:
    edges = result.r[0] + np.arange(0, 9.1, BAR)
    heights = bin_shares(result.radii, edges) / BAR
    bars = histogram(edges, heights, Role.DATA, f"{DRAWS} draws", opacity=0.3).stands_for(edges[:-1] + BAR / 2, heights)
    beyond = f"The peak is at {result.mode:.1f} →" if result.mode > NEAR else ""
    density = line(result.r, result.density, Role.TRUTH, "Density of the radius", width=3, dash="solid")
    marks = [
        bars.in_legend().spoiler().layer("histogram"),
        *spoilers(*comparison(settings.compare, settings.dimension)),
        density.in_legend().spoiler().layer("density"),
        label(NEAR, 0.7, beyond, Role.TRUTH, "top left").spoiler().layer("density"),
        vline(settings.radius, Role.ACCENT, "The limit R", width=2).stands_for(settings.radius, np.nan).layer("limit"),
    ]
    return Panel(
        "How far from the centre?", Axis("Radius r", 0, NEAR), Axis("Density p(r)", 0, 1.05), marks, weight=1.7
    )


def far_panel(settings: Settings, result: Result) -> Panel:
    side: Side = "top left" if settings.radius > FAR / 2 else "top right"
    density = area(result.r, result.density, 0, Role.TRUTH, "Density, on a longer axis", opacity=0.6)
    marks = [
        density.decoration().spoiler().layer("far_density"),
        vline(settings.radius, Role.ACCENT, "The limit R", width=2).decoration(),
        label(settings.radius, 0.85, " R ", Role.ACCENT, side),
    ]
    x, y = Axis("Radius r", 0, FAR), Axis.bare(0, 1.05)
    return Panel(f"The radius, from 0 to {FAR}", x, y, marks, weight=0.8, layer="far_limit")


def cloud_panel(settings: Settings, result: Result) -> Panel:
    """Distances are divided by √D, so that the draws stay in view."""
    unit, angles = math.sqrt(settings.dimension), at_stops(settings.seed)[1]
    scaled, limit = result.radii[:DOTS] / unit, settings.radius / unit * CIRCLE
    cloud = dots(scaled * np.cos(angles), scaled * np.sin(angles), Role.DATA, "Draws", size=5, opacity=0.65)
    marks = [
        cloud.stands_for(scaled, np.nan).spoiler().layer("draws"),
        line(limit[:, 0], limit[:, 1], Role.ACCENT, "The limit R", width=2).in_legend().decoration().layer("circle"),
    ]
    x = Axis("", -2.1, 2.1, ticks={}, to_real=lambda at: np.abs(at) * unit)
    return Panel("Draws around the centre", x, Axis.bare(-2.1, 2.1), marks, square=True, weight=1.1)


def draw(settings: Settings, result: Result) -> Scene:
    return Scene(
        panels=[near_panel(settings, result), cloud_panel(settings, result), far_panel(settings, result)],
        readouts={
            "mode": Readout("Most likely radius", result.mode, ".3f", Role.TRUTH),
            "inside": small_readout("Probability within R", result.log_inside, Role.ACCENT),
            "mean": Readout("Mean radius", result.mean, ".3f"),
            "sd": Readout("Standard deviation of r", result.sd, ".3f"),
        },
        takeaway=takeaway(settings.dimension, settings.radius, result.log_inside, result.mean),
        slots={"dimension": str(settings.dimension), "inside_percent": percent(math.exp(result.log_inside))},
        note=(
            f"The Gaussian has σ = 1 in every direction. The round picture shows {DOTS} of the draws, each at its true "
            "radius but in a random direction. It zooms out as D grows."
        ),
    )


def takeaway(dimension: int, radius: float, log_inside: float, mean: float) -> str:
    inside = "over 0.999" if log_inside > math.log(0.999) else from_log(log_inside)
    chance = f"The probability of landing within {number(radius, 'g')} of the centre is {inside}."
    if dimension == 1:
        return f"In one dimension, the most likely distance from the centre is 0. {chance}"
    return f"The density peaks at the centre, but in {dimension:,} dimensions a draw lies {mean:.1f} away on average. {chance}"


PRESETS: Presets = {
    "A line": {"dimension": 1},
    "A plane": {"dimension": 2},
    "Figure 1.23": {"dimension": 20, "compare": "book"},
    "1,000 dimensions": {"dimension": 1000},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
