"""Practice on many dimensions, with numbers for a pocket calculator."""

import math

from core.dimensionality import (
    cell_count,
    half_volume_depth,
    log_ball_in_cube,
    polynomial_terms,
    radius_mode,
    shell_fraction,
)
from pages.kit.problem import Picker, Problem


def cells_to_fill(pick: Picker) -> Problem:
    per_axis, dimension = pick((3, 4, 6)), pick((4, 5, 6, 7))
    answer = cell_count(per_axis, dimension)
    return Problem(
        prompt=(
            f"Each of {dimension} features is cut into {per_axis} intervals. "
            "What is the least number of points that could fill every cell?"
        ),
        answer=answer,
        solution=(
            f"Each cell needs a point of its own, and each feature multiplies the cells by {per_axis}: "
            f"${per_axis}^{dimension} = {answer}$."
        ),
        demo="cells",
        values={"dimension": dimension, "cells": per_axis},
        readout="cell_count",
    )


def weights_of_a_cubic(pick: Picker) -> Problem:
    d = pick((2, 4, 5, 8, 10, 13))
    answer = polynomial_terms(d, 3)
    return Problem(
        prompt=f"How many weights has a general polynomial of degree 3 in {d} variables, counting the constant?",
        answer=answer,
        solution=rf"Choose 3 factors from 1 and the {d} variables, with repeats: ${d + 3} \times {d + 2} \times {d + 1} / 3! = {answer}$.",
        demo="cells",
        values={"dimension": d, "view": "counts"},
        readout="terms",
    )


def share_in_the_peel(pick: Picker) -> Problem:
    epsilon, dimension = pick((0.01, 0.02, 0.1)), pick((5, 10, 25, 30))
    answer = float(shell_fraction(epsilon, dimension))
    return Problem(
        prompt=f"What fraction of a unit ball's volume lies within ${epsilon}$ of its surface, in {dimension} dimensions?",
        answer=answer,
        solution=f"Volume grows as $r^D$, so the fraction is $1 - {1 - epsilon:g}^{{{dimension}}} = {answer:.4g}$.",
        demo="shell",
        values={"dimension": dimension, "epsilon": epsilon},
        readout="share",
    )


def peel_that_holds_half(pick: Picker) -> Problem:
    dimension = pick((2, 3, 10, 20, 50))
    answer = float(half_volume_depth(dimension))
    return Problem(
        prompt=f"How thick is the outer shell that holds half of a unit ball's volume, in {dimension} dimensions?",
        answer=answer,
        solution=rf"Solve $(1 - \epsilon)^{{{dimension}}} = 1/2$: $\epsilon = 1 - 2^{{-1/{dimension}}} = {answer:.4g}$.",
        demo="shell",
        values={"dimension": dimension},
        readout="half_depth",
    )


def ball_in_a_box(pick: Picker) -> Problem:
    half = pick((2, 3, 4, 5))
    answer = math.exp(log_ball_in_cube(2 * half))
    return Problem(
        prompt=(
            rf"In {2 * half} dimensions the unit ball has volume $\pi^{half} / {half}!$. "
            r"What fraction of the smallest cube around it does it fill?"
        ),
        answer=answer,
        solution=rf"The cube has side 2, so the fraction is $\pi^{half} / ({half}! \times 2^{{{2 * half}}}) = {answer:.4g}$.",
        demo="shell",
        values={"dimension": 2 * half, "view": "cube"},
        readout="in_cube",
    )


def likeliest_radius(pick: Picker) -> Problem:
    dimension = pick((2, 3, 5, 10, 50))
    answer = float(radius_mode(dimension))
    return Problem(
        prompt=(
            rf"For a standard Gaussian in {dimension} dimensions, "
            rf"the radius has density $p(r) \propto r^{{{dimension - 1}}} e^{{-r^2/2}}$. Where is its peak?"
        ),
        answer=answer,
        solution=rf"The slope of $\ln p$ is ${dimension - 1}/r - r$, which is zero at $r = \sqrt{{{dimension - 1}}} = {answer:.4g}$.",
        demo="gaussian-radius",
        values={"dimension": dimension},
        readout="mode",
    )


ALL = (cells_to_fill, share_in_the_peel, likeliest_radius, weights_of_a_cubic, peel_that_holds_half, ball_in_a_box)
