"""Where an entry of the index or an exercise leads: a demo, or a step of its guide, at some settings."""

from dataclasses import dataclass

from core.refusal import Refusal, quoted
from pages.course import addresses
from pages.course.chapter import DEMOS
from pages.kit.controls import Values
from pages.kit.demo import Demo, State
from pages.kit.words.sections import Mistake, Section

FIRST = "first"


@dataclass(frozen=True)
class Destination:
    demo: Demo
    heading: str
    """The first words of a step's heading, or FIRST. Unlike a number, they still hold when the guide gains a step."""
    settings: State
    """The controls that differ from the step's settings, or else from the defaults."""
    label: str = ""
    """Tells apart the panels of a figure, such as “M = 3”."""

    @property
    def step(self) -> int | None:
        """From 1. With none, the whole picture opens: a reworded heading fails a test, but breaks no page."""
        if self.heading == FIRST:
            return 1
        steps = enumerate(self.demo.words.steps if self.heading else (), 1)
        return next((number for number, step in steps if step.heading.startswith(self.heading)), None)

    @property
    def state(self) -> State:
        return self.demo.state(self.demo.words.steps[self.step - 1].values if self.step else {}) | self.settings

    @property
    def address(self) -> str:
        """The link only lends its data, as a step always does, so the visitor's own data is kept."""
        lending = {"step": str(self.step)} if self.step else {addresses.BORROW: "1"}
        return addresses.link(self.demo, None, **self.settings, **lending)


def read_destinations(section: Section) -> list[Destination]:
    """One for each of the section's `views`, or just one."""
    section.allow("id", "step", "set", "views")
    if (name := section.get("id", str)) not in DEMOS:
        raise Mistake(section.line_of("id"), f"there is no demo {quoted(name)}")
    demo, shared = DEMOS[name], _settings(DEMOS[name], section, "set", section.get("set", dict, {}))
    views = section.get("views", dict, {}) or {"": {}}
    return [
        Destination(demo, section.get("step", str, ""), shared | _settings(demo, section, "views", values), label)
        for label, values in views.items()
    ]


def _settings(demo: Demo, section: Section, key: str, values: Values) -> State:
    if not isinstance(values, dict):
        raise Mistake(section.line_of(key), "each view needs a table of settings in { }")
    settings = {}
    for name, value in values.items():
        if name not in demo.controls:
            raise Mistake(section.line_of(key), f"{quoted(demo.id)} has no control {quoted(name)}")
        try:
            settings[name] = demo.controls[name].tidy(demo.controls[name].write(value))
        except (Refusal, TypeError, ValueError) as error:
            raise Mistake(section.line_of(key), f"{quoted(name)} cannot have this value: {error}") from None
    return settings
