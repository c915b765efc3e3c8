"""Differential entropy as the limit of ever narrower bins, and the shape that has the most of it."""

import math
from typing import Annotated

import numpy as np

from core.information.differential import gaussian_entropy
from core.information.max_entropy import GeneralisedGaussian, bin_probabilities, binned_entropy
from core.probability import gaussian
from pages.kit import Axis, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.marks import Mark, histogram, hline, label, layer, line, segments, spoilers, spot
from pages.kit.memo import memo
from pages.kit.text import number

REACH, TOP = 3.6, 1.25
SHAPE = Slider("Shape", 0, 2.5, 2, step=0.05)
WIDTH = Slider("Bin width Δ", 0.05, 2, 0.5, log=True)
NAMES = {0: "uniform", 1: "Gaussian", 2: "Laplace"}
Z = np.linspace(-4, 4, 65)
WIDTHS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.2, 1.4, 1.6, 1.8, 2)
EXPONENTS = np.concatenate([[0], np.geomspace(0.004, 0.3, 14), np.linspace(0.4, 3, 18), np.linspace(3.3, 8, 9)])
"""The values of ln p(0) - ln p(x) at which a density is drawn, so that even a steep side is smooth."""


class Settings(Record):
    shape: Annotated[float, SHAPE]
    sigma: Annotated[float, Slider("Standard deviation σ", 0.1, 2, 1, step=0.02)]
    width: Annotated[float, WIDTH]


class Result(Record):
    density: GeneralisedGaussian
    entropy: float
    most: float
    """The entropy of the Gaussian with the same variance."""
    binned: float
    corrected: float


def compute(settings: Settings) -> Result:
    density = GeneralisedGaussian(settings.shape, settings.sigma)
    binned, most = binned_entropy(density, settings.width), float(gaussian_entropy(settings.sigma))
    return Result(density, density.entropy(), most, binned, binned + math.log(settings.width))


def density_panel(settings: Settings, density: GeneralisedGaussian) -> Panel:
    width, sigma, shares = settings.width, settings.sigma, bin_probabilities(density, settings.width)
    centres = (np.arange(len(shares)) - len(shares) // 2) * width
    seen = np.abs(centres) < REACH + width / 2
    centres, heights = centres[seen], shares[seen] / width
    edges = np.append(centres - width / 2, centres[-1] + width / 2)
    right = np.append(0, density.scale * EXPONENTS[1:] ** density.k)
    right, above = np.append(right, max(right[-1], REACH)), np.append(density.peak * np.exp(-EXPONENTS), 0)
    walls = np.minimum(heights[1:], heights[:-1]) if width >= 0.2 else heights[:0]
    between = edges[1 : 1 + len(walls)]
    marks = [
        *layer(
            "bins",
            histogram(edges, heights, Role.DATA, "Bins", opacity=0.22).stands_for(centres, heights),
            segments(between, 0, between, walls, Role.DATA, "The bins' walls", width=1).decoration(),
        ),
        line(sigma * Z, gaussian.density(sigma * Z, 0, sigma), Role.TRUTH, "Gaussian, same σ", width=2)
        .in_legend()
        .layer("gaussian"),
        line(np.append(-right[::-1], right), np.append(above[::-1], above), Role.MODEL, "Your density").in_legend(),
        *([spot(0, density.peak, Role.MODEL)] if density.peak > TOP else []),
    ]
    handles = [Handle("Standard deviation", sigma, 0, moves_x="sigma")]
    x, y = Axis("x", -REACH, REACH), Axis("Density", 0, TOP)
    return Panel("The density", x, y, marks, handles=handles, weight=1.2, layer="density")


@memo
def binned_entropies(shape: float, sigma: float) -> dict[float, float]:
    density = GeneralisedGaussian(shape, sigma)
    return {width: binned_entropy(density, width) for width in WIDTHS}


def limit_panel(settings: Settings, result: Result) -> Panel:
    known = binned_entropies(settings.shape, settings.sigma) | {settings.width: result.binned}
    widths, binned = np.array(sorted(known.items())).T
    marks = [
        hline(result.entropy, Role.MODEL, "Differential entropy", dash="dash").spoiler().layer("limit"),
        *layer(
            "binned",
            line(widths, binned, Role.DATA, "Entropy of bins").in_legend(),
            spot(settings.width, result.binned, Role.DATA),
        ),
        *layer(
            "corrected",
            line(widths, binned + np.log(widths), Role.HELD_OUT, "Bins + ln Δ", dash="solid").in_legend().spoiler(),
            spot(settings.width, result.corrected, Role.HELD_OUT).spoiler(),
        ),
    ]
    x = Axis("Bin width Δ", 0.045, 2.2, log=True, ticks={0.05: "0.05", 0.2: "0.2", 0.5: "0.5", 2: "2"})
    return Panel("Narrower bins", x, Axis("Nats", -1.4, 5.4), marks)


@memo
def shape_marks() -> list[Mark]:
    gaps = {shape: GeneralisedGaussian(shape, 1).entropy() - float(gaussian_entropy(1)) for shape in SHAPE.stops}
    return [
        line(list(gaps), list(gaps.values()), Role.INK, "Entropy minus the Gaussian's", width=2),
        label(0.1, gaps[0], NAMES[0], Role.GUIDE, "middle right"),
        label(1, 0.012, NAMES[1], Role.TRUTH),
        label(1.92, gaps[2], NAMES[2], Role.GUIDE, "bottom left"),
    ]


def draw(settings: Settings, result: Result) -> Scene:
    by_shape = spoilers(*shape_marks(), spot(settings.shape, result.entropy - result.most, Role.MODEL))
    shapes, gap = Axis("Shape", -0.1, 2.6), Axis("H − Gaussian's H", -0.21, 0.07)
    return Scene(
        panels=[
            density_panel(settings, result.density),
            limit_panel(settings, result),
            Panel("Every shape, same σ", shapes, gap, by_shape, layer="shapes"),
        ],
        readouts={
            "entropy": Readout("Differential entropy", result.entropy, ".4f", Role.MODEL, unit="nats"),
            "most": Readout("Gaussian's entropy", result.most, ".4f", Role.TRUTH, unit="nats"),
            "binned": Readout("Entropy of bins", result.binned, ".4f", Role.DATA, unit="nats"),
            "corrected": Readout("Bins + ln Δ", result.corrected, ".4f", Role.HELD_OUT, unit="nats"),
        },
        slots={"peak": number(result.density.peak)},
        takeaway=takeaway(settings, result),
    )


def takeaway(settings: Settings, result: Result) -> str:
    name = next((f"{name} " for shape, name in NAMES.items() if shape == settings.shape), "")
    found = f"This {name}density has a differential entropy of {number(result.entropy, '.4f')} nats."
    if result.entropy < 0:
        return f"{found} It is negative because the density is above 1 in places, where the surprise −ln p is below 0."
    if settings.shape == 1:
        return f"{found} No other density with this variance has as much."
    return f"{found} A Gaussian with the same variance has {number(max(result.most - result.entropy, 0), '.2g')} more."


PRESETS: Presets = {
    "Uniform": {"shape": 0},
    "Gaussian": {"shape": 1},
    "Laplace": {"shape": 2},
    "Negative entropy": {"shape": 1, "sigma": 0.1, "width": 0.05},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
