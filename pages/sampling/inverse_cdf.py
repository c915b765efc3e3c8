"""Sampling by the inverse CDF, which turns a uniform number u into a draw x."""

import math
from typing import Annotated

import numpy as np

from core.data.columns import Columns, Units
from core.probability.sampling import Empirical, bin_probabilities
from pages.kit import Axis, Choice, Demo, Handle, OwnData, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider
from pages.kit.marks import Mark, area_under, bars, dots, label, layer, line, segments, spoilers, spot, vline
from pages.kit.memo import memo
from pages.kit.rows import Bars, Row
from pages.kit.scene import bar_handles
from pages.kit.text import number, plural, sentences, value_spec, value_text
from pages.sampling import sources
from pages.sampling.sources import RAYS, Frame, Sample, Source

HEIGHTS = (0.1, 0.45, 0.1, 0, 0.3, 0.05)
RECIPES = {"exponential": "−ln(1 − {u}) / {rate}", "gaussian": "Φ⁻¹({u})", "cauchy": "tan(π({u} − ½))"}


class Settings(Record):
    u: Annotated[float, Slider("Uniform number u", 0.01, 0.99, 0.9, step=0.01)]
    shape: Annotated[str, Choice("Distribution", sources.NAMES, is_data=True)]
    draws: Annotated[int, Slider("Draws", 10, 10_000, 500, log=True, whole=True)]
    rate: Annotated[float, Slider("Rate λ", 0.5, 2, 1, step=0.05, folded=True)]
    heights: Annotated[Row, Bars("Density", HEIGHTS, least=len(HEIGHTS), most=len(HEIGHTS))]
    seed: Annotated[int, Seed()]
    own: Annotated[Columns, OwnData(need="column")]


class Result(Record):
    source: Source
    sample: Sample
    x: float
    median: float
    mean: float


def compute(settings: Settings) -> Result:
    own = settings.own
    source = sources.source_of(settings.shape, settings.rate, settings.heights, own)
    x, median = source.quantile([settings.u, 0.5]).tolist()
    # The mean of a centred column is 0, but rounding leaves something like 1e-17.
    is_centred = own and abs(source.mean) < 1e-14 * np.ptp(own[0].values)
    drawn = sources.sample_of(source, settings.shape, settings.draws, settings.seed, own)
    return Result(source, drawn, x, median, 0.0 if is_centred else source.mean)


@memo
def fixed_marks(source: Source, shape: str, drawn: Sample, own: Columns) -> tuple[list[Mark], list[Mark]]:
    """The marks of both panels that do not depend on u."""
    frame = sources.frame_of(shape, own)
    units, edges = frame.axis.units, frame.edges
    first_u, first_x = drawn.first_u, units.standardise(drawn.first_x)
    across = np.column_stack([np.full(len(first_x), -np.inf), first_x, first_x])
    upper: list[Mark] = [
        line(across, np.outer(first_u, [1, 1, 0]), Role.DATA, "The first draws", width=1.2, opacity=0.55)
        .stands_for(first_x, first_u)
        .layer("rays"),
        line(*sources.cdf_curve(source, frame.axis), Role.TRUTH, "The CDF", width=3, dash="solid").layer("cdf"),
    ]
    shares, width = drawn.shares, edges[1] - edges[0]
    centres, stairs = edges[:-1] + width / 2, isinstance(source, Empirical)
    tops = shares if stairs else shares / width
    seen = first_x[(edges[0] <= first_x) & (first_x < edges[-1])]
    landed = tops[np.searchsorted(edges, seen, side="right") - 1]
    lower: list[Mark] = [
        segments(seen, np.inf, seen, landed, Role.DATA, "The first draws, falling", width=1.2, opacity=0.55)
        .decoration()
        .spoiler()
        .layer("falling"),
        bars(centres, tops, Role.DATA, "Draws", width=0.75 * width if stairs else width, opacity=0.45, edge=1.2)
        .in_legend()
        .layer("histogram"),
    ]
    if isinstance(source, Empirical):
        exact = bin_probabilities(source, units.restore(edges))
        lower.append(
            dots(centres[exact > 0], exact[exact > 0], Role.TRUTH, "Your rows" if own else "Probability").in_legend()
        )
    else:
        grid = sources.grid_of(source, frame.axis)
        density = source.pdf(grid)
        lower.append(line(grid, density, Role.TRUTH, "Density p(x)", dash="solid").in_legend())
        if density.max() > frame.top:
            lower.append(spot(grid[density.argmax()], density.max(), Role.TRUTH).spoiler())
    return spoilers(*upper), lower


def draw(settings: Settings, result: Result) -> Scene:
    u, shape, heights, own = settings.u, settings.shape, settings.heights, settings.own
    source, x, frame = result.source, result.x, sources.frame_of(shape, own)
    (upper, lower), axis = fixed_marks(source, shape, result.sample, own), frame.axis
    at, shaped = float(axis.units.standardise(x)), shape == "shaped" and not own
    shown = value_text(x, axis.units) if own else number(x, ".4g")
    cramped = axis.high - at < (axis.high - axis.low) * (0.35 if own else 0.22)
    route = [
        line([-np.inf, at, at], [u, u, -np.inf], Role.INK, "From u across to the CDF, and down").decoration().spoiler(),
        spot(at, u, Role.INK, f"x = {shown}", "bottom left" if cramped else "bottom right").spoiler(),
    ]
    upper_panel = Panel(
        "The CDF turns u into x",
        axis,
        Axis("u = F(x)", 0, 1.04),
        [*upper, *layer("route", *route)],
        handles=[] if own else [Handle("u", axis.low, u, moves_y="u")],
    )
    middles = np.arange(len(heights)) + 0.5
    levels = [dots(middles, heights, Role.TRUTH, "The levels")] if shaped else []
    lower_panel = Panel(
        "The distribution of the draws",
        axis,
        Axis("Share" if isinstance(source, Empirical) else "Density", 0, frame.top),
        [*lower, *draw_marks(source, frame, u, at), *levels],
        handles=bar_handles("heights", middles, heights, "Level") if shaped else [],
        weight=1.15,
        layer="density",
    )
    spec = value_spec(axis.units) if own else ".3f"
    recipe = "F⁻¹({u})" if own else RECIPES.get(shape, "F⁻¹({u})")
    used = {"shape": not own, "rate": shape == "exponential" and not own, "heights": shaped}
    return Scene(
        panels=[upper_panel, lower_panel],
        stacked=True,
        readouts={
            "x": Readout("The draw x", result.x, spec, Role.INK),
            "median": Readout("Median", result.median, spec),
            "mean": Readout("Mean", result.mean, spec, otherwise="undefined"),
        },
        takeaway=takeaway(u, result, shown, axis.units, own),
        slots={"recipe": recipe.format(u=number(u, "g"), rate=number(settings.rate, "g")), "drawn": shown},
        note=note(settings.draws, result.sample.outside, shaped, own),
        idle=[name for name, is_used in used.items() if not is_used],
    )


def draw_marks(source: Source, frame: Frame, u: float, x: float) -> list[Mark]:
    """A line at the draw x, the area to its left, and the mean."""
    marks: list[Mark] = [vline(x, Role.INK, "The draw", width=2.6).spoiler().layer("draw")]
    if not isinstance(source, Empirical):
        grid = sources.grid_of(source, frame.axis)
        left = np.append(grid[grid < x], min(x, frame.axis.high))
        left = left if len(left) > 1 else left[:0]
        heights = source.pdf(left)
        early = x < frame.axis.low + 0.75 * (frame.axis.high - frame.axis.low)
        share = f" {number(100 * u, 'g')}% lies to the left "
        shading = area_under(left, heights, Role.GUIDE, "Area u", opacity=0.16).in_legend()
        text = label(x, 0.85 * frame.top, share, Role.INK, "middle right" if early else "middle left")
        marks += layer("area", *spoilers(shading, text))
    if not math.isnan(source.mean):
        mean = float(frame.axis.units.standardise(source.mean))
        marks.append(spot(mean, 0, Role.INK, "mean", "top center", hollow=True).stands_for(mean, np.nan).layer("mean"))
    return marks


def takeaway(u: float, result: Result, shown: str, units: Units, own: Columns) -> str:
    gives = f"u = {number(u, 'g')} gives x = {shown}"
    if u == 0.5:
        median = f"{gives}. This is the median: the first value at which F reaches one half."
        if math.isnan(result.mean):
            return f"{median} Extreme values are so common that this distribution has no mean."
        if math.isclose(result.x, result.mean, rel_tol=0, abs_tol=1e-9 * units.scale):
            return f"{median} Here the mean is the same."
        mean = value_text(result.mean, units) if own else number(result.mean, ".4g")
        return f"{median} The mean is {mean}."
    if isinstance(result.source, Empirical):
        first = f"{gives}, the first value at which F reaches u."
        if own:
            return f"{first} Every row raises F by the same amount, so all rows are equally likely."
        return f"{first} Each face raises F by one sixth, so all faces are equally likely."
    return (
        f"{gives}, which has {number(100 * u, 'g')}% of the probability to its left. "
        "Where F is steep, many values of u lead to nearly the same x, so many draws land there."
    )


def note(draws: int, outside: int, shaped: bool, own: Columns) -> str:
    rays = f"Thin lines follow the first {min(draws, RAYS)} of {draws:,} draws."
    if own:
        return f"{rays} F is the share of all your {len(own[0].values):,} rows at or below x, so each draw is one of your values."
    drag = "Drag u up and down, or drag the density's six levels." if shaped else "Drag u up and down."
    left_out = f"The chart leaves out {plural(outside, 'draw')} beyond its ends." if outside else ""
    return sentences(rays, left_out, drag)


PRESETS: Presets = {
    "The median": {"u": 0.5},
    "Across a gap": {"shape": "humps", "u": 0.61, "draws": 2000},
    "Roll a die": {"shape": "die", "u": 0.6},
    "A density to drag": {"shape": "shaped", "u": 0.7, "draws": 2000},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
