"""A Gaussian density above its CDF. Areas under a density are probabilities, but its heights are not."""

from typing import Annotated

import numpy as np

from core.arrays import Array
from core.decision.regression_loss import Humps
from core.probability.gaussian import density, interval_mass
from pages.kit import Axis, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider, Switch
from pages.kit.marks import area_under, hline, label, layer, line, segments, spot, vline
from pages.kit.text import distinct_spec, number

REACH = 1.25
X_AXIS = Axis("x", -REACH, REACH)
SPREAD = np.concatenate([[-30], np.linspace(-4, 4, 97), [30]])
"""Where the curves are drawn, in standard deviations, so that a narrow Gaussian is as smooth as a wide one."""
TWO_PEAKS = [0.4, 0.6], [-0.54, 0.36]
"""The area of each of two Gaussians, and its distance from μ, which is still the mean."""


class Settings(Record):
    sigma: Annotated[float, Slider("Standard deviation σ", 0.1, 0.8, 0.2, step=0.01)]
    a: Annotated[float, Slider("Interval's start", -REACH, REACH, -0.1, step=0.05)]
    b: Annotated[float, Slider("Interval's end", -REACH, REACH, 0.1, step=0.05)]
    mu: Annotated[float, Slider("Mean μ", -0.6, 0.6, 0, step=0.05, folded=True)]
    zoom: Annotated[bool, Switch("Show only heights up to 1", folded=True)]
    two_peaks: Annotated[bool, Switch("Mix two Gaussians", folded=True)]


class Result(Record):
    x: Array
    density: Array
    cdf: Array
    shaded: Array
    """The density at each x, after x has been clipped to the interval."""
    mode: float
    peak: float
    area: float
    cdf_at_ends: Array


def compute(settings: Settings) -> Result:
    mu, sigma, (low, high) = settings.mu, settings.sigma, sorted((settings.a, settings.b))
    weights, shifts = TWO_PEAKS if settings.two_peaks else ([1.0], [0.0])
    source = Humps(weights, np.add(mu, shifts), np.full(len(shifts), sigma))
    x = np.unique(source.means[:, None] + sigma * SPREAD)
    mode = source.mode if settings.two_peaks else mu
    return Result(
        x,
        source.pdf(x),
        source.cdf(x),
        shaded=source.pdf(np.clip(x, low, high)),
        mode=mode,
        peak=float(source.pdf(mode)),
        area=float(interval_mass(low, high, source.means, sigma) @ source.weights),
        cdf_at_ends=source.cdf([low, high]),
    )


def area_spec(probability: float) -> str:
    """A small probability must not be rounded to 0, which is the probability of a single point."""
    return ".2g" if 0 < probability < 0.01 else ".3f"


def density_panel(settings: Settings, result: Result, probability: str) -> Panel:
    a, b, top = settings.a, settings.b, 1 if settings.zoom else 4.5
    inside = np.clip(result.x, min(a, b), max(a, b))
    marks = [
        hline(1, Role.GUIDE, "Height 1").layer("one"),
        *layer(
            "area",
            area_under(inside, result.shaded, Role.ACCENT, "The shaded area", opacity=0.4),
            vline([a, b], Role.INK, "The interval's ends", width=1, dash="dot"),
            label(REACH, 0.86 * top, f"area {probability}", Role.ACCENT, "bottom left"),
            label(min(a, b), top, "a ", side="bottom left"),
            label(max(a, b), top, " b", side="bottom right"),
        ),
        line(result.x, result.density, Role.TRUTH, "The density", width=3, dash="solid").layer("density"),
        label(result.mode, result.peak + 0.05, number(result.peak, ".4g"), Role.TRUTH).spoiler().layer("peak"),
    ]
    handles = [Handle("One end", a, 0.73 * top, moves_x="a"), Handle("The other end", b, 0.15 * top, moves_x="b")]
    return Panel("The density", X_AXIS, Axis("Density p(x)", 0, top), marks, handles=handles, weight=1.5)


def cdf_panel(settings: Settings, result: Result, probability: str) -> Panel:
    ends, levels, edge = sorted((settings.a, settings.b)), result.cdf_at_ends, REACH - 0.03
    rise = layer(
        "rise",
        segments(ends, levels, edge, levels, Role.ACCENT, "F at each end", dash="dot").decoration(),
        vline(ends, Role.INK, "The interval's ends", width=1, dash="dot"),
        segments(edge, levels[0], edge, levels[1], Role.ACCENT, "The rise", width=6).decoration(),
        spot(ends[0], levels[0], Role.INK, "a", "top left"),
        spot(ends[1], levels[1], Role.INK, "b", "bottom right"),
        label(edge - 0.03, np.clip(levels.mean(), 0.12, 0.85), f"rise {probability}", Role.ACCENT, "middle left"),
    )
    curve = line(result.x, result.cdf, Role.TRUTH, "The CDF", width=3, dash="solid").layer("cdf")
    return Panel("The CDF", X_AXIS, Axis("F(x)", -0.04, 1.06), [*rise, curve])


def draw(settings: Settings, result: Result) -> Scene:
    (low, high), levels = sorted((settings.a, settings.b)), result.cdf_at_ends
    probability = number(result.area, area_spec(result.area))
    return Scene(
        panels=[density_panel(settings, result, probability), cdf_panel(settings, result, probability)],
        stacked=True,
        readouts={
            "peak": Readout("Height of the peak", result.peak, ".4g", role=Role.TRUTH),
            "area": Readout("Shaded area", result.area, area_spec(result.area), role=Role.ACCENT),
        },
        takeaway=takeaway(low, high, result.peak, probability),
        slots={
            "sigma": number(settings.sigma),
            "gaussian_peak": number(float(density(0, 0, settings.sigma)), ".4g"),
            "variance": number(settings.sigma**2, ".4g"),
            "below_a": number(levels[0], ".4f"),
            "below_b": number(levels[1], ".4f"),
        },
        note="This density is a mixture of two Gaussians, each with standard deviation σ."
        if settings.two_peaks
        else "",
    )


def takeaway(low: float, high: float, peak: float, probability: str) -> str:
    if low == high:
        return "A single point has no width, so its probability is 0, however high the density is there."
    ends, height = distinct_spec(low, high), number(peak, distinct_spec(peak, 1, least=4))
    interval = f"The area from {number(low, ends)} to {number(high, ends)} is {probability}."
    if peak > 1:
        return f"The density peaks at {height}. It may be above 1, because only areas under it are probabilities. {interval}"
    return f"The total area is always 1, so a wide density is low: this one peaks at {height}. {interval}"


PRESETS: Presets = {
    "Within one σ": {"a": -0.2, "b": 0.2},
    "Within two σ": {"a": -0.4, "b": 0.4},
    "A narrow peak": {"sigma": 0.1},
    "One point": {"a": 0, "b": 0},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
