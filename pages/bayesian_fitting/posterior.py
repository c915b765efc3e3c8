"""Bayes' rule on the two weights of a straight line, one point at a time."""

from typing import Annotated

import numpy as np

from core import bayesian
from core.arrays import Array, Indices
from core.data.curve_data import CurveData
from core.probability import draws, gaussian
from core.probability.covariance import correlation
from pages.curve_fitting import curves
from pages.curve_fitting.curves import ENDS, MOST_DOTS, MOST_POINTS, MOST_ROWS, NoiseSettings, SampleSettings
from pages.kit import Axis, Demo, Panel, Presets, Readout, Record, Role, Scene, Slider, Switch
from pages.kit.marks import Mark, dots, line, polygons, spot
from pages.kit.memo import memo
from pages.kit.text import number, plural

LINES = 12
TRUE_WEIGHTS = np.array([-0.6, 1.3])
"""The intercept and slope of the straight line that can replace the sine."""


class Settings(NoiseSettings, SampleSettings):
    seen: Annotated[int, Slider("Points seen", 0, MOST_POINTS, 1, whole=True, accepts=(0, MOST_ROWS))]
    alpha: Annotated[float, curves.alpha_slider(1)]
    straight: Annotated[bool, Switch("Take the points from a straight line")]

    @property
    def is_straight(self) -> bool:
        return self.straight and not self.own

    @property
    def data(self) -> CurveData:
        return line_sample(self.seed, self.noise) if self.is_straight else super().data


@memo
def line_sample(seed: int, noise: float) -> CurveData:
    """Noisy points on the true line. One lies at each end, and the others are at random inputs."""
    x = np.concatenate([[0], draws.uniform(seed, MOST_POINTS - 2, stream=8), [1]])
    t = TRUE_WEIGHTS[0] + TRUE_WEIGHTS[1] * x + noise * draws.normal(seed, x.shape, stream=9)
    return CurveData(x, t, reach=2.5, noise=noise)


class Result(Record):
    """The standard deviations are in the units of the data."""

    count: int
    before: bayesian.Posterior
    after: bayesian.Posterior
    target: Array
    """The weights that the posterior approaches: the true ones, or else the least-squares ones."""
    sd_w0: float
    sd_w1: float
    sd_sum: float
    correlation: float


def seen_count(data: CurveData, seen: int) -> int:
    """The slider's last stop stands for every row."""
    return len(data.x) if seen == MOST_POINTS else min(seen, len(data.x))


def arrivals(data: CurveData, count: int) -> Indices:
    """Points come from the two ends in turn, the last first, so that one just added is always seen."""
    turns = np.arange(count)
    return np.where(turns % 2, turns // 2, len(data.x) - 1 - turns // 2)


@memo
def beliefs(data: CurveData, count: int, alpha: float, beta: float) -> tuple[bayesian.Posterior, bayesian.Posterior]:
    """The posterior at the slider's previous stop, and that posterior updated with the points that came since."""
    earlier, new = np.split(arrivals(data, count), [min(count, MOST_POINTS) - 1])
    before = bayesian.posterior(data.take(earlier).unit_problem, 1, alpha, beta)
    return before, before.updated(data.x[new], data.t[new])


def compute(settings: Settings) -> Result:
    data, count = settings.data, seen_count(settings.data, settings.seen)
    before, after = beliefs(data, count, settings.alpha, settings.precision(1))
    sd_w0, sd_w1 = (np.sqrt(after.covariance.diagonal()) * [data.t_units.scale, data.slope_scale]).tolist()
    sd_sum = float(np.sqrt(after.curve_variance(1))) * data.t_units.scale
    target = TRUE_WEIGHTS if settings.is_straight else least_squares_line(data)
    return Result(count, before, after, target, sd_w0, sd_w1, sd_sum, correlation(after.covariance))


@memo
def least_squares_line(data: CurveData) -> Array:
    return data.problem.fit(1).weights


def slope_spec(data: CurveData) -> str:
    return ".3f" if data.from_sine else ".4g"


def weight_panel(data: CurveData, result: Result, new: Indices, drawn: Array) -> Panel:
    reach = 3 if data.from_sine else max(5, 1.25 * float(np.abs(result.target).max()))
    old, now = (gaussian.ellipse(each.mean.weights, each.covariance, [1, 2]) for each in (result.before, result.after))
    slopes, sigma = np.array([-reach, reach]), result.after.beta**-0.5
    through = data.t[new, None] - data.x[new, None] * slopes  # The intercepts of the lines that meet the point.
    strip = np.stack(
        np.broadcast_arrays(np.hstack([through - sigma, through[:, ::-1] + sigma]), [*slopes, *slopes[::-1]]), axis=-1
    )
    marks: list[Mark] = [
        line(old[..., 0], old[..., 1], Role.GUIDE, "Prior", width=1.6, dash="dash").in_legend().layer("prior"),
        polygons(strip, Role.ACCENT, "Likelihood", opacity=0.22).in_legend().spoiler().layer("likelihood"),
        polygons(now[:1], Role.MODEL, "Posterior", opacity=0.3, edge=2).in_legend().spoiler().layer("posterior"),
        line(now[1, :, 0], now[1, :, 1], Role.MODEL, "Posterior, 2 sd", width=1.4).spoiler().layer("posterior"),
        dots(drawn[0], drawn[1], Role.MODEL, "The possible lines", size=6).spoiler().layer("line_weights"),
        spot(result.target[0], result.target[1], Role.TRUTH).layer("target_weights"),
    ]
    x, y = (Axis(named.label, -reach, reach, units=named.units) for named in curves.weight_units(data))
    return Panel("Each line is one dot here", x, y, marks, weight=1.15)


def draw(settings: Settings, result: Result) -> Scene:
    data, count, after, is_straight = settings.data, result.count, result.after, settings.is_straight
    order = arrivals(data, len(data.x) if data.from_sine else min(count, MOST_DOTS))
    known, waiting = order[:count], order[count:]
    new = known[-1:] if count <= MOST_POINTS else known[:0]
    drawn = after.sample(draws.normal(0, (2, LINES), stream=7))
    target, name = result.target[0] + result.target[1] * ENDS, "True line" if is_straight else "Least-squares line"
    lines = line(ENDS, drawn.predict(ENDS).T, Role.MODEL, "Possible lines", width=1.3, opacity=0.6)
    newest = dots(data.x[new], data.t[new], Role.ACCENT, "Newest point", size=19, opacity=0.55, symbol="circle")
    marks = [
        lines.in_legend().spoiler().layer("lines"),
        line(ENDS, target, Role.TRUTH, name).in_legend().layer("target"),
        dots(data.x[waiting], data.t[waiting], Role.GUIDE, "Points to come", size=7, hollow=True).layer("to_come"),
        newest.layer("newest"),
        curves.data_dots(data.x[known], data.t[known], "Points seen"),
    ]
    spec, (w0, w1) = curves.error_spec(data), after.mean.weights * [data.t_units.scale, data.slope_scale]
    use = f"Your {len(data.x):,} rows arrive in a random order, and the slider's last stop uses all of them"
    source = "The points are the true line plus noise." if is_straight else settings.note(use=use)
    unused = ["straight", *settings.idle] if settings.own else ["points"] if is_straight else []
    return Scene(
        panels=[
            curves.data_panel("Lines picked at random", data, marks, movable=not is_straight, truth=False, weight=1.2),
            weight_panel(data, result, new, drawn.weights),
        ],
        readouts={
            "sd_w0": Readout("Sd of w₀", result.sd_w0, spec, Role.MODEL),
            "sd_w1": Readout("Sd of w₁", result.sd_w1, slope_spec(data), Role.MODEL),
            "sd_sum": Readout("Sd of height at x = 1" if data.from_sine else "Sd of y, right end", result.sd_sum, spec),
            "correlation": Readout("Correlation", result.correlation),
        },
        takeaway=takeaway(data, result),
        slots={"w0": number(w0 + data.t_units.offset, curves.target_spec(data)), "w1": number(w1, slope_spec(data))},
        note=source + settings.noise_note(after.beta),
        supplied={"points": curves.rows(data)},
        idle=settings.idle_noise + unused,
        limits={"seen": len(data.x)},
        in_use={"seen": count} if count > settings.seen else {},
    )


def takeaway(data: CurveData, result: Result) -> str:
    count, after, spec = result.count, result.after, curves.error_spec(data)
    sd_w0, sd_w1 = number(result.sd_w0, spec), number(result.sd_w1, slope_spec(data))
    if not count:
        return f"With no data, the posterior is the prior. The weights are independent, with an sd of {sd_w0} for w₀ and {sd_w1} for w₁."
    if count == 1:
        x = data.x[-1]
        height = number(float(np.sqrt(after.curve_variance(x))) * data.t_units.scale, spec)
        return (
            f"One point tells us how high the line is at {curves.x_name(data)}\u00a0=\u00a0{curves.x_text(data, x)}, "
            f"with an sd of {height}. The line can still turn about that point: its slope has an sd of {sd_w1}."
        )
    return (
        f"After {plural(count, 'point')}, the standard deviation is {sd_w0} for w₀ and {sd_w1} for w₁. "
        "This posterior is the prior for the next point."
    )


PRESETS: Presets = {
    "The prior": {"seen": 0},
    "One point": {"seen": 1},
    "Two points": {"seen": 2},
    "All points": {"seen": MOST_POINTS},
    "Learn a true line": {"seen": MOST_POINTS, "straight": True},
    "A strong prior": {"seen": MOST_POINTS, "alpha": 50},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
