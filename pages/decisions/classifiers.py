"""Boundaries learnt from labelled points, against the optimal one."""

import math
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.data.class_data import MOST_TESTED, Overview
from core.data.columns import Columns
from core.data.datasets import WINE_CREDIT
from core.decision.classifiers import FEWEST_FOR_COVARIANCE
from pages.decisions import class_picture as picture
from pages.decisions import learning
from pages.decisions.learning import NEIGHBOURS, REACH, Sample
from pages.kit import Axis, Choice, Demo, OwnData, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider
from pages.kit.marks import Mark, hline, layer, line, paths, spot
from pages.kit.rows import Points, Rows
from pages.kit.scene import point_handles
from pages.kit.text import plural, sentences

MOST = len(NEIGHBOURS)
LEVELS = range(1, MOST + 1)
SCALES = {
    "neighbours": Axis(
        "Neighbours k",
        0.5,
        MOST + 0.5,
        ticks=dict(zip(LEVELS, map(str, NEIGHBOURS), strict=True)),
        to_real=lambda level: np.interp(level, LEVELS, NEIGHBOURS),
    ),
    "logistic": Axis("Degree", 0.5, MOST + 0.5, ticks={level: str(level) for level in LEVELS}),
    "gaussian": Axis(
        "Covariance: 0 shared, 1 separate",
        0.5,
        MOST + 0.5,
        ticks={1: "0", 5: "0.5", MOST: "1"},
        to_real=lambda level: (level - 1) / (MOST - 1),
    ),
}
TITLES = {
    "neighbours": "Nearest neighbours",
    "logistic": "Logistic regression",
    "gaussian": "A Gaussian for each class",
}
LONE_POINT = (
    (-2, 0.2, 0), (-1.6, 1.3, 0), (-0.8, 0.8, 0), (0, 1.2, 0), (0.6, 0, 0),
    (-0.6, -0.2, 1), (0, -1.3, 1), (0.9, -0.9, 1), (1.8, -1.1, 1), (2.2, 0.1, 1), (2, 2.2, 2),
)  # fmt: skip


class Settings(Record):
    flexibility: Annotated[int, Slider("Flexibility", 1, MOST, 7, whole=True)]
    model: Annotated[str, Choice("Model", {"neighbours": "Neighbours", "logistic": "Logistic", "gaussian": "Gaussian"})]
    data: Annotated[
        str, Choice("Data", {"moons": "Moons", "blobs": "Blobs", "wine": "Wine"}, clears=("points",), is_data=True)
    ]
    add: Annotated[str, Choice("A tap adds", {"0": "C₁", "1": "C₂", "2": "C₃"}, folded=True)]
    seed: Annotated[int, Seed(clears=("points",), folded=True)]
    points: Annotated[Rows, Points("Points", (-REACH, REACH), (-REACH, REACH), most=80, tag="add", classes=3)]
    own: Annotated[Columns, OwnData(need="classes")]


class Result(Record):
    sample: Sample
    cases: Overview
    level: int
    """The flexibility in use. A large table can limit it."""
    train_error: float
    test_error: float
    optimal_error: float
    """NaN for real data, whose distribution is not known."""
    curves: Array
    """Rows of (training error, test error) for each flexibility, before any edits."""


def compute(settings: Settings) -> Result:
    sample, model = learning.sample_of(settings.data, settings.seed, settings.points, settings.own), settings.model
    cases = learning.overview(sample)
    most = learning.most_flexible(cases, model)
    level = min(settings.flexibility, most)
    train_error, test_error = learning.errors(sample, model, learning.fitted_together(sample, model, level))[level]
    curves = np.array(list(learning.errors(sample._replace(points=()), model, range(1, most + 1)).values()))
    return Result(sample, cases, level, train_error, test_error, learning.optimal_error(sample.data), curves)


def draw(settings: Settings, result: Result) -> Scene:
    sample, cases, level, model, own = result.sample, result.cases, result.level, settings.model, settings.own
    sampled, most = not math.isnan(result.optimal_error), len(result.curves)
    marks = [*picture.learnt(sample, model, level)]
    if sampled:
        best = paths(picture.optimal_boundary(sample.data), Role.TRUTH, "Best possible", width=2.2)
        marks.append(best.in_legend().spoiler().layer("best"))
    marks += layer("data", *picture.point_marks(cases))
    rows = [(*x, k) for x, k in zip(cases.x.tolist(), cases.labels.tolist(), strict=True)] if sampled else []
    handles, test = point_handles("points", rows), "Test" if sampled else "Held-out"
    adds = "points" if sampled else ""
    regions = Panel(TITLES[model], *picture.axes(sample), marks, handles=handles, adds=adds, weight=1.9)
    return Scene(
        panels=[regions, error_panel(model, result, test)],
        readouts={
            "train_error": Readout("Training error", result.train_error, ".1%", Role.DATA),
            "test_error": Readout(f"{test} error", result.test_error, ".1%", Role.HELD_OUT),
            "optimal_error": Readout("Best rule's error", result.optimal_error, ".1%", Role.TRUTH, otherwise="unknown"),
        },
        slots={
            "wrong": f"{result.test_error * cases.tested:.0f}",
            "tested": str(cases.tested),
            "trained": str(cases.trained),
            "voters": str(NEIGHBOURS[level - 1]),
        },
        takeaway=too_few_points(cases, model, level) or takeaway(result, test.lower()),
        grids=picture.symbol_key(cases),
        note=sample_note(cases, sample.points) if sampled else table_note(cases, own, model, most),
        supplied={"points": rows},
        idle=[] if sampled else ["add", "points", *["data"] * bool(own)],
        limits={"flexibility": most},
    )


def error_panel(model: str, result: Result, test: str) -> Panel:
    level, curves, edited = result.level, result.curves, result.sample.points
    levels, opacity = np.arange(len(curves)) + 1, 0.35 if edited else 1
    marks: list[Mark] = [
        line(levels, curves[:, 0], Role.DATA, "Training", opacity=opacity).in_legend().layer("train_error"),
        line(levels, curves[:, 1], Role.HELD_OUT, test, opacity=opacity).in_legend().spoiler().layer("test_error"),
        spot(level, result.train_error, Role.DATA).spoiler().layer("train_error"),
        spot(level, result.test_error, Role.HELD_OUT).spoiler().layer("test_error"),
    ]
    if not math.isnan(result.optimal_error):
        marks.insert(0, hline(result.optimal_error, Role.TRUTH, "Least possible").spoiler().layer("least_error"))
    top = next(high for high in (0.3125, 0.5, 1.0625) if curves.max() < high)
    return Panel("Error rates", SCALES[model], Axis("Error", -0.04 * top, top, percent=True), marks)


def too_few_points(cases: Overview, model: str, level: int) -> str:
    """Why the picture is strange, if the points are too few for this model."""
    k, fewest = NEIGHBOURS[level - 1], int(cases.counts[cases.counts > 0].min())
    if np.count_nonzero(cases.counts) == 1:
        return "Every point is of one class, so that class gets the whole plane. Add a point of another class."
    if model == "neighbours" and k >= cases.trained:
        return (
            f"With k = {k} and only {cases.trained} training points, every point takes part in every vote. "
            "So one class gets the whole plane."
        )
    if fewest >= FEWEST_FOR_COVARIANCE:
        return ""
    small = f"One class has only {plural(fewest, 'training point')}."
    if model == "gaussian":
        return f"{small} That is too few to estimate its own covariance, so it uses the shared one."
    if model == "logistic":
        return f"{small} That is very little evidence, so do not trust the shape of its region."
    return f"{small} It can never get more than half of the {k} votes." if 2 * fewest < k else ""


def takeaway(result: Result, test: str) -> str:
    level, curves, edited = result.level, result.curves, result.sample.points
    train_error, test_error, best = result.train_error, result.test_error, int(curves[:, 1].argmin())
    scores = f"The training error is {train_error:.1%}, and the {test} error is {test_error:.1%}."
    if edited:
        return f"{scores} Before your edits, the {test} error was {curves[level - 1, 1]:.1%}."
    if test_error <= curves[best, 1] + 0.01 + 1e-9:
        return f"{scores} No other flexibility does much better with this model."
    better = f"Flexibility {best + 1} lowers the {test} error to {curves[best, 1]:.1%}."
    if level < best + 1 and train_error > curves[best, 0]:
        return f"{scores} The model is under-fitting. {better}"
    if level > best + 1 and train_error < min(curves[best, 0], test_error):
        return f"{scores} The model is over-fitting. {better}"
    return f"{scores} {better}"


def sample_note(cases: Overview, points: Rows) -> str:
    return sentences(
        Points.HOW_TO_EDIT,
        f"The data is invented, and the test uses {cases.tested:,} new points from the same source.",
        "The faint curves are the errors before your edits." if points else "",
    )


def table_note(cases: Overview, own: Columns, model: str, most: int) -> str:
    rows, drawn = cases.trained, len(cases.x)
    return sentences(
        "Only the first two features are used." if len(own) > 3 else "",
        "Both features are standardised for fitting, and shown in their own units.",
        f"Fits use all {plural(rows, 'training row')}, and are tested on {plural(cases.tested, 'held-out row')}.",
        "A tied vote goes to the class that appears first in the table." if model == "neighbours" else "",
        f"The chart shows a sample of {drawn}, and cannot show the very smallest regions." if rows > drawn else "",
        f"Training error is from a sample of {MOST_TESTED:,}." if rows > MOST_TESTED else "",
        f"For a table of this size, the degree stops at {most}." if most < MOST else "",
        WINE_CREDIT if not own else "",
    )


PRESETS: Presets = {
    "One neighbour": {"flexibility": MOST},
    "Straight boundaries": {"model": "logistic", "flexibility": 1},
    "Shared covariance": {"model": "gaussian", "flexibility": 1},
    "Separate covariances": {"model": "gaussian", "flexibility": MOST},
    "Real wines": {"data": "wine", "flexibility": 4},
    "A class of one": {"model": "gaussian", "flexibility": MOST, "points": LONE_POINT},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
