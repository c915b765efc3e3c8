"""What the app remembers about one visit. It lives in the session's memory and nowhere else."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from dashboard import addresses
from dashboard.sweeps import Painter
from pages.chapter import TOPIC_OF
from pages.kit import Demo, Topic
from pages.kit.demo import State
from pages.kit.text import quoted

_TRACKING = ("utm_", "fbclid", "gclid")


@dataclass
class Arrival:
    """Where an address leads, and what was wrong with it."""

    demo: Demo
    state: State
    extras: dict[str, str]
    notices: list[str]
    overrides: bool = False
    """The state was set here, and outranks the one that the stage holds."""


@dataclass
class Visit:
    painter: Painter = field(default_factory=Painter)
    opening: str = ""
    """Names the latest full run of the page. A request made before it is out of date."""
    _states: dict[str, State] = field(default_factory=dict)
    _shared: State = field(default_factory=dict)
    _last_demo: dict[str, str] = field(default_factory=dict)

    def remember(self, demo: Demo, state: State) -> None:
        self._states[demo.id] = state
        self._last_demo[TOPIC_OF[demo.id].id] = demo.id
        self._shared |= {name: state[name] for name, control in demo.controls.items() if control.shared}

    def recall(self, demo: Demo) -> State:
        shared = {
            name: text for name, text in self._shared.items() if name in demo.controls and demo.controls[name].shared
        }
        return demo.defaults | self._states.get(demo.id, {}) | shared

    def arrive(self, topic: Topic, query: Mapping[str, str]) -> Arrival:
        """An address that names a demo is the whole state. Any other picks up where the visitor left off."""
        demos = {demo.id: demo for demo in topic.demos}
        asked = query.get("demo", query.get(addresses.RESUME, self._last_demo.get(topic.id, topic.demos[0].id)))
        demo = demos.get(asked, topic.demos[0])
        given = {key: text for key, text in query.items() if key not in ("demo", addresses.RESUME, *addresses.EXTRAS)}
        state, faults = demo.checked(given if "demo" in query else self.recall(demo) | given)

        notices = [f"The link's {name} was left at its default: {cause}." for name, cause in faults.items()]
        unknown = [quoted(key) for key in given if key not in demo.controls and not key.startswith(_TRACKING)]
        if asked not in demos:
            notices.insert(0, f"This page has no demo {quoted(asked)}.")
        elif unknown:
            notices.append(f"This demo has no control {', '.join(unknown[:3])}.")
        return Arrival(demo, state, {key: query[key] for key in addresses.EXTRAS if key in query}, notices)
