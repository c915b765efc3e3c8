"""A classifier's cross-entropy loss: the surprise of the true class."""

import math
from typing import Annotated

import numpy as np

from core.information import NATS_PER, cross_entropy, information
from pages.information.bar_chart import PROBABILITY, SHIFT, outcome_axis, paired_bars
from pages.information.common import LOG, SAME, Unit, amount, amount_axis, in_unit, readout
from pages.kit import Axis, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.marks import line, segments, spot
from pages.kit.rows import Row
from pages.kit.text import number

ANIMALS = ("cat", "dog", "fox")
TARGET = (1, 0, 0)
CHANCES = np.geomspace(0.004, 1, 90)


class Settings(Record):
    cat: Annotated[float, Slider("Probability of cat", 0, 1, 0.4, step=0.01)]
    dog: Annotated[float, Slider("Probability of dog", 0, 1, 0.35, step=0.01)]
    unit: Unit


class Result(Record):
    prediction: Row
    mistake: float
    """The 0–1 loss, which is NaN when the cat ties for first place."""
    loss: float


def compute(settings: Settings) -> Result:
    cat, left = settings.cat, round(1 - settings.cat, 12)
    y = cat, min(settings.dog, left), max(round(left - settings.dog, 12), 0.0)
    mistake = math.nan if abs(cat - max(y[1:])) < SAME else float(cat < max(y[1:]))
    return Result(y, mistake, **in_unit(settings.unit, loss=cross_entropy(TARGET, y)))


def draw(settings: Settings, result: Result) -> Scene:
    y, cat, unit = result.prediction, settings.cat, settings.unit
    prediction = paired_bars(TARGET, y, ("Target t", "Prediction y"), ("target", "prediction"))
    curve = [
        line(CHANCES, information(CHANCES) / NATS_PER[unit], Role.INK, f"−{LOG[unit]} y", width=2)
        .in_legend()
        .spoiler()
        .layer("curve"),
        segments(cat, 0, cat, result.loss, Role.ACCENT, "Cross-entropy loss", width=4)
        .stands_for(cat, result.loss)
        .in_legend()
        .spoiler(),
        spot(cat, result.loss, Role.ACCENT, number(result.loss, ".3f"), "top right" if 0.01 < cat < 0.85 else None)
        .decoration()
        .spoiler(),
    ]
    handles = [Handle("Cat", SHIFT, y[0], moves_y="cat"), Handle("Dog", 1 + SHIFT, y[1], moves_y="dog")]
    chance, losses = Axis("Predicted probability of cat", -0.03, 1.03), amount_axis("Loss", 0, 7.2, unit)
    return Scene(
        panels=[
            Panel("The photo shows a cat", outcome_axis("Class", ANIMALS), PROBABILITY, prediction, handles=handles),
            Panel("The loss of this prediction", chance, losses, curve, layer="loss"),
        ],
        readouts={
            "loss": readout("Cross-entropy loss", result.loss, unit, Role.ACCENT),
            "mistake": Readout("0–1 loss", result.mistake, ".0f", otherwise="a tie"),
        },
        takeaway=takeaway(y, result, unit),
        slots={"log": LOG[unit], "cat": number(cat), "unit": unit},
        limits={"dog": round(1 - cat, 12)},
    )


def takeaway(y: Row, result: Result, unit: str) -> str:
    loss = amount(result.loss, unit)
    if y[0] == 0:
        return "The model gave the true class probability 0, so the loss is infinite. No number of good predictions can make up for it."
    if y[0] == 1:
        return "The model is certain and right. The prediction equals the target, so the loss is 0."
    if math.isnan(result.mistake):
        verdict = "The cat ties for first place."
    elif not result.mistake:
        verdict = "The model correctly predicts cat."
    elif abs(y[1] - y[2]) < SAME:
        verdict = "The model is wrong: dog and fox tie for first place."
    else:
        verdict = f"The model wrongly predicts {'fox' if y[2] > y[1] else 'dog'}."
    return f"{verdict} The loss is {loss}. It depends only on the probability of the true class, {number(y[0], '.4g')}."


PRESETS: Presets = {
    "Barely right": {},
    "Dog wins": {"dog": 0.6},
    "Sure and right": {"cat": 0.98, "dog": 0.01},
    "Sure and wrong": {"cat": 0.01, "dog": 0.98},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
