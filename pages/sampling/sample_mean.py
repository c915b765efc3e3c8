"""Expectations, sample means, and the law of large numbers."""

import math
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.probability import monte_carlo
from core.probability.monte_carlo import CAUCHY, DIE, QUARTER_CIRCLE, SQUARED_EXPONENTIAL
from pages.kit import Axis, Choice, Demo, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider
from pages.kit.marks import Mark, area, dots, hline, line, spoilers, spot
from pages.kit.memo import memo
from pages.kit.text import number, plural

QUANTITIES = {"square": SQUARED_EXPONENTIAL, "die": DIE, "pi": QUARTER_CIRCLE, "cauchy": CAUCHY}
NAMES = {"square": "X²", "die": "A die", "pi": "π", "cauchy": "Cauchy"}
RUNS = 20
ROUND_COUNTS = [*range(1, 100), *range(100, 1000, 10), *range(1000, 10_001, 100)]
DRAWS = Slider("Draws N", 1, 10_000, 100, log=True, whole=True)
STOPS = np.array(DRAWS.stops)
N_AXIS = Axis("Draws N", 0.9, 12_000, log=True, ticks={1: "1", 10: "10", 100: "100", 1000: "1,000", 10_000: "10⁴"})
ABOUT = {
    "square": "f(X) = X², with X exponential of rate 1.",
    "die": "f(X) is the score on a fair die.",
    "pi": "f(X) = 4√(1 − X²), with X uniform from 0 to 1. Its expectation is the area of a unit circle.",
    "cauchy": "f(X) = X, with X Cauchy. Errors are measured from its centre, 0.",
}
MEAN_RANGES = {"square": (-1, 6), "die": (0.8, 6.2), "pi": (1.5, 4.5), "cauchy": (-8, 8)}
ERROR_RANGES = {"square": (0.01, 20), "die": (0.005, 10), "pi": (0.002, 4), "cauchy": (0.1, 1000)}


class Settings(Record):
    draws: Annotated[int, DRAWS]
    f: Annotated[str, Choice("What is averaged", NAMES, is_data=True)]
    seed: Annotated[int, Seed()]


class Result(Record):
    counts: Array
    """The values of N at which the runs are drawn. The last is the present one."""
    means: Array
    """The sample means, with a row for each count and a column for each run."""
    rms_errors: Array
    standard_error: float


@memo
def at_round_counts(f: str, seed: int) -> Array:
    return monte_carlo.running_means(QUANTITIES[f], seed, ROUND_COUNTS[-1], RUNS)[np.subtract(ROUND_COUNTS, 1)]


def means_after(draws: int, f: str, seed: int) -> Array:
    if draws in ROUND_COUNTS:
        return np.asarray(at_round_counts(f, seed)[ROUND_COUNTS.index(draws)])
    return np.asarray(monte_carlo.running_means(QUANTITIES[f], seed, draws, RUNS)[-1])


def compute(settings: Settings) -> Result:
    draws, f, seed = settings.draws, settings.f, settings.seed
    quantity, earlier = QUANTITIES[f], STOPS[draws > STOPS]
    before = at_round_counts(f, seed)[np.searchsorted(ROUND_COUNTS, earlier)]
    means = np.vstack([before, means_after(draws, f, seed)])
    errors = monte_carlo.rms_miss(means, 0 if f == "cauchy" else quantity.mean)
    return Result(np.append(earlier, draws), means, errors, float(monte_carlo.standard_error(quantity, draws)))


def panels(f: str, result: Result) -> list[Panel]:
    counts, means, expectation = result.counts, result.means, QUANTITIES[f].mean
    draws, now = counts[-1], means[-1]
    runs: list[Mark] = [
        line(counts, means.T[1:], Role.DATA, "The other runs", width=1, opacity=0.45),
        dots(draws, now[1:], Role.DATA, "Their sample means", size=5, opacity=0.8),
        line(counts, means[:, 0], Role.MODEL, "First run").in_legend().layer("first_run"),
        spot(draws, now[0], Role.MODEL).layer("first_run"),
    ]
    misses: list[Mark] = [
        line(counts, result.rms_errors, Role.DATA, "RMS error").in_legend(),
        spot(draws, result.rms_errors[-1], Role.DATA),
    ]
    if not math.isnan(expectation):
        errors = monte_carlo.standard_error(QUANTITIES[f], STOPS)
        upper, lower = expectation + 2 * errors, expectation - 2 * errors
        band = area(STOPS, upper, lower, Role.TRUTH, "±2 standard errors", opacity=0.14)
        level = hline(expectation, Role.TRUTH, "Expectation", width=2)
        runs[:0] = [band.in_legend().spoiler().layer("band"), level.in_legend().layer("expectation")]
        misses.insert(0, line(STOPS, errors, Role.TRUTH, "Standard error", width=2).in_legend().layer("standard_error"))
    mean_axis, error_axis = Axis("Sample mean", *MEAN_RANGES[f]), Axis("RMS error", *ERROR_RANGES[f], log=True)
    return [
        Panel("The sample mean after N draws", N_AXIS, mean_axis, runs, weight=1.6, layer="runs"),
        Panel(f"The typical error of {RUNS} runs", N_AXIS, error_axis, spoilers(*misses), layer="error"),
    ]


def draw(settings: Settings, result: Result) -> Scene:
    draws, quantity, now, error = settings.draws, QUANTITIES[settings.f], result.means[-1], result.standard_error
    return Scene(
        panels=panels(settings.f, result),
        readouts={
            "estimate": Readout("First sample mean", now[0], ".3f", Role.MODEL),
            "expectation": Readout("Expectation E[f]", quantity.mean, ".3f", Role.TRUTH, otherwise="undefined"),
            "miss": Readout(f"RMS error, {RUNS} runs", result.rms_errors[-1], ".3g", Role.DATA),
            "standard_error": Readout("Standard error", error, ".3g", Role.TRUTH, otherwise="undefined"),
        },
        takeaway=takeaway(draws, now, quantity.mean, error),
        slots={
            "count": f"{draws:,}",
            "variance": "undefined" if math.isnan(quantity.variance) else number(quantity.variance, ".4g"),
        },
        note=f"{ABOUT[settings.f]} Each run makes its own independent draws.",
    )


def takeaway(draws: int, means: Array, expectation: float, error: float) -> str:
    after = f"After {plural(draws, 'draw')}"
    if math.isnan(error):
        return (
            f"{after}, the sample means range from {number(means.min(), '.1f')} to {number(means.max(), '.1f')}. "
            "They never settle, because a mean of many Cauchy draws varies as much as a single draw."
        )
    inside = int(np.sum(np.abs(means - expectation) <= 2 * error))
    needed = f"{4 * draws:,} draws" if 4 * draws <= DRAWS.high else "four times as many draws"
    return (
        f"{after}, the standard error is {number(error)}, and {inside} of the {RUNS} sample means lie within two standard "
        f"errors of E[f]. Halving the standard error takes {needed}."
    )


PRESETS: Presets = {
    "10 draws": {"draws": 10},
    "10,000 draws": {"draws": 10_000},
    "Estimate π": {"f": "pi", "draws": 10_000},
    "Never settles": {"f": "cauchy", "draws": 10_000},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
