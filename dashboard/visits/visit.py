"""What the app remembers about one visit. It lives in the Streamlit session's memory and nowhere else."""

from copy import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, get_args
from weakref import WeakValueDictionary

from dashboard.frames.sweeps import Renderer
from pages.course.chapter import TOPIC_OF, Topic
from pages.kit.controls import Need
from pages.kit.demo import Demo, State

if TYPE_CHECKING:
    from dashboard.visits.own_table import OwnTable

Origin = Literal["dialog", "link", "tab"]
"""Where a table came from. A tab hands back the table that it had before a reload or a long sleep."""
TABLES: "WeakValueDictionary[str, OwnTable]" = WeakValueDictionary()
"""By their ids, which only their own tabs know. One is gone when no visit has it."""


@dataclass
class Visit:
    renderer: Renderer = field(default_factory=Renderer)
    table: "OwnTable | None" = None
    table_origin: Origin = "dialog"
    table_is_new: bool = False
    """No demo has opened on the table yet."""
    _states: dict[str, State] = field(default_factory=dict)
    _shared: dict[tuple[str, Need | None], str] = field(default_factory=dict)
    _last_demo: dict[str, str] = field(default_factory=dict)

    def remember(self, demo: Demo, state: State) -> None:
        self._states[demo.id] = state
        self._last_demo[TOPIC_OF[demo.id].id] = demo.id
        self._shared |= {key: state[name] for name, key in _shared_keys(demo).items()}

    def has_opened(self, demo_id: str) -> bool:
        return demo_id in self._states

    def recall(self, demo: Demo) -> State:
        shared = {name: self._shared[key] for name, key in _shared_keys(demo).items() if key in self._shared}
        return demo.defaults | self._states.get(demo.id, {}) | shared

    def forgotten(self, demo: Demo) -> list[str]:
        """The controls for which `recall` has only the default. Whether a table is in use is settled apart."""
        known = {name for name, key in _shared_keys(demo).items() if key in self._shared} | {"own"}
        return [] if demo.id in self._states else [name for name in demo.controls if name not in known]

    def copy(self) -> "Visit":
        """Nothing that the copy remembers reaches this visit."""
        return Visit(
            **vars(self)
            | {name: copy(getattr(self, name)) for name in ("renderer", "_states", "_shared", "_last_demo")}
        )

    def take(self, table: "OwnTable", origin: Origin = "dialog") -> None:
        """From now on, every demo that can run on this table does."""
        self.table, self.table_origin, self.table_is_new, self.renderer = table, origin, True, Renderer()
        TABLES[table.id] = table
        self._shared |= {("own", need): "1" for need in get_args(Need)}

    def last_demo(self, topic: Topic) -> str:
        return self._last_demo.get(topic.id, topic.demos[0].id)


def _shared_keys(demo: Demo) -> dict[str, tuple[str, Need | None]]:
    """Whether to use the table is shared only among demos that take the same columns."""
    return {
        name: (name, demo.need if name == "own" else None) for name, control in demo.controls.items() if control.shared
    }
