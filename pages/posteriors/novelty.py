"""Novelty detection: a posterior can be sure about an input that is unlike any it has seen."""

from typing import Annotated

import numpy as np

from core.arrays import Array
from core.decision import REJECT, posteriors, reject_rule
from pages.decisions.chances import chance, chance_readout
from pages.decisions.clinic import HEALTHY, MEANS, NOTE, PRIORS, RESULTS, SDS, SICK, joint_densities
from pages.decisions.clinic_marks import patient_dots
from pages.kit import Axis, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider
from pages.kit.marks import Mark, boxes, label, line, spot, vline
from pages.kit.memo import memo
from pages.kit.text import number

PATIENTS = 200
X_AXIS = Axis("Test result x", -6.4, 9.4)
DENSITY_AXIS = Axis("Density p(x)", 1e-14, 10, log=True, ticks={1: "1", 1e-4: "10⁻⁴", 1e-8: "10⁻⁸", 1e-12: "10⁻¹²"})
GRID = np.linspace(X_AXIS.low, X_AXIS.high, 159)


class Settings(Record):
    patient: Annotated[float, Slider("Test result x", -6, 9, 7, step=0.2)]
    theta: Annotated[float, Slider("Threshold θ", 0.5, 0.99, 0.9, step=0.01)]
    floor: Annotated[float, Slider("Density limit", 1e-6, 0.01, 0.001, log=True)]
    seed: Annotated[int, Seed(folded=True)]


class Result(Record):
    posterior: float
    confidence: float
    """The larger of the two posteriors."""
    density: float
    joint: Array


def compute(settings: Settings) -> Result:
    sick, healthy = posteriors(settings.patient, MEANS, SDS, PRIORS).tolist()
    return Result(sick, max(sick, healthy), float(RESULTS.pdf(settings.patient)), joint_densities(settings.patient))


@memo
def backdrop(theta: float, floor: float, seed: int) -> tuple[list[Mark], list[Mark]]:
    """Both panels without the patient."""
    band = reject_rule(MEANS, SDS, PRIORS, theta).region(REJECT)
    above = [
        boxes(*band, -np.inf, np.inf, Role.ACCENT, "Rejected as doubtful", opacity=0.22)
        .in_legend()
        .spoiler()
        .layer("rejected"),
        *patient_dots(*RESULTS.sample(seed, PATIENTS), 0.1),
        line(GRID, posteriors(GRID, MEANS, SDS, PRIORS)[:, 0], SICK, "P(sick | x)").spoiler().layer("posterior"),
        label(-0.8, 1, "sick", SICK, "middle left").layer("data"),
        label(3.2, 0, "healthy", HEALTHY, "middle right").layer("data"),
    ]
    below = [
        boxes(-np.inf, np.inf, DENSITY_AXIS.low, floor, Role.GUIDE, "Flagged as novel", opacity=0.16)
        .stands_for(np.nan, floor)
        .spoiler()
        .layer("novel"),
        line(GRID, RESULTS.pdf(GRID), Role.MODEL, "p(x)").layer("density"),
        label(0.8, floor / 10, "flagged as novel", Role.GUIDE, "bottom center").spoiler().layer("novel"),
    ]
    return above, below


def draw(settings: Settings, result: Result) -> Scene:
    patient, (above, below) = settings.patient, backdrop(settings.theta, settings.floor, settings.seed)
    here = vline(patient, Role.INK, "The patient", width=1.2)
    return Scene(
        panels=[
            Panel(
                "Which class is more likely?",
                X_AXIS,
                Axis.probability("P(sick | x)", -0.17, 1.22),
                [*above, here.layer("patient"), spot(patient, result.posterior, Role.INK).spoiler().layer("posterior")],
            ),
            Panel(
                "How common is such a result?",
                X_AXIS,
                DENSITY_AXIS,
                [*below, here, spot(patient, result.density, Role.INK)],
                handles=[Handle("The patient", patient, result.density, moves_x="patient")],
                layer="patient_density",
            ),
        ],
        stacked=True,
        readouts={
            "posterior": chance_readout("P(sick | x)", result.posterior, SICK),
            "density": Readout("Density p(x)", result.density, ".3g", Role.MODEL),
        },
        slots={"sick_joint": number(result.joint[0], ".2g"), "healthy_joint": number(result.joint[1], ".2g")},
        takeaway=takeaway(settings, result),
        note=f"Drag the patient. The dots are {PATIENTS} patients simulated from the generative model. {NOTE}",
    )


def takeaway(settings: Settings, result: Result) -> str:
    verdict = "sick" if result.posterior > 0.5 else "healthy"
    sure = f"At x\u00a0=\u00a0{number(settings.patient)} the posterior for “{verdict}” is {chance(result.confidence)}"
    outcome = "rejected as doubtful" if result.confidence <= settings.theta else "not rejected"
    decision = f"{sure}, so the case is {outcome}."
    density = number(result.density, ".3g")
    if result.density < settings.floor:
        return f"{decision} But its density, {density}, is so low that it is flagged as novel."
    return f"{decision} Its density, {density}, is high enough that it is not flagged as novel."


PRESETS: Presets = {
    "Typical": {"patient": 0},
    "Borderline": {"patient": 1.6},
    "Far too high": {"patient": 7},
    "Far too low": {"patient": -5.4},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
