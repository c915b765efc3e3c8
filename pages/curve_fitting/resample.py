"""Bias and variance: the same model on thirty fresh samples."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from core import sine
from core.arrays import Array
from core.data.curve_data import CurveData
from core.polynomial import fit
from pages.curve_fitting.curves import TRUE_NOISE, data_dots, data_panel
from pages.kit import Axis, Demo, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider
from pages.kit.marks import hline, line, spot
from pages.kit.memo import memo
from pages.kit.text import number

SAMPLES = 30
DEGREES = range(10)
GRID = np.linspace(0, 1, 73)
PARTS = {
    "bias_squared": ("Bias²", Role.INK),
    "variance": ("Variance", Role.MODEL),
    "noise": ("Noise", Role.GUIDE),
    "total": ("Total", Role.HELD_OUT),
}


class Settings(Record):
    degree: Annotated[int, Slider("Degree M", 0, 9, 3, whole=True)]
    count: Annotated[int, Slider("Points in each sample", 10, 100, 10, step=5, whole=True)]
    seed: Annotated[int, Seed("New samples")]
    noise: Annotated[float, replace(TRUE_NOISE, shared=False, clears=(), is_data=False)]


class Result(Record):
    x: Array
    t: Array
    """The targets of the first sample."""
    fits: Array
    """Each sample's fit along GRID."""
    by_degree: list[sine.Decomposition]


@memo
def decompositions(count: int, seed: int, noise: float) -> list[sine.Decomposition]:
    return [sine.bias_and_variance(sine.refits(count, degree, SAMPLES, seed, noise), noise) for degree in DEGREES]


def compute(settings: Settings) -> Result:
    x, targets = sine.resamples(settings.count, SAMPLES, settings.seed, settings.noise)
    fits = fit(x, targets, settings.degree).predict(GRID).T
    return Result(x, targets[:, 0], fits, decompositions(settings.count, settings.seed, settings.noise))


def draw(settings: Settings, result: Result) -> Scene:
    degree = settings.degree
    parts = {name: [getattr(each, name) for each in result.by_degree] for name in PARTS}
    marks = [
        line(GRID, result.fits, Role.MODEL, f"{SAMPLES} fits", width=1, opacity=0.25).in_legend().layer("fits"),
        line(GRID, result.fits.mean(axis=0), Role.INK, "Mean fit").in_legend().layer("mean_fit"),
        line(GRID, result.fits[0], Role.DATA, "The fit to one sample", width=1.6).layer("one_fit"),
        data_dots(result.x, result.t, "One sample and its fit"),
    ]
    drawn = {name: look for name, look in PARTS.items() if name != "noise"}
    split = [
        hline(parts["noise"][degree], Role.GUIDE, "Noise").in_legend().layer("noise"),
        *(
            line(DEGREES, parts[name], role, text).in_legend().spoiler().layer(name)
            for name, (text, role) in drawn.items()
        ),
        *(spot(degree, parts[name][degree], role).spoiler().layer(name) for name, (_, role) in drawn.items()),
    ]
    x, y = Axis("Degree M", -0.4, 9.4), Axis("Mean squared error", -0.015, 0.7)
    sample = CurveData(result.x, result.t, reach=2)
    return Scene(
        panels=[
            data_panel("The same model, on different samples", sample, marks, movable=False),
            Panel("The parts of the test error", x, y, split),
        ],
        readouts={name: Readout(text, parts[name][degree], ".3f", role) for name, (text, role) in PARTS.items()},
        takeaway=takeaway(degree, result.by_degree[degree], int(np.argmin(parts["total"]))),
        note=f"Each sample has fresh noise at the same {settings.count} evenly spaced inputs. "
        f"Bias and variance are those of these {SAMPLES} fits.",
    )


def takeaway(degree: int, parts: sine.Decomposition, best: int) -> str:
    bias, variance = number(parts.bias_squared, ".3f"), number(parts.variance, ".3f")
    verdict = (
        "No other degree has a lower total error." if degree == best else f"The total error is least at degree {best}."
    )
    if parts.bias_squared > parts.variance:
        return f"The mean fit's error (bias² {bias}) is larger than the spread of the fits (variance {variance}). {verdict}"
    return f"The spread of the fits (variance {variance}) is larger than the mean fit's error (bias² {bias}). {verdict}"


PRESETS: Presets = {
    "Too simple": {"degree": 1},
    "Balanced": {"degree": 3},
    "Too flexible": {"degree": 9},
    "Degree 9, 100 points": {"degree": 9, "count": 100},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
