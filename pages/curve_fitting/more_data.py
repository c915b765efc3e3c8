"""More data as a cure for over-fitting."""

import math
from typing import Annotated

import numpy as np

from core import sine
from core.arrays import Array
from core.data.curve_data import MAX_DEGREE, CurveData
from pages.curve_fitting import common, curves
from pages.curve_fitting.common import ScoredFit, error_text, visibly_below
from pages.curve_fitting.curves import SampleSettings
from pages.kit import Axis, Demo, Presets, Record, Scene, Slider
from pages.kit.memo import memo
from pages.kit.text import number, plural

COUNT = Slider("Points N", 10, 1000, 15, log=True, whole=True, accepts=(5, 1000))
least_rms = memo(sine.least_rms)


class Settings(SampleSettings):
    count: Annotated[int, COUNT]
    degree: Annotated[int, Slider("Degree M", 0, MAX_DEGREE, 9, whole=True)]


class Result(Record):
    pool: CurveData
    """Every point that the slider can reach."""
    used: CurveData
    scored: ScoredFit
    counts: list[int]
    errors: Array
    """The learning curves: the training and test errors for each of `counts`."""


@memo
def all_points(data: CurveData, seed: int) -> CurveData:
    """The ten points, then more at random inputs. A table brings its own rows."""
    return curves.with_room_for_more(data, seed).extended(1000, seed) if data.from_sine else data


@memo
def first_points(pool: CurveData, count: int) -> CurveData:
    """Cached, so that all degrees share one factorisation of these points."""
    return pool.first(count)


@memo
def learning_curves(pool: CurveData, degree: int) -> tuple[list[int], Array]:
    counts = sorted({min(int(stop), len(pool.x)) for stop in COUNT.stops})
    return counts, np.array([common.errors(first_points(pool, count), degree) for count in counts])


def compute(settings: Settings) -> Result:
    pool = all_points(settings.data, settings.seed)
    used = first_points(pool, settings.count)
    return Result(pool, used, common.scored_fit(used, settings.degree), *learning_curves(pool, settings.degree))


def draw(settings: Settings, result: Result) -> Scene:
    pool, data, scored = result.pool, result.used, result.scored
    marks = [curves.data_dots(data.x, data.t), common.fit_line(scored)]
    axis = Axis("Points N", min(9, len(data.x) - 1), 1100, log=True)
    note = f"This demo fits a random {len(data.x):,} of your {len(pool.x):,} rows."
    if data.from_sine:
        source = settings.note(movable=False)
        note = f"{source} Later points fall at random inputs."
    return Scene(
        panels=[
            curves.data_panel("The fit", pool, marks, movable=False),
            common.error_panel(data, axis, result.counts, result.errors, len(data.x), scored),
        ],
        readouts=common.error_readouts(data, scored),
        takeaway=takeaway(data, settings.degree, scored.train_rms, scored.test_rms),
        note=note + curves.sample_note(len(data.x)) + common.error_note(data),
        idle=settings.idle,
        limits={"count": len(pool.x)},
    )


def takeaway(data: CurveData, degree: int, train: float, test: float) -> str:
    if math.isnan(train):
        return curves.TOO_CLOSE
    start = (
        f"With {len(data.x):,} points and {plural(degree + 1, 'weight')}, the training error is {error_text(data, train)} "
        f"and the {common.unseen_error(data)} is {error_text(data, test)}."
    )
    if train == test == 0:
        return f"{start} The points lie exactly on the curve."
    floor = least_rms(degree, data.noise)
    if data.from_sine and floor > 1.2 * data.noise and visibly_below(data, data.noise, floor):
        return f"{start} The model under-fits: even endless data would leave a test error of {floor:.3f}."
    if test > 1.15 * train and visibly_below(data, train, test):
        return f"{start} The gap between them shows that the model over-fits."
    if train > 1.15 * test and visibly_below(data, test, train):
        return f"{start} These points happen to lie further from the curve than new ones do."
    if data.from_sine:
        return f"{start} They are close. No amount of data takes the test error below the noise, {number(data.noise)}."
    return f"{start} They are close, so there is little over-fitting."


PRESETS: Presets = {
    "Fewest points": {"count": 10},
    "Up to 15 points": {"count": 15},
    "Up to 100 points": {"count": 100},
    "Most points": {"count": 1000},
    "Most points, straight line": {"count": 1000, "degree": 1},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
