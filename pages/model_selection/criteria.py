"""Choosing the degree from the training data alone: penalised likelihoods, and the evidence."""

import math
from typing import Annotated

import numpy as np

from core import bayesian, selection
from core.arrays import Array
from core.bayesian.likelihood import Maximum, maximise_each_degree
from core.data.curve_data import CurveData
from core.selection import evidence
from pages.curve_fitting import curves
from pages.curve_fitting.curves import GRID, NoiseSettings, top_degree
from pages.kit import Axis, Choice, Demo, Grid, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.marks import line
from pages.kit.memo import memo
from pages.kit.text import number
from pages.model_selection.score_chart import SCORES, score_panel

ALPHA = curves.alpha_slider(0.005)
X = GRID[::2]


class Settings(NoiseSettings):
    penalty: Annotated[float, Slider("Penalty c", 0, 8, 1, step=0.2)]
    noise: Annotated[str, Choice("Noise in the likelihood", {"known": "One β for all", "fitted": "Fitted to each"})]
    alpha: Annotated[float, ALPHA]


class Result(Record):
    beta: float
    parameters: Array
    """How many each degree has."""
    scores: Array
    """A column for each degree, in three rows: the log likelihood, the penalised score and the log evidence."""
    by_likelihood: int
    by_penalty: int | None
    """None if every likelihood is unbounded."""
    by_evidence: int


def compute(settings: Settings) -> Result:
    data, fitted_noise = settings.data, settings.noise == "fitted"
    beta = settings.precision(top_degree(data))
    likelihoods = log_likelihoods(data, None if fitted_noise else beta)
    parameters = selection.parameter_count(np.arange(len(likelihoods)), fitted_noise=fitted_noise)
    penalised = selection.penalised(likelihoods, parameters, settings.penalty)
    scores = data.restored_log_density(np.array([likelihoods, penalised, log_evidences(data, settings.alpha, beta)]))
    unbounded = np.isinf(scores[0])
    by_likelihood = int(unbounded.argmax()) if unbounded.any() else selection.best(scores[0]) or 0
    by_evidence = int(selection.first_least(-scores[2]))
    return Result(beta, parameters, scores, by_likelihood, selection.best(scores[1]), by_evidence)


@memo
def maxima(data: CurveData) -> dict[int, Maximum]:
    return maximise_each_degree(data.problem, top_degree(data))


@memo
def log_likelihoods(data: CurveData, beta: float | None) -> Array:
    """Each degree's greatest, at this β or else at its own best. NaN where there is no fit."""
    fits = maxima(data)
    return np.array([fits[m].log_likelihood(beta) if m in fits else math.nan for m in range(top_degree(data) + 1)])


@memo
def log_evidences(data: CurveData, alpha: float, beta: float) -> Array:
    return evidence.by_degree(data.unit_problem, top_degree(data), alpha, beta)


@memo
def picked_curve(data: CurveData, degree: int, alpha: float = 0, beta: float = 0) -> Array:
    """The least-squares curve, or the posterior's mean if there is a prior."""
    fitted = bayesian.posterior(data.unit_problem, degree, alpha, beta).mean if alpha else maxima(data)[degree].curve
    return fitted.predict(X if alpha else GRID)


def picks_panel(data: CurveData, result: Result, alpha: float) -> Panel:
    """The true curve is left out, because no score can see it."""
    likely, evident, pick = result.by_likelihood, result.by_evidence, result.by_penalty
    best_fit, averaged = picked_curve(data, likely), picked_curve(data, evident, alpha, result.beta)
    penalised, name = (GRID[:0], "none") if pick is None else (picked_curve(data, pick), f"M = {pick}")
    fits = [
        line(GRID, best_fit, Role.DATA, f"Likelihood: M = {likely}", width=1.4, opacity=0.7).layer("likelihood_fit"),
        line(X, averaged, Role.HELD_OUT, f"Evidence: M = {evident}", width=2).layer("evidence_fit"),
        line(GRID[: len(penalised)], penalised, Role.MODEL, f"Penalised: {name}", width=3.4).layer("penalised_fit"),
    ]
    marks = [*(fit.in_legend().spoiler() for fit in fits), curves.data_dots(data.x, data.t, "Training set")]
    return curves.data_panel("Which curve does each score pick?", data, marks, truth=False, weight=1.1)


@memo
def score_axis(data: CurveData) -> Axis:
    """No slider or drag moves it: it follows the number of points, or a table's evidence at the first α and β."""
    if data.from_sine:
        return Axis("Score", min(-32, -12 - 2 * len(data.x)), 12)
    beta = curves.noise_precision(data, top_degree(data), 0, True)
    gap = log_evidences(data, ALPHA.default, beta).max() - np.nanmax(log_likelihoods(data, beta))
    return Axis("Score minus the highest", min(-30, 10 * math.floor((gap - 15) / 10)), 10)


def draw(settings: Settings, result: Result) -> Scene:
    data, penalty, scores, pick = settings.data, settings.penalty, result.scores, result.by_penalty
    picks = result.by_likelihood, math.nan if pick is None else pick, result.by_evidence
    score = math.nan if pick is None else scores[1, pick]
    slots = {"evidence": number(scores[2].max(), ",.2f"), "penalty": number(penalty)}
    if pick is None:
        slots |= {"likelihood": "∞", "parameters": "K"}
    else:
        slots |= {"likelihood": number(scores[0, pick], ",.2f"), "parameters": f"{result.parameters[pick]:g}"}
    rows, spec = list(zip(SCORES, scores.tolist(), strict=True)), ",.1f" if settings.own else ".2f"
    table = [[name, *("no fit" if math.isnan(each) else number(each, spec) for each in row)] for name, row in rows]
    return Scene(
        panels=[picks_panel(data, result, settings.alpha), score_panel(data, scores, picks, score_axis(data))],
        readouts={
            "by_likelihood": Readout("Degree by likelihood", picks[0], ".0f", Role.DATA),
            "by_evidence": Readout("Degree by evidence", picks[2], ".0f", Role.HELD_OUT),
            "by_penalty": Readout("Degree with penalty", picks[1], ".0f", Role.MODEL, otherwise="none"),
            "score": Readout("Best penalised score", score, ",.2f", Role.MODEL, otherwise="unbounded"),
        },
        takeaway=takeaway(penalty, result),
        slots=slots,
        grids=[Grid("The scores", ["M", *map(str, range(scores.shape[1]))], table, wraps=True)],
        actions={"AIC": {"penalty": 1}, "BIC": {"penalty": round(selection.bic_penalty(len(data.x)), 4)}},
        note=settings.note() + settings.noise_note(result.beta),
        supplied={"points": curves.rows(data)},
        exported={
            f"The {name} score": {f"M = {m}": each for m, each in enumerate(row) if not math.isnan(each)}
            for name, row in rows
        },
        idle=settings.idle_noise,
    )


def takeaway(penalty: float, result: Result) -> str:
    likely, evident = f"degree {result.by_likelihood}", f"The evidence picks degree {result.by_evidence}."
    if result.by_penalty is None:
        return f"Even a constant passes through every point, so every likelihood is unbounded and no penalty can choose. {evident}"
    charged = f"a penalty of {penalty:.3g} per parameter picks degree {result.by_penalty}"
    if np.isinf(result.scores[0]).any():
        return f"From {likely} up, the fit is exact and the likelihood is unbounded. Among lower degrees, {charged}. {evident}"
    if not penalty:
        return f"With no penalty, a higher degree never has a lower likelihood, and {likely} is the first to reach the maximum. {evident}"
    return f"The likelihood alone picks {likely}. Subtracting {charged}. {evident}"


PRESETS: Presets = {
    "No penalty": {"penalty": 0},
    "The slides' penalty": {"penalty": 1},
    "A heavy penalty": {"penalty": 6},
    "Fitted noise": {"noise": "fitted"},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
