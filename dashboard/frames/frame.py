"""Turns a demo's scene into a frame: everything that the stage needs to show one state."""

import json
import logging
import math
import traceback
from base64 import b64encode
from typing import Any

from core.arrays import Array
from core.data.columns import Columns
from core.refusal import Refusal
from dashboard.frames import protocol, schema
from dashboard.frames.figure import figure
from pages.kit.demo import Demo, State
from pages.kit.marks import Trace
from pages.kit.roles import Colour
from pages.kit.rows import Bars
from pages.kit.scene import Cell, Panel, Scene
from pages.kit.text import number, plain, value_text

_log = logging.getLogger(__name__)


def render(demo: Demo, state: State, own: Columns = ()) -> protocol.Parts:
    """The frame of a checked state. If it cannot be computed, the only part is a sentence that says why."""
    try:
        arguments = demo.arguments(state, own)
        return protocol.parts(_frame(demo, demo.scene_of(arguments), arguments))
    except Refusal as error:
        cause = str(error)
        refusal = f"{cause[:1].upper()}{cause[1:].removesuffix('.')}."
    except Exception as error:  # noqa: BLE001
        # The message could quote a visitor's data, so only the place is logged.
        _log.error("%s in %s\n%s", type(error).__name__, demo.id, "".join(traceback.format_tb(error.__traceback__)))
        refusal = "This setting could not be drawn. Try another, or press Reset."
    return {"refusal": protocol.to_json(refusal)}


def _frame(demo: Demo, scene: Scene, arguments: dict[str, Any]) -> schema.Frame:
    drawn = figure(scene.panels)
    readouts = scene.readouts
    bars = {name: arguments[name] for name, control in demo.controls.items() if isinstance(control, Bars)}
    return {
        "refusal": None,
        "traces": list(map(_trace, drawn["data"])),
        "kinds": [f"{trace['xaxis']} {trace['mode']} {trace.get('fill', '')}" for trace in drawn["data"]],
        "layout": {"axes": drawn["layout"], "panels": list(map(_panel, scene.panels)), "isStacked": scene.stacked},
        "description": " ".join(map(_description, scene.panels)),
        "legend": _legend(scene),
        "readouts": [
            {"name": name, "label": each.label, "unit": each.unit, "colour": each.role.colour() if each.role else None}
            for name, each in readouts.items()
        ],
        "values": [{"text": each.text, "exact": json.dumps(float(each.value))} for each in readouts.values()],
        "slots": _slider_texts(demo, scene, arguments) | scene.texts,
        "layers": _layers(scene),
        "takeaway": scene.takeaway,
        "note": scene.note,
        "grids": [
            {"caption": grid.caption, "header": grid.header, "rows": grid.rows, "wraps": grid.wraps}
            for grid in scene.grids
        ],
        "actions": {label: None if values is None else demo.written(values) for label, values in scene.actions.items()},
        "supplied": demo.written(bars | dict(scene.supplied)),
        "adjustments": {"idle": scene.idle, "limits": scene.limits, "sliders": _sliders(demo, scene, arguments)},
        "editing": _editing(scene),
    }


def _trace(drawn: schema.Json) -> schema.Trace:
    style = dict(drawn)
    return {"x": _numbers(style.pop("x")), "y": _numbers(style.pop("y")), "info": style.pop("meta"), "style": style}


def _numbers(values: Array) -> schema.Numbers:
    return {"itemBytes": values.itemsize, "base64": b64encode(values.tobytes()).decode()}


def _panel(panel: Panel) -> schema.Panel:
    x, y = ((axis.low, axis.high) for axis in (panel.x, panel.y))
    return {
        "title": plain(panel.title),
        "weight": panel.weight,
        "square": panel.square,
        "textRoom": panel.text_room,
        "x": x,
        "y": y,
    }


def _sliders(demo: Demo, scene: Scene, arguments: dict[str, Any]) -> dict[str, schema.SliderAdjustment]:
    shown: dict[str, schema.SliderAdjustment] = {
        name: {"value": None if math.isnan(value) else float(value)} for name, value in scene.in_use.items()
    }
    for name, slider in demo.sliders.items():
        if slider.on_table and arguments.get("own"):
            scale = slider.on_table(arguments["own"])
            shown[name] = {
                "label": scale.label,
                "text": value_text(float(scale.units.restore(arguments[name])), scale.units),
            }
    return shown


def _slider_texts(demo: Demo, scene: Scene, arguments: dict[str, Any]) -> dict[str, str]:
    """A guide's words can show a slider's value."""
    values = {
        name: min(scene.in_use.get(name, arguments[name]), scene.limits.get(name, math.inf)) for name in demo.sliders
    }
    return {name: number(value, ".4g") for name, value in values.items() if not math.isnan(value)}


def _layers(scene: Scene) -> schema.Layers:
    """A layer's colour is that of its first mark."""
    colours: dict[str, Colour] = {}
    for panel in scene.panels:
        for mark in panel.marks:
            colours.setdefault(panel.layer_of(mark), mark.role.colour())
    return {"panels": [panel.layers for panel in scene.panels], "colours": colours}


def _description(panel: Panel) -> str:
    axes = " against ".join(title for title in (panel.y.title, panel.x.title) if title)
    names = ", ".join(dict.fromkeys(mark.name for mark in panel.marks if isinstance(mark, Trace)))
    return (
        f"Chart: {panel.title or axes}. {f'It plots {axes}. ' if axes else ''}{f'It shows: {names}.' if names else ''}"
    )


def _legend(scene: Scene) -> list[schema.LegendGroup]:
    columns = [scene.panels] if scene.stacked else [scene.panels[:1], scene.panels[1:]]
    return [
        {
            "weight": panels[0].weight,
            "entries": [
                _legend_entry(mark, panel.layer_of(mark))
                for panel in panels
                for mark in panel.marks
                if isinstance(mark, Trace) and mark.has_legend
            ],
        }
        for panels in columns
        if panels
    ]


def _legend_entry(mark: Trace, layer: str) -> schema.LegendEntry:
    style = mark.style
    if "fill" in style:
        shape, colour = "fill", style["fillcolor"]
    elif "line" in style:
        shape, colour = style["line"]["dash"], style["line"]["color"]
    else:
        outline = style["marker"]["line"]
        shape, colour = f"mark {style['marker']['symbol']}{' hollow' if outline['width'] else ''}", outline["color"]
    return {"name": mark.name, "shape": shape, "colour": colour, "isSpoiler": mark.is_spoiler, "layer": layer}


def _editing(scene: Scene) -> schema.Editing:
    handles: list[schema.Handle] = []
    editing: schema.Editing = {"handles": handles, "adds": None, "paints": None}
    for index, panel in enumerate(scene.panels):
        handles += [
            {
                "panel": index,
                "label": handle.label,
                "x": float(min(max(handle.x, panel.x.low), panel.x.high)),
                "y": float(min(max(handle.y, panel.y.low), panel.y.high)),
                "movesX": _target(handle.moves_x),
                "movesY": _target(handle.moves_y),
            }
            for handle in panel.handles
        ]
        if panel.adds:
            editing["adds"] = {"panel": index, "control": panel.adds}
        if panel.paints:
            editing["paints"] = {"panel": index, "control": panel.paints}
    return editing


def _target(moved: str | Cell | None) -> schema.Target | None:
    if isinstance(moved, tuple):
        control, row, column = moved
        return {"control": control, "row": row, "column": column}
    return {"control": moved} if moved else None
