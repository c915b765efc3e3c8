"""Fitting one Gaussian by maximum likelihood, and why the fitted variance is too small on average."""

import math
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.bayesian.gaussian_fit import (
    expected_share,
    fit,
    likelihood_contours,
    log_likelihood,
    unbiased_variance,
    variance_about,
)
from core.probability import draws
from core.probability.gaussian import density
from pages.kit import Axis, Choice, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider
from pages.kit.marks import Mark, dots, hline, label, line, segments, spot
from pages.kit.memo import memo
from pages.kit.rows import Points, Rows
from pages.kit.text import number, plural, sentences

MEAN, SD, LOW, HIGH = 10, 5, -8, 28
MOST, SAMPLES, ROWS = 20, 4000, 3
FIRST_POINTS = (4, 7, 13, 16)
"""Seed 0 begins with these, which can be fitted by hand."""
COUNTS = np.arange(1, MOST + 1)
Z = np.linspace(-4, 4, 49)
BELL = np.exp(-(Z**2) / 2)
X = Axis("x", LOW - 1, HIGH + 1)
MU = Slider("Mean μ", 0, 20, 6, step=0.25, accepts=(LOW, HIGH))
SIGMA = Slider("Standard deviation σ", 2, 12, 3, step=0.25, accepts=(0.01, 20))
ESTIMATES = {"ml": "Divide by N (ML)", "unbiased": "Divide by N − 1", "known": "Use the true mean"}


class Settings(Record):
    count: Annotated[int, Slider("Number of points N", 1, MOST, 4, whole=True, clears=("points",))]
    mu: Annotated[float, MU]
    sigma: Annotated[float, SIGMA]
    view: Annotated[str, Choice("Show", {"one": "One sample", "many": "Many samples"})]
    estimate: Annotated[str, Choice("For the variance", ESTIMATES, folded=True)]
    seed: Annotated[int, Seed(clears=("points",))]
    points: Annotated[Rows, Points("The points", (LOW, HIGH), (-1, 1), most=MOST)]
    """Only the first number of each point is used."""


class Result(Record):
    x: Array
    mean: float
    variance: float
    unbiased: float
    log_likelihood: float
    highest: float
    """The log likelihood of the ML fit. It is infinite if the points coincide."""
    others: Array
    """The first few of the many samples."""
    found: Array
    """At each N, the chosen estimate's average over the many samples, as a share of the true variance."""


def estimated(samples: Array, estimate: str) -> Array:
    """The variance of each sample, by one of `ESTIMATES`. It is NaN where that would divide by 0."""
    if estimate == "unbiased":
        return unbiased_variance(samples) if samples.shape[-1] > 1 else np.full(samples.shape[:-1], np.nan)
    return variance_about(samples, MEAN) if estimate == "known" else fit(samples)[1]


@memo
def many_samples(seed: int, estimate: str) -> tuple[Array, Array]:
    samples = MEAN + SD * draws.normal(seed, (SAMPLES, MOST), stream=1)
    found = [estimated(samples[:, :count], estimate).mean() / SD**2 for count in COUNTS]
    return samples[: ROWS - 1].copy(), np.array(found)


def one_sample(seed: int) -> Array:
    """Rounded for reading. The rare draw beyond 3.6 standard deviations is moved onto the chart."""
    x = np.clip(MEAN + SD * draws.normal(seed, MOST), LOW, HIGH).round(1)
    return x if seed else np.concatenate([FIRST_POINTS, x[len(FIRST_POINTS) :]])


def compute(settings: Settings) -> Result:
    x = np.array(settings.points)[:, 0] if settings.points else one_sample(settings.seed)[: settings.count]
    mean, variance = map(float, fit(x))
    others, found = many_samples(settings.seed, settings.estimate if settings.view == "many" else "ml")
    return Result(
        x,
        mean,
        variance,
        unbiased=float(estimated(x, "unbiased")),
        log_likelihood=log_likelihood(x, settings.mu, settings.sigma),
        highest=log_likelihood(x, mean, math.sqrt(variance)) if variance else math.inf,
        others=others[:, : len(x)],
        found=found,
    )


def gaussian(mean: float, sd: float, role: Role, name: str, width: float = 2.6) -> Mark:
    sd = max(sd, 1e-3)
    return line(mean + sd * Z, density(Z) / sd, role, name, width=width).in_legend()


def point_handles(x: Array) -> list[Handle]:
    return [Handle(f"Point {i + 1}", each, 0, moves_x=("points", i, 0)) for i, each in enumerate(x)]


def sample_panel(settings: Settings, result: Result) -> Panel:
    x, mu, sigma, top = result.x, settings.mu, settings.sigma, 0.21
    marks = [
        gaussian(MEAN, SD, Role.TRUTH, "The truth", width=1.6).layer("truth"),
        gaussian(result.mean, math.sqrt(result.variance), Role.MODEL, "The ML fit").layer("fit"),
        segments(x, 0, x, density(x, mu, sigma), Role.ACCENT, "Each point's density", width=3).layer("heights"),
        gaussian(mu, sigma, Role.INK, "Your Gaussian").layer("yours"),
        dots(x, 0, Role.DATA, "The points", size=10).stands_for(x, np.nan).layer("data"),
    ]
    peak = Handle("The peak of your Gaussian", mu, min(float(density(0)) / sigma, top - 0.005), moves_x="mu")
    y = Axis("Density", -0.015, top)
    return Panel("One sample", X, y, marks, handles=[*point_handles(x), peak], adds="points", weight=1.5)


def likelihood_panel(settings: Settings, result: Result) -> Panel:
    drops, count = [0.5, 1.5, 3], len(result.x)
    rings = likelihood_contours(result.mean, result.variance, count, drops) if result.variance else np.zeros((0, 1, 2))
    marks = [
        line(rings[..., 0], rings[..., 1], Role.ACCENT, "Contours of the log likelihood", width=1.4),
        spot(result.mean, math.sqrt(result.variance), Role.MODEL, "ML", "top center"),
        spot(settings.mu, settings.sigma, Role.INK),
    ]
    at = min(max(settings.mu, MU.low), MU.high), min(settings.sigma, SIGMA.high)
    handle = Handle("Your μ and σ", *at, moves_x="mu", moves_y="sigma")
    x, y = Axis("Mean μ", -0.6, 20.6), Axis("Standard deviation σ", -0.4, 12.6)
    return Panel("The log likelihood, from above", x, y, marks, handles=[handle], layer="contours")


def samples_panel(estimate: str, result: Result) -> Panel:
    """Each sample has a row, and the visitor's own is at the bottom."""
    samples, floors = np.vstack([result.x, result.others]), np.arange(ROWS)[:, None]
    variances = estimated(samples, estimate)
    means = np.full(ROWS, MEAN) if estimate == "known" else fit(samples)[0]
    fitted = ~np.isnan(variances)
    curves = (means[:, None] + np.sqrt(variances)[:, None] * Z)[fitted]
    marks: list[Mark] = [
        line(MEAN + SD * Z, floors + 0.7 * BELL, Role.TRUTH, "The truth", width=1.6).decoration().in_legend(),
        line(curves, floors[fitted] + 0.7 * BELL, Role.MODEL, "The fit")
        .decoration()
        .in_legend()
        .spoiler()
        .layer("fits"),
        dots(samples.ravel(), floors.repeat(len(result.x)), Role.DATA, "The points").stands_for(samples, np.nan),
    ]
    for row, variance in enumerate(variances):
        text = f"variance {number(variance)}" if fitted[row] else "no estimate"
        marks.append(label(HIGH + 1, row + 0.5, text, Role.MODEL, "middle left").spoiler().layer("fits"))
    title = f"Three samples. The true variance is {SD**2}"
    return Panel(title, X, Axis.bare(-0.2, ROWS - 0.2), marks, handles=point_handles(result.x), layer="samples")


def expected(estimate: str) -> Array:
    """At each N, the estimate's expectation as a share of the true variance."""
    if estimate == "ml":
        return expected_share(COUNTS)
    return np.where((COUNTS == 1) & (estimate == "unbiased"), np.nan, 1)


def bias_panel(estimate: str, result: Result) -> Panel:
    count, known = len(result.x), ~np.isnan(result.found)
    marks: list[Mark] = [
        hline(1, Role.TRUTH, "No bias"),
        line(COUNTS[known], expected(estimate)[known], Role.MODEL, "Expected", width=1.6).spoiler(),
        dots(COUNTS[known], result.found[known], Role.MODEL, "Average found", size=6).in_legend().spoiler(),
        label(MOST + 2, 1.04, "The true variance", Role.TRUTH, "top left"),
    ]
    found = result.found[count - 1]
    here = spot(count, found, Role.INK, f"{found:.0%}", "bottom right" if found > 0.1 else None)
    marks.append((here if known[count - 1] else label(count, 0, "")).spoiler())
    x = Axis("Number of points N", 0.3, MOST + 2, ticks={n: str(n) for n in (1, 5, 10, 15, 20)})
    y = Axis("Share of the true variance", -0.05, 1.2, ticks={0: "0", 0.5: "50%", 1: "100%"})
    return Panel(f"The average of {SAMPLES:,} samples", x, y, marks, layer="bias")


def draw(settings: Settings, result: Result) -> Scene:
    count, is_one, sd = len(result.x), settings.view == "one", math.sqrt(result.variance)
    estimate = "ml" if is_one else settings.estimate
    can_fit = is_one and sd >= SIGMA.accepted[0]
    highest = result.highest if result.variance else math.nan
    likelihoods = {
        "log_likelihood": Readout("Your log likelihood", result.log_likelihood, ".2f", Role.INK),
        "highest": Readout("ML log likelihood", highest, ".2f", Role.MODEL, otherwise="no limit"),
    }
    shares = {
        "expected": Readout("Share of σ², theory", expected(estimate)[count - 1], otherwise="undefined"),
        "found": Readout("Share of σ², found", result.found[count - 1], otherwise="undefined"),
    }
    return Scene(
        panels=[sample_panel(settings, result), likelihood_panel(settings, result)]
        if is_one
        else [samples_panel(estimate, result), bias_panel(estimate, result)],
        readouts={
            "mean": Readout("ML mean", result.mean, ".2f", Role.MODEL),
            "variance": Readout("ML variance", result.variance, ".2f", Role.MODEL),
            "sd": Readout("ML standard deviation", sd, ".2f", Role.MODEL),
            "unbiased": Readout("Unbiased variance", result.unbiased, ".2f", otherwise="undefined"),
        }
        | (likelihoods if is_one else shares),
        takeaway=one_takeaway(result) if is_one else many_takeaway(estimate, result),
        slots={
            "n": str(count),
            "total": number(result.x.sum(), ".4g"),
            "squares": number(count * result.variance, ".4g"),
            "score": likelihoods["log_likelihood"].text,
            "samples": f"{SAMPLES:,}",
            "true_variance": str(SD**2),
            "ml_share": number(float(expected_share(count))),
        },
        actions={"Use the ML fit": {"mu": MU.nearest_accepted(result.mean), "sigma": sd} if can_fit else None},
        supplied={"points": [(x, 0) for x in result.x.tolist()]},
        in_use={"count": count} if settings.points else {},
        idle=["estimate"] if is_one else ["mu", "sigma"],
        note=f"The contours lie 0.5, 1.5 and 3 below the highest log likelihood. {Points.HOW_TO_EDIT}"
        if is_one
        else "The curves are all drawn equally high, so compare their widths.",
    )


def one_takeaway(result: Result) -> str:
    if not result.variance:
        return "The points have no spread, so the ML variance is 0. A narrower Gaussian on them is always more likely."
    gap = result.highest - result.log_likelihood
    return sentences(
        f"For these {len(result.x)} points, the most likely Gaussian has mean {number(result.mean, '.2f')} "
        f"and variance {number(result.variance, '.4g')}.",
        "Yours is as likely as that one." if gap < 0.005 else f"Your log likelihood is {number(gap)} lower.",
    )


def many_takeaway(estimate: str, result: Result) -> str:
    count, found = len(result.x), result.found[len(result.x) - 1]
    if math.isnan(found):
        return "With one point, N − 1 is 0, so there is no unbiased estimate."
    reasons = {
        "ml": f"We expect only (N − 1)/N = {expected_share(count):.1%}, because it measures from the sample's own mean.",
        "unbiased": "Dividing by N − 1 removes the bias.",
        "known": "Measured from the true mean, it has no bias.",
    }
    return sentences(
        f"Over {SAMPLES:,} samples of {plural(count, 'point')}, the estimate averages {found:.1%} of the true variance.",
        reasons[estimate],
    )


PRESETS: Presets = {
    "Two points each": {"view": "many", "count": 2},
    "Divide by N − 1": {"view": "many", "count": 2, "estimate": "unbiased"},
    "Know the true mean": {"view": "many", "count": 2, "estimate": "known"},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
