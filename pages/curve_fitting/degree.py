"""Over-fitting, as the degree grows."""

import math

import numpy as np

from core.arrays import Array
from core.columns import Columns
from core.curve_data import MAX_DEGREE, CurveData
from pages.curve_fitting import common
from pages.curve_fitting.common import errors
from pages.curves import (
    DATA_CONTROLS,
    TOO_CLOSE,
    curve_data,
    data_dots,
    data_note,
    data_panel,
    degree_axis,
    error_spec,
    rows,
)
from pages.kit import (
    Answer,
    Correction,
    Demo,
    Formula,
    Numbers,
    Question,
    Role,
    Rows,
    Scene,
    Slider,
    line,
    memo,
    number,
    plural,
    term,
)

DEGREES = range(MAX_DEGREE + 1)
TABLE_1_1 = {
    0: [0.19],
    1: [0.82, -1.27],
    3: [0.31, 7.99, -25.43, 17.37],
    9: [0.35, 232.37, -5321.83, 48568.31, -231639.30, 640042.26, -1061800.52, 1042400.18, -557682.99, 125201.43],
}
"""The weights as the book prints them."""


def numbers(degree: int, seed: int, points: Rows, own: Columns) -> Numbers:
    train, test = errors(curve_data(seed, points, own), degree)
    return {"train_rms": train, "test_rms": test}


@memo
def error_curves(data: CurveData) -> Array:
    return np.array([errors(data, degree) for degree in DEGREES])


def scene(degree: int, seed: int, points: Rows, own: Columns) -> Scene:
    data, found = curve_data(seed, points, own), numbers(degree, seed, points, own)
    x, y, weights = common.fitted_curve(data, degree)
    curves = error_curves(data)
    printed = {} if seed or points or own else {"Table 1.1": TABLE_1_1.get(degree, [])}
    return Scene(
        panels=[
            data_panel("The fit", data, [line(x, y, Role.MODEL, "Fit", width=3).keyed(), data_dots(data.x, data.t)]),
            common.error_panel(data, degree_axis(MAX_DEGREE), DEGREES, curves, degree, found),
        ],
        readouts=common.error_readouts(data, found),
        takeaway=takeaway(data, degree, curves),
        slots={"polynomial": written_out(weights)},
        grids=[common.weight_grid(data, weights, MAX_DEGREE + 1, printed)],
        note=data_note(data, seed, points) + common.error_note(data),
        supplied={"points": rows(data)},
    )


def written_out(weights: Array) -> str:
    """The first four terms of the polynomial."""
    powers = zip(weights, ("", "x", "x²", "x³"), strict=False)
    terms = [(term if x else number)(w, ".2f" if abs(w) >= 0.1 else ".2g") + x for w, x in powers]
    return " ".join(terms) + " + …" * (len(weights) > 4)


def takeaway(data: CurveData, degree: int, curves: Array) -> str:
    if math.isnan(curves[degree, 0]):
        return TOO_CLOSE
    best = int(np.nanargmin(curves[:, 1]))
    train, test, least = (number(error, error_spec(data)) for error in (*curves[degree], curves[best, 1]))
    unseen = common.unseen(data)
    if degree >= data.problem.distinct:
        return (
            f"{degree + 1} weights for {plural(data.problem.distinct, 'input')}: endless curves tie for the least error. "
            f"This is the one of least norm ‖w‖, and it misses {unseen} by {test}."
        )
    if degree == best:
        return f"Degree {degree} does best on {unseen}, missing by {test}. On its own points it misses by {train}."
    if curves[degree, 1] <= 1.1 * curves[best, 1]:
        return f"Degree {degree} misses {unseen} by {test}: close to the best here, which is {least} at degree {best}."
    if degree < best:
        return f"Under-fitting: degree {degree} misses {unseen} by {test}, where the more flexible degree {best} gets {least}."
    own_points = "passes through every point" if curves[degree, 0] == 0 else f"misses its own points by {train}"
    return f"Over-fitting: degree {degree} {own_points}, yet misses {unseen} by {test}. Degree {best} gets {least}."


DEMO = Demo(
    id="degree",
    name="Degree",
    title="When does a curve fit too well?",
    live=True,
    controls={"degree": Slider("Degree M", 0, MAX_DEGREE, 3, whole=True), **DATA_CONTROLS},
    scene=scene,
    numbers=numbers,
    presets={
        "Constant": {"degree": 0},
        "Line": {"degree": 1},
        "Cubic": {"degree": 3},
        "Through every point": {"degree": 9},
        "More weights than points": {"degree": 12},
    },
    question=Question(
        "Degree 9 passes through all ten points. On new data, which misses by less: this curve, or a constant?",
        [
            Answer(
                "The degree-9 curve", "It is perfect on what you can see. Between the points it swings wide: RMS 1.300."
            ),
            Answer(
                "The constant",
                "A flat line misses by 0.790, and degree 9 by 1.300: it has fitted the noise.",
                right=True,
            ),
            Answer("About the same", "One is too stiff and one too loose, but the two faults are not the same size."),
        ],
        {"degree": 9},
    ),
    formulas=[
        Formula(
            "The model",
            r"y(x, \mathbf{w}) = w_0 + w_1 x + \cdots + w_M x^M",
            r"= \slot{polynomial}",
            symbols="x: the input. M: the degree. w: the M + 1 weights, chosen to minimise the squared misses.",
            equation="1.1",
        ),
        common.RMS,
    ],
    corrections=[
        Correction(
            "The book, Table 1.1",
            "The first printing heads its third column M = 6.",
            "It is M = 3. For M = 9 the exact weights differ from the printed ones by up to 0.13.",
        ),
    ],
    keywords=[
        "polynomial",
        "over-fitting",
        "overfitting",
        "under-fitting",
        "RMS",
        "MSE",
        "test set",
        "generalisation",
        "Table 1.1",
    ],
    derivation=r"""
**The five parts of this learning system**

| Part | Here |
|---|---|
| Task | Given $x$, predict the target $t$ |
| Data | Ten evenly spaced inputs, with $t_n = \sin 2\pi x_n + \epsilon_n$ and independent $\epsilon_n \sim \mathcal N(0, 0.3^2)$ |
| Model | $y(x, \mathbf w) = \sum_{j=0}^M w_j x^j$ |
| Algorithm | Find the $\mathbf w^*$ that minimises the cost $E(\mathbf w) = \frac12 \sum_n \{y(x_n, \mathbf w) - t_n\}^2$ |
| Evaluation | $\text{MSE} = \frac1{N'} \sum_n \{y(x'_n, \mathbf w^*) - t'_n\}^2$ on $N'$ unseen points, or its root |

**Over-fitting.** $M$ sets the number of weights, and so how freely the curve can bend. With too few it cannot follow the
pattern: it **under-fits**. With too many it follows the noise as well, so it does well on the training points and badly
on new ones: it **over-fits**. Doing well on new data is called **generalisation**.

**Why the training error never rises.** A polynomial of degree $M$ is one of degree $M + 1$ whose last weight is 0, so
the larger model can always do as well. At $M = N - 1$ there are as many weights as points, and the error is 0.

**Why the test error cannot fall below the noise.** A new target is $\sin 2\pi x + \epsilon$, and $\epsilon$ has mean 0
whatever the fit, so the cross term vanishes:

$$
\mathbb E\big[(y - t)^2\big] = \int_0^1 \{y(x, \mathbf w^*) - \sin 2\pi x\}^2 \, dx + \sigma^2 .
$$

The chart shows the root of this. The book's Figure 1.5 estimates it from 100 test points.

**Past $M = N - 1$**, endless weight vectors reach $E = 0$. The demo takes the shortest, which is where the penalised
fit ends up as $\lambda \to 0$.
""",
)
