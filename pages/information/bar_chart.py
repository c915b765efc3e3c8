"""Bar charts of probabilities, with each value written above its bar."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from pages.kit import Axis, Role
from pages.kit.marks import Label, Mark, apart, bars, label, layer

PROBABILITY = Axis.probability("Probability", 0, 1.25)
SHIFT = 0.21
"""How far each bar of a pair stands from its outcome's tick."""
WIDTH = 0.38
HANDLE_ROOM = {"mode": "markers+text", "marker": {"size": 17, "opacity": 0}}
"""Plotly sets a text clear of its marker, so an invisible marker leaves room for the handle on top of a bar."""


def outcome_axis(title: str, names: Sequence[str]) -> Axis:
    return Axis(title, -0.55, len(names) - 0.45, ticks=dict(enumerate(names)), categories=True)


def value_text(p: float, *, narrow: bool) -> str:
    """Two decimals, but a probability is never rounded to 0 or to 1."""
    if p in (0, 1):
        return f"{p:.0f}"
    text = f"{p:.2f}"
    return {"0.00": "<.01", "1.00": ">.99"}.get(text, text.removeprefix("0") if narrow else text)


def above_handles(labels: Sequence[Label], role: Role, name: str) -> Mark:
    texts = apart(labels, role, name)
    return replace(texts, style=texts.style | HANDLE_ROOM)


def values(x: ArrayLike, heights: ArrayLike, role: Role, name: str, *, narrow: bool) -> Mark:
    tops = np.column_stack([x, heights]).tolist()
    return above_handles([label(at, p, value_text(p, narrow=narrow), role) for at, p in tops], role, f"{name}: values")


def paired_bars(truth: ArrayLike, belief: ArrayLike, names: Sequence[str], layers: Sequence[str]) -> list[Mark]:
    """Two bars for each outcome, with the truth on the left. `names` and `layers` are in the same order."""
    x, marks = np.arange(np.size(truth)), []
    sides = (x - SHIFT, truth, Role.TRUTH, 0.55), (x + SHIFT, belief, Role.MODEL, 0.25)
    for (at, heights, role, opacity), name, layer_name in zip(sides, names, layers, strict=True):
        drawn = bars(at, heights, role, name, width=WIDTH, opacity=opacity).in_legend()
        marks += layer(layer_name, drawn, values(at, heights, role, name, narrow=len(x) > 4))
    return marks
