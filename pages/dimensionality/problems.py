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
        hint="Count the cells for one feature, and then for two. See what each new feature does to the count.",
        slips={
            "You multiplied the two numbers. Each new feature multiplies the number of cells.": per_axis * dimension,
            "You swapped the base and the power.": dimension**per_axis,
        },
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
        hint=(
            "A term is a product of up to three variables, and their order does not matter. "
            "Count the terms of each degree, and add."
        ),
        slips={
            "You left out the constant.": answer - 1,
            "You counted only the terms of degree exactly 3.": math.comb(d + 2, 3),
            "You counted $x_1 x_2$ and $x_2 x_1$ as different terms.": 1 + d + d**2 + d**3,
            "You left out the products of different variables.": 1 + 3 * d,
        },
        solution=(
            f"Choose 3 factors from 1 and the {d} variables, with repeats: "
            rf"${d + 3} \times {d + 2} \times {d + 1} / 3! = {answer}$."
        ),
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
        hint="The volume of a ball is proportional to $r^D$. Find the share of the inner ball first.",
        slips={
            "That is the share of the inner ball. The shell is the rest.": 1 - answer,
            r"You used $D\epsilon$, which is close only when that product is very small.": dimension * epsilon,
        },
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
        hint="The inner ball holds the other half, and its volume is proportional to $r^D$. Find its radius.",
        slips={
            "That is the radius of the inner ball. The shell is the rest of the way to 1.": 1 - answer,
            "You took the volume to be proportional to $r$. It is proportional to $r^D$.": 0.5,
        },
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
        hint="The ball has radius 1. How long is a side of the cube that just holds it?",
        slips={
            "You gave the cube a side of 1. Its side is the diameter of the ball.": answer * 4**half,
            "That is the share of the cube outside the ball.": 1 - answer,
            "You used the wrong power of 2. The cube has one factor of 2 for each dimension.": answer * 2**half,
        },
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
        hint="Take the logarithm of $p(r)$, and set its derivative to zero.",
        slips={
            "That is $r^2$. Take its square root.": dimension - 1,
            r"You used $\sqrt D$. The power of $r$ is $D - 1$.": math.sqrt(dimension),
            "The density of a point is highest at the centre, but the density of the radius is not.": 0,
        },
        solution=rf"The slope of $\ln p$ is ${dimension - 1}/r - r$, which is zero at $r = \sqrt{{{dimension - 1}}} = {answer:.4g}$.",
        demo="gaussian-radius",
        values={"dimension": dimension},
        readout="mode",
    )


def share_of_cells_filled(pick: Picker) -> Problem:
    per_axis, dimension, points = pick((3, 4)), pick((4, 5)), pick((100, 150, 200))
    cells = cell_count(per_axis, dimension)
    answer = 1 - (1 - 1 / cells) ** points
    return Problem(
        prompt=(
            f"Each of {dimension} features is cut into {per_axis} equal intervals, "
            f"and {points} independent points are drawn uniformly. "
            "What share of the cells do you expect to hold at least one point?"
        ),
        answer=answer,
        hint="Take one cell. Find the probability that one point misses it, and then that all the points miss it.",
        slips={
            "That is the share of the cells that stay empty.": 1 - answer,
            "You divided the points by the cells. Some points share a cell.": points / cells,
        },
        solution=(
            f"There are ${per_axis}^{dimension} = {cells}$ cells. One stays empty only if every point misses it, "
            f"so the share is $1 - (1 - 1/{cells})^{{{points}}} = {answer:.4g}$."
        ),
        demo="cells",
    )


ALL = (
    cells_to_fill,
    share_in_the_peel,
    likeliest_radius,
    weights_of_a_cubic,
    peel_that_holds_half,
    ball_in_a_box,
    share_of_cells_filled,
)
