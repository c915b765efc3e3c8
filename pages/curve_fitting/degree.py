"""Over-fitting, as the degree grows."""

import math
from typing import Annotated

import numpy as np

from core import sine
from core.arrays import Array
from core.data.curve_data import MAX_DEGREE, CurveData
from pages.curve_fitting import common, curves
from pages.curve_fitting.common import ScoredFit, error_text, visibly_below
from pages.curve_fitting.curves import MOST_DOTS, SampleSettings, data_dots
from pages.curve_fitting.equation import equation
from pages.kit import Demo, Presets, Record, Role, Scene, Slider, Switch
from pages.kit.marks import segments
from pages.kit.memo import memo
from pages.kit.text import number, plural

DEGREES = range(MAX_DEGREE + 1)
TEST_POINTS = 40
TABLE_1_1 = {
    0: [0.19],
    1: [0.82, -1.27],
    3: [0.31, 7.99, -25.43, 17.37],
    9: [0.35, 232.37, -5321.83, 48568.31, -231639.30, 640042.26, -1061800.52, 1042400.18, -557682.99, 125201.43],
}
"""The weights as the book prints them."""


class Settings(SampleSettings):
    degree: Annotated[int, Slider("Degree M", 0, MAX_DEGREE, 3, whole=True)]
    test_set: Annotated[bool, Switch("Show a test set")]
    residuals: Annotated[bool, Switch("Show the residuals", folded=True)]


class Result(Record):
    scored: ScoredFit
    errors: Array
    """The training and test errors at every degree: (degrees, 2)."""


@memo
def errors_by_degree(data: CurveData) -> Array:
    return np.array([common.errors(data, degree) for degree in DEGREES])


def compute(settings: Settings) -> Result:
    return Result(common.scored_fit(settings.data, settings.degree), errors_by_degree(settings.data))


def draw(settings: Settings, result: Result) -> Scene:
    data, degree, scored = settings.data, settings.degree, result.scored
    written = equation(data, scored.fit, scored.y)
    printed = {"Table 1.1": TABLE_1_1.get(degree, [])} if settings.is_bishops else {}
    marks = [common.fit_line(scored), data_dots(data.x, data.t, "Training set")]
    if settings.residuals:
        x, t = (each[: MOST_DOTS if scored.fit else 0] for each in (data.x, data.t))
        y = scored.fit.predict(x) if scored.fit else t
        marks.insert(0, segments(x, t, x, y, Role.INK, "Residuals", width=1.6).in_legend().layer("residuals"))
    if settings.test_set and data.from_sine:
        test_set = sine.scattered(TEST_POINTS, settings.seed, noise=data.noise)
        marks.insert(0, data_dots(*test_set, "Test set", Role.HELD_OUT, hollow=True).layer("test_set"))
    mse = scored.train_rms**2
    cost = len(data.x) * mse / 2
    return Scene(
        panels=[
            curves.data_panel("The fit", data, marks),
            common.error_panel(data, curves.degree_axis(MAX_DEGREE), DEGREES, result.errors, degree, scored),
        ],
        readouts=common.error_readouts(data, scored),
        takeaway=takeaway(data, degree, result.errors),
        slots=written.slots
        | {name: number(value) if scored.fit else "?" for name, value in (("train_mse", mse), ("cost", cost))},
        grids=[common.weight_grid(written, MAX_DEGREE + 1, printed)],
        note=settings.note(prior=False) + common.error_note(data),
        supplied={"points": curves.rows(data)},
        exported=written.exported,
        idle=[] if data.from_sine else ["test_set", *settings.idle],
    )


def takeaway(data: CurveData, degree: int, errors: Array) -> str:
    train, test = errors[degree]
    if math.isnan(train):
        return curves.TOO_CLOSE
    name, lowest = common.unseen_error(data), np.nanmin(errors[:, 1])
    best = next(m for m in DEGREES if errors[m, 1] >= lowest and not visibly_below(data, lowest, errors[m, 1]))
    here, least = f"{name} is {error_text(data, test)}", error_text(data, lowest)
    if degree >= data.problem.distinct:
        return (
            f"With {degree + 1} weights for {plural(data.problem.distinct, 'distinct input')}, many curves fit equally well. "
            f"This is the one of least norm ‖w‖. Its {here}."
        )
    if not visibly_below(data, lowest, test):
        return f"At degree {degree} the {here}, and no degree does better. The training error is {error_text(data, train)}."
    if test <= 1.1 * lowest:
        return f"At degree {degree} the {here}. That is close to the lowest, which is {least} at degree {best}."
    if visibly_below(data, errors[best, 0], train):
        return f"Degree {degree} under-fits: its {here}. The more flexible degree {best} brings that down to {least}."
    if not visibly_below(data, train, errors[best, 0]):
        return f"Degree {degree} has the same training error as degree {best}, but its {here} instead of {least}."
    training = "it passes through every point" if train == 0 else f"its training error is {error_text(data, train)}"
    return (
        f"Degree {degree} over-fits: {training}, but its {here}. The simpler degree {best} brings that down to {least}."
    )


PRESETS: Presets = {
    "Constant": {"degree": 0},
    "Line": {"degree": 1},
    "Cubic": {"degree": 3},
    "Least training error": lambda settings: {"degree": curves.closest_degree(settings.data)},
    "Degree 12": {"degree": 12},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
