"""Features of pure noise make all distances alike, and nearest neighbours fail."""

from typing import Annotated, NamedTuple

import numpy as np

from core.arrays import Array, Indices
from core.data.columns import Columns
from core.dimensionality.noise_features import contrast, neighbours, vote_accuracy
from core.probability.draws import uniform
from core.refusal import quoted
from pages.dimensionality.labelled import colour_groups, table, table_note
from pages.kit import Axis, Demo, OwnData, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider
from pages.kit.marks import Mark, boxes, dots, hline, line, spot
from pages.kit.memo import memo
from pages.kit.roles import CLASSES
from pages.kit.text import number, percent, plural, sentences

MOST_NEIGHBOURS = 9
EVERY_TEN = tuple(range(0, 1001, 10))
FEW_AMOUNTS = (0, 10, 20, 50, 100, 200, 400, 700, 1000)
"""The amounts of noise that are tried on a large table."""
LARGE = 1000
JITTER = 0.7 * (uniform(0, 200 + MOST_NEIGHBOURS) - 0.5)


class Settings(Record):
    noise: Annotated[int, Slider("Noise features", 0, 1000, 0, step=10, whole=True)]
    k: Annotated[int, Slider("Neighbours k", 1, MOST_NEIGHBOURS, 5, whole=True)]
    seed: Annotated[int, Seed("New noise and point")]
    own: Annotated[Columns, OwnData(need="classes")]


class Trial(NamedTuple):
    """For each amount of noise: the scores, and the first query's distances as shares of its farthest."""

    accuracy: Array
    ratio: Array
    queries: Indices
    to_queries: Array
    nearest: Indices
    to_nearest: Array


@memo
def trial(amounts: tuple[int, ...], seed: int, own: Columns) -> Trial:
    features, labels, _ = table(own)
    queries, k = min(len(labels), 200 if len(labels) <= 20_000 else 100), min(MOST_NEIGHBOURS, len(labels) - 1)
    found = neighbours([column.values for column in features], amounts, k, queries, seed)
    farthest = found.farthest[:, :1]
    return Trial(
        vote_accuracy(found, labels),
        contrast(found),
        found.order[:queries].copy(),
        found.among_queries / farthest,
        found.rows[:, 0].copy(),
        found.near[:, 0] / farthest,
    )


class Result(Record):
    noise: int
    """The number of noise features in use. On a large table it is rounded."""
    k: int
    accuracy: float
    ratio: float
    present: Trial
    """The same as a trial, but at this amount of noise alone, so its arrays have one axis fewer."""
    amounts: tuple[int, ...]
    curves: Trial


def compute(settings: Settings) -> Result:
    noise, rows = settings.noise, len(table(settings.own)[1])
    amounts = FEW_AMOUNTS if rows > LARGE else EVERY_TEN
    if rows > LARGE:
        noise = min(amounts, key=lambda amount: abs(amount - settings.noise))
    tried = amounts if noise in amounts else (noise,)
    found, i, k = trial(tried, settings.seed, settings.own), tried.index(noise), min(settings.k, rows - 1)
    present = Trial(found.accuracy[i], found.ratio[i], found.queries, *(each[i] for each in found[3:]))
    curves = trial(amounts, settings.seed, settings.own)
    return Result(noise, k, float(present.accuracy[k - 1]), float(present.ratio), present, amounts, curves)


@memo
def commonest_share(own: Columns) -> float:
    labels = table(own)[1]
    return float(np.bincount(labels).max() / len(labels))


def query_panel(result: Trial, k: int, own: Columns) -> Panel:
    """The other rows in a band for each class, at their distances from one query."""
    labels, (groups, names) = table(own)[1], colour_groups(own)
    rows, x = result.queries[1:], result.to_queries[1:]
    voters, reach = result.nearest[:k], result.to_nearest[:k]
    # On a large table the voters may be missing from the sample.
    missing = ~(voters[:, None] == rows).any(axis=1)
    rows, x = np.append(rows, voters[missing]), np.append(x, reach[missing])
    band, voting = groups[labels[rows]], (rows[:, None] == voters).any(axis=1)
    y = JITTER[: len(rows)] - band
    marks: list[Mark] = [
        boxes(reach[0], 1, -np.inf, np.inf, Role.GUIDE, "Nearest to farthest", opacity=0.1).decoration().layer("range"),
        *(
            dots(x[band == g], y[band == g], CLASSES[g], name, size=6, opacity=0.75).in_legend()
            for g, name in enumerate(names)
        ),
        dots(x[voting], y[voting], Role.INK, "Nearest", size=13, hollow=True).in_legend().layer("neighbours"),
        spot(0, -groups[labels[result.queries[0]]], Role.INK, "new point", "bottom right").layer("new_point"),
    ]
    across, bands = Axis.share("Distance, as a share of the largest"), Axis.bare(0.45 - len(names), 0.55)
    return Panel(f"Distances from one {'row' if own else 'wine'}", across, bands, marks, weight=1.2, layer="points")


def draw(settings: Settings, result: Result) -> Scene:
    own, noise, k, amounts, curves = settings.own, result.noise, result.k, result.amounts, result.curves
    features, labels, _ = table(own)
    ratios = line(amounts, curves.ratio, Role.ACCENT, "Nearest ÷ farthest", dash="dash")
    accuracies = line(amounts, curves.accuracy[:, k - 1], Role.HELD_OUT, "Accuracy", dash="solid")
    scores: list[Mark] = [
        hline(commonest_share(own), Role.GUIDE, "Guessing").in_legend().layer("guessing"),
        ratios.in_legend().spoiler().layer("ratio_curve"),
        accuracies.in_legend().spoiler().layer("accuracy_curve"),
        spot(noise, result.ratio, Role.ACCENT).spoiler().layer("ratio_curve"),
        spot(noise, result.accuracy, Role.HELD_OUT).spoiler().layer("accuracy_curve"),
    ]
    return Scene(
        panels=[
            query_panel(result.present, k, own),
            Panel("As noise is added", Axis("Noise features", -30, 1030), Axis("Share", 0, 1.04, percent=True), scores),
        ],
        readouts={
            "accuracy": Readout("Accuracy", result.accuracy, ".1%", Role.HELD_OUT),
            "ratio": Readout("Nearest ÷ farthest", result.ratio, ".1%", Role.ACCENT),
        },
        takeaway=takeaway(len(features), result),
        slots={"real": str(len(features)), "noise": str(noise), "typical": number(2 * (len(features) + noise), ",")},
        note=note(curves, own),
        limits={"k": min(MOST_NEIGHBOURS, len(labels) - 1)},
        in_use={} if noise == settings.noise else {"noise": noise},
    )


def note(result: Trial, own: Columns) -> str:
    _, labels, classes = table(own)
    query, queries = classes[labels[result.queries[0]]], len(result.queries)
    noun, amounts = "rows" if own else "wines", ", ".join(map(str, FEW_AMOUNTS))
    scored = f"all {queries} {noun}" if queries == len(labels) else f"the sample of {queries} rows on show"
    return sentences(
        f"The new point's class is {quoted(query) if own else query}. Every feature is scaled to mean 0 and variance 1.",
        f"Accuracy is over {scored}: each is left out in turn, and its neighbours are found among all {len(labels) - 1:,} others.",
        "In a tied vote, the tied class with the nearest voter wins. Guessing always picks the commonest class.",
        f"With this many rows, the noise is rounded to {amounts} features." if len(labels) > LARGE else "",
        table_note(own),
    )


def takeaway(real: int, result: Result) -> str:
    noise, clean = result.noise, result.curves.accuracy[0, result.k - 1]
    near = f"the nearest neighbour is on average {percent(result.ratio)} as far away as the farthest"
    if not noise:
        return f"With only the {real} real features, {near}. The vote is right {clean:.1%} of the time."
    return (
        f"With {plural(noise, 'noise feature')}, {near}. The vote is right {result.accuracy:.1%} of the time, "
        f"against {clean:.1%} without noise."
    )


PRESETS: Presets = {"No noise": {"noise": 0}, "Add 100": {"noise": 100}, "Add 1,000": {"noise": 1000}}
DEMO = Demo(Settings, compute, draw, PRESETS)
