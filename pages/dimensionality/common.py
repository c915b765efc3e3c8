"""What the demos on dimensions share: the labelled table, and numbers too small for a float."""

import math

import numpy as np

from core.arrays import Indices
from core.columns import Column, Columns
from core.datasets import WINE_CREDIT, wine
from pages.kit import CLASSES, Readout, Role, memo, number, shortened, superscript

CIRCLE = np.exp(2j * np.pi * np.arange(61) / 60)
"""As complex numbers."""


@memo
def table(own: Columns) -> tuple[Columns, Indices, tuple[str, ...]]:
    """The visitor's table, or else the wines: its features, each row's class, and the names of the classes."""
    if not own:
        data = wine()
        return tuple(map(Column, data.features, data.x.T)), data.labels, data.classes
    labels, classes = own[-1].as_classes()
    if len(classes) < 2:
        raise ValueError("every row has the same label: pick a label column with at least two classes")
    return own[:-1], labels, classes


@memo
def colour_groups(own: Columns) -> tuple[Indices, list[str]]:
    """Each class's colour, and each colour's name. Beyond three classes, all but the two largest share a colour."""
    _, labels, classes = table(own)
    names = [shortened(name, 25) for name in classes]
    if len(names) <= len(CLASSES):
        return np.arange(len(names)), names
    largest = np.argsort(-np.bincount(labels), kind="stable")[:2]
    groups = np.full(len(names), 2)
    groups[largest] = 0, 1
    return groups, [*(names[i] for i in largest), f"{len(names) - 2} other classes"]


def table_note(own: Columns) -> str:
    if not own:
        return WINE_CREDIT
    return "The smaller classes share a colour, but vote separately." * (len(table(own)[2]) > len(CLASSES))


def from_log(log: float, spec: str = ".3g") -> str:
    """exp(log) as text, however small."""
    if log > -700 or math.isinf(log):
        return number(math.exp(log), spec)
    power = math.floor(log / math.log(10))
    digits, _, carry = f"{math.exp(log - power * math.log(10)):.1e}".partition("e")
    return f"{digits}×10{superscript(power + int(carry))}"


def unless_too_small(log: float) -> float:
    """exp(log), or NaN where a float would wrongly make it 0."""
    return math.exp(log) if log > -700 or math.isinf(log) else math.nan


def small_readout(name: str, log: float, role: Role | None = None, spec: str = ".3g") -> Readout:
    """A share or a size. `spec` applies down to a thousandth, and below that it reads as a power of ten."""
    return Readout(name, unless_too_small(log), spec if log > math.log(0.001) else ".3g", role, otherwise=from_log(log))
