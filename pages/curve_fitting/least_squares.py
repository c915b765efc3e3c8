"""The sum-of-squares cost of a straight line, as residuals and as a bowl."""

import numpy as np

from core.arrays import Array
from core.columns import Columns
from core.curve_data import CurveData
from core.polynomial import Fit, line_error, line_error_contour
from pages.curve_fitting.common import weight_text
from pages.curves import DATA_CONTROLS, ENDS, MOST_DOTS, curve_data, data_dots, data_note, data_panel, rows
from pages.kit import (
    Answer,
    Axis,
    Correction,
    Demo,
    Formula,
    Grip,
    Numbers,
    Panel,
    Question,
    Readout,
    Role,
    Rows,
    Scene,
    Slider,
    line,
    memo,
    number,
    segments,
    spot,
)

SLOPE = Slider("Slope w₁", -5, 5, 0, step=0.1)
INTERCEPT = Slider("Intercept w₀", -2.5, 2.5, 0, step=0.05)


def numbers(slope: float, intercept: float, seed: int, points: Rows, own: Columns) -> Numbers:
    data = curve_data(seed, points, own)
    best, units = data.problem.fit(1).weights, data.t_units.scale**2
    return {
        "error": line_error(data.problem, intercept, slope) * units,
        "least_error": line_error(data.problem, *best) * units,
    }


@memo
def bowl(data: CurveData) -> tuple[Fit, Array]:
    """The best line, and contours around its weights at even steps of distance."""
    best = data.problem.fit(1)
    if data.problem.distinct < 2:
        return best, np.empty((0, 0, 2))
    return best, line_error_contour(best, len(data.x) * 0.01 * np.arange(2, 13, 2) ** 2)


def scene(slope: float, intercept: float, seed: int, points: Rows, own: Columns) -> Scene:
    data, found = curve_data(seed, points, own), numbers(slope, intercept, seed, points, own)
    best, contours = bowl(data)
    w0, w1 = best.weights
    x, t = data.x[:MOST_DOTS], data.t[:MOST_DOTS]
    residuals = [
        segments(x, t, x, intercept + slope * x, Role.INK, "Residuals", width=1.6 if len(x) < 40 else 1).keyed(),
        line(ENDS, intercept + slope * ENDS, Role.MODEL, "Your line", width=3).keyed(),
        data_dots(data.x, data.t),
    ]
    surface = [
        line(contours[..., 0], contours[..., 1], Role.GUIDE, "Equal cost", width=1.2, dash="solid").keyed().telling(),
        spot(w0, w1, Role.TRUTH, "least", "middle right").telling(),
        spot(intercept, slope, Role.MODEL),
    ]
    scaled = "Scaled " if own else ""
    spec = ".3f" if data.from_sine else ".4g"
    reachable = INTERCEPT.low <= w0 <= INTERCEPT.high and SLOPE.low <= w1 <= SLOPE.high
    return Scene(
        panels=[
            data_panel("The line and its misses", data, residuals, weight=1.2),
            Panel(
                "The cost of every line",
                Axis(f"{scaled}intercept w₀".capitalize(), INTERCEPT.low, INTERCEPT.high),
                Axis(f"{scaled}slope w₁".capitalize(), SLOPE.low, SLOPE.high),
                surface,
                grips=[Grip("The weights", intercept, slope, moves_x="intercept", moves_y="slope")],
            ),
        ],
        readouts={
            "error": Readout("Your cost E", found["error"], spec, Role.MODEL),
            "least_error": Readout("Least possible", found["least_error"], spec, Role.TRUTH),
        },
        takeaway=takeaway(data, found, spec, data.weights(best)),
        actions={"Solve": {"intercept": float(f"{w0:.9g}"), "slope": float(f"{w1:.9g}")}} if reachable else {},
        note=f"Drag the weights across the bowl. {data_note(data, seed, points)}",
        supplied={"points": rows(data)},
    )


def takeaway(data: CurveData, found: Numbers, spec: str, best_line: Array) -> str:
    if data.problem.distinct < 2:
        return "With only one input, every line through its mean target ties: the bowl has become a trough."
    w0, w1 = (weight_text(data, w) for w in best_line)
    best = f"intercept {w0} and slope {w1}{' a day' * data.x_units.dates}"
    excess = found["error"] - found["least_error"]
    if excess < 5e-4 * data.t_units.scale**2:
        return f"This is the bottom of the bowl, at {best}. A step in any direction raises the cost."
    return f"Your line costs {number(excess, spec)} more than the best one. The bowl has a single bottom, at {best}."


DEMO = Demo(
    id="least-squares",
    name="Least squares",
    title="Which line misses least?",
    controls={"slope": SLOPE, "intercept": INTERCEPT, **DATA_CONTROLS},
    scene=scene,
    numbers=numbers,
    presets={
        "All zero": {},
        "Wrong way": {"slope": 2, "intercept": -0.8},
        "Along the valley": {"slope": -3, "intercept": 1.7},
        "The best line": {"slope": -1.27, "intercept": 0.82},
    },
    question=Question(
        "A degree-9 curve has ten weights. Could a downhill search for them get stuck in a false minimum?",
        [
            Answer("Yes", "The curve has many dips in x. But the search is over w, and the model is linear in w."),
            Answer("No", "At any degree E is quadratic in w: a bowl like this one, with more dimensions.", right=True),
        ],
    ),
    formulas=[
        Formula(
            "The sum-of-squares cost",
            r"E(\mathbf{w}) = \frac12 \sum_{n=1}^N \{y(x_n, \mathbf{w}) - t_n\}^2",
            r"= \slot{error}",
            symbols="y(x, w) = w₀ + w₁x: the line. tₙ: the target at xₙ. Each bracket is one residual.",
            equation="1.2",
        ),
    ],
    corrections=[
        Correction("The notes", "The least-squares solution is unique.", "Only with at least M + 1 distinct inputs."),
    ],
    keywords=[
        "cost function",
        "error function",
        "sum of squared errors",
        "residual",
        "normal equations",
        "closed form",
    ],
    derivation=r"""
However much $y$ bends in $x$, it is linear in the weights: $y(x_n, \mathbf w) = (\Phi \mathbf w)_n$ with
$\Phi_{nj} = x_n^j$. So the cost is quadratic in them, and its gradient is linear:

$$
E(\mathbf w) = \tfrac12 \|\Phi \mathbf w - \mathbf t\|^2, \qquad \nabla E = \Phi^\top (\Phi \mathbf w - \mathbf t).
$$

Setting the gradient to zero gives the **normal equations** $\Phi^\top \Phi\, \mathbf w^* = \Phi^\top \mathbf t$, a closed
form with no search. Around the solution,

$$
E(\mathbf w) = E(\mathbf w^*) + \tfrac12 \|\Phi (\mathbf w - \mathbf w^*)\|^2 .
$$

The last term is never negative, so there is no false minimum, and lines of equal cost are ellipses. They lean because a
higher intercept can make up for a lower slope.

The minimum is a single point unless some polynomial of degree $M$ is zero at every input, which can happen only with
fewer than $M + 1$ distinct inputs.

The code never forms $\Phi^\top \Phi$, which would lose twice as many digits. It factorises $\Phi$ itself.
""",
)
