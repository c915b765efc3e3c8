"""Least squares as maximum likelihood, and the most likely noise."""

import math
from dataclasses import replace
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.bayesian.likelihood import Maximum, log_likelihood, maximise
from core.data.columns import Units
from core.data.curve_data import MAX_DEGREE, CurveData
from core.polynomial.least_squares import PrecisionError
from core.probability import gaussian
from pages.curve_fitting import curves
from pages.curve_fitting.curves import GRID, SampleSettings
from pages.kit import Axis, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.controls import TableUnits, Values
from pages.kit.marks import Mark, line, polygons, segments, spot
from pages.kit.memo import memo
from pages.kit.text import number, term

SIGMA = Slider(
    "Assumed σ",
    0.02,
    2,
    0.3,
    log=True,
    accepts=(1e-9, 4),
    on_table=lambda own: TableUnits("Assumed σ", Units(0, curves.table_data(own).t_units.scale)),
)
DEGREE = Slider("Degree M", 0, MAX_DEGREE, 3, whole=True)
SIGMAS = np.geomspace(0.017, 2.4, 90)
BELL = np.linspace(-3.2, 3.2, 27)
BELL_WIDTH = 0.045
"""How far along x a density of 1 reaches. It is the same for every σ, so each Gaussian keeps its area."""
TABLE_BELLS = 12


class Settings(SampleSettings):
    sigma: Annotated[float, SIGMA]
    degree: Annotated[int, DEGREE]


class Result(Record):
    """In the units of t. Where rounding would decide the fit, there is none, and its numbers are NaN."""

    beta: float
    best: Maximum | None = None
    log_likelihood: float = math.nan
    sigma_ml: float = math.nan
    beta_ml: float = math.nan
    first_likelihood: float = math.nan
    """The likelihood of the first point alone."""


@memo
def most_likely(data: CurveData, degree: int) -> Maximum | None:
    """With the residuals in the units of t. None where rounding would decide the fit."""
    try:
        best = maximise(data.problem, degree)
    except PrecisionError:
        return None
    return replace(best, squared_error=best.squared_error * data.t_units.scale**2)


def compute(settings: Settings) -> Result:
    data, scale = settings.data, settings.data.t_units.scale
    best, beta = most_likely(data, settings.degree), (settings.sigma * scale) ** -2
    if best is None:
        return Result(beta)
    first = float(gaussian.density(data.t[0], best.curve.predict(data.x[0]), settings.sigma)) / scale
    return Result(beta, best, best.log_likelihood(beta), best.beta**-0.5, best.beta, first)


def gaussians(x: Array, t: Array, y: Array, sigma: float) -> list[Mark]:
    """The density of the target at each input, on its side, and its height where the target really fell."""
    outline = np.broadcast_arrays(
        x[:, None] + BELL_WIDTH * gaussian.density(sigma * BELL, 0, sigma), y[:, None] + sigma * BELL
    )
    heights = x + BELL_WIDTH * gaussian.density(t, y, sigma)
    bells = polygons(np.stack(outline, axis=-1), Role.MODEL, "Gaussians", opacity=0.16, edge=0.7)
    return [
        bells.in_legend().decoration().layer("gaussians"),
        segments(x, t, heights, t, Role.INK, "Likelihoods", width=3).in_legend().decoration().layer("likelihoods"),
    ]


def fit_panel(data: CurveData, best: Maximum | None, sigma: float) -> Panel:
    count = 0 if best is None else len(data.x) if data.from_sine else TABLE_BELLS
    x, t, grid = data.x[:count], data.t[:count], GRID if best else GRID[:0]
    y, curve = (best.curve.predict(x), best.curve.predict(grid)) if best else (x, grid)
    marks = [
        *gaussians(x, t, y, sigma),
        line(grid, curve, Role.MODEL, "Fit").in_legend().layer("fit"),
        curves.data_dots(data.x, data.t),
    ]
    panel = curves.data_panel("A Gaussian around the fit at each input", data, marks, weight=1.7)
    return replace(panel, x=replace(panel.x, high=1.12))


def likelihood_panel(data: CurveData, sigma: float, result: Result) -> Panel:
    best, count, scale = result.best, len(data.x), data.t_units.scale
    sigmas = SIGMAS if best else SIGMAS[:0]
    betas = (scale * sigmas) ** -2
    perfect, actual = (log_likelihood(error, count, betas) for error in (0, best.squared_error if best else 0))
    marks: list[Mark] = [
        line(sigmas, perfect, Role.GUIDE, "A perfect fit", width=1.4).in_legend().layer("perfect_fit"),
        line(sigmas, actual, Role.DATA, "This fit").in_legend(),
    ]
    if best:
        marks.append(spot(sigma, result.log_likelihood, Role.INK))
        if best.squared_error:
            peak = result.sigma_ml / scale, best.log_likelihood()
            marks.append(spot(*peak, Role.MODEL, "most likely σ ", "top left", hollow=True).layer("maximum"))
    low, high = (count * (each - math.log(scale)) for each in (-2.2, 1.5 if data.from_sine else 3.5))
    ticks = curves.log_ticks(SIGMAS[0], SIGMAS[-1], (1, 3), scale)
    axis = Axis("Assumed σ", SIGMAS[0], SIGMAS[-1], log=True, ticks=ticks, units=Units(0, scale))
    handles = [Handle("Assumed σ", sigma, result.log_likelihood, moves_x="sigma")] if best else []
    y = Axis("Log likelihood", low, high)
    return Panel("How likely is the data?", axis, y, marks, handles=handles, layer="log_likelihood")


def draw(settings: Settings, result: Result) -> Scene:
    data, sigma, best = settings.data, settings.sigma, result.best
    spec = ".3f" if data.from_sine else ",.1f"
    slots = {}
    if best:
        peaks = float(log_likelihood(0, best.count, result.beta))
        slots = {
            "misfit": number(result.log_likelihood - peaks, ",.3f"),
            "peaks": f" {term(peaks, ',.3f')}".replace(" ", "\u00a0"),
            "first_likelihood": number(result.first_likelihood, ".2f"),
            "mean_square": number(1 / best.beta),
        }
    table_note = f" Gaussians are drawn at {TABLE_BELLS} rows at most." if not data.from_sine else ""
    return Scene(
        panels=[fit_panel(data, best, sigma), likelihood_panel(data, sigma, result)],
        readouts={
            "log_likelihood": Readout("Log likelihood", result.log_likelihood, spec, Role.INK, otherwise="no fit"),
            "beta": Readout("Precision β = 1/σ²", result.beta, ".4g"),
            "sigma_ml": Readout("Most likely σ", result.sigma_ml, ".3g", Role.MODEL, otherwise="no fit"),
            "beta_ml": Readout("Most likely β", result.beta_ml, ".4g", Role.MODEL, otherwise="no fit"),
        },
        takeaway=takeaway(sigma * data.t_units.scale, result.sigma_ml),
        slots=slots,
        note=settings.note(prior=False) + table_note,
        supplied={"points": curves.rows(data)},
        idle=settings.idle,
    )


def takeaway(sigma: float, most_likely_sigma: float) -> str:
    if math.isnan(most_likely_sigma):
        return curves.TOO_CLOSE
    here, best = (f"σ\u00a0=\u00a0{number(each)}" for each in (sigma, most_likely_sigma))
    if not most_likely_sigma:
        return (
            f"The curve passes through every point, so any σ below {number(sigma)} makes the data more likely. "
            "The likelihood is unbounded."
        )
    peak = f"The likelihood peaks at {best}, the RMS of the residuals."
    if sigma > 1.05 * most_likely_sigma:
        return f"At {here} the Gaussians are too wide, and so too low. {peak} The curve is the same at any σ."
    if sigma < most_likely_sigma / 1.05:
        return f"At {here} the Gaussians are too narrow for the points. {peak} The curve is the same at any σ."
    return f"This σ is within 5% of the most likely one. {peak}"


def most_likely_noise(data: CurveData, degree: int) -> Values:
    """A perfect fit has no most likely σ, and gets the slider's lowest."""
    best = most_likely(data, degree)
    sigma = best.beta**-0.5 / data.t_units.scale if best and best.squared_error else SIGMA.low
    return {"degree": degree, "sigma": SIGMA.nearest_accepted(float(f"{sigma:.4g}"))}


PRESETS: Presets = {
    "Small σ": {"sigma": 0.1},
    "Most likely": lambda settings: most_likely_noise(settings.data, int(DEGREE.default)),
    "Large σ": {"sigma": 0.8},
    "A line": lambda settings: most_likely_noise(settings.data, 1),
    "The closest fit": lambda settings: {"degree": curves.closest_degree(settings.data), "sigma": 0.1},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
