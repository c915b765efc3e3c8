"""The things that a panel can show. Each is one Plotly scatter trace, which redraws fastest.

An infinite coordinate means "as far as the axis goes". NaN is refused: leave such points out.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from pages.kit.roles import Role
from pages.kit.text import plain

Dash = Literal["solid", "dot", "dash", "dashdot", "longdash"]
Side = Literal[
    "top left", "top center", "top right",
    "middle left", "middle center", "middle right",
    "bottom left", "bottom center", "bottom right",
]  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Mark:
    role: Role
    is_spoiler: bool = False
    layer_name: str = ""
    exported: tuple[Array, Array] | None = None
    """The points for the CSV export, where they are not the ones that are drawn."""

    def layer(self, name: str) -> Self:
        """The name by which a guide shows this mark. A mark with none is in its panel's layer."""
        return replace(self, layer_name=name)

    def stands_for(self, x: ArrayLike, y: ArrayLike) -> Self:
        """Export these positions in place of the drawn ones. NaN leaves a cell empty, as for a jittered height."""
        xs, ys = np.broadcast_arrays(np.asarray(x, dtype=np.float64), np.asarray(y, dtype=np.float64))
        return replace(self, exported=(xs.ravel(), ys.ravel()))

    def decoration(self) -> Self:
        """Left out of the CSV export, because its position stands for no value."""
        return self.stands_for([], [])

    def spoiler(self) -> Self:
        """Hidden while a student predicts, because it gives the answer away."""
        return replace(self, is_spoiler=True)


@dataclass(frozen=True, eq=False)
class Trace(Mark):
    x: Array
    y: Array
    style: dict[str, Any]
    name: str
    """For the key, the text description and the exported numbers."""
    has_legend: bool = False
    shown: int | None = None

    def in_legend(self) -> Self:
        """Named in the key above the chart, for a mark with no room for a label."""
        return replace(self, has_legend=True)

    def first(self, count: int) -> Self:
        """Show only the first points. A mark that only grows is then sent once for a whole sweep."""
        return replace(self, shown=int(count))


@dataclass(frozen=True)
class Label(Mark):
    x: float
    y: float
    text: str
    side: Side


@dataclass(frozen=True)
class Spot(Mark):
    x: float
    y: float
    text: str
    side: Side | None
    hollow: bool


def layer(name: str, *marks: Mark) -> list[Mark]:
    """Several marks in one layer."""
    return [mark.layer(name) for mark in marks]


def spoilers(*marks: Mark) -> list[Mark]:
    """Several marks that give the answer away."""
    return [mark.spoiler() for mark in marks]


def label(x: float, y: float, text: str, role: Role = Role.INK, side: Side = "top center") -> Label:
    """Text beside a point, kept inside the axes."""
    return Label(float(x), float(y), text, side, role=role)


def spot(x: float, y: float, role: Role, text: str = "", side: Side | None = None, *, hollow: bool = False) -> Spot:
    """One large marker for a readout. Beyond an axis it becomes an arrow at the edge, with its number."""
    return Spot(float(x), float(y), text, side, hollow, role=role)


def apart(labels: Sequence[Label], role: Role, name: str, *, size: float | None = None) -> Trace:
    """Labels in a trace of their own. A panel's other labels share one, and are all redrawn when any of them changes.

    `size` is on the scale where the panel's other labels have 14.
    """
    style = {
        "mode": "text",
        "text": [plain(each.text) or "\u00a0" for each in labels],
        "textposition": [each.side for each in labels],
        "textfont": {"color": [each.role.colour() for each in labels]} | ({"size": size} if size else {}),
        "cliponaxis": False,
    }
    x, y = np.array([each.x for each in labels]), np.array([each.y for each in labels])
    return Trace(x, y, style, name, role=role).decoration()


def line(
    x: ArrayLike,
    y: ArrayLike,
    role: Role,
    name: str,
    *,
    width: float = 2.6,
    opacity: float = 1,
    dash: Dash | None = None,
) -> Trace:
    """A curve. With `x` or `y` of shape (K, n), K curves in one trace."""
    return _stroke(*_joined(x, y), role, name, width, opacity, dash)


def paths(
    pieces: Iterable[ArrayLike],
    role: Role,
    name: str,
    *,
    width: float = 2.6,
    opacity: float = 1,
    dash: Dash | None = None,
) -> Trace:
    """Curves of different lengths, each of shape (n, 2), in one trace."""
    return _stroke(*_pieces(pieces), role, name, width, opacity, dash)


def segments(
    x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, role: Role, name: str,
    *, width: float = 1.4, opacity: float = 1, dash: Dash | None = "solid",
) -> Trace:  # fmt: skip
    """Straight lines from each (x0, y0) to its (x1, y1)."""
    x0, y0, x1, y1 = _columns(x0, y0, x1, y1)
    return line(np.hstack([x0, x1]), np.hstack([y0, y1]), role, name, width=width, opacity=opacity, dash=dash)


def vline(x: ArrayLike, role: Role, name: str, *, width: float = 1.4, dash: Dash | None = None) -> Trace:
    """A line across the panel at each `x`: there may be none, one or many."""
    return segments(x, -np.inf, x, np.inf, role, name, width=width, dash=dash)


def hline(y: ArrayLike, role: Role, name: str, *, width: float = 1.4, dash: Dash | None = None) -> Trace:
    return segments(-np.inf, y, np.inf, y, role, name, width=width, dash=dash)


def arrow(x0: float, y0: float, x1: float, y1: float, role: Role, name: str, *, width: float = 2.6) -> Trace:
    shaft = line([x0, x1], [y0, y1], role, name, width=width, dash="solid")
    size = [0, 0 if (x0, y0) == (x1, y1) else 7 + 2 * width]
    head = {"symbol": "arrow", "angleref": "previous", "size": size, "color": role.colour(), "opacity": 1}
    return replace(shaft, style=shaft.style | {"mode": "lines+markers", "marker": head | {"line": {"width": 0}}})


def dots(
    x: ArrayLike, y: ArrayLike, role: Role, name: str,
    *, size: float = 9, opacity: float = 1, hollow: bool = False, symbol: str = "",
) -> Trace:  # fmt: skip
    """Markers. Beyond about 100 that move, drawing falls behind the finger: show a labelled sample."""
    marker = {
        "color": role.colour(0 if hollow else opacity),
        "size": size,
        "symbol": symbol or role.symbol,
        "line": {"color": role.colour(opacity), "width": 1.8 if hollow else 0},
    }
    return Trace(*_joined(x, y), {"mode": "markers", "marker": marker}, name, role=role)


def area(
    x: ArrayLike, upper: ArrayLike, lower: ArrayLike, role: Role, name: str, *, opacity: float = 0.25, edge: float = 0
) -> Trace:
    """The region between two curves. With shapes (K, n), K regions."""
    x, upper, lower = np.broadcast_arrays(x, upper, lower)
    outline = np.concatenate([x, x[..., ::-1]], axis=-1), np.concatenate([upper, lower[..., ::-1]], axis=-1)
    return _fill(*_joined(*outline), role, name, opacity, edge)


def area_under(x: ArrayLike, heights: ArrayLike, role: Role, name: str, *, opacity: float = 0.25) -> Trace:
    """The region between a curve and 0. The export holds the curve, and not the region's outline."""
    return area(x, heights, 0, role, name, opacity=opacity).stands_for(x, heights)


def polygons(pieces: Iterable[ArrayLike], role: Role, name: str, *, opacity: float = 0.2, edge: float = 0) -> Trace:
    """Filled shapes, each of shape (n, 2). A shape that runs the other way round inside another is a hole."""
    return _fill(*_pieces(pieces), role, name, opacity, edge)


def boxes(
    x0: ArrayLike, x1: ArrayLike, y0: ArrayLike, y1: ArrayLike, role: Role, name: str,
    *, opacity: float = 0.3, edge: float = 0,
) -> Trace:  # fmt: skip
    """Rectangles: cells, bands, areas that stand for probabilities."""
    x0, x1, y0, y1 = _columns(x0, x1, y0, y1)
    return _fill(*_joined(np.hstack([x0, x0, x1, x1, x0]), np.hstack([y0, y1, y1, y0, y0])), role, name, opacity, edge)


def bars(
    x: ArrayLike,
    heights: ArrayLike,
    role: Role,
    name: str,
    *,
    width: float = 0.7,
    opacity: float = 0.55,
    edge: float = 1.4,
) -> Trace:
    """Upright bars from 0, centred on `x`."""
    left, right = np.subtract(x, width / 2), np.add(x, width / 2)
    return boxes(left, right, 0, heights, role, name, opacity=opacity, edge=edge).stands_for(x, heights)


def histogram(edges: ArrayLike, heights: ArrayLike, role: Role, name: str, *, opacity: float = 0.35) -> Trace:
    """Touching bars as one outline, which is cheaper than `bars`."""
    y = np.concatenate([[0], np.repeat(heights, 2), [0]])
    return _fill(*_joined(np.repeat(edges, 2), y), role, name, opacity, 1)


def _stroke(x: Array, y: Array, role: Role, name: str, width: float, opacity: float, dash: Dash | None) -> Trace:
    pen = {"color": role.colour(opacity), "width": width, "dash": dash or role.dash, "simplify": False}
    return Trace(x, y, {"mode": "lines", "line": pen}, name, role=role)


def _fill(x: Array, y: Array, role: Role, name: str, opacity: float, edge: float) -> Trace:
    pen = {"color": role.colour(), "width": edge, "dash": "solid", "simplify": False}
    return Trace(
        x,
        y,
        {"mode": "lines", "line": pen, "fill": "toself", "fillcolor": role.colour(opacity, filling=True)},
        name,
        role=role,
    )


def _numbers(values: ArrayLike) -> Array:
    array = np.asarray(values, dtype=np.float64)
    if np.isnan(array).any():
        raise FloatingPointError("a mark was given NaN")
    return array


def _columns(*values: ArrayLike) -> Sequence[Array]:
    return [column.reshape(-1, 1) for column in np.broadcast_arrays(*values)]


def _joined(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """One run of points, with a gap after each row if there are rows."""
    x, y = _numbers(x), _numbers(y)
    if x.shape != y.shape:
        x, y = np.broadcast_arrays(x, y)
    if x.ndim == 2:
        both = np.full((2, x.shape[0], x.shape[1] + 1), np.nan)
        both[0, :, :-1], both[1, :, :-1] = x, y
        x, y = both[0], both[1]
    return x.ravel(), y.ravel()


def _pieces(pieces: Iterable[ArrayLike]) -> tuple[Array, Array]:
    gap = np.full((1, 2), np.nan)
    points = np.concatenate([part for piece in pieces for part in (_numbers(piece).reshape(-1, 2), gap)] or [gap[:0]])
    return points[:, 0], points[:, 1]
