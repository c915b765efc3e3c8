"""Bayes' rule as areas: two boxes of apples and oranges."""

import math
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.probability.bayes_rule import evidence, joint, posterior
from core.probability.discrete import from_counts
from pages.kit import Axis, Choice, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.marks import Mark, boxes, dots, label, spoilers
from pages.kit.rows import Rows, Table
from pages.kit.text import distinct_spec, number, percent

FRUITS = ("apple", "orange")
BOXES = (("red", Role.CLASS_1), ("blue", Role.CLASS_2))
LOOKS = {"orange": (Role.ACCENT, "circle"), "apple": (Role.TRUTH, "diamond")}
CONTENTS = ((2, 6), (3, 1))
QUARTERS = {0: "0", 0.25: "0.25", 0.5: "0.5", 0.75: "0.75", 1: "1"}


class Settings(Record):
    red: Annotated[float, Slider("Prior P(red)", 0, 1, 0.4, step=0.02)]
    seen: Annotated[str, Choice("The fruit is", {"orange": "An orange", "apple": "An apple"})]
    contents: Annotated[
        Rows, Table("In the boxes", ("Red", "Blue"), ("Apples", "Oranges"), default=CONTENTS, high=12, whole=True)
    ]


class Result(Record):
    """The arrays have the red box first. A probability that is not defined is NaN."""

    likelihood: Array
    joint: Array
    evidence: float = math.nan
    posterior: float = math.nan


def compute(settings: Settings) -> Result:
    if not all(map(any, settings.contents)):
        return Result(np.full(2, np.nan), np.full(2, np.nan))
    prior = [settings.red, 1 - settings.red]
    likelihood = from_counts(settings.contents, axis=1)[:, FRUITS.index(settings.seen)]
    total = evidence(prior, likelihood)
    after = float(posterior(prior, likelihood)[0]) if total else math.nan
    return Result(likelihood, joint(prior, likelihood), total, after)


def laid_out(count: int, left: float, right: float, low: float, high: float, lift: float) -> list[tuple[float, float]]:
    """Places for the fruit in a rectangle, in centred rows. `lift` leaves room for a label underneath."""
    if not count or right - left < 0.03:
        return []
    rows = math.ceil(count / max(1, min(5, int((right - left) / 0.1))))
    across, gap = math.ceil(count / rows), min(0.11, (high - low) / (rows + 1))
    middle = (low + high) / 2 + (lift if high - low > 0.19 else 0)
    return [
        (
            (left + right) / 2 + 0.085 * (i % across - (min(across, count - i // across * across) - 1) / 2),
            middle + gap * ((rows - 1) / 2 - i // across),
        )
        for i in range(count)
    ]


def square_panel(settings: Settings, result: Result) -> Panel:
    red, seen = settings.red, settings.seen
    other = FRUITS[1 - FRUITS.index(seen)]
    marks: list[Mark] = []
    places: dict[str, list[tuple[float, float]]] = {seen: [], other: []}
    for k, (name, role) in enumerate(BOXES):
        counts, (left, right) = settings.contents[k], (0, red, 1)[k : k + 2]
        share = float(np.nan_to_num(result.likelihood[k]))
        marks += [
            boxes(left, right, 0, 1, role, f"The {name} box", opacity=0.05, edge=1.6).decoration().layer(name),
            boxes(left, right, 0, share, role, f"The {name} box and an {seen}", opacity=0.26, edge=1.6)
            .stands_for(right - left, result.likelihood[k])
            .layer(f"{name}_area"),
        ]
        if right - left > 0.15:
            marks.append(label((left + right) / 2, 1.01, f"{name.capitalize()} box", role).layer(name))
        if right - left > 0.11 and share > 0.19:
            area = number(result.joint[k])
            marks.append(
                label((left + right) / 2, 0.012, f"area {area}" if right - left > 0.21 else area)
                .spoiler()
                .layer("areas")
            )
        if not math.isnan(result.evidence):
            places[seen] += laid_out(int(counts[FRUITS.index(seen)]), left, right, 0, share, 0.05)
            places[other] += laid_out(int(counts[FRUITS.index(other)]), left, right, share, 1, 0)
    for fruit, points in places.items():
        (x, y), (role, symbol) = np.reshape(points, (-1, 2)).T, LOOKS[fruit]
        opacity = 1 if fruit == seen else 0.55
        marks.append(
            dots(x, y, role, fruit.capitalize(), size=16, opacity=opacity, symbol=symbol)
            .in_legend()
            .decoration()
            .layer(f"{fruit}s")
        )
    return Panel(
        "Two boxes of fruit",
        Axis("Width: probability of picking the box", -0.005, 1.005, ticks=QUARTERS),
        Axis(f"Height: share of {seen}s", 0, 1.12, ticks=QUARTERS),
        marks,
        handles=[Handle("The wall between the boxes", red, 0.5, moves_x="red")],
        weight=1.9,
    )


def belief_text(box: str, p: float) -> str:
    """As much as fits in a bar of width p."""
    if p <= 0.11:
        return ""
    share = "100%" if p == 1 else percent(p)
    return f"{box} {share}" if p > 0.24 else share


def belief_panel(red: float, seen: str, after: float) -> Panel:
    marks: list[Mark] = []
    for y, share, when in ((1, red, "Prior"), (0, after, f"Posterior, given an {seen}")):
        edges = [0, 0, 0] if math.isnan(share) else [0, share, 1]
        marks.append(label(0, y + 0.53, when, side="top right"))
        for (name, role), left, right in zip(BOXES, edges, edges[1:], strict=False):
            text = belief_text(name, right - left)
            drawn = [
                boxes(
                    left, right, y, y + 0.5, role, f"{when}: {name}", opacity=0.05 if y else 0.26, edge=1.6
                ).decoration(),
                label((left + right) / 2, y + 0.25, text, side="middle center"),
            ]
            marks += drawn if y else spoilers(*drawn)
    return Panel("Which box was it?", Axis.bare(-0.005, 1.005), Axis.bare(-0.1, 1.95), marks, layer="beliefs")


def draw(settings: Settings, result: Result) -> Scene:
    red, seen, (if_red, if_blue) = settings.red, settings.seen, result.likelihood
    terms = {
        "if_red": if_red,
        "if_blue": if_blue,
        "red_and": result.joint[0],
        "blue_and": result.joint[1],
        "red": red,
        "blue": 1 - red,
    }
    return Scene(
        panels=[square_panel(settings, result), belief_panel(red, seen, result.posterior)],
        readouts={
            "evidence": Readout(f"P({seen})", result.evidence, ".3g", otherwise="undefined"),
            "posterior": Readout(
                f"Posterior P(red | {seen})", result.posterior, ".3g", role=Role.CLASS_1, otherwise="undefined"
            ),
        },
        takeaway=takeaway(red, seen, result),
        slots={name: "?" if math.isnan(value) else number(value) for name, value in terms.items()},
    )


def takeaway(red: float, seen: str, result: Result) -> str:
    after, (if_red, if_blue) = result.posterior, result.likelihood
    if math.isnan(result.evidence):
        return "No fruit can be taken from an empty box. Put at least one fruit in each box."
    if math.isnan(after):
        return f"An {seen} can never be taken here, so a probability “given an {seen}” is not defined."
    if red in (0, 1):
        return f"The prior says that the box is certainly {'red' if red else 'blue'}, and no fruit can change that."
    if if_red == if_blue:
        return (
            f"Both boxes hold the same share of {seen}s, so the fruit tells you nothing. "
            f"The probability of the red box stays at {number(red, 'g')}."
        )
    if not if_red or not if_blue:
        box = "red" if if_red else "blue"
        return f"Only the {box} box holds any {seen}s, so seeing one proves that the box is {box}."
    spec, likelier = distinct_spec(red, after, 1), if_red > if_blue
    return (
        f"An {seen} is {'more' if likelier else 'less'} likely from the red box than from the blue box. So seeing one "
        f"{'raises' if likelier else 'lowers'} the probability of the red box from {number(red, spec)} to {number(after, spec)}."
    )


PRESETS: Presets = {
    "The lecture's boxes": {"red": 0.4, "contents": CONTENTS},
    "Red is rare": {"red": 0.1},
    "Same mix in both": {"contents": ((2, 6), (1, 3))},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
