"""The most probable weights are the ridge weights."""

import math
from typing import Annotated

import numpy as np

from core import bayesian
from core.arrays import Array
from core.data.columns import Columns, Units
from core.data.curve_data import MAX_DEGREE, CurveData
from core.polynomial import Fit, rms_error
from core.polynomial.least_squares import PrecisionError
from pages.curve_fitting import curves
from pages.curve_fitting.curves import GRID, SampleSettings
from pages.kit import Axis, Demo, Panel, Presets, Readout, Record, Role, Scene, Slider, Switch
from pages.kit.controls import TableUnits, Values
from pages.kit.marks import area, bars, boxes, dots, label, line
from pages.kit.memo import memo
from pages.kit.text import number, subscript


def ln_units(data: CurveData) -> Units:
    """Both precisions are in one over the square of t's unit, so their logs shift alike and λ stays the same."""
    return Units(-2 * math.log(data.t_units.scale))


def ln_slider(name: str, low: float, high: float, default: float) -> Slider:
    def on_table(own: Columns) -> TableUnits:
        return TableUnits(name, ln_units(curves.table_data(own)))

    return Slider(name, low, high, math.log(default), step=0.5, on_table=on_table)


LN_ALPHA = ln_slider("Prior precision ln α", -16, 8, 0.005)
LN_BETA = ln_slider("Noise precision ln β", -2, 8, 11.1)
USUAL_DEGREE = 9
WEIGHT_TICKS = (-1000, -10, 0, 10, 1000)
LINEAR_PART = 0.2
"""The axis of the weights is linear up to about this size, and logarithmic beyond it."""
LN_2 = math.log(2)


class Settings(SampleSettings):
    ln_alpha: Annotated[float, LN_ALPHA]
    ln_beta: Annotated[float, LN_BETA]
    degree: Annotated[int, Slider("Degree M", 0, MAX_DEGREE, USUAL_DEGREE, whole=True, folded=True)]
    tied: Annotated[bool, Switch("Set ridge's λ to α/β", default=True, folded=True)]
    ridge: Annotated[float, Slider("Ridge's ln λ", -24, 10, -2, step=0.5, folded=True)]


class Result(Record):
    """The curves run along GRID. Where rounding would decide them, the arrays are empty and the numbers are NaN."""

    no_prior: Array
    mean: Array
    sd: Array
    ridge: Array
    map_weights: Array
    ridge_weights: Array
    gap: float = math.nan
    spread: float = math.nan


@memo
def ridge_fit(data: CurveData, degree: int, penalty: float) -> Fit:
    return data.unit_problem.fit(degree, penalty)


@memo
def without_prior(data: CurveData, degree: int) -> Array:
    """The maximum-likelihood curve along GRID. It is empty where rounding would decide it."""
    try:
        return data.unit_problem.fit(degree).predict(GRID)
    except PrecisionError:
        return GRID[:0]


def compute(settings: Settings) -> Result:
    data, alpha, beta = settings.data, math.exp(settings.ln_alpha), math.exp(settings.ln_beta)
    free = without_prior(data, settings.degree)
    try:
        posterior = bayesian.posterior(data.unit_problem, settings.degree, alpha, beta)
        penalised = ridge_fit(data, settings.degree, alpha / beta if settings.tied else math.exp(settings.ridge))
    except PrecisionError:
        return Result(free, GRID[:0], GRID[:0], GRID[:0], GRID[:0], GRID[:0])
    mean, variance, ridge = posterior.mean.predict(GRID), posterior.curve_variance(GRID), penalised.predict(GRID)
    gap, spread = (each * data.t_units.scale for each in (rms_error(mean, ridge), math.sqrt(variance.mean())))
    return Result(free, mean, np.sqrt(variance), ridge, posterior.mean.weights, penalised.weights, gap, spread)


def fit_panel(settings: Settings, result: Result) -> Panel:
    data, x, free = settings.data, GRID[: len(result.mean)], result.no_prior
    upper, lower = (result.mean + result.sd)[::2], (result.mean - result.sd)[::2]
    marks = [
        area(x[::2], upper, lower, Role.MODEL, "Posterior ±1 sd", opacity=0.14).in_legend().layer("band"),
        line(GRID[: len(free)], free, Role.GUIDE, "No prior", width=1.5).in_legend().layer("no_prior"),
        line(x, result.mean, Role.MODEL, "MAP curve", width=5, opacity=0.75).in_legend().layer("map"),
        line(x, result.ridge, Role.INK, "Ridge fit", width=2, dash="dash").in_legend().layer("ridge"),
        curves.data_dots(data.x, data.t),
    ]
    return curves.data_panel("The curves", data, marks, truth=False, weight=1.3)


def height(weights: Array | float) -> Array:
    return np.asarray(np.arcsinh(np.divide(weights, LINEAR_PART)))


def weight_at(heights: Array) -> Array:
    return LINEAR_PART * np.sinh(heights)


def weight_panel(settings: Settings, result: Result) -> Panel:
    room = USUAL_DEGREE if settings.degree <= USUAL_DEGREE else MAX_DEGREE  # So the axis does not follow the slider.
    sd, j, last = math.exp(-settings.ln_alpha / 2), np.arange(len(result.map_weights)), room + 0.6
    edge, top = float(height(sd)), float(height(2e4))
    marks = [
        boxes(-0.6, last, -edge, edge, Role.ACCENT, "Prior ±1 sd", opacity=0.2).in_legend().layer("prior"),
        label(last, edge, f"prior sd = {number(sd)}", Role.ACCENT, "top left").layer("prior"),
        bars(j, height(result.map_weights), Role.MODEL, "MAP weights", width=0.55).in_legend().layer("map_weights"),
        dots(j, height(result.ridge_weights), Role.INK, "Ridge weights", size=7).in_legend().layer("ridge_weights"),
    ]
    names = {float(k): f"w{subscript(k)}" for k in range(0, room + 1, 1 if room == USUAL_DEGREE else 3)}
    ticks = {float(height(weight)): number(weight) for weight in WEIGHT_TICKS}
    return Panel(
        "The weights and their prior" if settings.data.from_sine else "The scaled weights and their prior",
        Axis("Weight", -0.6, last, ticks=names, to_real=np.round),
        Axis("Value", -top, top, ticks=ticks, to_real=weight_at),
        marks,
    )


def both_moved(ln_alpha: float, ln_beta: float, step: float) -> Values | None:
    within = LN_ALPHA.low <= ln_alpha + step <= LN_ALPHA.high and LN_BETA.low <= ln_beta + step <= LN_BETA.high
    return {"ln_alpha": ln_alpha + step, "ln_beta": ln_beta + step} if within else None


def draw(settings: Settings, result: Result) -> Scene:
    data, ln_alpha, ln_beta = settings.data, settings.ln_alpha, settings.ln_beta
    alpha, beta = np.exp(ln_units(data).restore([ln_alpha, ln_beta])).tolist()
    spec = curves.error_spec(data)
    terms = {"alpha": alpha, "beta": beta, "ratio": alpha / beta, "prior_sd": alpha**-0.5}
    return Scene(
        panels=[fit_panel(settings, result), weight_panel(settings, result)],
        readouts={
            "ln_lambda": Readout("ln(α/β)", ln_alpha - ln_beta, ".3f"),
            "gap": Readout("Gap to ridge fit", result.gap, spec, otherwise="no fit"),
            "spread": Readout("Typical sd of the curve", result.spread, spec, Role.MODEL, otherwise="no fit"),
        },
        takeaway=takeaway(settings, result.gap, spec),
        slots={name: number(value) for name, value in terms.items()},
        actions={
            "Double both": both_moved(ln_alpha, ln_beta, LN_2),
            "Halve both": both_moved(ln_alpha, ln_beta, -LN_2),
        },
        note=settings.note(),
        supplied={"points": curves.rows(data)},
        idle=["ridge", *settings.idle] if settings.tied else settings.idle,
        in_use={"ln_alpha": round(ln_alpha, 2), "ln_beta": round(ln_beta, 2)},  # Logarithms have endless decimals.
    )


def takeaway(settings: Settings, gap: float, spec: str) -> str:
    if math.isnan(gap):
        return curves.TOO_CLOSE
    implied = settings.ln_alpha - settings.ln_beta
    penalty = f"ln\u00a0λ\u00a0=\u00a0{number(implied, '.2f')}"
    if settings.tied or abs(implied - settings.ridge) < 0.005:
        return f"The MAP curve is the ridge fit with {penalty}. Any α and β with the same ratio give the same curve."
    return (
        f"These α and β act as a penalty with {penalty}, but ridge uses {number(settings.ridge, '.2f')}. "
        f"The gap between the curves is {number(gap, spec)}. They match when λ\u00a0=\u00a0α/β."
    )


PRESETS: Presets = {
    "The default α and β": {},
    "Weak prior": {"ln_alpha": -16},
    "Strong prior": {"ln_alpha": 3},
    "Match it yourself": {"tied": False, "ln_alpha": -5.5, "ln_beta": 2.5},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
