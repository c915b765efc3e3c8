"""The calculus of variations: bend a whole function until the loss's derivative is 0 at every input."""

from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.decision.variations import average_over_inputs, conditional_loss, functional_derivative
from core.probability import draws
from pages.decisions.regression_loss import SOURCES, WEIGHTS, WIDTH
from pages.kit import Axis, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider, Switch
from pages.kit.marks import Mark, area, area_under, dots, hline, label, layer, line, spot
from pages.kit.memo import memo
from pages.kit.rows import Points, Rows
from pages.kit.text import number

SAMPLE = 120
X = np.linspace(0, 1, 41)
X_AXIS = Axis("Input x", -0.04, 1.04)
SLOPE = WEIGHTS[0] - WEIGHTS[1]


def through(*heights: float) -> Rows:
    """Knots that are evenly spaced from x = 0 to x = 1."""
    return tuple((k / (len(heights) - 1), height) for k, height in enumerate(heights))


def knots_control(name: str, default: Rows) -> Points:
    return Points(name, (0, 1), (-1, 1), least=5, most=5, default=default, is_data=False)


class Settings(Record):
    blend: Annotated[float, Slider("Blend to best", 0, 1.5, 0, step=0.02)]
    x: Annotated[float, Slider("Read off at x", 0, 1, 0.75, step=0.05)]
    two: Annotated[bool, Switch("Two targets", folded=True)]
    knots: Annotated[Rows, knots_control("Knots", through(0, 0.25, 0.5, 0.75, 1))]
    second_knots: Annotated[Rows, knots_control("Knots for the second target", through(0, 0, 0, 0, 0))]


class Prediction(Record):
    """A function for one target. It is straight between its knots, and then blended with the target's mean."""

    knots: Array
    blend: float
    is_second: bool

    def mean(self, x: ArrayLike) -> Array:
        return np.asarray(np.subtract(0.5, x) if self.is_second else np.multiply(SLOPE, x))

    def variance(self, x: ArrayLike) -> Array:
        return np.asarray(WIDTH**2 + (0 if self.is_second else 1 - SLOPE**2) * np.square(x))

    def start(self, x: ArrayLike) -> Array:
        inputs, heights = self.knots[np.argsort(self.knots[:, 0], kind="stable")].T
        return np.asarray(np.interp(np.asarray(x, dtype=np.float64), inputs, heights))

    def y(self, x: ArrayLike) -> Array:
        return (1 - self.blend) * self.start(x) + self.blend * self.mean(x)

    def loss(self, x: ArrayLike) -> Array:
        return conditional_loss(self.y(x), self.mean(x), self.variance(x))

    def derivative(self, x: ArrayLike) -> Array:
        return functional_derivative(self.y(x), self.mean(x))

    @property
    def bends(self) -> Array:
        return np.unique([0, *self.knots[:, 0], 1])


class Result(Record):
    predictions: list[Prediction]
    loss: float
    least: float
    derivative: float


def compute(settings: Settings) -> Result:
    """With two targets, the loss is the squared distance, which is the sum of the two squared losses."""
    predictions = [Prediction(np.array(settings.knots), settings.blend, False)]
    if settings.two:
        predictions.append(Prediction(np.array(settings.second_knots), settings.blend, True))
    return Result(
        predictions,
        loss=sum(average_over_inputs(each.loss, each.bends) for each in predictions),
        least=sum(average_over_inputs(each.variance) for each in predictions),
        derivative=float(predictions[0].derivative(settings.x)),
    )


@memo
def cloud(is_second: bool) -> Mark:
    x = np.linspace(0, 1, SAMPLE)
    centres = 0.5 - x if is_second else np.where(draws.uniform(0, SAMPLE) < WEIGHTS[0], x, -x)
    t = centres + WIDTH * draws.normal(0, SAMPLE, stream=1 + is_second)
    return dots(x, t, Role.DATA, "Data", size=5, opacity=0.4).layer("data")


def function_panel(settings: Settings, prediction: Prediction) -> Panel:
    x, is_second = prediction.bends, prediction.is_second
    best = line([0, 1], prediction.mean([0, 1]), Role.TRUTH, "Best: E[t | x]", width=2).spoiler()
    start = line(x, prediction.start(x), Role.GUIDE, "Before blending", width=1.6)
    if is_second:
        yours = line(x, prediction.y(x), Role.HELD_OUT, "Your y₂(x)").in_legend()
        marks = [cloud(True), start.layer("start"), yours, best.layer("best")]
    else:
        marks = [
            cloud(False),
            start.layer("start"),
            line(x, prediction.y(x), Role.MODEL, "Your y(x)", width=3).in_legend(),
            best.in_legend().layer("best"),
            spot(settings.x, float(prediction.y(settings.x)), Role.INK).layer("here"),
        ]
    control, name = ("second_knots", "Second target's knot") if is_second else ("knots", "Knot")
    handles = [Handle(f"{name} {k + 1}", at, y, moves_y=(control, k, 1)) for k, (at, y) in enumerate(prediction.knots)]
    title, target = ("The second target", "Target t₂") if is_second else ("Your function", "Target t")
    return Panel(title, X_AXIS, Axis(target, -1.5, 1.5), marks, handles=handles, weight=1.3, layer="function")


def derivative_panel(settings: Settings, result: Result) -> Panel:
    first, *others = result.predictions
    x = first.bends
    marks = [
        area(x, first.derivative(x), 0, Role.MODEL, "Derivative", edge=1.6).stands_for(x, first.derivative(x)),
        hline(0, Role.GUIDE, "Zero", dash="solid").decoration(),
        *(line(each.bends, each.derivative(each.bends), Role.HELD_OUT, "Derivative for y₂") for each in others),
        label(0, 2.4, "y is too high", Role.GUIDE, "bottom right"),
        label(0, -2.9, "y is too low", Role.GUIDE, "top right"),
        spot(settings.x, result.derivative, Role.INK).layer("derivative_here"),
    ]
    return Panel("The derivative of the loss", X_AXIS, Axis("Derivative", -3, 2.5), marks, layer="derivative")


def loss_panel(prediction: Prediction) -> Panel:
    x = np.union1d(X, prediction.bends)
    noise, loss = prediction.variance(x), prediction.loss(x)
    marks = [
        line(x, loss, Role.ACCENT, "Loss at x").in_legend().layer("loss_at_x"),
        *layer(
            "noise",
            area_under(x, noise, Role.TRUTH, "Noise").spoiler(),
            label(0.97, 0.02, "noise", Role.TRUTH, "top left").spoiler(),
        ),
    ]
    return Panel("The expected loss at each x", X_AXIS, Axis("Loss", 0, 1.6), marks)


def draw(settings: Settings, result: Result) -> Scene:
    first, *others = result.predictions
    return Scene(
        panels=[
            *(function_panel(settings, each) for each in result.predictions),
            derivative_panel(settings, result),
            *([] if others else [loss_panel(first)]),
        ],
        readouts={
            "loss": Readout("Your expected loss", result.loss, ".3f", Role.ACCENT),
            "least": Readout("Least possible", result.least, ".3f", Role.TRUTH),
            "excess": Readout("Avoidable loss", result.loss - result.least),
            "derivative": Readout("Derivative at x", result.derivative, ".3f", Role.MODEL),
        },
        slots={"y": number(float(first.y(settings.x)), ".3f"), "mean": number(float(first.mean(settings.x)), ".3f")},
        takeaway=takeaway(settings, result),
        note=f"The data is invented: x is uniform from 0 to 1, and {SOURCES['humps']}"
        + (" The second target is 0.5 − x plus Gaussian noise with σ = 0.2." if others else ""),
    )


def takeaway(settings: Settings, result: Result) -> str:
    excess = result.loss - result.least
    if excess < 1e-14:
        which = "Each function is the mean of its own target" if settings.two else "Your function is the mean of t"
        return f"{which}, so the derivative is 0 at every x. The remaining loss of {result.least:.3f} is noise."
    return (
        f"Your expected loss is {result.loss:.3f}. Of this, {result.least:.3f} is noise, "
        f"and {number(excess, '.3f' if excess >= 5e-4 else '.1g')} can be removed by moving to the mean at every x."
    )


PRESETS: Presets = {
    "The best function": {"knots": through(0, 0.1, 0.2, 0.3, 0.4)},
    "Too far": {"blend": 1.5},
    "A zigzag": {"knots": through(0.6, -0.6, 0.9, -0.4, 0.8)},
    "Exercise 1.25": {"two": True},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
