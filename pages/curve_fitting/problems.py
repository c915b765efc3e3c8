"""Practice on curve fitting, with numbers small enough to work by hand."""

import math

from core.polynomial import fit, rms_error, sum_of_squares_error
from pages.kit.problem import Picker, Problem
from pages.kit.rows import Rows
from pages.kit.text import listed, listed_points

TARGETS = (-1, -0.5, 0.5, 1, 1.5)


def _three_points(pick: Picker) -> tuple[Rows, list[float], list[float], str]:
    x, t = [0, 0.5, 1], [pick(TARGETS[:2]), pick(TARGETS), pick(TARGETS[2:])]
    points = tuple(zip(x, t, strict=True))
    return points, x, t, listed_points(points)


def cost_of_a_line(pick: Picker) -> Problem:
    points, x, t, given = _three_points(pick)
    intercept, slope = pick((-0.5, 0.5, 1)), pick((0.5, 2))
    y = [intercept + slope * each for each in x]
    answer = float(sum_of_squares_error(y, t))
    squares = " + ".join(f"({a - b:g})^2" for a, b in zip(y, t, strict=True))
    return Problem(
        prompt=f"What is the sum-of-squares cost $E$ of the line $y = {intercept:g} + {slope:g}x$ on the points {given}?",
        answer=answer,
        solution=rf"Square each residual $y(x_n) - t_n$, add, and halve: $E = \frac12 [{squares}] = {answer:.4g}$.",
        demo="least-squares",
        values={"points": points, "intercept": intercept, "slope": slope},
        readout="error",
    )


def rms_of_a_constant(pick: Picker) -> Problem:
    points, x, t, given = _three_points(pick)
    best = fit(x, t, 0)
    cost, answer = float(sum_of_squares_error(best.predict(x), t)), rms_error(best.predict(x), t)
    return Problem(
        prompt=f"Fit a polynomial of degree 0 to {given} by least squares. What is its training RMS error?",
        answer=answer,
        solution=(
            rf"The best constant is the mean target, ${round(best.weights[0], 4) + 0:g}$. Its cost is $E = {cost:.4g}$, "
            rf"so $E_\text{{RMS}} = \sqrt{{2E/3}} = {answer:.4g}$."
        ),
        demo="degree",
        values={"points": points, "degree": 0},
        readout="train_rms",
    )


def shrunken_constant(pick: Picker) -> Problem:
    x, t, penalty = [0, 0.5, 1], [pick(TARGETS[2:]) for _ in range(3)], pick((1, 2, 3, 5))
    answer = float(fit(x, t, 0, penalty).weights[0])
    return Problem(
        prompt=(
            rf"A constant $y = w_0$ is fitted to the targets {listed(t)} with the penalty "
            rf"$\frac\lambda2 w_0^2$ and $\lambda = {penalty}$. What is $w_0$?"
        ),
        answer=answer,
        solution=(
            r"Set the derivative to zero: $\sum_n (w_0 - t_n) + \lambda w_0 = 0$. "
            rf"So $w_0 = \sum_n t_n / (N + \lambda) = {sum(t):g}/{3 + penalty} = {answer:.4g}$."
        ),
        demo="ridge",
        values={"points": tuple(zip(x, t, strict=True)), "degree": 0, "ln_lambda": math.log(penalty)},
        readout="weight_norm",
    )


ALL = (cost_of_a_line, rms_of_a_constant, shrunken_constant)
