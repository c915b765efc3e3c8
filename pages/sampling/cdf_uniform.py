"""A random variable that is put through its own CDF becomes uniform. Any other CDF gives an uneven result."""

from typing import Annotated

import numpy as np

from core.arrays import Array
from core.probability.sampling import Exponential, bin_probabilities, bin_shares, sample
from pages.kit import Axis, Choice, Demo, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider
from pages.kit.marks import bars, hline, line, polygons, segments, spoilers, spot
from pages.kit.memo import memo
from pages.kit.text import distinct_spec, number

RATES = {"known": 1, "secret": 1.6}
TENTHS = np.arange(11) / 10
REACH = 6
X_AXIS = Axis("x", 0, REACH)
GRID = np.linspace(0, REACH, 121)


class Settings(Record):
    tenth: Annotated[int, Slider("Strip", 1, 10, 10, whole=True)]
    rate: Annotated[float, Slider("Rate λ of the CDF", 0.4, 3, 1, step=0.05)]
    source: Annotated[str, Choice("X has", {"known": "Rate 1", "secret": "A secret rate"}, is_data=True)]
    draws: Annotated[int, Slider("Draws", 100, 5000, 2000, log=True, whole=True)]
    seed: Annotated[int, Seed()]


class Result(Record):
    true: Exponential
    assumed: Exponential
    cuts: Array
    """The values of x at which the assumed CDF reaches 0, 0.1, …, 1."""
    exact: Array
    """The probability that Y falls in each bin."""
    seen: Array
    """The share of the draws of Y that fell in each bin."""


@memo
def transformed(source: str, rate: float, draws: int, seed: int) -> Result:
    true, assumed = Exponential(RATES[source]), Exponential(rate)
    cuts, y = assumed.quantile(TENTHS), assumed.cdf(sample(true, seed, draws))
    return Result(true, assumed, cuts, bin_probabilities(true, cuts), bin_shares(y, TENTHS))


def compute(settings: Settings) -> Result:
    return transformed(settings.source, settings.rate, settings.draws, settings.seed)


def density_panel(result: Result, strips: Array, chosen: int) -> Panel:
    heights = result.true.pdf(strips)
    outlines = [
        np.array([(x[0], 0), *zip(x, p, strict=True), (x[-1], 0)]) for x, p in zip(strips, heights, strict=True)
    ]
    marks = [
        polygons(outlines, Role.DATA, "The ten strips", opacity=0.15, edge=0.8).decoration().layer("strips"),
        polygons([outlines[chosen]], Role.ACCENT, "The chosen strip", opacity=0.7)
        .stands_for(strips[chosen], heights[chosen])
        .layer("strip"),
        line(GRID, result.true.pdf(GRID), Role.DATA, "Density of X").layer("density"),
    ]
    return Panel("The density of X", X_AXIS, Axis("p(x)", 0, 1.05 * result.true.rate), marks)


def cdf_panel(result: Result, strip: Array, chosen: int) -> Panel:
    """Each line goes up from a value of x to the curve, and then left to its value of y."""
    x, y, cdf = result.cuts[1:-1], TENTHS[1:-1], result.assumed.cdf
    band = [(strip[0], 0), (strip[-1], 0), (strip[-1], cdf(strip[-1])), (0, cdf(strip[-1])), (0, TENTHS[chosen])]
    marks = [
        polygons(
            [np.array([*band, (strip[0], TENTHS[chosen])])], Role.ACCENT, "From the strip to its bin", opacity=0.25
        )
        .decoration()
        .layer("band"),
        line(np.outer(x, [1, 1, 0]), np.outer(y, [0, 1, 1]), Role.GUIDE, "The strips' edges", width=0.8, dash="solid")
        .stands_for(x, y)
        .layer("edges"),
        line(GRID, cdf(GRID), Role.MODEL, "The CDF", width=3).layer("cdf"),
        spot(
            strip[0],
            TENTHS[chosen],
            Role.INK,
            f" F({number(strip[0])}) = {TENTHS[chosen]:g}",
            "bottom right" if chosen else None,
        ).layer("example"),
    ]
    return Panel("The CDF turns each x into a y", X_AXIS, Axis("y = F(x)", 0, 1.02), marks)


def histogram_panel(result: Result, chosen: int) -> Panel:
    middles, exact, seen = TENTHS[:-1] + 0.05, result.exact, result.seen
    marks = [
        bars(middles, seen, Role.DATA, "Draws", width=0.1, opacity=0.3, edge=1).in_legend(),
        bars(middles[chosen], seen[chosen], Role.ACCENT, "The chosen bin", width=0.1, opacity=0.7).layer("bin"),
        hline(0.1, Role.GUIDE, "Uniform").in_legend(),
        segments(TENTHS[:-1], exact, TENTHS[1:], exact, Role.TRUTH, "Exact probability", width=3)
        .stands_for(middles, exact)
        .in_legend()
        .layer("exact"),
    ]
    x_axis, y_axis = Axis("y", 0, 1), Axis("Share of the draws", 0, 0.55, percent=True)
    return Panel("The histogram of Y = F(X)", x_axis, y_axis, spoilers(*marks), layer="histogram")


def draw(settings: Settings, result: Result) -> Scene:
    chosen, ends = settings.tenth - 1, np.minimum(result.cuts, REACH)
    strips = np.linspace(ends[:-1], ends[1:], 17, axis=1)
    low, high = TENTHS[chosen : chosen + 2]
    terms = {"x_low": ends[chosen], "y_low": low, "y_high": high, "above_low": 1 - low, "above_high": 1 - high}
    return Scene(
        panels=[
            density_panel(result, strips, chosen),
            cdf_panel(result, strips[chosen], chosen),
            histogram_panel(result, chosen),
        ],
        readouts={
            "probability": Readout("Probability of the strip", result.exact[chosen], ".3g", Role.TRUTH),
            "seen": Readout("Its share of the draws", result.seen[chosen], ".3g", Role.ACCENT),
        },
        takeaway=takeaway(settings.tenth, result),
        slots={name: number(value) for name, value in (terms | {"power": result.true.rate / settings.rate}).items()},
    )


def takeaway(tenth: int, result: Result) -> str:
    if result.assumed.rate == result.true.rate:
        return f"F is the true CDF of X, so strip {tenth} holds 10% of the probability, like every other strip. Y = F(X) is uniform."
    share = 100 * result.exact[tenth - 1]
    holds = f"Strip {tenth} holds {number(share, distinct_spec(share, 10))}% of the probability."
    if result.assumed.rate > result.true.rate:
        return f"This F expects X to be smaller than it is, so Y is too often near 1. {holds}"
    return f"This F expects X to be larger than it is, so Y is too often near 0. {holds}"


PRESETS: Presets = {
    "The true CDF": {"source": "known", "rate": 1},
    "Rate too high": {"source": "known", "rate": 2},
    "Rate too low": {"source": "known", "rate": 0.5, "tenth": 1},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
