"""What a demo returns: panels, readouts, the numbers for its formulas, and a takeaway."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.data.columns import Units
from pages.kit.marks import Mark
from pages.kit.roles import Role
from pages.kit.text import number


@dataclass(frozen=True)
class Axis:
    """A labelled range. It must not depend on a slider, so that it holds still while things move."""

    title: str
    low: float
    high: float
    _: KW_ONLY
    log: bool = False
    ticks: Mapping[float, str] | None = None
    """Positions and their labels. Empty for a bare axis; None for round numbers."""
    percent: bool = False
    units: Units = field(default_factory=Units)
    """Marks are given in standardised values, and shown in these units."""
    to_real: Callable[[Array], ArrayLike] | None = None
    """The values that positions stand for, where the scale is warped: `np.square` on a square-root axis."""
    categories: bool = False
    """The ticks name things, and a position stands for the nearest of them."""

    @classmethod
    def bare(cls, low: float, high: float) -> Self:
        """With no title and no ticks, for a picture whose positions are not numbers to be read."""
        return cls("", low, high, ticks={})

    @classmethod
    def share(cls, title: str) -> Self:
        """From 0% to 100%, with room for a marker at either end."""
        return cls(title, -0.03, 1.03, percent=True)

    @classmethod
    def probability(cls, title: str, low: float, high: float) -> Self:
        """With ticks at 0, 0.5 and 1. The range may go beyond them, to leave room for labels."""
        return cls(title, low, high, ticks={0: "0", 0.5: "0.5", 1: "1"})

    def real(self, positions: ArrayLike) -> list[float | str]:
        """What each position stands for. On a bare axis, or at NaN, that is nothing: an empty text."""
        drawn = np.atleast_1d(np.asarray(positions, dtype=np.float64))
        values: Sequence[float | str]
        if self.categories and self.ticks:
            names, gaps = list(self.ticks.values()), np.abs(drawn[:, None] - list(self.ticks))
            values = [names[nearest] for nearest in gaps.argmin(axis=1)]
        elif self.to_real:
            values = np.asarray(self.to_real(drawn), dtype=np.float64).tolist()
        elif self.ticks == {} and not self.title:
            values = [""] * len(drawn)
        else:
            values = self.units.restore(drawn).tolist()
        return ["" if math.isnan(position) else value for position, value in zip(drawn, values, strict=True)]


Cell = tuple[str, int, int]
"""A number inside a control: its name, row and column."""


@dataclass(frozen=True)
class Handle:
    """A handle at (x, y). Dragging it writes its position into the controls that it moves."""

    label: str
    """Also its identity from one picture to the next, so no two handles of a scene have the same."""
    x: float
    y: float
    _: KW_ONLY
    moves_x: str | Cell | None = None
    """A slider's name, or a cell."""
    moves_y: str | Cell | None = None


def point_handles(control: str, points: Iterable[Sequence[float]], labels: Sequence[str] = ()) -> list[Handle]:
    """A handle on each row of a `Points` control."""
    return [
        Handle(
            labels[i] if labels else f"Point {i + 1}", row[0], row[1], moves_x=(control, i, 0), moves_y=(control, i, 1)
        )
        for i, row in enumerate(points)
    ]


def bar_handles(control: str, x: Iterable[float], heights: Iterable[float], label: str = "Bar") -> list[Handle]:
    """A handle on top of each bar of a `Bars` control."""
    tops = enumerate(zip(x, heights, strict=True))
    return [Handle(f"{label} {i + 1}", at, height, moves_y=(control, 0, i)) for i, (at, height) in tops]


@dataclass(frozen=True)
class Panel:
    """One pair of axes. Marks are drawn in order, with spots and labels on top."""

    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    _: KW_ONLY
    handles: Sequence[Handle] = ()
    weight: float = 1
    """Its share of the room."""
    square: bool = False
    """One unit is as long on x as on y."""
    text_room: tuple[float, float] | None = None
    """For a picture of a table: the width and height that its labels need, in ems. They then grow to fill the panel."""
    adds: str = ""
    """The `Points` control that a tap on this panel adds to."""
    paints: str = ""
    """The `Paint` control that covers this panel."""
    layer: str = ""
    """The layer of the marks that name none. A guide shows a panel when it shows any of the panel's layers."""

    def layer_of(self, mark: Mark) -> str:
        return mark.layer_name or self.layer

    @property
    def layers(self) -> list[str]:
        return sorted({self.layer, *map(self.layer_of, self.marks)} - {""})


@dataclass(frozen=True)
class Readout:
    """A number on show. A label fits in about 22 characters."""

    label: str
    value: float
    spec: str = ".3f"
    role: Role | None = None
    _: KW_ONLY
    unit: str = ""
    otherwise: str = ""
    """Shown when the value is NaN, which stands for “there is no such number”."""

    @property
    def text(self) -> str:
        if not math.isnan(self.value):
            return number(self.value, self.spec)
        if not self.otherwise:
            raise FloatingPointError(f"the readout “{self.label}” is NaN")
        return self.otherwise


@dataclass(frozen=True)
class Grid:
    """A small table of results. The first cell of each row is its heading."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    wraps: bool = False
    """For many columns: they flow onto further lines."""


@dataclass(frozen=True, kw_only=True)
class Scene:
    panels: Sequence[Panel]
    """One to three. They stand side by side, and one above the other on a phone."""
    readouts: Mapping[str, Readout]
    takeaway: str
    slots: Mapping[str, str] = field(default_factory=dict)
    """Text for the formulas' slots. A readout fills the slot of its own name."""
    grids: Sequence[Grid] = ()
    note: str = ""
    """Small print under the chart, such as whose data it is. It follows the fixed note of the demo's Markdown."""
    stacked: bool = False
    """The panels share their x axis, so they stand one above the other on any screen."""
    actions: Mapping[str, Mapping[str, Any] | None] = field(default_factory=dict)
    """Buttons that set computed values, such as {"Solve": {"slope": -1.27}}. None disables one, in its place."""
    supplied: Mapping[str, Any] = field(default_factory=dict)
    """The rows or bars on show for a control whose value is (). The first edit starts from them."""
    idle: Sequence[str] = ()
    """Controls that do nothing at these settings. They keep their places, disabled and with no value."""
    in_use: Mapping[str, float] = field(default_factory=dict)
    """Sliders that edited data overrides, with the value that the data has. NaN if it has none."""
    limits: Mapping[str, float] = field(default_factory=dict)
    """Sliders that the data cuts short, with their last useful value. The demo treats more as that.

    For a choice or for typed bars, it is how many of the options or the bars to offer.
    """
    exported: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """Numbers that the screen rounds and the CSV export holds in full, such as {"Weights": {"w0": 0.31, …}}."""

    @property
    def texts(self) -> dict[str, str]:
        """What each live number of the formulas and the guide shows."""
        return {name: readout.text for name, readout in self.readouts.items()} | dict(self.slots)
