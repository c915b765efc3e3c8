"""Practice on Bayes' rule, conditional means, densities and covariance."""

import math

from core.probability.bayes_rule import evidence, posterior
from core.probability.covariance import moments_of_square
from core.probability.discrete import from_counts
from core.probability.gaussian import covariance_2d, density, log_density_nd
from core.probability.joint_table import conditional, mean_and_variance
from pages.kit.problem import Picker, Problem


def which_box(pick: Picker) -> Problem:
    red, contents = pick((0.1, 0.2, 0.3, 0.6, 0.8)), ((pick((2, 3, 4)), pick((4, 6))), (pick((3, 5, 8)), pick((2, 3))))
    (red_apples, red_oranges), (blue_apples, blue_oranges) = contents
    prior, likelihood = [red, 1 - red], from_counts(contents, axis=1)[:, 0]
    total, answer = evidence(prior, likelihood), float(posterior(prior, likelihood)[0])
    in_red = rf"\frac{{{red_apples}}}{{{red_apples + red_oranges}}} \times {red:g}"
    in_blue = rf"\frac{{{blue_apples}}}{{{blue_apples + blue_oranges}}} \times {1 - red:g}"
    return Problem(
        prompt=(
            f"A red box holds {red_apples} apples and {red_oranges} oranges, and a blue box {blue_apples} apples and "
            f"{blue_oranges} oranges. Red is chosen with probability {red:g}. You draw an apple: how likely is the red box?"
        ),
        answer=answer,
        solution=rf"$P(a) = {in_red} + {in_blue} = {total:.4g}$, so $P(r \mid a) = {in_red} / {total:.4g} = {answer:.4g}$.",
        demo="fruit",
        values={"red": red, "seen": "apple", "contents": contents},
        readout="posterior",
    )


def mean_of_a_row(pick: Picker) -> Problem:
    cells, row = [[pick(range(1, 9)) for _ in range(3)] for _ in range(3)], pick((1, 2, 3))
    answer = mean_and_variance([1, 2, 3], conditional(from_counts(cells), row - 1))[0]
    listed = "; ".join(f"{a}, {b} and {c} times with $Y = {y}$" for y, (a, b, c) in enumerate(cells, 1))
    terms = " + ".join(rf"{x} \times {count}" for x, count in enumerate(cells[row - 1], 1))
    return Problem(
        prompt=rf"$X$ took the values 1, 2 and 3 this often: {listed}. By these counts, what is $\mathbb E[X \mid Y = {row}]$?",
        answer=answer,
        solution=f"Keep that row alone, and divide by its own total: $({terms}) / {sum(cells[row - 1])} = {answer:.4g}$.",
        demo="joint-table",
        values={"row": row, "cells": cells},
        readout="mean_given",
    )


def height_of_a_bell(pick: Picker) -> Problem:
    sigma = pick((0.1, 0.15, 0.25, 0.3, 0.5, 0.8))
    answer = float(density(0, 0, sigma))
    return Problem(
        prompt=f"A Gaussian has the variance {sigma**2:g}. What is its density at its mean?",
        answer=answer,
        solution=rf"Here $\sigma = \sqrt{{{sigma**2:g}}} = {sigma:g}$, so the peak is $1 / ({sigma:g} \sqrt{{2\pi}}) = {answer:.4g}$.",
        demo="density",
        values={"sigma": sigma},
        readout="peak",
    )


def covariance_with_the_square(pick: Picker) -> Problem:
    c = pick((-0.6, -0.45, -0.25, 0.2, 0.3, 0.6))
    mean, covariance = moments_of_square(c)
    answer = float(covariance[0, 1])
    return Problem(
        prompt=rf"$X$ is uniform from ${c - 1:g}$ to ${c + 1:g}$, and $Y = X^2$. What is $\operatorname{{cov}}[X, Y]$?",
        answer=answer,
        solution=(
            rf"Integrate with the density $\frac12$: $\mathbb E[X] = {c:g}$, $\mathbb E[X^2] = {mean[1]:.4g}$ and "
            rf"$\mathbb E[X^3] = {answer + mean.prod():.4g}$. So $\mathbb E[XY] - \mathbb E[X]\, \mathbb E[Y] = {answer:.4g}$."
        ),
        demo="covariance",
        values={"centre": c},
        readout="covariance",
    )


def with_and_against_the_correlation(pick: Picker) -> Problem:
    rho, x = pick((0.2, 0.4, 0.5, 0.6)), pick((1, 2))
    log_a, log_b = log_density_nd([[x, 1], [x, -1]], [0, 0], covariance_2d(1, 1, rho))
    answer = math.exp(log_a - log_b)
    return Problem(
        prompt=(
            f"A 2-D Gaussian has mean 0, both variances 1 and the correlation {rho:g}. "
            f"How many times as dense is it at $({x}, 1)$ as at $({x}, -1)$?"
        ),
        answer=answer,
        solution=(
            r"Only the cross term of the log density differs, and it is $\rho x_1 x_2 / (1 - \rho^2)$. "
            rf"So the ratio is $\exp(2 \times {rho:g} \times {x} / {1 - rho**2:g}) = {answer:.4g}$."
        ),
        demo="log-gaussian",
        values={"rho": rho, "probe": ((x, 1),)},
        readout="ratio",
    )


ALL = (which_box, mean_of_a_row, height_of_a_bell, covariance_with_the_square, with_and_against_the_correlation)
