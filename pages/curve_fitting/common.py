"""What the curve-fitting demos share: the error curves, the table of weights, the RMS formula."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from core import sine
from core.arrays import Array
from core.curve_data import TEST_FOLDS, CurveData
from core.least_squares import PrecisionError
from pages.curves import GRID, error_spec
from pages.kit import (
    Axis,
    Formula,
    Grid,
    Mark,
    Numbers,
    Panel,
    Readout,
    Role,
    hline,
    line,
    number,
    spot,
    subscript,
)

RMS = Formula(
    "Root-mean-square error",
    r"E_\text{RMS} = \sqrt{2E(\mathbf{w}^*)/N}",
    r"= \slot{train_rms} \text{ in training}",
    symbols="E: the sum-of-squares cost. w*: the fitted weights. N: the number of points. Its square is the mean squared error.",
    equation="1.3",
)


def errors(data: CurveData, degree: int, penalty: float = 0.0, penalise_w0: bool = True) -> tuple[float, float]:
    """Training and test RMS, or NaN where rounding would decide the fit."""
    try:
        return data.errors(degree, penalty, penalise_w0=penalise_w0)
    except PrecisionError:
        return math.nan, math.nan


def fitted_curve(
    data: CurveData, degree: int, penalty: float = 0.0, penalise_w0: bool = True
) -> tuple[Array, Array, Array]:
    """The fit's x, y and weights, all empty where rounding would decide it."""
    try:
        fitted = data.problem.fit(degree, penalty, penalise_w0=penalise_w0)
    except PrecisionError:
        return GRID[:0], GRID[:0], GRID[:0]
    return GRID, fitted.predict(GRID), data.weights(fitted)


def held_out_name(data: CurveData) -> str:
    return "Test" if data.from_sine else "Held-out"


def unseen(data: CurveData) -> str:
    """What the test error is measured on, for a sentence."""
    return "new data" if data.from_sine else "held-out rows"


def weight_text(data: CurveData, weight: float) -> str:
    return number(weight, ".2f" if data.from_sine else ".4g")


def error_readouts(data: CurveData, found: Numbers) -> dict[str, Readout]:
    spec = error_spec(data)
    return {
        "train_rms": Readout("Training RMS", found["train_rms"], spec, Role.DATA, otherwise="no fit"),
        "test_rms": Readout(f"{held_out_name(data)} RMS", found["test_rms"], spec, Role.HELD_OUT, otherwise="no fit"),
    }


def error_note(data: CurveData) -> str:
    if data.from_sine:
        return " Test error is exact, over endless new data."
    return f" Held-out error predicts each row from a fit that left it out ({min(TEST_FOLDS, len(data.x))} folds)."


def error_panel(data: CurveData, x: Axis, stops: Sequence[float], curves: Array, at: float, found: Numbers) -> Panel:
    """Both errors (stops, 2) along a slider, with a marker on each at the present setting."""
    known = ~np.isnan(curves[:, 0])
    along, (train, test) = np.asarray(stops)[known], curves[known].T
    marks: list[Mark] = [
        line(along, train, Role.DATA, "Training").keyed().telling(),
        line(along, test, Role.HELD_OUT, held_out_name(data)).keyed().telling(),
    ]
    if data.from_sine:
        marks[:0] = [hline(sine.NOISE, Role.GUIDE, "Noise").keyed()]
    if not math.isnan(found["train_rms"]):
        marks += [
            spot(at, found["train_rms"], Role.DATA).telling(),
            spot(at, found["test_rms"], Role.HELD_OUT).telling(),
        ]
    return Panel("Its errors", x, Axis("RMS error", -0.03 * data.t_units.scale, 1.5 * data.t_units.scale), marks)


def weight_grid(data: CurveData, weights: Array, most: int, printed: Mapping[str, Sequence[float]]) -> Grid:
    """Always `most` columns, so that the table holds still."""

    def row(name: str, values: Sequence[float] | Array) -> list[str]:
        texts = [weight_text(data, value) for value in values]
        return [name, *texts, *[""] * (most - len(texts))]

    header = ["", *(f"w{subscript(j)}" for j in range(most))]
    origin = " in your units, with dates as days from the first" if data.x_units.dates else " in your units"
    rows = [row("computed", weights), *(row(name, values) for name, values in printed.items())]
    return Grid(f"The weights{'' if data.from_sine else origin}", header, rows, wraps=True)
