"""Every message between Python and the stage, field by field.

stage/network/schema.d.ts declares the same types for the stage, and a test checks that the two agree.
protocol.py turns them into bytes.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict

from pages.kit.demo import State
from pages.kit.roles import Colour

Json = dict[str, Any]
"""Attributes in Plotly's own format, which is not repeated here."""
Mode = Literal["ask", "reveal"]
Action = Literal["reopen", "table", "share", "export"]


# The manifest: what does not change while a demo is open.


class Option(TypedDict):
    value: str
    label: str


class Control(TypedDict):
    """What `describe` gives for a control of the kit. Only some kinds have the optional fields."""

    kind: str
    label: str
    initial: str
    folded: bool
    clears: State
    """The values that other controls go back to when this one changes."""
    isData: bool
    isShared: bool
    needsTable: bool
    stops: NotRequired[Sequence[str]]
    step: NotRequired[float | None]
    bounds: NotRequired[Sequence[tuple[float, float]]]
    """The lowest and the highest value of each column."""
    options: NotRequired[Sequence[Option]]
    least: NotRequired[int]
    most: NotRequired[int]
    tag: NotRequired[str]
    rows: NotRequired[Sequence[str]]
    columns: NotRequired[Sequence[str]]
    size: NotRequired[int]
    ink: NotRequired[int]
    sumsToOne: NotRequired[bool]
    names: NotRequired[Sequence[str]]


class Preset(TypedDict):
    label: str
    state: State
    bringsData: bool
    """It sets the visitor's own data aside, because it sets other data or moves a slider that would clear theirs."""
    setsData: bool
    """It sets a control that holds data, so it is listed under “Try other data”."""
    isComputed: bool
    """Python works out its values from the data in use."""


class Formula(TypedDict):
    name: str
    pieces: Sequence[str]
    """MathML, cut at the places where a line may break."""
    numbers: Sequence[str]
    symbols: str
    equation: str
    when: State
    """If it names any settings, the formula is shown only at those, and comes first."""


class Answer(TypedDict):
    text: str
    why: str
    right: bool


class Bound(TypedDict):
    """`offset`, plus `times` the number called `name` if there is one."""

    offset: float
    name: str
    times: float


class Condition(TypedDict):
    name: str
    low: Bound | None
    high: Bound | None


class Step(TypedDict):
    """A step of a guide or a lesson. Its words are HTML."""

    heading: str
    text: str
    state: State
    revealed: State
    show: Sequence[str] | None
    readouts: Sequence[str] | None
    build: Sequence[Sequence[str]]
    thenShow: Sequence[str]
    controls: Sequence[str]
    answers: Sequence[Answer]
    goal: Sequence[Condition]
    hints: Sequence[str]
    solution: State | None
    success: str


class Term(TypedDict):
    name: str
    definition: str
    place: str
    address: str


class Guide(TypedDict):
    steps: Sequence[Step]
    question: int
    """The index of the step that is also asked over the whole picture."""
    terms: Mapping[str, Term]


class Shades(TypedDict):
    """One role's colours, each as "red,green,blue"."""

    light: str
    lightFill: str
    dark: str


class Manifest(Guide):
    id: str
    title: str
    lead: str
    controls: Mapping[str, Control]
    presets: Sequence[Preset]
    formulas: Sequence[Formula]
    corrections: Sequence[str]
    palette: Mapping[str, Shades]


# A frame: all that is sent for one state.


class Numbers(TypedDict):
    itemBytes: int
    """4 or 8 for each floating-point number."""
    base64: str


class TraceInfo(TypedDict):
    panel: int
    layers: Sequence[str]
    """One for the whole trace. The trace that holds a panel's spots and labels has one for each of them."""
    isSpoiler: bool
    isCurve: bool
    """Pin keeps a copy of it."""
    shown: int | None
    """Only this many points are drawn, if it is given."""


class Trace(TypedDict):
    x: Numbers
    y: Numbers
    style: Json
    """Plotly's attributes, with a `Colour` in place of each colour."""
    info: TraceInfo


class Panel(TypedDict):
    title: str
    weight: float
    square: bool
    textRoom: tuple[float, float] | None
    x: tuple[float, float]
    """The range over which handles move. It is in the demo's own values, not in the units of a visitor's table."""
    y: tuple[float, float]


class Layout(TypedDict):
    axes: Json
    panels: Sequence[Panel]
    isStacked: bool


class LegendEntry(TypedDict):
    name: str
    shape: str
    colour: Colour
    isSpoiler: bool
    layer: str


class LegendGroup(TypedDict):
    """The entries for one column of panels, and that column's share of the width."""

    weight: float
    entries: Sequence[LegendEntry]


class Readout(TypedDict):
    name: str
    label: str
    unit: str
    colour: Colour | None


class Value(TypedDict):
    text: str
    exact: str
    """At full precision. It is text because JSON has no NaN or infinity."""


class Layers(TypedDict):
    panels: Sequence[Sequence[str]]
    """The layers of each panel."""
    colours: Mapping[str, Colour]


class Grid(TypedDict):
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    wraps: bool


class SliderAdjustment(TypedDict):
    """What a slider shows in place of its own value."""

    value: NotRequired[float | None]
    """The value that edited data has. None if it has none."""
    label: NotRequired[str]
    """With `text`, for a slider in the units of a visitor's table."""
    text: NotRequired[str]


class Adjustments(TypedDict):
    idle: Sequence[str]
    limits: Mapping[str, float]
    sliders: Mapping[str, SliderAdjustment]


class Target(TypedDict):
    """The number that a handle moves: a slider's value, or one cell of a control's rows."""

    control: str
    row: NotRequired[int]
    column: NotRequired[int]


class Handle(TypedDict):
    panel: int
    label: str
    x: float
    y: float
    movesX: Target | None
    movesY: Target | None


class Surface(TypedDict):
    """A panel on which a control is edited."""

    panel: int
    control: str


class Editing(TypedDict):
    handles: Sequence[Handle]
    adds: Surface | None
    paints: Surface | None


class Frame(TypedDict):
    """The parts are split by how often they change, because a batch sends each part only when it does."""

    refusal: str | None
    """Why this state has no picture. The other parts then mean nothing, and may be missing."""
    traces: Sequence[Trace]
    kinds: Sequence[str]
    """One for each trace. Traces of one kind set the same attributes, so one can be redrawn as another."""
    layout: Layout
    description: str
    legend: Sequence[LegendGroup]
    readouts: Sequence[Readout]
    values: Sequence[Value]
    slots: Mapping[str, str]
    layers: Layers
    takeaway: str
    note: str
    grids: Sequence[Grid]
    actions: Mapping[str, State | None]
    supplied: State
    adjustments: Adjustments
    editing: Editing


class Delta(TypedDict):
    stop: str
    changes: Json
    """The parts that differ from the frame before. A trace's parts have names such as "traces.3.y"."""


class Batch(TypedDict):
    """Frames that differ only in one slider's value. With no slider, it is the one frame of `state`."""

    state: State
    slider: str | None
    frames: Sequence[Delta]


# The messages.


class Link(TypedDict):
    label: str
    address: str


class Route(TypedDict):
    name: str
    steps: Sequence[int]
    next: Link


class RowEntry(TypedDict):
    id: str
    name: str
    link: str
    resume: str


class HeldTable(TypedDict):
    id: str | None
    code: NotRequired[str]
    isFromLink: NotRequired[bool]


class Opening(TypedDict):
    """What each full run of a page sends. `Arrival` in visits/arrival.py explains the fields that come from it."""

    id: str
    manifest: Manifest
    path: str
    query: NotRequired[Mapping[str, str]]
    """Of the address that it answers."""
    row: Sequence[RowEntry]
    route: Route
    state: State
    ownState: State | None
    step: int | None
    resumes: bool
    forgotten: Sequence[str]
    """The controls that this visit has no value for."""
    overrides: bool
    extras: Mapping[str, str | None]
    notice: str
    table: str | None
    """The id of the visitor's table, if this demo can use it."""
    heldTable: HeldTable | None
    tableNote: str


class OfflineOpening(Opening):
    routes: Mapping[str, Route]
    lesson: "Lesson"
    """The demo's guide, to present."""
    before: str | None
    """The address of the demo that presenting goes back to."""
    after: str | None


class Sweep(TypedDict):
    slider: str
    stops: Sequence[int]


class Request(TypedDict):
    """It asks for at most one of `frame`, `ahead`, `sweep` and `preview`."""

    id: float
    opening: str
    demo: NotRequired[str]
    """From a stage that belongs to no visit: the id of its demo."""
    state: State
    ownState: NotRequired[State]
    """The same settings with the visitor's own data, which is what the server remembers."""
    frame: NotRequired[bool]
    preset: NotRequired[str]
    """The label of a computed preset, to apply to `state` first."""
    ahead: NotRequired[Sequence[State]]
    sweep: NotRequired[Sweep]
    preview: NotRequired[str]
    """An address that the visitor may go to next."""
    commit: NotRequired[str]
    """The address's query, which Streamlit must learn too."""
    action: NotRequired[Action]
    root: NotRequired[str]
    """With an action: the app's address as the browser sees it."""


class Fault(TypedDict):
    cause: str
    row: NotRequired[int]
    column: NotRequired[int]


class Reply(TypedDict):
    id: float
    opening: str
    state: State
    """The request's state in Python's spelling."""
    faults: Mapping[str, Fault]
    """Why values were refused, by control. If there are any, nothing else of the request was done."""
    preview: NotRequired[Opening]
    """The opening that the request's address would get, with an empty id. The batches are then that opening's."""
    milliseconds: NotRequired[float]
    """How long the frames took, with their wait in a work queue. A drag sends no more than one request in that time."""


class Document(TypedDict):
    """A page that is only words and links."""

    html: str
    path: str


# Practice and the mock exam.


class PracticePage(TypedDict):
    practiceRun: float
    """It differs at each run of the script."""


class PracticeRequest(TypedDict):
    query: Mapping[str, str]
    name: str
    """The set of problems that `work` belongs to. It is opened if `query` names none."""
    work: object
    action: str


class PracticeView(TypedDict):
    name: str
    html: str
    query: Mapping[str, str]
    work: object
    """What the browser is to store under `name`, if anything."""


# Lessons.


class LessonStep(Step):
    demo: str | None
    demoName: str
    line: int
    part: str
    opensPart: bool
    isWhole: bool
    """It has no words but its heading, so the whole picture and all its controls fill the screen."""
    closesGuide: bool
    """It is a guide's last step, whose instruction is about controls that a projector has no room for."""
    notes: str


class Lesson(TypedDict):
    title: str
    """Plain text, as a part's name is. The other words are HTML."""
    about: str
    steps: Sequence[LessonStep]
    text: str
    """Its Markdown."""


class SavedLesson(TypedDict):
    """All that a page with no server holds. The batches are in base64, and are listed by demo."""

    lesson: Lesson
    manifests: Mapping[str, Manifest]
    batches: Mapping[str, Sequence[str]]
    isHandout: bool


class SharedLink(TypedDict):
    link: str
    qrCode: str | None


class Lecture(TypedDict):
    code: str
    title: str
    about: str
    steps: int


class LessonsPage(TypedDict):
    path: str
    lectures: Sequence[Lecture]
    demos: Sequence[Option]


class Forward(TypedDict):
    """The address is from an earlier release, and another takes its place."""

    path: str
    forwardTo: str
