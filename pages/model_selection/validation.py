"""Choosing the degree on a validation set, and why the winner's validation error is too low."""

from typing import Annotated

import numpy as np

from core import selection, sine
from core.arrays import Array
from core.data.curve_data import MAX_DEGREE, CurveData
from core.polynomial import Fit
from pages.curve_fitting import curves
from pages.curve_fitting.curves import GRID, MOST_ROWS, CurveSettings, top_degree
from pages.kit import Axis, Demo, Grid, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider, Switch
from pages.kit.marks import Mark, histogram, label, layer, line, segments, spoilers, spot, vline
from pages.kit.memo import memo
from pages.kit.text import distinct_spec, number, plural, sentences

SETS = 200
LARGEST = 100
SIZE = Slider("Validation points", 1, LARGEST, 4, log=True, whole=True, accepts=(1, MOST_ROWS))
X = GRID[::2]
BINS = np.linspace(0, 1, 41)


class Settings(CurveSettings):
    size: Annotated[int, SIZE]
    draw: Annotated[int, Seed("New validation set")]
    repeat: Annotated[bool, Switch("Show many validation sets")]
    by_hand: Annotated[bool, Switch("Choose the degree myself", folded=True)]
    degree: Annotated[int, Slider("Degree M", 0, MAX_DEGREE, 1, whole=True, folded=True)]


class Result(Record):
    """Many validation sets are tried, and one of them is shown. Errors are RMS errors."""

    trials: selection.ValidationTrials
    x: Array
    t: Array
    validation: Array
    """Each degree's error on the set that is shown."""
    test: Array
    winner: int
    degree: int
    """The degree on show, which is the winner unless it is chosen by hand."""
    fit: Fit


def split(data: CurveData) -> tuple[CurveData, CurveData, CurveData]:
    """A table's training rows, validation rows and test rows: a half and two quarters."""
    quarter = len(data.x) // 4
    return data.take(slice(2 * quarter, None)), data.take(slice(quarter)), data.take(slice(quarter, 2 * quarter))


@memo
def trained(data: CurveData) -> tuple[list[Fit], Array]:
    """The candidates, and their mean squared errors on test data."""
    if data.from_sine:
        fits = selection.candidates(data.unit_problem, top_degree(data))
        return fits, np.array([sine.population_rms(each) ** 2 for each in fits])
    training, _, test = split(data)
    fits = selection.candidates(training.problem, top_degree(data))
    return fits, selection.validation_errors(fits, test.x[None], test.t[None])[0]


def validation_sets(data: CurveData, size: int, seed: int) -> tuple[Array, Array]:
    """Inputs and targets (sets, points). On a table, the slider's last stop is one set of all its validation rows."""
    if data.from_sine:
        x, t = sine.scattered(min(size, LARGEST) * SETS, seed, stream=5)
        return x.reshape(-1, SETS).T, t.reshape(-1, SETS).T
    pool = split(data)[1]
    size = len(pool.x) if size == LARGEST else min(size, len(pool.x))
    # Larger sets are tried fewer times, so that the work stays bounded.
    chosen = selection.windows(len(pool.x), size, max(1, min(SETS, SETS * LARGEST // size)))
    return pool.x[chosen], pool.t[chosen]


@memo
def run_trials(data: CurveData, size: int, seed: int) -> selection.ValidationTrials:
    (fits, test), squared = trained(data), data.t_units.scale**2
    return selection.ValidationTrials(
        selection.validation_errors(fits, *validation_sets(data, size, seed)) * squared, test * squared
    )


def compute(settings: Settings) -> Result:
    data, size, seed = settings.data, settings.size, settings.seed
    trials, (x, t) = run_trials(data, size, seed), validation_sets(data, size, seed)
    shown = settings.draw % len(x)
    errors, winner = np.sqrt(trials.validation[shown]), int(trials.winners[shown])
    fits = trained(data)[0]
    degree = min(settings.degree, len(fits) - 1) if settings.by_hand else winner
    return Result(trials, x[shown], t[shown], errors, np.sqrt(trials.test), winner, degree, fits[degree])


def fit_panel(data: CurveData, training: CurveData, result: Result) -> Panel:
    x, t = result.x[:LARGEST], result.t[:LARGEST]
    marks = [
        segments(x, t, x, result.fit.predict(x), Role.HELD_OUT, "Validation residuals", opacity=0.6).layer("residuals"),
        line(X, result.fit.predict(X), Role.MODEL, "Fit", width=3).in_legend().layer("fit"),
        curves.data_dots(training.x, training.t, "Training set"),
        curves.data_dots(x, t, "Validation set", Role.HELD_OUT, hollow=True).layer("validation_set"),
    ]
    return curves.data_panel("A fit to the training set", data, marks, weight=1.3)


def error_panel(data: CurveData, result: Result) -> Panel:
    degrees, degree, winner, unit = np.arange(len(result.test)), result.degree, result.winner, data.t_units.scale
    marks = [
        line(degrees, result.test, Role.TRUTH, "Test error", width=2).in_legend().spoiler().layer("test_error"),
        spot(degree, result.test[degree], Role.TRUTH).spoiler().layer("test_error"),
        *layer(
            "validation_error",
            line(degrees, result.validation, Role.HELD_OUT, "Validation error", dash="solid").in_legend(),
            spot(degree, result.validation[degree], Role.HELD_OUT),
            label(winner, 1.4 * unit, "winner", Role.HELD_OUT, "bottom center"),
            segments(winner, 0, winner, 1.2 * unit, Role.HELD_OUT, "The winner", width=1, dash="dot").decoration(),
        ),
    ]
    return Panel(
        "The lowest validation error wins",
        curves.degree_axis(top_degree(data)),
        Axis("RMS error", 0, 1.4 * unit),
        marks,
    )


def winners_panel(data: CurveData, trials: selection.ValidationTrials) -> Panel:
    edges = BINS * (0.8 if data.from_sine else max(2.2 * trials.test.min() ** 0.5, 0.01 * data.t_units.scale))
    scores, claimed, delivered = np.sqrt(trials.winning_scores), trials.claimed, trials.delivered
    counts, _ = np.histogram(np.minimum(scores, edges[-1]), edges)
    marks: list[Mark] = [
        histogram(edges, counts / counts.max(), Role.HELD_OUT, "Winning scores").stands_for(scores, np.nan),
        vline(claimed, Role.HELD_OUT, "Average validation error", width=2.2, dash="solid"),
        label(claimed, 1.2, " validation ", Role.HELD_OUT, "middle left" if claimed <= delivered else "middle right"),
        *layer(
            "average_test",
            vline(delivered, Role.TRUTH, "Average test error", width=2.2),
            label(delivered, 1.2, " test ", Role.TRUTH, "middle right" if claimed <= delivered else "middle left"),
        ),
    ]
    axes = Axis("The winner's RMS error", 0, edges[-1]), Axis.bare(0, 1.35)
    return Panel("Many validation sets", *axes, spoilers(*marks), weight=0.8, layer="winners")


def draw(settings: Settings, result: Result) -> Scene:
    data, trials, size, spec = settings.data, result.trials, len(result.x), curves.error_spec(settings.data)
    training, pool, test = (data, data, data) if data.from_sine else split(data)
    wins, score = np.bincount(trials.winners, minlength=top_degree(data) + 1), result.validation[result.degree]
    table = Grid(
        f"Wins in {plural(len(trials.winners), 'validation set')}",
        ["M", *map(str, range(len(wins)))],
        [["wins", *map(str, wins)]],
        wraps=True,
    )
    panels = [fit_panel(data, training, result), error_panel(data, result)]
    use = (
        f"{len(training.x):,} of your rows are for training and {len(test.x):,} for testing. Validation sets come from "
        f"the other {len(pool.x):,}, and the slider's last stop uses them all"
    )
    return Scene(
        panels=[*panels, winners_panel(data, trials)] if settings.repeat else panels,
        readouts={
            "score": Readout("Validation error", score, spec, Role.HELD_OUT),
            "test_rms": Readout("Test error", result.test[result.degree], spec, Role.TRUTH),
            "claimed": Readout("Average validation error", trials.claimed, spec, Role.HELD_OUT),
            "delivered": Readout("Average test error", trials.delivered, spec, Role.TRUTH),
        },
        takeaway=takeaway(trials, result.winner, size, spec),
        slots={"winner": str(result.winner), "squares": number(size * score**2), "sets": str(len(trials.winners))},
        grids=[table] if settings.repeat else [],
        note=sentences(
            settings.note(use=use),
            "Validation points are new points from the same wave, and the test error is exact."
            if data.from_sine
            else "",
            "The histogram's last bar includes all larger errors." if settings.repeat else "",
        ),
        supplied={"points": curves.rows(data)},
        limits={"size": LARGEST if data.from_sine else len(pool.x), "degree": len(result.test) - 1},
        in_use={"size": size} if size > settings.size else {},
        idle=[] if settings.by_hand else ["degree"],
    )


def takeaway(trials: selection.ValidationTrials, winner: int, size: int, spec: str) -> str:
    if not float(format(min(trials.claimed, trials.delivered), spec.lstrip(","))):  # A small error must not read as 0.
        spec = distinct_spec(trials.claimed, trials.delivered)
    claimed, delivered, sets = number(trials.claimed, spec), number(trials.delivered, spec), len(trials.winners)
    if len(trials.test) == 1:
        return (
            "The training inputs determine only a constant, so there is nothing to choose. "
            f"Its error averages {claimed} in validation and {delivered} in testing."
        )
    start = f"On {plural(size, 'validation point')}, degree {winner} wins."
    if not trials.claimed and not trials.delivered:
        return f"{start} It predicts the validation and test points exactly, so no other degree can do better."
    if sets == 1:
        return (
            f"{start} Its validation error is {claimed}. "
            f"Report its test error, {delivered}, because the test rows played no part in the choice."
        )
    both = f"{start} Over {sets} such sets, the winner's error averages {claimed} in validation and {delivered} in testing."
    if trials.claimed < 0.9 * trials.delivered:
        return f"{both} So the validation error is too low."
    if trials.claimed <= 1.1 * trials.delivered:
        return f"{both} The two agree to within 10%."
    return f"{both} Here the test points happen to be easier."


PRESETS: Presets = {
    "1 point": {"size": 1},
    "4 points": {"size": 4},
    "20 points": {"size": 20},
    "The most points": {"size": LARGEST},
    "Many sets": {"repeat": True},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
