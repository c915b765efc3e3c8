"""The predictive distribution: a curve that says how sure it is."""

from typing import Annotated

import numpy as np

from core import bayesian, sine
from core.arrays import Array
from core.data.columns import Columns
from core.data.curve_data import MAX_DEGREE, CurveData
from core.probability import draws
from pages.curve_fitting import curves
from pages.curve_fitting.curves import BISHOPS_POINTS, GRID, MOST_ROWS, NoiseSettings, SampleSettings
from pages.kit import Axis, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider, Switch
from pages.kit.controls import TableUnits
from pages.kit.marks import Mark, area, dots, hline, label, layer, line, segments, spot
from pages.kit.memo import memo
from pages.kit.text import number, plural, sentences

MOST_SEEN = 1000
SEEN = Slider("Points seen", 1, MOST_SEEN, 4, log=True, whole=True, accepts=(1, MOST_ROWS))
CURVES = 4
X = GRID[::3]


def probe_on_table(own: Columns) -> TableUnits:
    data = curves.table_data(own)
    return TableUnits(f"Predict at {curves.x_name(data)}", data.x_units)


class Settings(NoiseSettings, SampleSettings):
    seen: Annotated[int, SEEN]
    degree: Annotated[int, Slider("Degree M", 0, MAX_DEGREE, 9, whole=True, folded=True)]
    curves: Annotated[bool, Switch("Show possible curves")]
    probe: Annotated[float, Slider("Predict at x", 0, 1, 0.5, step=0.02, folded=True, on_table=probe_on_table)]
    alpha: Annotated[float, curves.alpha_slider(0.005)]


class Result(Record):
    """The numbers are the prediction at the input `probe`, in the units of t."""

    known: CurveData
    posterior: bayesian.Posterior
    mean: float
    sd: float
    noise_sd: float
    weights_sd: float


def in_arrival_order(data: CurveData) -> CurveData:
    """Points added beyond the tenth come first, the newest first, so that one just added is always seen."""
    order = np.arange(len(data.x))
    return data.take(np.concatenate([order[:9:-1], order[:10]]))


@memo
def seen_data(data: CurveData, seen: int, seed: int) -> CurveData:
    """That many points. When the sample runs out, fresh draws follow. For a table, the last stop is every row."""
    if not data.from_sine:
        return data if seen == MOST_SEEN else data.first(seen)
    return in_arrival_order(data).first(seen).extended(max(min(seen, MOST_SEEN) - len(data.x), 0), seed)


@memo
def belief(data: CurveData, degree: int, alpha: float, beta: float) -> bayesian.Posterior:
    return bayesian.posterior(data.unit_problem, degree, alpha, beta)


def compute(settings: Settings) -> Result:
    data, scale = settings.data, settings.data.t_units.scale
    known, beta = seen_data(data, settings.seen, settings.seed), settings.precision(settings.degree)
    posterior = belief(known, settings.degree, settings.alpha, beta)
    mean, variance = posterior.predict(settings.probe)
    sd, weights_sd = (np.sqrt([variance, posterior.curve_variance(settings.probe)]) * scale).tolist()
    return Result(known, posterior, float(data.t_units.restore(mean)), sd, beta**-0.5 * scale, weights_sd)


def width_panel(data: CurveData, x: Axis, sd: Array, weights_sd: Array, probe: float, result: Result) -> Panel:
    """On a log scale, as the band can be a hundred times wider far from the points than among them."""
    scale, noise = data.t_units.scale, result.noise_sd
    unit = sine.NOISE if data.from_sine else noise
    y = Axis("Sd (log scale)", unit / 40, unit * 200, log=True, ticks=curves.log_ticks(unit / 40, unit * 200))
    total, weights = sd * scale, weights_sd * scale
    over = min(1.25 * total[X < 0.35].max(), y.high / 2.5)
    # The two parts of the total cross each other, so they are named in the legend.
    from_weights = line(X, weights, Role.ACCENT, "From the weights", width=1.6, dash="dash")
    marks: list[Mark] = [
        hline(noise, Role.GUIDE, "From the noise", width=2).in_legend().spoiler().layer("noise_sd"),
        from_weights.in_legend().spoiler().layer("weights_sd"),
        line(X, total, Role.MODEL, "s(x)", width=3),
        label(0, over, "total sd s(x)", Role.MODEL, "top right").spoiler(),
        spot(probe, result.sd, Role.INK).spoiler(),
    ]
    handle = Handle("Where to predict", probe, result.sd, moves_x="probe")
    return Panel("How wide the band is", x, y, marks, handles=[handle], layer="total_sd")


def overflow_warning(mean: Array, sd: Array, t_axis: Axis) -> list[Mark]:
    """Two short lines where the band is widest, at the top or the bottom: whichever the mean stays further from."""
    widest, span = int(sd.argmax()), t_axis.high - t_axis.low
    x, nearby = min(max(X[widest], 0.2), 0.8), abs(X - X[widest]) < 0.4
    t = max((t_axis.high - 0.12 * span, t_axis.low + 0.12 * span), key=lambda t: min(abs(mean[nearby] - t).min(), 0.5))
    first, second = ("the band is wider", "than the chart") if sd[widest] > span else ("", "")
    return [label(x, t, first, Role.MODEL, "top center"), label(x, t, second, Role.MODEL, "bottom center")]


def band_panel(settings: Settings, result: Result, mean: Array, sd: Array) -> Panel:
    """The band is pale with firm edges, so that the points and the mean stay clear where it covers the chart."""
    data, known, posterior, probe = settings.data, result.known, result.posterior, settings.probe
    shown = curves.with_room_for_more(data, settings.seed) if data.from_sine else data
    waiting = in_arrival_order(data).take(slice(settings.seen, None)) if data.from_sine else data.first(0)
    centre, reach = float(posterior.mean.predict(probe)), result.sd / data.t_units.scale
    noise = posterior.beta**-0.5
    marks = [
        area(X, mean + sd, mean - sd, Role.MODEL, "Band: ±1 sd", opacity=0.08, edge=1).in_legend().layer("band"),
        area(X, mean + noise, mean - noise, Role.MODEL, "Noise alone", opacity=0.18).in_legend().layer("noise_band"),
        *layer("band", *overflow_warning(mean, sd, curves.data_axes(shown)[1])),
    ]
    if settings.curves:
        drawn = posterior.sample(draws.normal(0, (settings.degree + 1, CURVES), stream=7)).predict(X).T
        marks.append(line(X, drawn, Role.ACCENT, "Possible curves", width=1.3, opacity=0.8).in_legend().layer("curves"))
    prediction = segments(probe, centre - reach, probe, centre + reach, Role.INK, "The prediction", width=2.4)
    marks += [
        line(X, mean, Role.MODEL, "Mean", width=3).in_legend().layer("mean"),
        prediction.layer("prediction"),
        dots(waiting.x, waiting.t, Role.GUIDE, "Points to come", size=7, hollow=True).in_legend().layer("to_come"),
        curves.data_dots(known.x, known.t, "Points seen"),
    ]
    return curves.data_panel("Where a new point may fall", shown, marks, weight=1.6)


def draw(settings: Settings, result: Result) -> Scene:
    data, known, posterior, probe = settings.data, result.known, result.posterior, settings.probe
    mean, variance = posterior.predict(X)
    sd, weights_sd = np.sqrt(variance), np.sqrt(posterior.curve_variance(X))
    band, spec = band_panel(settings, result, mean, sd), curves.error_spec(data)
    return Scene(
        panels=[band, width_panel(data, band.x, sd, weights_sd, probe, result)],
        readouts={
            "mean": Readout("Mean m(x)", result.mean, curves.target_spec(data), Role.MODEL),
            "sd": Readout("Total sd s(x)", result.sd, spec, Role.INK),
            "noise_sd": Readout("From the noise", result.noise_sd, spec, Role.GUIDE),
            "weights_sd": Readout("From the weights", result.weights_sd, spec, Role.ACCENT),
        },
        takeaway=takeaway(known, posterior, probe, result),
        note=note(settings, known) + settings.noise_note(posterior.beta),
        supplied={"points": curves.rows(data)},
        idle=settings.idle_noise + settings.idle,
        limits={"seen": MOST_SEEN if data.from_sine else len(data.x)},
        in_use={"seen": len(known.x)} if len(known.x) > settings.seen else {},
    )


def note(settings: Settings, known: CurveData) -> str:
    data, seen = settings.data, settings.seen
    if not data.from_sine:
        some = f"The fit uses a random {len(known.x):,} of your {len(data.x):,} rows, and all of them at the last stop"
        return curves.data_note(known, settings.seed, settings.points, use="" if known is data else some)
    added = "Points beyond the tenth are seen first." if len(data.x) > 10 else ""
    fresh = f"After the first {len(data.x)}, points are fresh draws at random inputs." if seen > len(data.x) else ""
    return sentences(settings.note(), added, fresh) + curves.sample_note(len(known.x))


def takeaway(known: CurveData, posterior: bayesian.Posterior, probe: float, result: Result) -> str:
    mean = number(result.mean, curves.target_spec(known))
    sd, noise = (number(each, curves.error_spec(known)) for each in (result.sd, result.noise_sd))
    where = f"{curves.x_name(known)}\u00a0=\u00a0{curves.x_text(known, probe)}"
    start = f"After {plural(len(known.x), 'point')}, the prediction at {where} is {mean}\u00a0±\u00a0{sd}."
    if len(known.x) >= 50 and (inside := posterior.share_within_sd(known.x[:MOST_SEEN], known.t[:MOST_SEEN])) < 0.5:
        return f"{start} But the band holds about {inside:.0%} of the points, not 68%. The degree is too low, or α or β is too high."
    if result.weights_sd > result.noise_sd:
        return f"{start} Most of this uncertainty comes from the weights, and more points nearby would reduce it."
    if result.sd > 1.02 * result.noise_sd:
        return f"{start} More data could bring this uncertainty down to the noise, {noise}, but no further."
    return f"{start} Almost all of this uncertainty is the noise, {noise}, which more data cannot remove."


PRESETS: Presets = {
    "One point": {"seen": 1},
    "Four points": {"seen": 4},
    "Possible curves": {"seen": 6, "curves": True},
    "Figure 1.17": {"seen": 10, "curves": False, **BISHOPS_POINTS},
    "Most points": {"seen": MOST_SEEN},
    "Most points, straight line": {"seen": MOST_SEEN, "degree": 1},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
