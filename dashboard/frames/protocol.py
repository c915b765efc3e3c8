"""Turns the messages of schema.py into bytes. stage/network/protocol.js reads them."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence

from dashboard.frames import schema
from pages.kit.demo import State

Parts = dict[str, str]
"""A frame's parts, each already written as JSON, so that it is quick to see which ones have changed."""
to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, allow_nan=False, check_circular=False).encode


def parts(frame: schema.Frame) -> Parts:
    """Raises ValueError if the frame holds a number that JSON cannot."""
    return {name: to_json(part) for name, part in frame.items() if name != "traces"} | {
        f"traces.{index}.{name}": to_json(part)
        for index, trace in enumerate(frame["traces"])
        for name, part in trace.items()
    }


def batch(state: State, slider: str | None, frames: Iterable[tuple[str, Parts]]) -> bytes:
    """A compressed `schema.Batch`, from each stop and its frame."""
    known: Parts = {}
    deltas = []
    for stop, frame in frames:
        changes = {name: part for name, part in frame.items() if known.get(name) != part}
        deltas.append(_joined({"stop": to_json(stop), "changes": _joined(changes)}))
        known |= frame
    text = _joined({"state": to_json(state), "slider": to_json(slider), "frames": f"[{','.join(deltas)}]"})
    # Typed text can hold half of a surrogate pair, which UTF-8 cannot. Its backslash escape is valid JSON.
    return zlib.compress(text.encode(errors="backslashreplace"), level=2)


def message(header: Mapping[str, object], batches: Sequence[bytes]) -> bytes:
    """One line of JSON, which also gives the size of each batch, and then the batches end to end."""
    return b"".join([json.dumps({**header, "sizes": list(map(len, batches))}).encode(), b"\n", *batches])


def _joined(fields: Parts) -> str:
    """A JSON object, from values that are JSON already."""
    return "{" + ",".join(f'"{name}":{value}' for name, value in fields.items()) + "}"
