"""Where an address leads a visitor: which demo opens, at which state, and on whose data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from core.refusal import Refusal, quoted
from dashboard.frames import schema
from dashboard.visits.visit import Visit
from pages.course import addresses
from pages.course.chapter import DEMOS, PAGE_OF, TOPIC_OF, Topic
from pages.course.lessons import version_1
from pages.kit.demo import Demo, State

_TRACKING = ("utm_", "fbclid", "gclid")
_NOT_CONTROLS = ("demo", addresses.RESUME, addresses.BORROW, *addresses.EXTRAS, *version_1.ADDRESS_KEYS)
_NOT_HERE = "The table that this address was made with is not here: bring it again with “Your own data”"


@dataclass
class Arrival:
    """Where an address leads, and what was wrong with it."""

    page: Topic
    demo: Demo
    state: State
    extras: dict[str, str]
    notices: list[str]
    overrides: bool = False
    """The state was set here, and outranks the one that the stage holds."""
    step: int | None = None
    """Of the guide, from 1."""
    resumes: bool = False
    """The address names no settings, so the stage goes on where the student left the guide."""
    forgotten: Sequence[str] = ()
    """The controls that this visit has no value for."""
    own_state: State | None = None
    """The state with the visitor's own data, if the address only lends its data."""
    query: Mapping[str, str] = field(default_factory=dict)


def arrive(visit: Visit, topic: Topic, query: Mapping[str, str]) -> Arrival:
    """An address that names a demo is the whole state. Any other picks up where the visitor left off."""
    demos = {name: demo for name, demo in DEMOS.items() if topic in (TOPIC_OF[name], PAGE_OF[name])}
    address = query
    if query.get("demo") not in demos and visit.has_opened(query.get("demo", "")):
        query = {}  # If a reply comes while the menu is opening a page, Streamlit takes the old page's query along.
    asked = query.get("demo", query.get(addresses.RESUME, visit.last_demo(topic)))
    demo = demos.get(asked, topic.demos[0])
    given = {key: text for key, text in query.items() if key not in _NOT_CONTROLS}
    steps = {str(number): step for number, step in enumerate(demo.words.steps, 1)}
    step = steps.get(query.get("step", "")) if len(steps) > 1 else None
    base = demo.state(step.values) if step else demo.defaults if "demo" in query else visit.recall(demo)
    state, faults = demo.checked(base | given)
    state |= {name: base[name] for name in faults}

    notices = [f"The link's {name} was left at its default: {cause}." for name, cause in faults.items()]
    unknown = [quoted(key) for key in given if key not in demo.controls and not key.startswith(_TRACKING)]
    if asked not in demos:
        notices.insert(0, f"This page has no demo {quoted(asked)}.")
    elif unknown:
        notices.append(f"This demo has no control {', '.join(unknown[:3])}.")
    if "step" in query and not step:
        notices.append(f"This guide has no step {quoted(query['step'])}.")

    arrival = Arrival(topic, demo, state, {key: query[key] for key in addresses.EXTRAS if key in query}, notices)
    arrival.query = address
    arrival.step = int(query["step"]) if step else None
    arrival.resumes = not (step or given or "demo" in query)
    arrival.forgotten = visit.forgotten(demo)
    _settle_table(visit, arrival)
    _set_own_data_aside(visit, arrival, always=bool(step) or addresses.BORROW in query)
    return arrival


def _set_own_data_aside(visit: Visit, arrival: Arrival, *, always: bool) -> None:
    """A problem and a step `always` lend their data. Any other address does if the visitor has their own."""
    demo, recalled = arrival.demo, visit.recall(arrival.demo)
    theirs = demo.data(recalled)
    if arrival.overrides or (theirs == demo.data(demo.defaults) and not always):
        return
    if always:
        theirs |= {name: recalled[name] for name, control in demo.controls.items() if control.shared}
    if arrival.state | theirs != arrival.state:
        arrival.own_state = arrival.state | theirs


def _settle_table(visit: Visit, arrival: Arrival) -> None:
    """Load a link's rows, and run the demo on the table only if there is one that suits it."""
    need, code, fault = arrival.demo.need, arrival.extras.pop("own_rows", ""), _NOT_HERE
    if code and need and not visit.table:
        from dashboard.visits.own_table import OwnTable

        try:
            visit.take(OwnTable.from_link(code, need), "link")
        except Refusal as error:
            fault = f"The link's table could not be read: {error}"
    visit.renderer.own = ()
    if not need:
        return
    if visit.table_is_new and visit.table_origin == "dialog":
        arrival.state["own"], arrival.overrides = "1", True
    elif visit.table_is_new and visit.table_origin == "tab":
        visit.remember(arrival.demo, arrival.state)  # The visitor may have had the table switched off here.
    visit.table_is_new = False
    if visit.table:
        arrival.extras |= {"own_rows": visit.table.code} if visit.table.code else {}
        try:
            visit.renderer.own = visit.table.chosen(need).columns
        except Refusal as error:
            fault = f"This demo cannot use your table: {error}"
    if arrival.state["own"] == "1" and not visit.renderer.own:
        # A stage that is already open keeps its other settings. The reply to its next request switches the table off.
        arrival.state["own"] = "0"
        arrival.notices.append(f"{fault.rstrip('.')}. This is the built-in data.")


def held_table(visit: Visit) -> schema.HeldTable:
    """What the tab compares with its own copy, in stage/table_copy.js."""
    if not visit.table:
        return {"id": None}
    return {"id": visit.table.id, "code": visit.table.code, "isFromLink": visit.table_origin == "link"}
