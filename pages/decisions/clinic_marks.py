"""The marks that the clinic's demos share: curves, boundaries, patients, and shading for a rule's mistakes."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Array, Indices
from core.decision import Rule, posteriors
from core.probability.draws import uniform
from pages.decisions.clinic import GRID, HEALTHY, JOINT_AXIS, SICK, Clinic
from pages.kit import Axis, Role
from pages.kit.marks import Mark, Side, Trace, dots, label, layer, line, polygons, vline

POSTERIOR_AXIS = Axis.probability("Posterior P(Cₖ | x)", -0.04, 1.22)


def class_curves(x: Array, heights: Array, top: float = JOINT_AXIS.high) -> list[Mark]:
    """A curve for each class, from heights of shape (n, 2). Each has its name on the side away from the other."""
    marks: list[Mark] = []
    classes: tuple[tuple[Role, str, str, int, Side], ...] = (
        (SICK, "Sick C₁", "sick", -1, "top right"),
        (HEALTHY, "Healthy C₂", "healthy", 0, "top left"),
    )
    for y, (role, name, layer_name, end, side) in zip(heights.T, classes, strict=True):
        level, margin = 0.6 * min(y.max(), top), 0.2 * (x[-1] - x[0])
        at = np.clip(x[y >= level][end] + (0.1 if end else -0.1) * margin, x[0] + margin, x[-1] - margin)
        marks += layer(layer_name, line(x, y, role, name), label(at, level, f"\u00a0{name}\u00a0", role, side))
    return marks


def posterior_curves(classes: Clinic) -> list[Mark]:
    sick, healthy = posteriors(GRID, *classes).T
    return [
        *layer(
            "sick_posterior",
            line(GRID, sick, SICK, "P(sick | x)"),
            label(5.9, sick[-1] + 0.03, "P(sick | x)", SICK, "top left"),
        ),
        *layer(
            "healthy_posterior",
            line(GRID, healthy, HEALTHY, "P(healthy | x)"),
            label(-3.9, healthy[0] + 0.03, "P(healthy | x)", HEALTHY, "top right"),
        ),
    ]


def boundary_marks(x: float, name: str, role: Role, axis: Axis, height: float, sides: tuple[str, str]) -> list[Mark]:
    """A boundary, with the decision for each side written beside it where there is room."""
    along = (x - axis.low) / (axis.high - axis.low)
    return layer(
        "boundary",
        vline(x, role, name, width=2.2, dash="solid"),
        label(x, height, f"{sides[0]}  " if along > 0.023 * len(sides[0]) else "", role, "middle left"),
        label(x, height, f"  {sides[1]}" if 1 - along > 0.023 * len(sides[1]) else "", role, "middle right"),
    )


def patient_dots(x: Array, labels: Indices, spread: float) -> list[Mark]:
    """The sick in a strip at height 1 and the healthy at 0, with random jitter so that each can be seen."""
    y = 1 - labels + spread * (2 * uniform(0, len(x), stream=2) - 1)
    classes = ((SICK, "Sick patients"), (HEALTHY, "Healthy patients"))
    return [
        dots(x[labels == k], y[labels == k], *each, size=5, opacity=0.55)
        .stands_for(x[labels == k], np.nan)
        .layer("data")
        for k, each in enumerate(classes)
    ]


def intervals(rule: Rule, decision: int, x: Array, heights: Array) -> Iterator[tuple[Array, Array]]:
    """The curves (n, 2) over each visible interval that gets this decision, cut at its ends."""
    for low, high in zip(*rule.region(decision), strict=True):
        low, high = max(low, x[0]), min(high, x[-1])
        if low < high:
            inside = (low < x) & (x < high)
            first, last = np.array([np.interp([low, high], x, curve) for curve in heights.T]).T
            yield np.concatenate([[low], x[inside], [high]]), np.concatenate([[first], heights[inside], [last]])


def mistaken(rule: Rule, truth: int, x: Array, heights: Array) -> list[Array]:
    """The outlines of the areas under one class's curve where the rule decides for the other."""
    return [
        np.array([np.concatenate([along[:1], along, along[-1:]]), np.concatenate([[0], y[:, truth], [0]])]).T
        for along, y in intervals(rule, 1 - truth, x, heights)
    ]


def mistake_marks(rule: Rule, x: Array, heights: Array) -> list[Trace]:
    """Each class's joint density, shaded where the rule decides for the other."""
    return [
        polygons(mistaken(rule, 0, x, heights), SICK, "Misses", opacity=0.38).in_legend().layer("misses"),
        polygons(mistaken(rule, 1, x, heights), HEALTHY, "False alarms", opacity=0.38)
        .in_legend()
        .layer("false_alarms"),
    ]
