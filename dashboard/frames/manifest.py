"""What the stage needs to know about a demo before any frame."""

from functools import cache
from typing import cast

from dashboard.frames import schema
from dashboard.frames.guide import guide
from dashboard.markup import mathml
from pages.kit.demo import Demo
from pages.kit.roles import Role
from pages.kit.words.demo_words import Correction, Formula


def correction_line(correction: Correction) -> str:
    return f"{correction.source}: {correction.says} Correction: {correction.right}"


def _preset(demo: Demo, label: str) -> schema.Preset:
    values = demo.preset(label)
    return {
        "label": label,
        "state": demo.state(values),
        "bringsData": demo.brings_data(values),
        "setsData": any(demo.controls[name].is_data for name in values),
        "isComputed": callable(demo.presets[label]),
    }


def _control(demo: Demo, name: str) -> schema.Control:
    return cast(schema.Control, demo.controls[name].describe() | {"clears": demo.cleared_by(name)})


def _formula(demo: Demo, formula: Formula) -> schema.Formula:
    return {
        "name": formula.name,
        "pieces": mathml.pieces(formula.tex),
        "numbers": mathml.pieces(formula.numbers),
        "symbols": formula.symbols,
        "equation": formula.equation,
        "when": demo.written(formula.when),
    }


@cache
def manifest(demo: Demo) -> schema.Manifest:
    return {
        "id": demo.id,
        "title": demo.words.title,
        "lead": demo.lead,
        "controls": {name: _control(demo, name) for name in demo.controls},
        "presets": [_preset(demo, label) for label in demo.presets],
        "formulas": [_formula(demo, formula) for formula in demo.words.formulas],
        "corrections": list(map(correction_line, demo.words.corrections)),
        **guide(demo),
        "palette": {role.name: {"light": role.light, "lightFill": role.wash, "dark": role.dark} for role in Role},
    }
