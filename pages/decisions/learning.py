"""The data and the fits behind the demo on learnt boundaries."""

import math
from dataclasses import replace

import numpy as np

from core.arrays import Array, Indices
from core.class_data import MOST_TESTED, ClassData, Source, blobs, moons
from core.classifiers import GaussianClasses, Logistic, Neighbours, error_rate
from core.columns import Columns
from pages.kit import Rows, memo

REACH = 3.5
NEIGHBOURS = (31, 21, 15, 11, 9, 7, 5, 3, 1)
"""k at each flexibility, from 1 up."""
MOST_WEIGHTS, MOST_WORK = 170, 3e6
"""Limits on a logistic fit: its weights, and its weights times its rows."""


def source(data: str, own: Columns) -> Source | None:
    return None if own or data == "wine" else moons() if data == "moons" else blobs()


@memo
def class_data(data: str, seed: int, points: Rows, own: Columns) -> ClassData:
    """The visitor's table, or the wines, or a sample with any edits."""
    known = source(data, own)
    if known is None:
        return ClassData.from_columns(own, seed) if own else ClassData.wine(seed)
    if points:
        rows = np.array(points)
        return replace(class_data(data, seed, (), own), x=rows[:, :2], labels=rows[:, 2].astype(np.intp))
    return ClassData.from_source(known, seed, REACH)


def most_flexible(cases: ClassData, model: str) -> int:
    """High degrees on a large table would keep the visitor waiting."""
    if model != "logistic":
        return len(NEIGHBOURS)
    allowed = min(MOST_WEIGHTS, MOST_WORK / len(cases.x)) / len(cases.classes)
    return max((d for d in range(1, len(NEIGHBOURS) + 1) if math.comb(d + 2, 2) <= allowed), default=1)


@memo
def neighbours(cases: ClassData) -> Neighbours:
    return Neighbours(cases.x, cases.labels, len(cases.classes))


@memo
def smooth_fit(cases: ClassData, model: str, flexibility: int) -> GaussianClasses | Logistic:
    if model == "logistic":
        return Logistic(cases.x, cases.labels, len(cases.classes), degree=flexibility)
    return GaussianClasses(cases.x, cases.labels, len(cases.classes), (flexibility - 1) / (len(NEIGHBOURS) - 1))


def predict(cases: ClassData, model: str, flexibility: int, points: Array) -> Indices:
    if model == "neighbours":
        return neighbours(cases).predict(points, NEIGHBOURS[flexibility - 1])
    return smooth_fit(cases, model, flexibility).predict(points)


def errors(cases: ClassData, model: str, flexibility: int) -> tuple[float, float]:
    """On the training points (a sample, if there are many), and on the test points."""
    train = error_rate(predict(cases, model, flexibility, cases.x[:MOST_TESTED]), cases.labels[:MOST_TESTED])
    return train, error_rate(predict(cases, model, flexibility, cases.test_x), cases.test_labels)


@memo
def error_curves(cases: ClassData, model: str) -> Array:
    return np.array([errors(cases, model, level) for level in range(1, most_flexible(cases, model) + 1)])


@memo
def optimal_error(data: str) -> float:
    """The error of the rule that knows the source, on the same test points."""
    known, cases = source(data, ()), class_data(data, 0, (), ())
    return error_rate(known.scores(cases.test_x).argmax(axis=0), cases.test_labels) if known else math.nan
