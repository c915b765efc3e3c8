"""A demo: its settings, one computation, and a function that draws the result."""

import inspect
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, get_args

from core.data.columns import Columns
from core.refusal import Refusal
from pages.kit.controls import TYPED_IN_UNITS, Control, Need, OwnData, Slider, Values
from pages.kit.scene import Scene
from pages.kit.text import sentences
from pages.kit.words.demo_words import Words, read_words
from pages.kit.words.sections import read_file

S = TypeVar("S")
R = TypeVar("R")
State = dict[str, str]
"""Every control's value as text: the form that links, the stage and caches use."""
Numbers = dict[str, float]
Presets = Mapping[str, Values | Callable[[Any], Values]]
"""Each button's label, with its values or with a function that works them out from the settings."""


class Demo:
    """Its id is its module's name, with hyphens. Its words are in the Markdown file beside that module."""

    def __init__(
        self,
        settings: type[S],
        compute: Callable[[S], R],
        draw: Callable[[S, R], Scene],
        presets: Presets,
    ) -> None:
        """`settings` is a `Record` whose fields are `Annotated[type, control]`, with the lead slider first.

        A preset whose name promises a result is a function, which works its values out from the data in use.
        """
        self.module = compute.__module__
        self.id = self.module.rpartition(".")[2].replace("_", "-")
        self.settings: Callable[..., Any] = settings
        self.compute: Callable[[Any], Any] = compute
        self.draw: Callable[[Any, Any], Scene] = draw
        self.presets = presets
        # A demo's own controls come before those that it inherits.
        fields = [item for base in settings.__mro__ for item in inspect.get_annotations(base).items()]
        self.controls: dict[str, Control] = {}
        for name, annotation in fields:
            self.controls.setdefault(name, get_args(annotation)[1])

    @cached_property
    def words(self) -> Words:
        return read_file(Path(inspect.getfile(sys.modules[self.module])).with_suffix(".md"), read_words)

    @cached_property
    def sliders(self) -> dict[str, Slider]:
        return {name: control for name, control in self.controls.items() if isinstance(control, Slider)}

    @property
    def lead(self) -> str:
        return next(iter(self.sliders))

    @property
    def need(self) -> Need | None:
        """Which columns of a visitor's table it can run on, if any."""
        own = self.controls.get("own")
        return own.need if isinstance(own, OwnData) else None

    @cached_property
    def defaults(self) -> State:
        return {name: control.initial for name, control in self.controls.items()}

    def written(self, values: Values) -> State:
        return {name: self.controls[name].write(value) for name, value in values.items()}

    def state(self, values: Values) -> State:
        return self.defaults | self.written(values)

    def preset(self, label: str, state: State | None = None, own: Columns = ()) -> Values:
        """A preset's values for the data in `state`, which is the built-in data by default."""
        preset = self.presets[label]
        if not callable(preset):
            return preset
        return preset(self.settings(**self.arguments(state or self.defaults, own)))

    def cleared_by(self, name: str) -> State:
        """The values that other controls go back to when this one changes."""
        return {other: self.defaults[other] for other in self.controls[name].clears}

    def brings_data(self, values: Values) -> bool:
        """Whether these values are about particular data: they set a data control, or one that clears some."""
        touched = [self.controls[other] for name in values for other in (name, *self.controls[name].clears)]
        return any(control.is_data for control in touched)

    def checked(self, texts: Mapping[str, str], own: Columns = ()) -> tuple[State, dict[str, Refusal]]:
        """The state that `texts` asks for, and why each bad value was left at its default."""
        state, faults = dict(self.defaults), {}
        for name in [name for name in self.controls if name in texts]:
            try:
                state[name] = self._tidy(name, texts[name], own)
            except Refusal as error:
                faults[name] = error
        return state, faults

    def _tidy(self, name: str, text: str, own: Columns) -> str:
        control = self.controls[name]
        if own and isinstance(control, Slider) and control.on_table and text.startswith(TYPED_IN_UNITS):
            return control.write(control.read_in_units(text.removeprefix(TYPED_IN_UNITS), control.on_table(own).units))
        return control.tidy(text)

    def changes(self, state: State) -> State:
        """The part of a state that a link must carry."""
        return {name: state[name] for name, default in self.defaults.items() if state[name] != default}

    def data(self, state: State) -> State:
        """The part of a state that says which data is shown."""
        return {name: state[name] for name, control in self.controls.items() if control.is_data}

    def is_personal(self, state: State) -> bool:
        return any(self.controls[name].personal for name in self.changes(state))

    def arguments(self, state: State, own: Columns = ()) -> dict[str, Any]:
        values = {name: control.read(state[name]) for name, control in self.controls.items()}
        if self.need:
            values["own"] = own if values["own"] else ()
        return values

    def scene(self, state: State, own: Columns = ()) -> Scene:
        return self.scene_of(self.arguments(state, own))

    def scene_of(self, arguments: Mapping[str, Any]) -> Scene:
        settings = self.settings(**arguments)
        scene = self.draw(settings, self.compute(settings))
        return replace(scene, note=sentences(self.words.note, scene.note))

    def at(self, own: Columns = (), /, **values: Any) -> Scene:
        """The scene at these values, on a visitor's columns if there are any."""
        return self.scene(self.state(values | {"own": True} if own else values), own)
