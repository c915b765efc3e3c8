"""A whole learning system, small enough to see: task, data, model, algorithm and evaluation."""

from typing import Annotated

import numpy as np

from core.arrays import Array
from core.data.datasets import DIGITS_CREDIT
from core.data.digits import FULL_INK, HELD_OUT, MOST_TRAINING, SIDE, Reader, held_out, trained_on
from pages.kit import Axis, Demo, Grid, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider
from pages.kit.marks import bars, boxes, label, layer, line, spot
from pages.kit.memo import memo
from pages.kit.rows import Paint, Rows

SIZE = Slider("Training images", 20, MOST_TRAINING, 20, log=True, whole=True)
BLANK = ((0,) * SIDE,) * SIDE
PAGE = Axis.bare(0, SIDE)
DIGITS = Axis("", -0.7, 9.7, ticks={k: str(k) for k in range(10)}, categories=True)
CHANCE = Axis("", 0, 1.2, ticks={0: "0", 0.5: "50%", 1: "100%"})


class Settings(Record):
    size: Annotated[int, SIZE]
    digit: Annotated[int, Seed("Next image", clears=("pixels",))]
    pixels: Annotated[Rows, Paint("The image", SIDE, FULL_INK)]


class Result(Record):
    reader: Reader
    image: Array
    truth: int | None
    """The digit in the image, which is not known for a drawing."""
    probabilities: Array
    reading: int


def compute(settings: Settings) -> Result:
    image, truth = (np.array(settings.pixels, dtype=np.float64), None) if settings.pixels else held_out(settings.digit)
    reader = trained_on(settings.size)
    probabilities = reader.read(image)
    return Result(reader, image, truth, probabilities, int(probabilities.argmax()))


@memo
def learning_curves() -> Array:
    return np.array([(reader.train_accuracy, reader.test_accuracy) for reader in map(trained_on, SIZE.stops)]).T


def image_panel(title: str) -> Panel:
    """The stage draws the pixels over this panel, on screen and in a saved figure."""
    page = boxes(0, SIDE, 0, SIDE, Role.GUIDE, "The image", opacity=0).decoration()
    return Panel(title, PAGE, PAGE, [page], square=True, paints="pixels", layer="image")


def probability_panel(result: Result) -> Panel:
    p, best, truth = result.probabilities, result.reading, result.truth
    marks = [
        bars(np.arange(10), p, Role.MODEL, "The probability of each digit", opacity=0.3),
        bars(best, p[best], Role.MODEL, "The most probable digit", opacity=0.9),
        label(best, p[best] + 0.03, "" if truth is None else "correct" if best == truth else "wrong", Role.MODEL),
    ]
    return Panel("The probability of each digit", DIGITS, CHANCE, marks, layer="probabilities")


def accuracy_panel(size: int, reader: Reader) -> Panel:
    train, test = learning_curves()
    marks = [
        *layer(
            "training",
            line(SIZE.stops, train, Role.DATA, "Training set"),
            label(140, 0.995, "Training set", Role.DATA, "bottom center"),
            spot(size, reader.train_accuracy, Role.DATA),
        ),
        line(SIZE.stops, test, Role.HELD_OUT, "Test set").spoiler().layer("test"),
        label(130, 0.815, "Test set", Role.HELD_OUT, "bottom center").spoiler().layer("test"),
        spot(size, reader.test_accuracy, Role.HELD_OUT).spoiler().layer("test_now"),
    ]
    return Panel(
        "Accuracy",
        Axis("Training images", 16, 1250, log=True, ticks={20: "20", 100: "100", 1000: "1000"}),
        Axis("", 0.7, 1.03, percent=True),
        marks,
    )


def draw(settings: Settings, result: Result) -> Scene:
    size, reader, image, mistakes = settings.size, result.reader, result.image, result.reader.mistakes
    later = mistakes[mistakes > settings.digit % HELD_OUT]
    return Scene(
        panels=[
            image_panel(
                "Your drawing: fill the height" if settings.pixels else f"An image of the digit {result.truth}"
            ),
            probability_panel(result),
            accuracy_panel(size, reader),
        ],
        readouts={
            "reading": Readout("Prediction", result.reading, ".0f", Role.MODEL),
            "confidence": Readout("Its probability", result.probabilities[result.reading], ".1%", Role.MODEL),
            "train_accuracy": Readout("Training accuracy", reader.train_accuracy, ".1%", Role.DATA),
            "test_accuracy": Readout("Test accuracy", reader.test_accuracy, ".1%", Role.HELD_OUT),
        },
        takeaway=takeaway(size, result),
        slots={"right": str(HELD_OUT - len(mistakes)), "tested": str(HELD_OUT)},
        grids=[five_parts(size, len(mistakes))],
        note=DIGITS_CREDIT,
        actions={
            "Next mistake": {"digit": int(later[0] if len(later) else mistakes[0]), "pixels": ()},
            "Clear and draw": {"pixels": BLANK},
        },
        supplied={"pixels": image},
        exported={"Ink": {f"Row {r + 1}, column {c + 1}": float(ink) for (r, c), ink in np.ndenumerate(image)}},
    )


def five_parts(size: int, mistakes: int) -> Grid:
    rows = [
        ("Task", "64 pixels in, a digit out"),
        ("Data", f"{size:,} labelled images"),
        ("Model", "A probability for each digit"),
        ("Algorithm", "Fit 650 parameters, pick the tallest bar"),
        ("Evaluation", f"{mistakes} mistakes in {HELD_OUT} test images"),
    ]
    return Grid("The five parts of a learning system", ["", "Here"], rows)


def takeaway(size: int, result: Result) -> str:
    reader, reading, truth = result.reader, result.reading, result.truth
    if not result.image.any():
        verdict = f"Even a blank page is read as {reading}, because the probabilities must sum to 1."
    elif truth is None:
        verdict = f"It reads your drawing as {reading}."
    else:
        verdict = f"It reads this {truth} correctly." if truth == reading else f"It misreads this {truth} as {reading}."
    return (
        f"After learning from {size:,} images, the model reads {reader.train_accuracy:.1%} of them correctly, "
        f"and {reader.test_accuracy:.1%} of the test images. {verdict}"
    )


PRESETS: Presets = {"Two of each": {"size": 20}, "A hundred": {"size": 100}, "A thousand": {"size": 1000}}
DEMO = Demo(Settings, compute, draw, PRESETS)
