"""Fitting one Gaussian to two peaks: the smallest KL goes with the largest likelihood."""

import math
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.information import NATS_PER
from core.information.differential import cross_entropy_on_grid, gaussian_cross_entropy, gaussian_entropy
from core.probability import gaussian
from core.probability.mixture import Mixture
from pages.information.common import Unit, amount, amount_axis, in_unit, readout
from pages.kit import Axis, Demo, Handle, Panel, Presets, Record, Role, Scene, Seed, Slider, Switch
from pages.kit.marks import Dash, Mark, area, histogram, layer, line, spoilers, spot
from pages.kit.memo import memo
from pages.kit.text import number

TRUTH = Mixture([0.5, 0.5], [-2, 2], [0.5, 0.5])
WIDE = np.linspace(-28, 28, 1121)
"""Holds the tails of the widest q, and is fine enough for the dip between the peaks."""
LOG_P = TRUTH.log_pdf(WIDE)
ENTROPY = float(cross_entropy_on_grid(WIDE, np.exp(LOG_P), LOG_P))
MEAN = Slider("Mean μ of q", -3, 3, 2, step=0.1)
SD = Slider("Spread σ of q", 0.2, 3, 0.5, step=0.05)
MEANS, X, EDGES = np.array(MEAN.stops), np.linspace(-5, 5, 161), np.linspace(-5, 5, 41)
BEST_SD = math.sqrt(TRUTH.variance)
COSTS: dict[str, tuple[str, Role, Dash]] = {
    "kl": ("KL(p ‖ q)", Role.HELD_OUT, "solid"),
    "nll": ("Mean −log likelihood", Role.DATA, "dash"),
    "reverse_kl": ("Reverse KL(q ‖ p)", Role.ACCENT, "dashdot"),
}
NEARLY = 0.01
"""In nats: a KL within this of the least is nearly as good."""


class Settings(Record):
    mean: Annotated[float, MEAN]
    sd: Annotated[float, SD]
    reverse: Annotated[bool, Switch("Draw the reverse KL too", folded=True)]
    count: Annotated[int, Slider("Data points N", 10, 10_000, 2000, log=True, whole=True, folded=True)]
    seed: Annotated[int, Seed()]
    unit: Unit


class Result(Record):
    curves: dict[str, Array]
    """The three costs at each of MEANS."""
    likeliest: dict[str, float]
    """The mean and standard deviation with the greatest likelihood."""
    kl: float
    nll: float
    reverse_kl: float
    entropy: float
    least_kl: float
    likeliest_kl: float


@memo
def sample(count: int, seed: int) -> Array:
    return TRUTH.sample(seed, count)[0]


def measures(mean: float | Array, sd: float, count: int, seed: int) -> dict[str, Array]:
    """In nats, for one mean or many."""
    x, q = sample(count, seed), gaussian.density(WIDE, np.expand_dims(mean, -1), sd)
    return {
        "kl": gaussian_cross_entropy(TRUTH.mean, TRUTH.variance, mean, sd) - ENTROPY,
        "nll": gaussian_cross_entropy(x.mean(), x.var(), mean, sd),
        "reverse_kl": cross_entropy_on_grid(WIDE, q, LOG_P) - gaussian_entropy(sd),
    }


@memo
def along_slider(sd: float, count: int, seed: int) -> dict[str, Array]:
    return measures(MEANS, sd, count, seed)


def compute(settings: Settings) -> Result:
    x, unit = sample(settings.count, settings.seed), settings.unit
    rest = settings.sd, settings.count, settings.seed
    best_and_fitted = [TRUTH.mean, x.mean()], [BEST_SD, x.std()]
    least, fitted = gaussian_cross_entropy(TRUTH.mean, TRUTH.variance, *best_and_fitted) - ENTROPY
    curves = {name: nats / NATS_PER[unit] for name, nats in along_slider(*rest).items()}
    amounts = in_unit(unit, **measures(settings.mean, *rest), entropy=ENTROPY, least_kl=least, likeliest_kl=fitted)
    return Result(curves, {"mean": round(float(x.mean()), 4), "sd": round(float(x.std()), 4)}, **amounts)


@memo
def data_marks(count: int, seed: int) -> list[Mark]:
    heights = np.histogram(sample(count, seed), EDGES)[0] / (count * (EDGES[1] - EDGES[0]))
    bars = histogram(EDGES, heights, Role.DATA, "Data", opacity=0.2).stands_for((EDGES[:-1] + EDGES[1:]) / 2, heights)
    return [bars.in_legend().layer("data"), line(X, TRUTH.pdf(X), Role.TRUTH, "Truth p").in_legend().layer("truth")]


def cost_marks(name: str, curves: dict[str, Array], mean: float, value: float) -> list[Mark]:
    text, role, dash = COSTS[name]
    return layer(name, line(MEANS, curves[name], role, text, dash=dash).in_legend(), spot(mean, value, role))


def draw(settings: Settings, result: Result) -> Scene:
    mean, sd, count, unit, curves = settings.mean, settings.sd, settings.count, settings.unit, result.curves
    model = line(X, gaussian.density(X, mean, sd), Role.MODEL, "Model q", width=3).in_legend().layer("model")
    fit = [*data_marks(count, settings.seed), model]
    gap = area(MEANS, curves["kl"] + result.entropy, curves["kl"], Role.TRUTH, "Entropy H(p)")
    costs = spoilers(
        gap.stands_for(MEANS, result.entropy).in_legend().layer("entropy"),
        *cost_marks("kl", curves, mean, result.kl),
        *cost_marks("nll", curves, mean, result.nll),
        *(cost_marks("reverse_kl", curves, mean, result.reverse_kl) if settings.reverse else []),
    )
    peak = Handle("The mean of q", mean, float(gaussian.density(mean, mean, sd)), moves_x="mean")
    return Scene(
        panels=[
            Panel("One Gaussian for two peaks", Axis("x", -5, 5), Axis("Density", 0, 1.05), fit, handles=[peak]),
            Panel("How the fit depends on μ", Axis("Mean μ of q", -3.1, 3.1), amount_axis("", 0, 27, unit), costs),
        ],
        readouts={
            "kl": readout("KL(p ‖ q)", result.kl, unit, Role.HELD_OUT),
            "nll": readout("Mean −log likelihood", result.nll, unit, Role.DATA),
            "entropy": readout("Entropy H(p)", result.entropy, unit, Role.TRUTH),
            "reverse_kl": readout("Reverse KL(q ‖ p)", result.reverse_kl, unit, Role.ACCENT),
        },
        takeaway=takeaway(settings, result),
        slots={"unit": unit, "estimate": number(result.nll - result.entropy, ".3f")},
        actions={"Maximise likelihood": result.likeliest if SD.low <= result.likeliest["sd"] <= SD.high else None},
        note=f"Drag the top of q. The data is {count:,} draws from p, whose peaks lie at ±2 with σ = 0.5.",
    )


def takeaway(settings: Settings, result: Result) -> str:
    unit, least, fitted = settings.unit, result.least_kl, result.likeliest_kl
    forward, backward = amount(result.kl, unit), amount(result.reverse_kl, unit)
    if settings.reverse:
        return (
            f"KL(p\u00a0‖\u00a0q) is {forward}. It grows where p is high and q is low. "
            f"The reverse KL is {backward}. It grows where q is high and p is low."
        )
    if forward == amount(least, unit):
        return (
            f"No Gaussian has a KL below {forward}. The best one has the mean and variance of p, "
            "so it covers both peaks and is highest where there is little data."
        )
    now = f"KL is {forward}, and the least possible is {number(least, '.3f')}."
    if (fitted - least) * NATS_PER[unit] < NEARLY:
        return f"{now} Maximising the likelihood of these {settings.count:,} points comes very close, with a KL of {number(fitted, '.3f')}."
    return (
        f"{now} With only {settings.count:,} points the estimate of KL is rough. "
        f"Maximising the likelihood gives a KL of {number(fitted, '.3f')}."
    )


PRESETS: Presets = {
    "One peak": {},
    "Least KL": {"mean": 0, "sd": round(BEST_SD, 3)},
    "Least reverse KL": {"reverse": True},
    "Little data": {"mean": 0, "sd": 0.8, "count": 10},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
