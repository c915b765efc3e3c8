"""What tests in several folders share: reference values, and ways to reach every setting of every demo."""

import csv
import io
import json
import random
import re
import sys
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from core.data.columns import DAY, Column
from dashboard.export.csv_export import as_csv
from dashboard.frames.protocol import to_json
from pages.course.chapter import DEMOS
from pages.kit.controls import Choice, OwnData, Seed, Slider, Switch, Text
from pages.kit.rows import Bars, Paint, Points, Table

every_demo = pytest.mark.parametrize("demo", DEMOS.values(), ids=DEMOS)


@cache
def _facts():
    return {fact["id"]: fact for fact in json.loads(Path(__file__).with_name("chapter_values.json").read_text("utf-8"))}


def assert_fact(name, actual, *keys):
    """Compare with a high-precision reference value, or the part of it under `keys`, at its own tolerance."""
    fact = _facts()[name]
    expected = fact["value"]
    for key in keys:
        expected = expected[key]
    _assert_close(actual, expected, fact)


def _assert_close(actual, expected, fact):
    if isinstance(expected, dict):
        assert set(actual) == set(expected)
        for key in expected:
            _assert_close(actual[key], expected[key], fact)
    elif fact["rtol"] == 0:
        assert list(actual) == [int(each) for each in expected]
    else:
        expected = np.array(expected, dtype=float)
        assert np.shape(actual) == expected.shape
        np.testing.assert_allclose(actual, expected, rtol=fact["rtol"], atol=fact["atol"])


def place(demo, line, text=""):
    """A demo's Markdown file, and the first line from `line` on that holds the word `text`."""
    return place_in(Path(sys.modules[demo.module].__file__).with_suffix(".md"), line, text)


def place_in(path, line, text=""):
    later = list(enumerate(path.read_text("utf-8").splitlines(), 1))[line - 1 :]
    found = next((number for number, each in later if re.search(rf"(?<!\w){re.escape(text)}(?!\w)", each)), line)
    return f"{path.name}, line {found if text else line}"


def readouts(demo_id, **values):
    return {name: readout.value for name, readout in DEMOS[demo_id].at(**values).readouts.items()}


def at_question(demo_id, **changes):
    """The readouts at the settings that the demo's question loads."""
    return readouts(demo_id, **{**DEMOS[demo_id].words.question.values, **changes})


def right_answer(demo_id):
    return next(answer.text for answer in DEMOS[demo_id].words.question.answers if answer.right)


def exported(scene, series):
    """The rows of one series in a scene's CSV export."""
    return [row for row in csv.DictReader(io.StringIO(as_csv(scene).decode("utf-8-sig"))) if row["series"] == series]


def unpacked(batch):
    """A batch as {stop: the frame's parts}, read as the stage reads it."""
    frames, frame = {}, {}
    for delta in json.loads(zlib.decompress(batch))["frames"]:
        frames[delta["stop"]] = frame = frame | {name: to_json(part) for name, part in delta["changes"].items()}
    return frames


def ends(control):
    """A control's most extreme values."""
    match control:
        case Slider():
            return [control.low, control.high]
        case Choice():
            return list(control.options)
        case OwnData():
            return [False]
        case Switch():
            return [False, True]
        case Seed():
            return [0, 999_999_999]
        case Text():
            return ["", "a", "<b>$x$</b> 雨 😀\n=1", "".join(chr(0x4E00 + i) for i in range(control.longest))]
        case Bars():
            counts = (control.least, control.most)
            flat = [[1 / n if control.probabilities else 0] * n for n in counts]
            return flat + [[control.high] + [0] * (n - 1) for n in counts] + [[0] * (counts[0] - 1) + [control.high]]
    return [_rows(control, pick) for pick in (min, max)]


def _rows(control, pick):
    match control:
        case Points():
            tags = [pick(0, control.classes - 1)] if control.tag else []
            return [[pick(*control.x), pick(*control.y), *tags]] * pick(control.least, control.most)
        case Table():
            cell = (lambda *span: round(pick(*span))) if control.whole else pick
            return [[cell(control.low, control.high) for _ in control.columns] for _ in control.rows]
        case Paint():
            return [[round(pick(0, control.ink)) for _ in range(control.size)] for _ in range(control.size)]


def any_value(control, rng):
    match control:
        case Slider() if control.whole:
            return rng.choice([rng.choice(control.stops), rng.randint(control.low, control.high)])
        case Slider():
            return rng.choice([rng.choice(control.stops), rng.uniform(control.low, control.high), *ends(control)])
        case Seed():
            return rng.randrange(50)
        case Bars():
            heights = [
                rng.choice([0, rng.random(), rng.random()]) for _ in range(rng.randint(control.least, control.most))
            ]
            heights[-1] += 0.01
            return [h / sum(heights) if control.probabilities else h / 1.01 * control.high for h in heights]
        case Points():
            rows = [
                [rng.uniform(*control.x), rng.uniform(*control.y)]
                for _ in range(rng.randint(control.least, control.most))
            ]
            return [[*row, rng.randrange(control.classes)] if control.tag else row for row in rows]
        case Table() | Paint():
            return _rows(control, rng.uniform)
    return rng.choice(ends(control))


def random_settings(demo, count):
    rng = random.Random(demo.id)
    return [{name: any_value(c, rng) for name, c in demo.controls.items() if rng.random() < 0.7} for _ in range(count)]


def named_settings(demo):
    question = demo.words.question
    return [{}, *map(demo.preset, demo.presets), question.values, question.revealed]


def own_columns(need, rows, *, dates=False):
    """A visitor's table on awkward scales, with markup in its names."""
    rng = np.random.default_rng(rows)
    kind = np.arange(rows) % 4 if rows > 12 else np.arange(rows) % 2
    years = 2000 + np.round(20 * rng.random(rows), 1)
    x = Column("<b>when</b>", (years - 1970) * 365 * DAY if dates else years, dates=dates)
    price = Column("=price $x$", 250_000 + 900 * (years - 2008) ** 2 + 20_000 * rng.standard_normal(rows) + 3e4 * kind)
    size = Column("size", 1e-3 * (kind + rng.standard_normal(rows)))
    label = Column("kind", kind.astype(float), ("<i>a</i>", "NA", "$b$", "雨")[: kind.max() + 1])
    return {"curve": (x, price), "classes": (x, price, size, label), "column": (price,), "pair": (x, label)}[need]
