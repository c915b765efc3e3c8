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
        hint=(
            "Work out the height of the line at each $x$, and subtract the target. "
            "The cost is made from the squares of these residuals."
        ),
        slips={
            "You left out the factor ½.": 2 * answer,
            "That is the mean squared error. The cost is half of the sum.": 2 * answer / 3,
            "You did not square the residuals.": sum(abs(a - b) for a, b in zip(y, t, strict=True)) / 2,
        },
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
        hint="A polynomial of degree 0 is a constant. Find the constant that is closest to the targets, and then its residuals.",
        slips={
            "You did not take the square root.": answer**2,
            "You divided by $N - 1$. The RMS error divides by $N$.": math.sqrt(cost),
            "You used $E/N$. The cost $E$ is only half of the sum of squares, so use $2E/N$.": math.sqrt(cost / 3),
            "You did not divide by the number of points.": math.sqrt(2 * cost),
        },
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
        hint=r"Write down $\frac12 \sum_n (w_0 - t_n)^2$ plus the penalty, and set its derivative to zero.",
        slips={
            "You left out the penalty.": sum(t) / 3,
            r"You added $\lambda$ once for each point. The penalty appears only once.": sum(t) / (3 + 3 * penalty),
            r"You kept the ½. The derivative of $\frac\lambda2 w_0^2$ is $\lambda w_0$.": sum(t) / (3 + penalty / 2),
        },
        solution=(
            r"Set the derivative to zero: $\sum_n (w_0 - t_n) + \lambda w_0 = 0$. "
            rf"So $w_0 = \sum_n t_n / (N + \lambda) = {sum(t):g}/{3 + penalty} = {answer:.4g}$."
        ),
        demo="ridge",
        values={"points": tuple(zip(x, t, strict=True)), "degree": 0, "ln_lambda": math.log(penalty)},
        readout="weight_norm",
    )


def slope_of_the_best_line(pick: Picker) -> Problem:
    x, t = [0, 0.25, 0.75, 1], [pick((-1, -0.5)), pick((-0.5, 0, 0.5)), pick((0.5, 1)), pick((1, 1.5))]
    points = tuple(zip(x, t, strict=True))
    intercept, slope = fit(x, t, 1).weights.tolist()
    products = sum(a * b for a, b in points)
    return Problem(
        prompt=f"The line $y = w_0 + w_1 x$ is fitted to {listed_points(points)} by least squares. What is its slope $w_1$?",
        answer=slope,
        hint=(
            r"Set both derivatives of the cost to zero. That gives $N w_0 + w_1 \sum x_n = \sum t_n$ and "
            r"$w_0 \sum x_n + w_1 \sum x_n^2 = \sum x_n t_n$."
        ),
        slips={
            "You left out $w_0$, so your line must pass through the origin.": products / 1.625,
            "You joined the first point to the last. Least squares uses all four.": t[3] - t[0],
            "That is the intercept $w_0$.": intercept,
        },
        solution=(
            f"Setting both derivatives to zero gives $4 w_0 + 2 w_1 = {sum(t):g}$ and $2 w_0 + 1.625 w_1 = {products:g}$. "
            f"Subtract half of the first from the second: $0.625 w_1 = {products - sum(t) / 2:g}$, so $w_1 = {slope:.4g}$."
        ),
        demo="least-squares",
        values={"points": points, "intercept": round(intercept, 6), "slope": round(slope, 6)},
    )


def cost_with_a_penalty(pick: Picker) -> Problem:
    weights = pick((0.5, 1)), pick((-4, -3, 2)), pick((-2, 3, 5))
    squares, penalty = pick((0.8, 1.2, 3)), pick((0.1, 0.2, 0.5))
    size = sum(w**2 for w in weights)
    answer = (squares + penalty * size) / 2
    return Problem(
        prompt=(
            rf"A polynomial has the weights $\mathbf w = ({listed(weights)})$, and its squared residuals add up to {squares}. "
            rf"What is its ridge cost $\tilde E$ for $\lambda = {penalty}$, if all the weights are penalised?"
        ),
        answer=answer,
        hint=(
            "The ridge cost is the sum-of-squares cost plus a penalty on the squared length of the weights. "
            "Both parts have a factor ½."
        ),
        slips={
            "You left out both factors of ½.": 2 * answer,
            "You did not halve the squared residuals.": answer + squares / 2,
            "You did not halve the penalty.": answer + penalty * size / 2,
            r"You used $\|\mathbf w\|$. The penalty uses its square.": (squares + penalty * math.sqrt(size)) / 2,
        },
        solution=(
            rf"The squared weights add up to $\|\mathbf w\|^2 = {size:g}$. "
            rf"So $\tilde E = \frac12 \times {squares} + \frac{{{penalty}}}2 \times {size:g} = {answer:.4g}$."
        ),
        demo="ridge",
    )


def error_from_bias_and_variance(pick: Picker) -> Problem:
    mean, spread, truth, noise = pick((0.2, 0.4, 0.5)), pick((0.2, 0.3, 0.4)), pick((0.8, 1)), pick((0.2, 0.3, 0.5))
    bias = mean - truth
    answer = bias**2 + spread**2 + noise**2
    return Problem(
        prompt=(
            f"At one input, the true curve has the value {truth}. Over many training sets, a model's predictions there have the mean "
            f"{mean} and the standard deviation {spread}. The noise has the standard deviation {noise}. "
            "What is the expected squared error on a new target?"
        ),
        answer=answer,
        hint="The error has three parts: one from the bias, one from the spread of the predictions, and one from the noise.",
        slips={
            "You left out the noise.": answer - noise**2,
            "You did not square the bias.": abs(bias) + spread**2 + noise**2,
            "You added the standard deviations. Add the variances.": bias**2 + spread + noise,
            "That is the RMS error. The question asks for its square.": math.sqrt(answer),
        },
        solution=f"Add bias², variance and noise: $({mean} - {truth})^2 + {spread}^2 + {noise}^2 = {answer:.4g}$.",
        demo="resample",
    )


ALL = (
    cost_of_a_line,
    rms_of_a_constant,
    shrunken_constant,
    slope_of_the_best_line,
    cost_with_a_penalty,
    error_from_bias_and_variance,
)
