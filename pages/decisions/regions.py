"""The best decision regions for three classes in the plane."""

from typing import Annotated

import numpy as np

from core.arrays import Array
from core.decision import risks
from core.decision.regions import Plane
from pages.decisions.region_map import NAMES, ORDERS, X, Y, map_panel
from pages.kit import Axis, Demo, Grid, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.marks import Mark, bars, spot
from pages.kit.memo import memo
from pages.kit.roles import CLASSES
from pages.kit.rows import Points, Rows
from pages.kit.text import number, percent

MEANS = ((-1.5, 0), (1.5, 0), (0, 2))


class Settings(Record):
    sigma: Annotated[float, Slider("Spread σ of C₃", 0.5, 3, 2, step=0.1)]
    means: Annotated[Rows, Points("Means", (-5, 5), (-5, 4), default=MEANS, least=3, most=3)]
    probe: Annotated[Rows, Points("Probe", X, Y, default=((5, -2),))]
    miss_cost: Annotated[float, Slider("Loss for a C₁ miss", 1, 100, 1, log=True)]
    theta: Annotated[float, Slider("Threshold θ", 0, 1, 0, step=0.025)]
    prior: Annotated[float, Slider("Prior of C₃", 0, 1, 1 / 3, step=0.05, folded=True)]


class Result(Record):
    plane: Plane
    outcomes: Array
    """P(true class, decision). The last decision is to reject."""
    correct: float
    rejected: float
    expected_loss: float
    posteriors: Array
    """This and the rest are at the probe."""
    risks: Array
    decision: int


@memo
def model(sigma: float, means: Rows, miss_cost: float, theta: float, prior: float) -> tuple[Plane, Array]:
    """The classes, and the probability of each pair of true class and decision."""
    plane = Plane(means, (1, 1, sigma), ((1 - prior) / 2, (1 - prior) / 2, prior), (miss_cost, 1, 1), theta)
    if theta and not plane.may_reject:
        return model(sigma, means, miss_cost, 0, prior)  # Every θ that is too low to reject shares one result.
    return plane, plane.outcomes()


def compute(settings: Settings) -> Result:
    plane, table = model(settings.sigma, settings.means, settings.miss_cost, settings.theta, settings.prior)
    loss, posteriors = plane.loss.copy(), plane.posteriors(settings.probe[0])
    loss[:, -1] = 1 - settings.theta  # The shared plane may have been built with θ = 0.
    totals = float(np.trace(table)), float(table[:, -1].sum()), float((loss * table).sum())
    decision = int(plane.scores(settings.probe[0]).argmax())
    return Result(plane, table, *totals, posteriors, risks(posteriors, loss), decision)


def draw(settings: Settings, result: Result) -> Scene:
    rows = [
        ["Posterior", *(number(p, ".3f") for p in result.posteriors), ""],
        ["Expected loss", *(number(risk, ".3f") for risk in result.risks)],
    ]
    slots = {"decision": ORDERS[result.decision]}
    for k in range(3):
        slots[f"right_{k + 1}"] = number(result.outcomes[k, k], ".3f")
        slots[f"chance_{k + 1}"] = number(result.posteriors[k], ".2f")
    return Scene(
        panels=[map_panel(result.plane, settings.probe), posterior_panel(result.posteriors)],
        readouts={
            "correct": Readout("P(correct)", result.correct),
            "rejected": Readout("Rejected", result.rejected, ".1%", Role.GUIDE),
            "expected_loss": Readout("Expected loss", result.expected_loss),
            "posterior_3": Readout("P(C₃ | x) at the probe", result.posteriors[2], role=CLASSES[2]),
        },
        slots=slots,
        grids=[Grid(f"At the probe: {ORDERS[result.decision]}", ["", *NAMES, "Reject"], rows)],
        takeaway=takeaway(np.array(settings.probe[0]), result),
    )


def posterior_panel(posteriors: Array) -> Panel:
    marks: list[Mark] = [bars(np.arange(3), posteriors, Role.GUIDE, "Posteriors", opacity=0.3, edge=1).spoiler()]
    for k, (p, role) in enumerate(zip(posteriors, CLASSES, strict=True)):
        text = "<1%" if 0 < p < 0.01 else ">99%" if 0.99 < p < 1 else f"{p:.0%}"
        marks.append(spot(k, p, role, text, "top center").decoration().spoiler())
    classes = Axis("", -0.6, 2.6, ticks=dict(enumerate(NAMES)), categories=True)
    heights = Axis("P(Cₖ | x)", 0, 1.25, ticks={0: "0", 0.5: "½", 1: "1"})
    return Panel("At the probe", classes, heights, marks, layer="posteriors")


def takeaway(probe: Array, result: Result) -> str:
    if result.plane.theta == 1:
        return "At θ = 1 rejecting is free, so the whole plane is rejected and no class has a region."
    first = missing_region(result.plane) or at_probe(probe, result)
    if result.rejected < 0.0005:
        return f"{first} The rule is right in {result.correct:.1%} of all cases."
    return f"{first} The rule is right in {result.correct:.1%} of all cases, and rejects {result.rejected:.1%}."


def missing_region(plane: Plane) -> str:
    """Why a class has no region, if it never occurs or is identical to another."""
    if plane.priors[2] == 0:
        return "C₃ has a prior of 0, so it never occurs and has no region, even at its mean."
    if plane.priors[0] == 0:
        return "C₁ and C₂ have priors of 0, so they never occur and have no regions, even at their means."
    for a, b in ((0, 1), (0, 2), (1, 2)):
        if plane.sds[a] == plane.sds[b] and (plane.means[a] == plane.means[b]).all():
            return (
                f"{NAMES[a]} and {NAMES[b]} are identical, so no x can tell them apart, and at most one has a region."
            )
    return ""


def at_probe(probe: Array, result: Result) -> str:
    decision, posteriors = result.decision, result.posteriors
    if decision == 3:
        return "The probe is rejected, because no class there has a lower expected loss than rejecting."
    name, losses = NAMES[decision], result.risks
    if rivals := [NAMES[k] for k in range(3) if k != decision and losses[k] < losses[decision] + 1e-8]:
        return f"The probe lies on a boundary: {name} and {rivals[0]} have the same expected loss there."
    if posteriors[decision] < posteriors.max():
        return f"The probe goes to {name}, though {NAMES[posteriors.argmax()]} is more likely, because missing {name} costs more."
    distances = np.hypot(*(result.plane.means - probe).T)
    if nearer := np.count_nonzero(distances < distances[decision] - 1e-9):
        rank = "the farthest" if nearer == 2 else "not the nearest"
        return f"The probe goes to {name}, though its mean is {rank}, because its joint density is the highest there."
    return f"The probe goes to {name}, whose posterior there is {percent(posteriors[decision])}."


PRESETS: Presets = {
    "Equal widths": {"sigma": 1},
    "A narrow class": {"sigma": 0.5},
    "Missing C₁ is costly": {"miss_cost": 20},
    "Reject doubtful cases": {"theta": 0.7},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
