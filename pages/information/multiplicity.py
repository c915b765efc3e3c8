"""Entropy as counting: how many ways of putting N objects into bins give one histogram."""

import math
from string import ascii_uppercase
from typing import Annotated

import numpy as np

from core.arrays import Array, Indices
from core.information import entropy
from core.information.multiplicity import log_multiplicity, multiplicity, nearest_counts
from core.probability.discrete import from_counts
from core.probability.draws import permutation
from pages.information.bar_chart import above_handles
from pages.kit import Axis, Choice, Demo, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider
from pages.kit.marks import Mark, apart, bars, hline, label, layer, line, segments, spot
from pages.kit.memo import memo
from pages.kit.rows import Bars, Row
from pages.kit.scene import bar_handles
from pages.kit.text import number, plural, superscript

MOST_BINS, FEW_BINS, USUAL_BINS, FEW_OBJECTS = 30, 10, 3, 12
BAR_WIDTH = 0.8
OBJECTS = Slider("Objects N", 1, 100_000, 10, log=True, whole=True, accepts=(1, 1_000_000))
SHAPES = {"falling": "Falling", "flat": "Flat", "bell": "Bell"}
N_AXIS = Axis(
    "Objects N", 0.8, 130_000, log=True, ticks={1: "1", 10: "10", 100: "100", 1e3: "10³", 1e4: "10⁴", 1e5: "10⁵"}
)


class Settings(Record):
    objects: Annotated[int, OBJECTS]
    shape: Annotated[str, Choice("Histogram", SHAPES, clears=("shares",))]
    bins: Annotated[int, Slider("Bins M", 2, MOST_BINS, USUAL_BINS, whole=True, clears=("shares",))]
    width: Annotated[float, Slider("Width of the bell", 1, 10, 2, step=0.1, folded=True, clears=("shares",))]
    seed: Annotated[int, Seed("Another way", folded=True)]
    shares: Annotated[Row, Bars("Shares", most=MOST_BINS)]


class Result(Record):
    shares: Array
    counts: Indices
    log_ways: float
    ways: float
    """NaN if it is too large for a float."""
    entropy: float


def built_in_shares(shape: str, bins: int, width: float) -> Array:
    if shape == "bell":
        return from_counts(np.exp(-((np.arange(bins) - bins // 2) ** 2) / (2 * width**2)))
    if shape == "flat":
        return from_counts(np.ones(bins))
    # Each bar is the sum of the next two, so three bins get 5 : 3 : 2.
    heights = [3, 2]
    while len(heights) < bins:
        heights.insert(0, heights[0] + heights[1])
    return from_counts(heights)


def compute(settings: Settings) -> Result:
    edited = settings.shares
    shares = from_counts(edited) if edited else built_in_shares(settings.shape, settings.bins, settings.width)
    counts = nearest_counts(shares, settings.objects)
    log_ways = float(log_multiplicity(counts))
    ways = float(multiplicity(counts)) if log_ways < 700 else math.nan
    return Result(shares, counts, log_ways, ways, float(entropy(shares)))


def places(bins: int) -> Array:
    """The bins share an axis from 0 to 1, so that it holds still when their number changes."""
    return (np.arange(bins) + 0.5) / bins


def object_marks(settings: Settings, counts: Indices) -> list[Mark]:
    """One of the ways, with a lettered block for each object. With many objects or bins, these marks are empty."""
    total = settings.objects
    shown = counts if total <= FEW_OBJECTS and len(counts) <= FEW_BINS else counts[:0]
    bin_of, half = np.repeat(places(len(shown)), shown), BAR_WIDTH / 2 / len(counts)
    level = np.arange(len(bin_of)) - np.repeat(np.cumsum(shown) - shown, shown)
    objects = permutation(settings.seed, len(bin_of))
    in_order = objects[np.lexsort((objects, bin_of))]
    letters = [
        label(at - half / 2 * (len(counts) <= 5), (k + 0.5) / total, ascii_uppercase[each], Role.INK, "middle center")
        for at, k, each in zip(bin_of.tolist(), level, in_order, strict=True)
    ]
    floors = segments(bin_of - half, level / total, bin_of + half, level / total, Role.DATA, "Objects", width=1)
    return layer("objects", floors.decoration(), apart(letters, Role.INK, "The objects' names"))


def histogram_panel(settings: Settings, result: Result) -> Panel:
    counts, shares = result.counts, result.shares
    x, heights, is_few = places(len(counts)), counts / settings.objects, len(counts) <= FEW_BINS
    top = 1.2 if is_few or shares.max() > 0.5 else 0.55
    written = [label(at, h, f"{n:,}", Role.DATA) for at, h, n in zip(x.tolist(), heights, counts, strict=True)]
    has_room = len(counts) <= (FEW_BINS if settings.objects < 1000 else 5)
    numbered = [(n, at) for n, at in enumerate(x.tolist(), 1) if is_few or n == 1 or n % 5 == 0]
    marks = [
        bars(x, heights, Role.DATA, "Share of the objects", width=BAR_WIDTH / len(x), opacity=0.3),
        *object_marks(settings, counts),
        above_handles(written if has_room else [], Role.DATA, "Counts"),
        above_handles([label(at, 1e-4, str(n), Role.GUIDE, "bottom center") for n, at in numbered], Role.GUIDE, "Bins"),
    ]
    shares_axis = Axis.probability("Share of objects", 0, top) if top > 1 else Axis("Share of objects", 0, top)
    bins_axis = Axis("Bin", -0.01, 1.01, ticks={0: " "}, to_real=lambda at: np.round(at * len(x) + 0.5))
    # A handle on each of many bars would hide them, so then only every fifth has one.
    handles = bar_handles("shares", x, shares, "Bin")[slice(None) if is_few else slice(4, None, 5)]
    return Panel("The histogram", bins_axis, shares_axis, marks, handles=handles, weight=1.2, layer="histogram")


@memo
def growth_curve(shares: Row) -> Mark:
    totals = np.array(OBJECTS.stops)
    per_object = log_multiplicity(nearest_counts(shares, totals)) / totals
    return line(totals, per_object, Role.DATA, "(ln W) / N").in_legend()


def limit_panel(settings: Settings, result: Result) -> Panel:
    most = math.log(len(result.shares))
    room = next(each for each in (USUAL_BINS, FEW_BINS, MOST_BINS) if len(result.shares) <= each)
    marks = [
        hline(most, Role.GUIDE, "Flat: ln M").in_legend().spoiler().layer("most"),
        hline(result.entropy, Role.TRUTH, "Entropy H", width=2).in_legend().layer("limit"),
        growth_curve(tuple(result.shares.tolist())),
        spot(settings.objects, result.log_ways / settings.objects, Role.DATA),
    ]
    return Panel(
        "The log of the ways, per object", N_AXIS, Axis("Nats", 0, 1.15 * math.log(room)), marks, layer="growth"
    )


def ways_text(result: Result) -> str:
    if not math.isnan(result.ways):
        return number(result.ways, ",.0f")
    power, rest = divmod(result.log_ways / math.log(10), 1)
    digits, _, carry = f"{10**rest:.2e}".partition("e")
    return f"{digits}×10{superscript(int(power) + int(carry))}"


def draw(settings: Settings, result: Result) -> Scene:
    counts, ways = result.counts, ways_text(result)
    factorials = [f"{n}!" for n in counts if n]
    return Scene(
        panels=[histogram_panel(settings, result), limit_panel(settings, result)],
        readouts={
            "ways": Readout("Ways W", result.ways, ",.0f", otherwise=ways if math.isnan(result.ways) else ""),
            "per_object": Readout("(ln W) / N", result.log_ways / settings.objects, ".4f", Role.DATA),
            "entropy": Readout("Entropy H", result.entropy, ".4f", Role.TRUTH, unit="nats"),
            "most": Readout("Largest H: ln M", math.log(len(counts)), ".4f", unit="nats"),
        },
        slots={"factorials": " ".join(factorials if len(factorials) <= 4 else [*factorials[:2], "…", factorials[-1]])},
        takeaway=takeaway(settings, result, ways),
        supplied={"shares": result.shares.tolist()},
        in_use={"bins": len(counts)} if settings.shares else {},
        idle=() if settings.shape == "bell" else ("width",),
        note="The book does not list the bars of its figure 1.30, so our two bells are chosen to have its entropies."
        if settings.shape == "bell"
        else "",
    )


def takeaway(settings: Settings, result: Result, ways: str) -> str:
    limit = f"As N grows, (ln W)/N tends to the entropy of the shares, {result.entropy:.4f} nats."
    if result.ways == 1:
        return f"Only one bin is used, so there is only one way, and ln W = 0. {limit}"
    return (
        f"{plural(settings.objects, 'object')} can make this histogram in {ways} ways, "
        f"so (ln W)/N = {result.log_ways / settings.objects:.4f}. {limit}"
    )


PRESETS: Presets = {
    "5 : 3 : 2": {"shape": "falling", "bins": 3},
    "Figure 1.30, narrow": {"objects": 10_000, "shape": "bell", "bins": 30, "width": 1.42},
    "Figure 1.30, broad": {"objects": 10_000, "shape": "bell", "bins": 30, "width": 5.5},
    "Thirty equal bins": {"objects": 30_000, "shape": "flat", "bins": 30},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
