"""Compensating for class priors: a model trained on balanced data meets a rare disease."""

from typing import Annotated

import numpy as np

from core.arrays import Array
from core.decision import best_rule, expected_loss, posteriors
from core.decision.reweighting import compensate
from core.probability.discrete import two_classes
from pages.decisions.chances import chance, chance_readout
from pages.decisions.clinic import GRID, JOINT_AXIS, MEANS, NOTE, SDS, X_AXIS, joint_densities
from pages.decisions.clinic_marks import class_curves
from pages.kit import Axis, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.marks import Side, area, line, spot, vline
from pages.kit.text import number

BALANCED = (0.5, 0.5)
AS_TRAINED = posteriors(GRID, MEANS, SDS, BALANCED)


class Settings(Record):
    prevalence: Annotated[float, Slider("True prior", 0.001, 0.9, 0.05, log=True)]
    patient: Annotated[float, Slider("Test result x", X_AXIS.low, X_AXIS.high, 2.1, step=0.1)]


class Result(Record):
    """The patient's posterior, the error rate and the boundary, before and after the correction."""

    balanced: float
    corrected: float
    balanced_error: float
    corrected_error: float
    balanced_boundary: float
    corrected_boundary: float


def compute(settings: Settings) -> Result:
    priors, said = two_classes(settings.prevalence), posteriors(settings.patient, MEANS, SDS, BALANCED)
    old, new = best_rule(MEANS, SDS, BALANCED), best_rule(MEANS, SDS, priors)
    return Result(
        balanced=float(said[0]),
        corrected=float(compensate(said, BALANCED, priors)[0]),
        balanced_error=expected_loss(old, MEANS, SDS, priors),
        corrected_error=expected_loss(new, MEANS, SDS, priors),
        balanced_boundary=float(old.boundaries[0]),
        corrected_boundary=float(new.boundaries[0]),
    )


def posterior_panel(patient: float, priors: Array, result: Result) -> Panel:
    said, corrected = result.balanced, result.corrected
    sides: list[Side] = ["bottom right", "top left"] if corrected > said else ["top left", "bottom right"]
    curve = line(GRID, compensate(AS_TRAINED, BALANCED, priors)[:, 0], Role.TRUTH, "Corrected").in_legend()
    marks = [
        vline(patient, Role.INK, "The patient", width=1).layer("patient"),
        line(GRID, AS_TRAINED[:, 0], Role.MODEL, "As trained").in_legend().layer("as_trained"),
        spot(patient, said, Role.MODEL, chance(said), sides[0]).layer("as_trained"),
        curve.spoiler().layer("corrected"),
        spot(patient, corrected, Role.TRUTH, chance(corrected), sides[1]).spoiler().layer("corrected"),
    ]
    y_axis = Axis.probability("P(sick | x)", -0.12, 1.12)
    handle = Handle("The patient", patient, said, moves_x="patient")
    return Panel("The posterior for each result", X_AXIS, y_axis, marks, handles=[handle], weight=1.15)


def population_panel(priors: Array, old: float, new: float) -> Panel:
    between = np.linspace(old, new, 30)
    sick, healthy = joint_densities(between, priors=priors).T
    avoidable = area(between, healthy, sick, Role.ACCENT, "Avoidable mistakes", opacity=0.4)
    marks = [
        avoidable.in_legend().spoiler().layer("avoidable"),
        *class_curves(GRID, joint_densities(GRID, priors=priors)),
        vline(old, Role.MODEL, "Boundary as trained", width=2).layer("old_boundary"),
        vline(new, Role.TRUTH, "Corrected boundary", width=2).spoiler().layer("new_boundary"),
    ]
    return Panel("The real population", X_AXIS, JOINT_AXIS, marks)


def draw(settings: Settings, result: Result) -> Scene:
    prevalence, priors, said = settings.prevalence, two_classes(settings.prevalence), result.balanced
    return Scene(
        panels=[
            posterior_panel(settings.patient, priors, result),
            population_panel(priors, result.balanced_boundary, result.corrected_boundary),
        ],
        stacked=True,
        readouts={
            "balanced": chance_readout("P(sick), as trained", said, Role.MODEL),
            "corrected": chance_readout("P(sick), corrected", result.corrected, Role.TRUTH),
            "balanced_error": Readout("Error, as trained", result.balanced_error, ".1%", Role.MODEL),
            "corrected_error": chance_readout("Error, corrected", result.corrected_error, Role.TRUTH),
        },
        slots={
            "q": number(said),
            "not_q": number(1 - said),
            "p": number(prevalence),
            "not_p": number(1 - prevalence),
            "sick_score": number(said * prevalence / 0.5),
            "healthy_score": number((1 - said) * (1 - prevalence) / 0.5),
        },
        takeaway=takeaway(prevalence, result),
        note=NOTE,
    )


def takeaway(prevalence: float, result: Result) -> str:
    if prevalence == BALANCED[0]:
        return "Half the population is sick, just as in training, so there is nothing to correct."
    meaning = (
        f"When {number(100 * prevalence, '.3g')}% are sick, "
        f"the model's {chance(result.balanced)} really means {chance(result.corrected)}."
    )
    moved = f"The correction moves the boundary from 1 to {number(result.corrected_boundary, '.2f')}"
    before, after = chance(result.balanced_error), chance(result.corrected_error)
    if before == after:
        return f"{meaning} {moved}, and the error rate stays near {after}."
    return f"{meaning} {moved}, and lowers the error rate from {before} to {after}."


PRESETS: Presets = {
    "As in training": {"prevalence": 0.5},
    "100 sick to 1,000 healthy": {"prevalence": 1 / 11},
    "One in a thousand": {"prevalence": 0.001},
    "A specialist's ward": {"prevalence": 0.8, "patient": 0.5},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
