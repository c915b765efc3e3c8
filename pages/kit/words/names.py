"""The names that a step can use in a demo, and the checks that it uses only those."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache

from core.refusal import Refusal, quoted
from pages.kit.controls import Choice, Switch, Values
from pages.kit.demo import Demo
from pages.kit.words.sections import Mistake
from pages.kit.words.steps import LIVE_NUMBER, Step

NOT_MARKS = ("takeaway", "tables")
"""These count as layers."""
_LAYER_LINK = re.compile(r"\]\(layer:([\w-]*)\)")
LineOf = Callable[[str], int]
"""Gives the line of one of a step's settings, or of a piece of its text."""


@dataclass(frozen=True)
class Names:
    layers: Collection[str]
    readouts: Collection[str]
    numbers: Collection[str]
    """Readouts and slots."""
    actions: Collection[str]


@cache
def names(demo: Demo) -> Names:
    """Some layers are drawn only at a preset, at a step of the guide, or with an option chosen."""
    settings = [{}, *map(demo.preset, demo.presets)]
    settings += [{**step.values, **more} for step in demo.words.steps for more in ({}, step.reveal, step.solution)]
    for name, control in demo.controls.items():
        if isinstance(control, Choice):
            settings += [{name: option} for option in control.options]
        elif isinstance(control, Switch) and name != "own":
            settings.append({name: not control.default})
    scenes = [demo.scene(state) for state in {str(state): state for state in map(demo.state, settings)}.values()]
    return Names(
        {layer for scene in scenes for panel in scene.panels for layer in panel.layers},
        {name for scene in scenes for name in scene.readouts},
        {name for scene in scenes for name in scene.texts},
        {label for scene in scenes for label in scene.actions},
    )


def checked_step(demo: Demo, step: Step, line_of: LineOf) -> Step:
    """The step with each of its settings as the demo takes it. A value may also be written as in a link."""

    def checked(key: str, values: Values) -> Values:
        _known(line_of(key), f"a control of {quoted(demo.id)}", values, set(demo.controls) - {"own"})
        try:
            return {name: _value(demo, name, value) for name, value in values.items()}
        except Refusal as error:
            raise Mistake(line_of(key), str(error)) from None

    if any(each.at for each in step.goal):
        raise Mistake(line_of("goal"), "a goal is about the picture on screen, so it cannot have “at”")
    return replace(
        step,
        values=checked("set", step.values),
        reveal=checked("reveal", step.reveal),
        solution=checked("solution", step.solution),
        check=[replace(each, at=checked("check", each.at)) for each in step.check],
        computed={name: (of, checked("computed", at)) for name, (of, at) in step.computed.items()},
    )


def check_names(demo: Demo, step: Step, line_of: LineOf, line_with: LineOf) -> None:
    known = names(demo)
    layers = {*known.layers, *NOT_MARKS}
    compared = {"check": step.check, "goal": step.goal}
    for key, kind, used, among in [
        ("show", "a layer", step.show or (), layers),
        ("readouts", "a readout", step.readouts or (), known.readouts),
        ("then_show", "a layer or a readout", step.then_show, {*layers, *known.readouts}),
        ("build", "a layer or a readout", [name for group in step.build for name in group], {*layers, *known.readouts}),
        ("controls", "a control", step.controls or (), {*demo.controls, *known.actions} - {"own"}),
        ("computed", "a live number", [of for of, _ in step.computed.values()], known.numbers),
        *(
            (key, "a readout or a slider", [part.name], {*known.readouts, *demo.sliders})
            for key, conditions in compared.items()
            for each in conditions
            for part in (each, each.low, each.high)
            if part and (part.name or part is each)
        ),
    ]:
        _known(line_of(key), f"{kind} of {quoted(demo.id)}", used, among)
    numbers = {*known.numbers, *demo.sliders, *step.computed}
    for pattern, kind, among in ((LIVE_NUMBER, "a live number", numbers), (_LAYER_LINK, "a layer", layers)):
        for found in (found for found in pattern.finditer(step.prose) if found[1] not in among):
            _known(line_with(found[0]), f"{kind} of {quoted(demo.id)}", [found[1]], among)


def _known(line: int, kind: str, used: Iterable[str], among: Collection[str]) -> None:
    for name in (name for name in used if name not in among):
        raise Mistake(line, f"{quoted(name)} is not {kind}. These are: {', '.join(sorted(among))}")


def _value(demo: Demo, name: str, value: object) -> object:
    text = str(value)
    if isinstance(value, list):
        rows = value if all(isinstance(row, list) for row in value) else [value]
        text = "~".join("_".join(map(str, row)) for row in rows)
    try:
        return demo.controls[name].read(text)
    except Refusal as error:
        raise Refusal(f"{name} cannot have this value: {error}") from None
