"""What each of the three approaches learns from the clinic's training set, drawn over that training set."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array, Indices
from core.decision.approaches import Discriminative, Generative
from core.decision.screening import Cases
from core.probability.gaussian import density
from pages.decisions.clinic import GRID, HEALTHY, JOINT_AXIS, MEANS, PRIORS, RESULTS, SDS, SICK, joint_densities
from pages.decisions.clinic_marks import boundary_marks, class_curves, patient_dots
from pages.kit import Axis, Panel, Role
from pages.kit.marks import Mark, histogram, label, layer, line, segments, vline
from pages.kit.memo import memo

CASES, SHOWN = 500, 200
X_AXIS = Axis("Test result x", -3.6, 5.2)
SIDES = ("send home", "treat")
HUMP = (-2.7, 0.35)
"""The mean and the standard deviation of an extra group of healthy patients, far from any boundary."""


@dataclass(frozen=True)
class Training:
    x: Array
    labels: Indices
    generative: Generative
    discriminative: Discriminative


@memo
def trained(seed: int) -> Training:
    """The inference stage, which does not use the losses."""
    x, labels = RESULTS.sample(seed, CASES)
    return Training(x, labels, Generative.fit(x, labels), Discriminative.fit(x, labels))


@memo
def density_marks(seed: int) -> list[Mark]:
    training, edges = trained(seed), np.linspace(-4, 6, 26)
    model, heights = training.generative, Cases(training.x, training.labels).joint_histogram(edges)
    return [
        histogram(edges, heights[0], SICK, "Sick patients", opacity=0.12).layer("data"),
        histogram(edges, heights[1], HEALTHY, "Healthy patients", opacity=0.12).layer("data"),
        *class_curves(GRID, joint_densities(GRID, model.means, model.sds, model.priors)),
    ]


@memo
def patient_marks(seed: int) -> list[Mark]:
    training = trained(seed)
    return patient_dots(training.x[:SHOWN], training.labels[:SHOWN], 0.1)


def generative_panel(seed: int, boundary: float) -> Panel:
    y_axis = Axis(JOINT_AXIS.title, 0, 0.46)
    marks = [*density_marks(seed), *boundary_marks(boundary, "Boundary", Role.INK, X_AXIS, 0.43, SIDES)]
    return Panel("Generative: learns p(x, Cₖ)", X_AXIS, y_axis, marks, weight=1.3)


def discriminative_panel(seed: int, boundary: float, level: float) -> Panel:
    marks = [
        *patient_marks(seed),
        line(GRID, trained(seed).discriminative.posterior(GRID), Role.MODEL, "Learnt posterior").layer("posterior"),
        *layer(
            "break_even",
            segments(-np.inf, level, np.inf, level, Role.GUIDE, "Break-even posterior", width=2, dash="dot"),
            label(
                X_AXIS.low + 0.1,
                max(level + 0.02, 0.1) if level < 0.7 else level - 0.03,
                f"break-even {level:.0%}",
                Role.GUIDE,
                "top right" if level < 0.7 else "bottom right",
            ),
        ),
        *boundary_marks(boundary, "Boundary", Role.INK, X_AXIS, 1.24, SIDES),
    ]
    y_axis = Axis.probability("P(sick | x)", -0.16, 1.36)
    return Panel("Discriminative: learns P(Cₖ | x)", X_AXIS, y_axis, marks, weight=1.3)


def function_panel(seed: int, boundary: float) -> Panel:
    marks = [
        *patient_marks(seed),
        *layer(
            "function",
            line([-np.inf, boundary, boundary, np.inf], [0, 0, 1, 1], Role.HELD_OUT, "Discriminant function", width=3),
            label(boundary, 0.5, "  f(x)", Role.HELD_OUT, "middle right"),
        ),
    ]
    y_axis = Axis("", -0.25, 1.25, ticks={0: "healthy", 1: "sick"}, categories=True)
    return Panel("From a result to a class", X_AXIS, y_axis, marks, weight=1.3)


def hump_panels(extra: float, boundary: float) -> list[Panel]:
    """The clinic's true densities beside its posteriors, with `extra` more healthy patients for each of its own."""
    x = np.linspace(-4, 5, 151)
    sick, healthy = joint_densities(x, MEANS, SDS).T
    healthy = healthy + extra * density(x, *HUMP)
    posterior = sick / (sick + healthy)
    at_boundary = vline(boundary, Role.INK, "Best boundary", width=2).in_legend().layer("best_boundary")
    densities = [
        line(x, healthy / (PRIORS[1] + extra), HEALTHY, "Healthy").in_legend(),
        line(x, sick / PRIORS[0], SICK, "Sick").in_legend(),
    ]
    posteriors = [
        line(x, 1 - posterior, HEALTHY, "P(healthy | x)"),
        line(x, posterior, SICK, "P(sick | x)"),
        at_boundary,
    ]
    x_axis, chance = Axis(X_AXIS.title, x[0], x[-1]), Axis.probability("P(Cₖ | x)", -0.05, 1.05)
    return [
        Panel("Class-conditional densities", x_axis, Axis("p(x | Cₖ)", 0, 0.7), densities, layer="class_densities"),
        Panel("Posteriors", x_axis, chance, posteriors, layer="true_posteriors"),
    ]
