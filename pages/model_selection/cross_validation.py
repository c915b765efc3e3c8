"""Cross-validation: every point takes a turn at being held out."""

import math
from contextlib import suppress
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.data.curve_data import MAX_DEGREE, CurveData
from core.polynomial.least_squares import PrecisionError
from core.selection import first_least, without_rounding
from core.selection.folds import Folds
from pages.curve_fitting import curves
from pages.curve_fitting.curves import GRID, MOST_DOTS, MOST_POINTS, MOST_ROWS, CurveSettings, top_degree
from pages.kit import Axis, Choice, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.marks import Mark, boxes, dots, label, line, segments, spot
from pages.kit.memo import memo
from pages.kit.text import distinct_spec, number, plural

LN_LAMBDA = Slider("Penalty ln λ", -18, 2, -5, folded=True)
X = GRID[::2]


class Settings(CurveSettings):
    fold: Annotated[int, Slider("Round", 1, MOST_POINTS + 1, 1, whole=True)]
    degree: Annotated[int, Slider("Degree M", 0, MAX_DEGREE, 3, whole=True)]
    folds: Annotated[int, Slider("Folds S", 2, MOST_POINTS, 5, whole=True, accepts=(2, MOST_ROWS))]
    choose: Annotated[str, Choice("Choose", {"degree": "The degree", "penalty": "The penalty"}, folded=True)]
    ln_lambda: Annotated[float, LN_LAMBDA]


class Result(Record):
    """A candidate is a degree, or a value of ln λ if the penalty is being chosen. An error is NaN if there is no fit."""

    deal: Folds | None
    count: int
    fold: int
    """The fold that is held out, from 1. It is 0 for the final fit to all the points."""
    trained_on: int
    degree: int
    by_penalty: bool
    candidate: float
    fold_rms: float
    cv_rms: float
    candidates: Array
    errors: Array
    """The cross-validation error of each of the candidates."""
    fits: Array


def compute(settings: Settings) -> Result:
    data, folds, by_penalty = settings.data, settings.folds, settings.choose == "penalty"
    degree, penalty = min(settings.degree, top_degree(data)), math.exp(settings.ln_lambda) if by_penalty else 0.0
    deal, rms = split(data, folds), scores(data, folds, degree, penalty)
    count = deal.count if deal else 1
    fold = settings.fold if settings.fold <= min(count, MOST_POINTS) else 0
    candidates, errors = score_curve(data, folds, degree if by_penalty else None)
    return Result(
        deal=deal,
        count=count,
        fold=fold,
        trained_on=len(data.x) - len(range(fold - 1, len(data.x), count)) if fold else len(data.x),
        degree=degree,
        by_penalty=by_penalty,
        candidate=settings.ln_lambda if by_penalty else degree,
        fold_rms=float(rms[fold]) if fold else math.nan,
        cv_rms=float(rms[0]),
        candidates=candidates,
        errors=errors,
        fits=fold_curves(data, folds, degree, penalty),
    )


@memo
def split(data: CurveData, folds: int) -> Folds | None:
    """The slider's last stop leaves out one row at a time, however many there are."""
    count = len(data.x) if folds == MOST_POINTS else min(folds, len(data.x))
    return Folds(data.x, data.t, count, MAX_DEGREE) if count > 1 else None


@memo
def scores(data: CurveData, folds: int, degree: int, penalty: float) -> Array:
    """RMS over all folds, then on each of the first 30. NaN if some fold leaves too few points to determine the fit."""
    deal = split(data, folds)
    if deal is not None and (penalty or degree < deal.inputs_left.min()):
        with suppress(PrecisionError):
            errors = deal.squared_errors(degree, penalty)
            means = np.append(errors.sum() / len(deal.x), (errors / deal.sizes)[:MOST_POINTS])
            return np.sqrt(without_rounding(means)) * data.t_units.scale
    return np.full(MOST_POINTS + 1, math.nan)


@memo
def score_curve(data: CurveData, folds: int, penalised_degree: int | None) -> tuple[Array, Array]:
    """The candidates that have a score, and those scores: along M, or along ln λ at one degree."""
    stops = np.arange(top_degree(data) + 1.0) if penalised_degree is None else np.array(LN_LAMBDA.stops)
    settings = [(int(s), 0.0) if penalised_degree is None else (penalised_degree, math.exp(s)) for s in stops]
    rms = np.array([scores(data, folds, *each)[0] for each in settings])
    return stops[~np.isnan(rms)], rms[~np.isnan(rms)]


@memo
def fold_curves(data: CurveData, folds: int, degree: int, penalty: float) -> Array:
    """The fit to all points, then without each of the first 30 folds. Empty where there is no score.

    Each row holds the curve along X, and then at the points that are drawn.
    """
    at = np.append(X, data.x[:MOST_DOTS])
    deal = split(data, folds)
    if deal is None or math.isnan(scores(data, folds, degree, penalty)[0]):
        return np.empty((0, len(at)))
    fits = [deal.problem.fit(degree, penalty), *deal.fits(range(min(deal.count, MOST_POINTS)), degree, penalty)]
    return np.array([each.coefficients for each in fits]) @ fits[0].basis.at(at).T


def fit_panel(data: CurveData, count: int, fold: int, fits: Array) -> Panel:
    """Round 0 is the final fit, which holds nothing out."""
    x, t = data.x[:MOST_DOTS], data.t[:MOST_DOTS]
    held, (fits, fitted) = np.arange(len(x)) % count == fold - 1, np.hsplit(fits, [len(X)])
    scored = held & bool(len(fits))
    y = fitted[fold, scored] if len(fits) else x[scored]
    held_dots = dots(x[held], t[held], Role.HELD_OUT, "Validation fold", size=11 if data.from_sine else 7, hollow=True)
    marks = [
        line(X, fits[1:], Role.MODEL, "Each round's fit", width=1, opacity=0.45).layer("all_fits"),
        segments(x[scored], t[scored], x[scored], y, Role.HELD_OUT, "Validation residuals", width=2).layer("residuals"),
        line(X, fits[fold : fold + 1], Role.MODEL, "Fit", width=3).in_legend().layer("fit"),
        curves.data_dots(x[~held], t[~held], "Training points"),
        held_dots.in_legend().layer("validation_fold"),
    ]
    return curves.data_panel("The fit", data, marks, weight=1.3)


def folds_panel(data: CurveData, count: int, fold: int) -> Panel:
    """A column for each point and a row for each round. The rows share a fixed height, above one for the final fit."""
    columns, rounds = min(len(data.x), MOST_POINTS), min(count, MOST_POINTS)
    point, height = np.arange(columns), 5 / rounds
    middles, cells, left, right = -(np.arange(rounds) + 0.5) * height, point % count, point + 0.55, point + 1.45
    tops, bottoms, trains = middles + 0.4 * height, middles - 0.4 * height, cells != fold - 1
    low, high = (bottoms[fold - 1], tops[fold - 1]) if fold else (-5.9, -5.1)
    held = boxes(left, right, bottoms[cells], tops[cells], Role.HELD_OUT, "Validation fold", opacity=0.6, edge=1)
    marks: list[Mark] = [
        boxes(0.55, columns + 0.45, bottoms, tops, Role.DATA, "Training points", opacity=0.2).decoration(),
        boxes(left[trains], right[trains], low, high, Role.DATA, "This round", opacity=0.7).decoration().layer("round"),
        held.stands_for(point + 1, middles[cells]).layer("held_out"),
        *(
            label(0.4, middles[k], f"{k + 1}\u00a0", Role.GUIDE, "middle left")
            for k in range(0, rounds, 1 + (rounds - 1) // 5)
        ),
        label(0.4, -5.5, "final\u00a0", Role.GUIDE, "middle left").layer("round"),
    ]
    x = Axis("Point", 0.4, columns + 0.6, ticks={each: str(each) for each in (1, columns)})
    y = Axis("Round", -6.1, 0.1, ticks={-5.5: "\u00a0" * 4}, to_real=lambda heights: np.ceil(-heights / height))
    return Panel("The validation fold of each round", x, y, marks, weight=0.8, layer="rounds")


def score_panel(data: CurveData, result: Result) -> Panel:
    stops, rms, at, by_penalty = result.candidates, result.errors, result.candidate, result.by_penalty
    best, known = [int(first_least(rms))] if len(rms) else [], not math.isnan(result.cv_rms)
    lowest = dots(stops[best], rms[best], Role.TRUTH, "Lowest", size=20, hollow=True, symbol="circle")
    marks = [
        line(stops, rms, Role.HELD_OUT, "Cross-validation error", dash="solid").layer("errors"),
        lowest.in_legend().layer("lowest"),
        spot(at, result.cv_rms, Role.HELD_OUT) if known else label(at, 0, "?", Role.HELD_OUT),
    ]
    axis = (
        Axis("Penalty ln λ", LN_LAMBDA.low - 1, LN_LAMBDA.high + 1)
        if by_penalty
        else curves.degree_axis(top_degree(data))
    )
    name, moved = ("The penalty", "ln_lambda") if by_penalty else ("The degree", "degree")
    handle = Handle(name, at, result.cv_rms if known else 0, moves_x=moved)
    y = Axis("RMS error", 0, 1.4 * data.t_units.scale)
    return Panel("Cross-validation error", axis, y, marks, handles=[handle], layer="candidate")


def draw(settings: Settings, result: Result) -> Scene:
    data, count, fold, spec = settings.data, result.count, result.fold, curves.error_spec(settings.data)
    use = f"Your {len(data.x):,} rows are shuffled and split into folds"
    note = settings.note(use=use)
    if len(data.x) > MOST_POINTS:
        note += f" The largest number of folds leaves out one row at a time. The chart of folds shows the first {MOST_POINTS} rows."
    return Scene(
        panels=[fit_panel(data, count, fold, result.fits), folds_panel(data, count, fold), score_panel(data, result)],
        readouts={
            "fold_rms": Readout(
                "Error in this round", result.fold_rms, spec, otherwise="no score" if fold else "none held out"
            ),
            "cv_rms": Readout("Cross-validation error", result.cv_rms, spec, Role.HELD_OUT, otherwise="no score"),
            "trained_on": Readout("Training points", result.trained_on, ",.0f", Role.DATA),
        },
        takeaway=takeaway(result, spec),
        note=note,
        supplied={"points": curves.rows(data)},
        idle=[] if result.by_penalty else ["ln_lambda"],
        limits={"fold": min(count, MOST_POINTS) + 1, "folds": max(len(data.x), 2), "degree": top_degree(data)},
        in_use={"folds": count} if count > settings.folds else {},
    )


def takeaway(result: Result, spec: str) -> str:
    deal, fold, degree, here = result.deal, result.fold, result.degree, result.candidate
    if deal is None:
        return (
            "Holding out the only point leaves nothing to fit, so there is no score. Tap the chart to add more points."
        )
    if math.isnan(result.cv_rms):
        left = int(deal.inputs_left.min())
        if result.by_penalty or degree < left:
            return curves.TOO_CLOSE
        return (
            f"There is no score, because one fold leaves only {plural(left, 'distinct input')} to determine {degree + 1} weights. "
            "Lower the degree, or add a penalty."
        )

    def named(value: float) -> str:
        return f"ln\u00a0λ\u00a0=\u00a0{number(value)}" if result.by_penalty else f"degree {value:g}"

    # A typed ln λ may lie between the stops. Among candidates that tie, the simplest comes first.
    stops, rms = np.append(result.candidates, here), np.append(result.errors, result.cv_rms)
    order = np.argsort(-stops if result.by_penalty else stops)
    best = int(order[first_least(rms[order])])
    is_tied = first_least(np.array([result.cv_rms, rms[best]])) == 0
    if not is_tied and number(result.cv_rms, spec) == number(rms[best], spec):
        spec = distinct_spec(result.cv_rms, rms[best])
    score, least, winner = number(result.cv_rms, spec), number(rms[best], spec), named(stops[best])
    if fold:
        start = (
            f"In round {fold}, the error is {number(result.fold_rms, spec)}. "
            f"Over all {deal.count:,} rounds, {named(here)} has an error of {score}."
        )
    else:
        start = f"This curve is {named(here)}, refitted to all {len(deal.x):,} points. Its cross-validation error is {score}."
    if stops[best] == here:
        return f"{start} No candidate does better, so choose this one."
    if is_tied:
        return f"{start} Choose {winner} instead, which is simpler and does just as well."
    return f"{start} Choose {winner} instead, whose error is {least}."


PRESETS: Presets = {
    "Five folds": {},
    "A high degree": {"degree": 6},
    "Leave one out": {"folds": MOST_POINTS},
    "Choose λ": {"choose": "penalty", "degree": 9, "folds": MOST_POINTS},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
