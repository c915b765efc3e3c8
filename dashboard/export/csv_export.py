"""The numbers in a scene's chart and readouts, as CSV."""

import csv
import io
import math
import re
from datetime import UTC, datetime, timedelta

import numpy as np

from core.arrays import Array
from pages.kit.marks import Mark, Spot, Trace
from pages.kit.scene import Axis, Scene

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_FORMULA_START = re.compile(r"(^|[;,\t\r\n])(?=[\s\"]*[=+\-@])")


def as_csv(scene: Scene) -> bytes:
    """One row a point, with the values that the axes give it. `piece` counts the lines or shapes of one series."""
    out = io.StringIO()
    table = csv.writer(out)
    table.writerow(["panel", "series", "piece", "x_label", "x", "y_label", "y"])
    for panel in scene.panels:
        x_axis = scene.panels[-1].x if scene.stacked and not panel.x.title else panel.x  # Only the lowest is labelled.
        for mark in panel.marks:
            name, x, y = _points(mark)
            gaps = np.isnan(x) & np.isnan(y)
            pieces, x_cells, y_cells = 1 + np.cumsum(gaps), _cells(x, x_axis), _cells(y, panel.y)
            for i in np.flatnonzero(~gaps):
                row = [panel.title, name, pieces[i], x_axis.title, x_cells[i], panel.y.title, y_cells[i]]
                table.writerow(map(as_text, row))
    for name, readout in scene.readouts.items():
        value = "" if math.isnan(readout.value) else readout.value
        table.writerow(map(as_text, ["Readouts", name, "", "", "", readout.label, value]))
    for series, values in scene.exported.items():
        table.writerows(map(as_text, ["Values", series, "", "", "", name, value]) for name, value in values.items())
    return out.getvalue().encode("utf-8-sig")  # The mark tells Excel that this is UTF-8.


def _points(mark: Mark) -> tuple[str, Array, Array]:
    if isinstance(mark, Trace):
        x, y = mark.exported or (mark.x, mark.y)
        return mark.name, x[: mark.shown], y[: mark.shown]
    if isinstance(mark, Spot):
        x, y = mark.exported or (np.array([mark.x]), np.array([mark.y]))
        return mark.text or "Marker", x, y
    return "", np.empty(0), np.empty(0)


def _cells(positions: Array, axis: Axis) -> list[float | str]:
    """An infinite position only means that a line crosses the whole panel, so its cell is empty."""
    values = axis.real(np.where(np.isinf(positions), np.nan, positions))
    if not axis.units.dates:
        return values
    return [
        v if isinstance(v, str) else f"{_EPOCH + timedelta(milliseconds=round(v)):%Y-%m-%d %H:%M:%S}" for v in values
    ]


def as_text(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, and it may split a line at any of the usual separators."""
    return _FORMULA_START.sub(r"\1'", cell) if isinstance(cell, str) else cell
