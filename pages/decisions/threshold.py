"""Where to draw the line between two classes, so as to make the fewest mistakes."""

import math
from dataclasses import replace
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.decision import Rule, best_rule, error_bound, expected_loss, outcomes, threshold_rule
from pages.decisions import clinic, clinic_marks
from pages.decisions.chances import chance
from pages.decisions.clinic import GRID, HEALTHY, JOINT_AXIS, SICK, X_AXIS, Clinic
from pages.decisions.clinic_marks import POSTERIOR_AXIS, boundary_marks, class_curves
from pages.kit import Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider, Switch
from pages.kit.marks import Mark, area_under, label, line, polygons, segments, spot, vline
from pages.kit.memo import memo
from pages.kit.text import number

BOUNDARY = Slider("Boundary x̂", X_AXIS.low, X_AXIS.high, 1, step=0.1, accepts=(-1000, 1000))
BEST = round(1 + math.log(2), 4)
SMALL_POSTERIOR_AXIS = replace(POSTERIOR_AXIS, title="P(Cₖ | x)")


class Settings(Record):
    boundary: Annotated[float, BOUNDARY]
    prior: Annotated[float, clinic.prior_slider()]
    sick_sd: Annotated[float, Slider("Spread σ of the sick", 0.5, 3, 1, step=0.05)]
    healthy_sd: Annotated[float, Slider("Spread σ of the healthy", 0.5, 3, 1, step=0.05, folded=True)]
    sick_mean: Annotated[float, clinic.mean_slider(folded=True)]
    bound: Annotated[bool, Switch("Show a bound on the least error", folded=True)]


class Result(Record):
    classes: Clinic
    rule: Rule
    misses: float
    false_alarms: float
    error: float
    best: Rule
    least: float


@memo
def optimum(classes: Clinic) -> tuple[Rule, float]:
    best = best_rule(*classes)
    return best, expected_loss(best, *classes)


def compute(settings: Settings) -> Result:
    classes = clinic.clinic(settings.prior, settings.sick_mean, settings.sick_sd, settings.healthy_sd)
    rule = threshold_rule(settings.boundary)
    (_, misses, _), (false_alarms, _, _) = outcomes(rule, *classes).tolist()
    return Result(classes, rule, misses, false_alarms, misses + false_alarms, *optimum(classes))


@memo
def backdrop(classes: Clinic) -> tuple[list[Mark], list[Mark], float]:
    """What does not depend on the boundary: each panel's marks, and the height at which the regions are named."""
    best, means = optimum(classes)[0].boundaries, classes[0]
    lines = vline(best, Role.TRUTH, "Best boundary", width=2).spoiler()
    named = [x for x in best if -4 < x < 4.5]
    at, text = (named[-1], f"x₀ = {number(named[-1], '.3f')}") if named else (0, "")
    name = label(at + 0.6, 0.5, text, Role.TRUTH, "middle right").spoiler()
    peaks = clinic.joint_densities(means, *classes).diagonal()
    arrows = spot(means[0], peaks[0], SICK).layer("sick"), spot(means[1], peaks[1], HEALTHY).layer("healthy")
    too_high = [arrow for arrow in arrows if arrow.y > JOINT_AXIS.high]
    level = (0.78 if too_high else 0.93) * JOINT_AXIS.high
    # Among the patients, the line stops under the names of the regions.
    short = segments(best, 0, best, level - 0.1 * JOINT_AXIS.high, Role.TRUTH, "Best boundary", width=2, dash=None)
    return (
        [*class_curves(GRID, clinic.densities(classes)), short.spoiler().in_legend().layer("best"), *too_high],
        [*clinic_marks.posterior_curves(classes), lines, name],
        level,
    )


def avoidable(rule: Rule, heights: Array) -> list[Array]:
    """Between the curves, wherever the rule picks the lower one."""
    pieces = []
    for decision in (0, 1):
        for x, y in clinic_marks.intervals(rule, decision, GRID, heights):
            if (y[:, decision] < y[:, 1 - decision]).any():
                lower, upper = np.array([x, y[:, decision]]).T, np.array([x, y.max(axis=1)]).T
                pieces.append(np.concatenate([lower, upper[::-1]]))
    return pieces


@memo
def bound_panel(classes: Clinic) -> Panel:
    """On a larger scale than the patients' panel, because both of these curves are low."""
    heights = clinic.densities(classes)
    lower, mean = heights.min(axis=1), np.sqrt(heights.prod(axis=1))
    least, bound = chance(optimum(classes)[1]), chance(error_bound(*classes))
    marks = [
        line(GRID, heights[:, 0], SICK, "Sick C₁", width=1.2),
        line(GRID, heights[:, 1], HEALTHY, "Healthy C₂", width=1.2),
        area_under(GRID, lower, Role.TRUTH, "Lower curve", opacity=0.35),
        line(GRID, mean, Role.HELD_OUT, "Geometric mean", width=3, dash="solid"),
        label(X_AXIS.high, 0.21, f"Geometric mean: area {bound} ", Role.HELD_OUT, "middle left"),
        label(X_AXIS.high, 0.17, f"Lower curve: area {least} ", Role.TRUTH, "middle left"),
    ]
    y = replace(JOINT_AXIS, title="Joint density", high=0.24)
    return Panel("The geometric mean √(p(x, C₁) p(x, C₂))", X_AXIS, y, marks, weight=1.9, layer="bound")


def draw(settings: Settings, result: Result) -> Scene:
    boundary, classes, rule, best = settings.boundary, result.classes, result.rule, result.best
    heights, (curves, posteriors, level) = clinic.densities(classes), backdrop(classes)
    excess = polygons(avoidable(rule, heights), Role.ACCENT, "Avoidable", opacity=0.7)
    marks = [
        *clinic_marks.mistake_marks(rule, GRID, heights),
        excess.in_legend().spoiler().layer("avoidable"),
        *curves,
        *boundary_marks(boundary, "Your boundary", Role.INK, X_AXIS, level, ("R₂: say healthy", "R₁: say sick")),
    ]
    yours = vline(boundary, Role.INK, "Your boundary", width=2).layer("posterior_boundary")
    handle = Handle("Boundary", min(max(boundary, X_AXIS.low), X_AXIS.high), 0.62 * JOINT_AXIS.high, moves_x="boundary")
    reachable = [x for x in best.region(0)[0] if BOUNDARY.nearest_accepted(x) == x]
    return Scene(
        panels=[
            Panel("The patients, by test result", X_AXIS, JOINT_AXIS, marks, handles=[handle], weight=1.9),
            bound_panel(classes)
            if settings.bound
            else Panel("The posteriors", X_AXIS, SMALL_POSTERIOR_AXIS, [*posteriors, yours], layer="crossing"),
        ],
        stacked=True,
        readouts={
            "misses": Readout("Misses", result.misses, ".1%", SICK),
            "false_alarms": Readout("False alarms", result.false_alarms, ".1%", HEALTHY),
            "error": Readout("Error rate", result.error, ".1%"),
            "least": Readout("Least possible", result.least, ".1%", Role.TRUTH),
        },
        takeaway=bound_takeaway(result) if settings.bound else takeaway(result),
        slots={"error_bound": chance(error_bound(*classes))} if settings.bound else {},
        actions={"Go to the crossing": {"boundary": round(reachable[0], 4)} if reachable else None},
        note=clinic.NOTE,
    )


def bound_takeaway(result: Result) -> str:
    return (
        f"The geometric mean is never below the lower curve. So the least error, {chance(result.least)}, "
        f"is at most the area under the geometric mean, {chance(error_bound(*result.classes))}. "
        f"Your error rate is {chance(result.error)}."
    )


def takeaway(result: Result) -> str:
    (means, sds, (prior, _)), best = result.classes, result.best
    error, least = chance(result.error), chance(result.least)
    at, yours = " and ".join(number(x, ".3f") for x in best.boundaries), f"Your error rate is {error}."
    if prior in (0, 1):
        return f"{clinic.certainty(prior)} The best rule needs no boundary and makes no mistakes. {yours}"
    if means[0] == means[1] and sds[0] == sds[1]:
        cause = "The classes are identical, so the test tells us nothing."
        return f"{cause} No rule has an error rate below {least}. {yours}"
    if not at:
        rule = f"the best rule always says “{('sick', 'healthy')[best.decisions[0]]}”"
        return f"The curves never cross, so {rule}, with an error rate of {least}. {yours}"
    if len(best.boundaries) == 2:
        cause = "The wider curve is the higher one at both ends"
        return f"{cause}, so the best rule has two boundaries, {at}, and an error rate of {least}. {yours}"
    if not BOUNDARY.low <= best.boundaries[0] <= BOUNDARY.high:
        return f"The curves cross only at {at}, beyond the edge of the chart. A boundary there has an error rate of {least}. {yours}"
    if error == least:
        return f"{yours} No rule does noticeably better. The best boundary is {at}, where the curves cross and each posterior is ½."
    return f"{yours} Moving the boundary to {at}, where the curves cross, removes the avoidable area and lowers the rate to {least}."


PRESETS: Presets = {
    "Midway": {"boundary": 1},
    "Fewest mistakes": {"boundary": BEST},
    "Two boundaries": {"sick_sd": 2, "boundary": 2},
    "No boundary": {"sick_mean": 0.5, "sick_sd": 0.6},
    "Identical classes": {"sick_mean": 0},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
