"""Regularisation: a penalty on the size of the weights."""

import math
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.data.curve_data import MAX_DEGREE, CurveData
from pages.curve_fitting import common, curves
from pages.curve_fitting.common import ScoredFit, error_text, visibly_below
from pages.curve_fitting.curves import BISHOPS_POINTS, SampleSettings
from pages.curve_fitting.equation import equation
from pages.kit import Axis, Demo, Presets, Readout, Record, Role, Scene, Slider, Switch
from pages.kit.controls import Values
from pages.kit.marks import line
from pages.kit.memo import memo
from pages.kit.text import number

DEGREE = 9
ALONG = range(-40, 4)
MIDDLE_COLUMN, RIGHT_COLUMN = -16.0813, math.log(10)
TABLE_1_2 = {
    MIDDLE_COLUMN: [0.35, 4.74, -0.77, -31.97, -3.89, 55.28, 41.32, -45.95, -91.53, 72.68],
    RIGHT_COLUMN: [0.13, -0.05, -0.06, -0.05, -0.03, -0.02, -0.01, -0.00, 0.00, 0.01],
}
"""The book's printed columns, at the ln λ that really gives each."""


class Settings(SampleSettings):
    ln_lambda: Annotated[float, Slider("Penalty ln λ", -40, 3, -18, step=0.5)]
    degree: Annotated[int, Slider("Degree M", 0, MAX_DEGREE, DEGREE, whole=True)]
    penalise_w0: Annotated[bool, Switch("Penalise w₀ too", default=True)]


class Result(Record):
    scored: ScoredFit
    unpenalised: ScoredFit
    errors: Array
    """The training and test errors at each ln λ in ALONG."""
    weight_norm: float = math.nan
    misfit: float = math.nan
    squares: float = math.nan
    """The sum of the squared weights that are penalised."""


@memo
def for_every_penalty(data: CurveData, degree: int, penalise_w0: bool) -> tuple[ScoredFit, Array]:
    errors = [common.errors(data, degree, math.exp(stop), penalise_w0) for stop in ALONG]
    return common.scored_fit(data, degree), np.array(errors)


def compute(settings: Settings) -> Result:
    data, scale = settings.data, settings.data.t_units.scale
    scored = common.scored_fit(data, settings.degree, math.exp(settings.ln_lambda), settings.penalise_w0)
    unpenalised, errors = for_every_penalty(data, settings.degree, settings.penalise_w0)
    if scored.fit is None or math.isnan(scored.train_rms):
        return Result(scored, unpenalised, errors)
    weights = scored.fit.weights * scale
    misfit = data.problem.squared_error(scored.fit) / 2 * scale**2
    squares = float(np.sum(weights[0 if settings.penalise_w0 else 1 :] ** 2))
    return Result(scored, unpenalised, errors, float(np.linalg.norm(weights)), misfit, squares)


def draw(settings: Settings, result: Result) -> Scene:
    data, ln_lambda, scored, free = settings.data, settings.ln_lambda, result.scored, result.unpenalised
    written = equation(data, scored.fit, scored.y)
    marks = [
        line(free.x, free.y, Role.MODEL, "Fit with no penalty", width=1.4, opacity=0.6, dash="dot")
        .in_legend()
        .layer("no_penalty"),
        common.fit_line(scored),
        curves.data_dots(data.x, data.t),
    ]
    as_in_book = settings.degree == DEGREE and settings.penalise_w0 and settings.is_bishops
    printed = {"Table 1.2": TABLE_1_2[ln_lambda]} if as_in_book and ln_lambda in TABLE_1_2 else {}
    name, spec = ("Norm ‖w‖", ",.2f") if data.from_sine else ("‖w‖ for x in 0…1", ".4g")
    norm = Readout(name, result.weight_norm, spec, Role.MODEL, otherwise="no fit")
    strength = math.exp(ln_lambda)
    terms = {"misfit": result.misfit, "strength": strength, "half_lambda": strength / 2, "squares": result.squares}
    return Scene(
        panels=[
            curves.data_panel("The fit", data, marks),
            common.error_panel(data, Axis("Penalty ln λ", -41.5, 4.5), ALONG, result.errors, ln_lambda, scored),
        ],
        readouts=common.error_readouts(data, scored) | {"weight_norm": norm},
        takeaway=takeaway(data, ln_lambda, result),
        slots={name: number(value) for name, value in terms.items() if not math.isnan(value)},
        grids=[common.weight_grid(written, settings.degree + 1, printed)],
        note=settings.note() + common.error_note(data),
        supplied={"points": curves.rows(data)},
        idle=settings.idle,
        exported=written.exported,
    )


def takeaway(data: CurveData, ln_lambda: float, result: Result) -> str:
    train, test, unpenalised = result.scored.train_rms, result.scored.test_rms, result.unpenalised.test_rms
    if math.isnan(test) or np.isnan(result.errors).all():
        return curves.TOO_CLOSE
    best = int(np.nanargmin(result.errors[:, 1]))
    best_train, least = result.errors[best]
    here = f"{common.unseen_error(data)} is {error_text(data, test)}"
    better = f"{error_text(data, least)} at ln\u00a0λ\u00a0=\u00a0{number(ALONG[best])}"
    if not visibly_below(data, least, test):
        if not math.isnan(unpenalised) and not visibly_below(data, min(least, test), unpenalised):
            return f"This model needs no penalty. Its {here}, and no λ on the chart does noticeably better."
        return f"This penalty is about the best. The {here}, and no λ on the chart does noticeably better."
    if test <= 1.1 * least:
        return f"With this penalty the {here}. That is close to the lowest, which is {better}."
    if ln_lambda > ALONG[best]:
        return f"The penalty is too strong: it shrinks the weights too much, and the {here}. The lowest is {better}."
    if visibly_below(data, train, best_train):
        return f"The penalty is too weak: the curve still over-fits, and the {here}. The lowest is {better}."
    return f"The {here}. A stronger penalty does better: the lowest is {better}."


def just_enough(settings: Settings) -> Values:
    """The penalty with the lowest error on new data, at the default degree."""
    _, errors = for_every_penalty(settings.data, DEGREE, True)
    return {"ln_lambda": ALONG[int(np.argmin(np.nan_to_num(errors[:, 1], nan=np.inf)))]}


PRESETS: Presets = {
    "Almost none": {"ln_lambda": -40},
    "Just enough": just_enough,
    "Strong penalty": {"ln_lambda": 0},
    "Table 1.2, “−18”": {"ln_lambda": MIDDLE_COLUMN, **BISHOPS_POINTS},
    "Table 1.2, “0”": {"ln_lambda": RIGHT_COLUMN, **BISHOPS_POINTS},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
