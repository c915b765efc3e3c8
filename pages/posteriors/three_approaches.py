"""Generative model, discriminative model or discriminant function: what each can do when the losses change."""

import math
from dataclasses import replace
from typing import Annotated

from core.decision import best_rule, expected_loss, posterior_threshold, threshold_rule
from core.decision.approaches import fit_threshold, miss_loss
from pages.decisions.clinic import MEANS, NOTE, PRIORS, SDS
from pages.kit import Axis, Choice, Demo, Grid, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider, Switch
from pages.kit.marks import Mark, line, vline
from pages.kit.memo import memo
from pages.kit.text import number
from pages.posteriors import approach_charts as charts

NAMES = {"generative": "Generative", "discriminative": "Discriminative", "threshold": "Function"}
ROLES = {"generative": Role.DATA, "discriminative": Role.MODEL, "threshold": Role.HELD_OUT, "best": Role.TRUTH}
WIDTHS = {"generative": 6}
"""The two models nearly coincide, so one line is wide enough to show behind the other."""
LOSS_AXIS = Axis("Loss for a miss", 0.09, 110, log=True)


class Settings(Record):
    miss_cost: Annotated[float, Slider("Loss for a miss", 0.1, 100, 10, log=True)]
    approach: Annotated[str, Choice("Approach", NAMES)]
    seed: Annotated[int, Seed()]
    trained_cost: Annotated[float, Slider("Loss during training", 0.1, 100, 1, log=True, folded=True)]
    densities: Annotated[bool, Switch("Densities beside posteriors", folded=True)]
    extra: Annotated[float, Slider("Size of the extra group", 0, 1, 0.4, step=0.02, folded=True)]


class Result(Record):
    """Both dictionaries have an entry for each approach, and one for the best possible rule."""

    boundaries: dict[str, float]
    losses: dict[str, float]
    level: float
    """The break-even posterior."""


@memo
def learnt_threshold(seed: int, trained_cost: float) -> float:
    return fit_threshold(charts.trained(seed).x, charts.trained(seed).labels, trained_cost)


def boundaries_at(miss_cost: float, trained_cost: float, seed: int) -> dict[str, float]:
    return {
        "best": float(best_rule(MEANS, SDS, PRIORS, miss_loss(miss_cost)).boundaries[0]),
        "generative": charts.trained(seed).generative.boundary(miss_cost),
        "discriminative": charts.trained(seed).discriminative.boundary(miss_cost),
        "threshold": learnt_threshold(seed, trained_cost),
    }


def compute(settings: Settings) -> Result:
    loss, boundaries = (
        miss_loss(settings.miss_cost),
        boundaries_at(settings.miss_cost, settings.trained_cost, settings.seed),
    )
    losses = {name: expected_loss(threshold_rule(x), MEANS, SDS, PRIORS, loss) for name, x in boundaries.items()}
    return Result(boundaries, losses, posterior_threshold(loss))


@memo
def boundary_lines(trained_cost: float, seed: int) -> list[Mark]:
    """Each boundary is a straight line in the log of the loss, so its two ends are enough."""
    ends = LOSS_AXIS.low, LOSS_AXIS.high
    left, right = (boundaries_at(cost, trained_cost, seed) for cost in ends)
    return [
        line(ends, [left[name], right[name]], role, NAMES.get(name, "Best"), width=WIDTHS.get(name, 2))
        .in_legend()
        .layer(name)
        for name, role in ROLES.items()
    ]


def draw(settings: Settings, result: Result) -> Scene:
    cost, seed, boundary = settings.miss_cost, settings.seed, result.boundaries[settings.approach]
    generative, discriminative = charts.trained(seed).generative, charts.trained(seed).discriminative
    if settings.approach == "generative":
        learnt = charts.generative_panel(seed, boundary)
    elif settings.approach == "discriminative":
        learnt = charts.discriminative_panel(seed, boundary, result.level)
    else:
        learnt = charts.function_panel(seed, boundary)
    lines = [
        *boundary_lines(settings.trained_cost, seed),
        vline(cost, Role.INK, "The present loss").layer("present_loss"),
    ]
    rows = [
        ["Generative", "p(x, Cₖ)", number(result.boundaries["generative"], ".2f")],
        ["Discriminative", "P(Cₖ | x)", number(result.boundaries["discriminative"], ".2f")],
        ["Function", "only a boundary", number(result.boundaries["threshold"], ".2f")],
    ]
    scene = Scene(
        panels=[learnt, Panel("Which boundaries follow the loss?", LOSS_AXIS, Axis("Boundary", -1, 3.5), lines)],
        readouts={
            **{name: Readout(f"Loss, {NAMES[name].lower()}", result.losses[name], role=ROLES[name]) for name in NAMES},
            "best": Readout("Least possible loss", result.losses["best"], role=Role.TRUTH),
            "boundary": Readout("Boundary", boundary, ".2f"),
        },
        slots={
            "cost": f"{cost:g}",
            "level": number(result.level),
            "sick_mean": number(generative.means[0], ".2f"),
            "healthy_mean": number(generative.means[1], ".2f"),
            "sick_share": f"{generative.priors[0]:.0%}",
            "posterior_at_two": f"{float(discriminative.posterior(2)):.0%}",
        },
        grids=[Grid("The three approaches", ["", "It learns", "Boundary"], rows)],
        actions={"Train again at this loss": {"trained_cost": cost} if cost != settings.trained_cost else None},
        takeaway=takeaway(settings, result.losses),
        note=(
            f"All three are fitted to the same {charts.CASES} patients. The dots show {charts.SHOWN} of them. "
            f"Each loss is the exact expected loss for a new patient, and a false alarm costs 1. {NOTE}"
        ),
        idle=("extra",),
    )
    return with_true_densities(scene, settings, result) if settings.densities else scene


def with_true_densities(scene: Scene, settings: Settings, result: Result) -> Scene:
    """The view of PRML figure 1.27, in which nothing is learnt. The extra patients are never treated, so they cost nothing."""
    boundary, least = result.boundaries["best"], result.losses["best"] / (1 + settings.extra)
    values = dict.fromkeys(NAMES, math.nan) | {"best": least, "boundary": boundary}
    return replace(
        scene,
        panels=charts.hump_panels(settings.extra, boundary),
        readouts={
            name: replace(each, value=values[name], otherwise="not fitted") for name, each in scene.readouts.items()
        },
        grids=[],
        actions=dict.fromkeys(scene.actions),
        takeaway=(
            f"The best boundary is {number(boundary, '.2f')}, however large the extra group of healthy patients is. "
            "A generative model would have to learn their hump, but the decision does not need it."
        ),
        note=f"At size 1, the extra group is as large as the rest of the clinic. {NOTE}",
        idle=("approach", "seed", "trained_cost"),
    )


def takeaway(settings: Settings, losses: dict[str, float]) -> str:
    scores = (
        f"The expected losses are {losses['generative']:.3f} (generative), "
        f"{losses['discriminative']:.3f} (discriminative) and {losses['threshold']:.3f} (function)."
    )
    if settings.miss_cost == settings.trained_cost:
        return f"The discriminant function was trained for this loss. {scores} Now change the loss for a miss."
    return f"The two models follow the new loss, but the discriminant function keeps its old boundary. {scores}"


PRESETS: Presets = {
    "Equal costs": {"miss_cost": 1},
    "Misses are costly": {"miss_cost": 50},
    "Treatment is risky": {"miss_cost": 0.2},
    "Costs known in advance": {"miss_cost": 10, "trained_cost": 10},
    "Densities and posteriors": {"densities": True, "miss_cost": 1},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
