"""Decision theory for regression: which single number to predict."""

from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.decision.regression_loss import Humps, Skewed, typical_error
from core.probability import draws
from pages.kit import Axis, Choice, Demo, Grid, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider, Switch
from pages.kit.marks import Mark, area_under, dots, label, layer, line, segments, spot, vline
from pages.kit.memo import memo
from pages.kit.text import number

SLICE = Slider("Slice at x", 0, 1.5, 1, step=0.05)
REACH = 2.3
T = np.linspace(-REACH, REACH, 139)
SAMPLE = 150
WEIGHTS, WIDTH = (0.7, 0.3), 0.2
BELL_WIDTH = 0.3
SHAPES = {"humps": "Two humps", "skewed": "Skewed", "bell": "One hump"}
SOURCES = {
    "humps": "p(t | x) = 0.7 N(x, 0.2²) + 0.3 N(−x, 0.2²).",
    "skewed": "t is x − 1 plus exponential noise of mean 1.",
    "bell": "t is a cubic in x, plus Gaussian noise with σ = 0.3.",
}
T_AXIS, Y_AXIS = Axis("Target t", -REACH, REACH), Axis("Prediction y", -REACH, REACH)
ERROR_AXIS = Axis("Typical error", 0, 3.2)
"""The loss itself is nearly flat for a small q and huge for a large one. Its root is a distance in t for every q."""


class Settings(Record):
    prediction: Annotated[float, Slider("Prediction y", -REACH, REACH, 1, step=0.05)]
    q: Annotated[float, Slider("Power q of the loss", 0.1, 4, 2, step=0.1, accepts=(0.1, 10))]
    x: Annotated[float, SLICE]
    shape: Annotated[str, Choice("Targets", SHAPES, folded=True, is_data=True)]
    show_loss: Annotated[bool, Switch("Show the shape of the loss", folded=True)]


class Result(Record):
    loss: float
    best: float
    least: float
    centres: dict[str, float]
    """The mean, the median and the mode of p(t | x)."""


def cubic(x: ArrayLike) -> Array:
    """The mean of the targets that have one hump."""
    centred = np.subtract(x, 0.75)
    return np.asarray(2 * centred**3 + 0.6 * centred)


def conditional(x: float, shape: str) -> Humps | Skewed:
    """p(t | x)."""
    if shape == "bell":
        return Humps(1, cubic(x), BELL_WIDTH)
    return Humps(WEIGHTS, [x, -x], [WIDTH, WIDTH]) if shape == "humps" else Skewed(x - 1)


@memo
def optimum(x: float, q: float, shape: str) -> tuple[float, float]:
    """The best prediction, and its expected loss."""
    target = conditional(x, shape)
    best = target.best_prediction(q)
    return best, float(target.expected_loss(best, q))


def compute(settings: Settings) -> Result:
    q, x, shape = settings.q, settings.x, settings.shape
    loss = float(conditional(x, shape).expected_loss(settings.prediction, q))
    return Result(loss, *optimum(x, q, shape), centres(x, shape))


@memo
def cloud(shape: str) -> Mark:
    """Draws of (x, t)."""
    x, u = np.linspace(SLICE.low, SLICE.high, SAMPLE), draws.uniform(0, SAMPLE)
    noise = draws.normal(0, SAMPLE, stream=1)
    targets = {
        "humps": np.where(u < WEIGHTS[0], x, -x) + WIDTH * noise,
        "skewed": x + conditional(0, "skewed").quantile(u),
        "bell": cubic(x) + BELL_WIDTH * noise,
    }
    return dots(x, targets[shape], Role.DATA, "Data", size=5, opacity=0.5).in_legend().layer("data")


@memo
def best_curve(q: float, shape: str) -> Mark:
    x = np.array([0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.75, 1, 1.25, 1.5])
    if shape == "bell":  # A Gaussian's centre is best for every q.
        x = np.array(SLICE.stops)
        y = cubic(x)
    else:
        y = np.array([conditional(each, shape).best_prediction(q) for each in x])
    return line(x, y, Role.TRUTH, "Best prediction").in_legend().spoiler().layer("best")


def sideways_density(x: float) -> Mark:
    """The single hump, standing on its slice, and facing the side of the chart that has room."""
    t = cubic(x) + BELL_WIDTH * np.linspace(-3.3, 3.3, 45)
    heights = (0.17 if x <= 1.25 else -0.17) * conditional(x, "bell").pdf(t)
    return line(x + heights, t, Role.ACCENT, "p(t | x)").decoration().in_legend().layer("sideways_density")


@memo
def centres(x: float, shape: str) -> dict[str, float]:
    target = conditional(x, shape)
    return {"mean": target.mean, "median": target.median, "mode": target.mode}


@memo
def slice_marks(x: float, shape: str) -> list[Mark]:
    target, middles = conditional(x, shape), centres(x, shape)
    t: Array = np.sort(np.append(T, middles["mode"] - np.array([1e-9, 0])))
    density = area_under(t, target.pdf(t), Role.DATA, "p(t | x)", opacity=0.35)
    marks: list[Mark] = [density.layer("density")]
    for (name, at), share in zip(middles.items(), (0.56, 0.72, 0.88), strict=True):
        height = share * density_top(shape)
        stem = segments(at, 0, at, height, Role.GUIDE, name.capitalize()).stands_for(at, np.nan)
        text = label(at, height, f" {name} ", Role.GUIDE, "top left" if shape == "humps" else "top right")
        marks += layer(name, stem.spoiler(), text.spoiler())
    return marks


def density_top(shape: str) -> float:
    return 1.3 if shape == "skewed" else 2.1


@memo
def loss_curve(x: float, q: float, shape: str) -> Mark:
    errors = typical_error(conditional(x, shape).expected_loss(T, q), q)
    return line(T, errors, Role.ACCENT, "q-th root of the expected loss").spoiler()


def loss_shape_panel(q: float) -> Panel:
    """The points are closest together near 0, where a small q gives a sharp tip."""
    errors = 2 * np.linspace(-1, 1, 121) * np.abs(np.linspace(-1, 1, 121)) ** 1.5
    marks = [
        line(errors[::2], errors[::2] ** 2, Role.GUIDE, "q = 2", width=1.6).in_legend(),
        line(errors, np.minimum(np.abs(errors) ** q, 10), Role.ACCENT, "Your q").in_legend().layer("loss_shape"),
    ]
    return Panel("The loss for one error", Axis("Error y − t", -2, 2), Axis("Loss", 0, 2), marks, layer="squared_shape")


def draw(settings: Settings, result: Result) -> Scene:
    prediction, q, x, shape, middles = settings.prediction, settings.q, settings.x, settings.shape, result.centres
    plane = [
        cloud(shape),
        best_curve(q, shape),
        *([sideways_density(x)] if shape == "bell" else []),
        vline(x, Role.GUIDE, "The slice", width=2).layer("slice"),
        spot(x, prediction, Role.INK).layer("prediction_point"),
    ]
    handles = [Handle("Prediction", x, prediction, moves_y="prediction"), Handle("Slice", x, 0.15 - REACH, moves_x="x")]
    least, yours = typical_error([result.least, result.loss], q)
    losses = [
        loss_curve(x, q, shape),
        spot(result.best, least, Role.TRUTH).spoiler(),
        spot(prediction, yours, Role.INK).spoiler(),
    ]
    guess = vline(prediction, Role.INK, "Your prediction", width=2).in_legend().layer("prediction")
    density_axis = Axis("Density p(t | x)", 0, density_top(shape))
    panels = [
        Panel("Predict t from x", Axis("Input x", -0.06, 1.56), T_AXIS, plane, handles=handles, weight=1.1),
        Panel("The targets in the slice", T_AXIS, density_axis, [*slice_marks(x, shape), guess]),
        Panel("The error of every prediction", Y_AXIS, ERROR_AXIS, losses, layer="loss_curve"),
    ]
    return Scene(
        panels=[loss_shape_panel(q), *panels[:2]] if settings.show_loss else panels,
        readouts={
            "loss": Readout("Your expected loss", result.loss),
            "least": Readout("Least possible", result.least, ".3f", Role.TRUTH),
            "best": Readout("Best prediction", result.best, ".3f", Role.TRUTH),
        },
        slots={"q": number(q), "mean": number(middles["mean"], ".3f")},
        grids=[
            Grid("Three centres of the slice", ["", *middles], [["t", *(number(t, ".3f") for t in middles.values())]])
        ],
        takeaway=takeaway(prediction, q, result),
        actions={"Go to the best": {"prediction": round(result.best, 4)}},
        note=f"The data is invented: {SOURCES[shape]}",
    )


def takeaway(prediction: float, q: float, result: Result) -> str:
    best, loss, least = (number(each, ".3f") for each in (result.best, result.loss, result.least))
    if q == 2:
        rule = f"The expected squared loss is lowest at the mean, {best}."
    elif q == 1:
        rule = f"The expected absolute loss is lowest at the median, {best}."
    else:
        rule = f"With q = {q:g} the expected loss is lowest at {best}. The mode is {number(result.centres['mode'], '.3f')}."
    if loss == least:
        return f"{rule} Your prediction is just as good. The remaining loss of {least} comes from the spread of t."
    return f"{rule} Your prediction of {number(prediction, '.4g')} has an expected loss of {loss}, and the best has {least}."


def best_at(q: float, shape: str) -> dict[str, float]:
    return {"q": q, "prediction": round(optimum(SLICE.default, q, shape)[0], 4)}


PRESETS: Presets = {
    "Squared: the mean": lambda settings: best_at(2, settings.shape),
    "Absolute: the median": lambda settings: best_at(1, settings.shape),
    "Small q": {"q": 0.3},
    "Small q, skewed": {"q": 0.1, "shape": "skewed", "prediction": 0},
    "Shape of the loss": {"q": 1, "show_loss": True},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
