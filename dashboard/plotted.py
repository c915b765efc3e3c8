"""The numbers in a scene's chart and readouts, as CSV."""

import csv
import io
import math
from datetime import UTC, datetime, timedelta

from pages.kit import Axis, Scene
from pages.kit.marks import Spot, Trace

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def as_csv(scene: Scene) -> bytes:
    """One row a point. `piece` counts the separate lines or shapes of one series."""
    out = io.StringIO()
    table = csv.writer(out)
    table.writerow(["panel", "series", "piece", "x_label", "x", "y_label", "y"])
    for panel in scene.panels:
        for mark in panel.marks:
            if isinstance(mark, Trace):
                name, points = mark.name, list(zip(mark.x.tolist(), mark.y.tolist(), strict=True))[: mark.shown]
            elif isinstance(mark, Spot):
                name, points = mark.text or "Marker", [(mark.x, mark.y)]
            else:
                continue
            piece = 1
            for x, y in points:
                if math.isnan(x):
                    piece += 1
                else:
                    table.writerow([_text(panel.title), _text(name), piece, *_cells(x, panel.x), *_cells(y, panel.y)])
    for name, readout in scene.readouts.items():
        table.writerow(
            ["Readouts", name, "", "", "", _text(readout.label), "" if math.isnan(readout.value) else readout.value]
        )
    return out.getvalue().encode("utf-8-sig")  # The mark tells Excel that this is UTF-8.


def _cells(value: float, axis: Axis) -> tuple[str, float | str]:
    shown = float(axis.units.restore(value if math.isfinite(value) else axis.high if value > 0 else axis.low))
    if axis.units.dates:
        return _text(axis.title), (_EPOCH + timedelta(milliseconds=shown)).strftime("%Y-%m-%d %H:%M:%S")
    return _text(axis.title), shown


def _text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
