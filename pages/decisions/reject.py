"""The reject option: leave the doubtful cases undecided."""

import math
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.decision import REJECT, Rule, reject_rule, rejection_rates
from pages.decisions import clinic
from pages.decisions.chances import chance, chance_readout
from pages.decisions.clinic import GRID, JOINT_AXIS, X_AXIS, Clinic, densities
from pages.decisions.clinic_marks import POSTERIOR_AXIS, class_curves, mistaken, posterior_curves
from pages.kit import Axis, Demo, Handle, Panel, Presets, Record, Role, Scene, Slider
from pages.kit.marks import Mark, Trace, boxes, hline, label, layer, line, polygons, spot
from pages.kit.memo import memo
from pages.kit.text import number

THETAS = (0.5, 0.55, 0.6, 0.65, 0.7, 0.74, 0.78, 0.82, 0.85, 0.88, 0.91, 0.93, 0.95, 0.97, 0.98, 0.99, 0.997, 0.9999)
"""Where the curve of error against rejection is computed."""
REJECTED_AXIS = Axis.share("Rejected")
ERROR_AXIS = Axis("Error in the rest", -0.007, 0.23, percent=True)


class Settings(Record):
    theta: Annotated[float, Slider("Threshold θ", 0.4, 1, 0.8, step=0.01)]
    prior: Annotated[float, clinic.prior_slider(step=0.05)]
    sick_mean: Annotated[float, clinic.mean_slider()]


class Result(Record):
    classes: Clinic
    rule: Rule
    rejected: float
    error: float
    """Among the cases that are not rejected. NaN if there are none."""
    error_without: float
    curve: Array
    """Rows of (rejected, error) for a range of θ."""


@memo
def trade_off(classes: Clinic) -> tuple[float, Array]:
    """The error rate with no rejection, and the curve of error against rejection."""
    rates = np.array([rejection_rates(reject_rule(*classes, theta), *classes) for theta in (0, *THETAS)])
    return float(rates[0, 1]), rates[1:][~np.isnan(rates[1:, 1])]


def compute(settings: Settings) -> Result:
    classes = clinic.clinic(settings.prior, settings.sick_mean)
    rule = reject_rule(*classes, settings.theta)
    return Result(classes, rule, *rejection_rates(rule, *classes), *trade_off(classes))


@memo
def fixed_curves(classes: Clinic) -> tuple[list[Mark], list[Mark]]:
    """The posteriors and the joint densities, which do not depend on θ."""
    # The panel of joint densities is too small for labels.
    joint: list[Mark] = [mark for mark in class_curves(GRID, densities(classes)) if isinstance(mark, Trace)]
    return posterior_curves(classes), joint


def draw(settings: Settings, result: Result) -> Scene:
    theta, rule, curve, heights = settings.theta, result.rule, result.curve, densities(result.classes)
    posteriors, joint = fixed_curves(result.classes)
    band = boxes(*rule.region(REJECT), -np.inf, np.inf, Role.ACCENT, "Rejected", opacity=0.2).spoiler()
    wrong = [piece for truth in (1, 0) for piece in mistaken(rule, truth, GRID, heights)]
    mistakes = polygons(wrong, Role.INK, "Mistakes that remain", opacity=0.55).in_legend().spoiler()
    nobody = label(1, 0.12 * ERROR_AXIS.high, "no one left", side="top left")
    here = nobody if math.isnan(result.error) else spot(result.rejected, result.error, Role.INK)
    tradeoff = line(curve[:, 0], curve[:, 1], Role.GUIDE, "Error against rejection", dash="solid").spoiler()
    name = label(-3.9, theta - 0.025, f"θ = {theta:g}", side="bottom right")
    threshold = layer("theta", hline(theta, Role.INK, "Threshold θ", width=2), name)
    sureness = [band.in_legend().layer("rejected"), *posteriors, *threshold]
    patients = [band.layer("rejected_patients"), mistakes.layer("mistakes"), *joint]
    handle = Handle("Threshold θ", 5, theta, moves_y="theta")
    return Scene(
        panels=[
            Panel("How sure are we?", X_AXIS, POSTERIOR_AXIS, sureness, handles=[handle], weight=1.25),
            Panel("Which patients are rejected", X_AXIS, Axis("p(x, Cₖ)", 0, JOINT_AXIS.high), patients),
            Panel(
                "Errors against rejections", REJECTED_AXIS, ERROR_AXIS, [tradeoff, here.spoiler()], layer="trade_off"
            ),
        ],
        readouts={
            "rejected": chance_readout("Rejected", result.rejected, Role.ACCENT),
            "error": chance_readout("Error in the rest", result.error, decimals=2, otherwise="no one left"),
            "error_without": chance_readout("Error, none rejected", result.error_without, decimals=2),
        },
        slots={"theta": number(theta)},
        takeaway=takeaway(settings, result),
        note=clinic.NOTE,
    )


def takeaway(settings: Settings, result: Result) -> str:
    theta, prior = settings.theta, settings.prior
    if theta == 1:
        return (
            "No posterior can exceed 1, so everyone is rejected. There are no mistakes, because there are no decisions."
        )
    if prior in (0, 1):
        return f"{clinic.certainty(prior)} There is no doubt, so nobody is rejected."
    if settings.sick_mean == 0:
        same = "The classes are identical, so every posterior equals its prior."
        if result.rejected:
            return f"{same} Neither is above θ, so everyone is rejected."
        return f"{same} The larger one is above θ, so nobody is rejected."
    error, before = chance(result.error, 2), chance(result.error_without, 2)
    if theta <= 0.5:
        return f"The larger posterior is never below ½, so θ = {theta:g} rejects nobody, and the error rate stays at {error}."
    band = " to ".join(number(x, ".2f") for x in result.rule.boundaries)
    return (
        f"Results from {band} are rejected, so the rejection rate is {chance(result.rejected)}. "
        f"The error rate among the rest is {error}, compared with {before} when nobody is rejected."
    )


PRESETS: Presets = {
    "Reject none": {"theta": 0.5},
    "Cautious": {"theta": 0.8},
    "Very cautious": {"theta": 0.97},
    "Reject all": {"theta": 1},
    "A useless test": {"theta": 0.9, "sick_mean": 0},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
