// Every message between Python and the stage. dashboard/frames/schema.py explains the fields, and a test checks that
// the two files agree.

declare namespace Schema {
  // Every control's value, as text.
  type State = Record<string, string>;
  // Attributes in Plotly's own format.
  // deno-lint-ignore no-explicit-any
  type Json = Record<string, any>;

  interface Colour {
    role: string;
    opacity: number;
    isFill: boolean;
  }

  interface Option {
    value: string;
    label: string;
  }

  interface Control {
    kind: string;
    label: string;
    initial: string;
    folded: boolean;
    clears: State;
    isData: boolean;
    isShared: boolean;
    needsTable: boolean;
    stops?: string[];
    step?: number | null;
    bounds?: [number, number][];
    options?: Option[];
    least?: number;
    most?: number;
    tag?: string;
    rows?: string[];
    columns?: string[];
    size?: number;
    ink?: number;
    sumsToOne?: boolean;
    names?: string[];
  }

  interface Preset {
    label: string;
    state: State;
    bringsData: boolean;
    setsData: boolean;
    isComputed: boolean;
  }

  interface Formula {
    name: string;
    pieces: string[];
    numbers: string[];
    symbols: string;
    equation: string;
    when: State;
  }

  interface Answer {
    text: string;
    why: string;
    right: boolean;
  }

  interface Bound {
    offset: number;
    name: string;
    times: number;
  }

  interface Condition {
    name: string;
    low: Bound | null;
    high: Bound | null;
  }

  interface Step {
    heading: string;
    text: string;
    state: State;
    revealed: State;
    show: string[] | null;
    readouts: string[] | null;
    build: string[][];
    thenShow: string[];
    controls: string[];
    answers: Answer[];
    goal: Condition[];
    hints: string[];
    solution: State | null;
    success: string;
  }

  interface Term {
    name: string;
    definition: string;
    place: string;
    address: string;
  }

  interface Guide {
    steps: Step[];
    question: number;
    terms: Record<string, Term>;
  }

  interface Shades {
    light: string;
    lightFill: string;
    dark: string;
  }

  interface Manifest extends Guide {
    id: string;
    title: string;
    lead: string;
    controls: Record<string, Control>;
    presets: Preset[];
    formulas: Formula[];
    corrections: string[];
    palette: Record<string, Shades>;
  }

  interface Numbers {
    itemBytes: number;
    base64: string;
  }

  interface TraceInfo {
    panel: number;
    layers: string[];
    isSpoiler: boolean;
    isCurve: boolean;
    shown: number | null;
  }

  interface Trace {
    x: Numbers;
    y: Numbers;
    style: Json;
    info: TraceInfo;
  }

  interface Panel {
    title: string;
    weight: number;
    square: boolean;
    textRoom: [number, number] | null;
    x: [number, number];
    y: [number, number];
  }

  interface Layout {
    axes: Json;
    panels: Panel[];
    isStacked: boolean;
  }

  interface LegendEntry {
    name: string;
    shape: string;
    colour: Colour;
    isSpoiler: boolean;
    layer: string;
  }

  interface LegendGroup {
    weight: number;
    entries: LegendEntry[];
  }

  interface Readout {
    name: string;
    label: string;
    unit: string;
    colour: Colour | null;
  }

  interface Value {
    text: string;
    exact: string;
  }

  interface Layers {
    panels: string[][];
    colours: Record<string, Colour>;
  }

  interface Grid {
    caption: string;
    header: string[];
    rows: string[][];
    wraps: boolean;
  }

  interface SliderAdjustment {
    value?: number | null;
    label?: string;
    text?: string;
  }

  interface Adjustments {
    idle: string[];
    limits: Record<string, number>;
    sliders: Record<string, SliderAdjustment>;
  }

  interface Target {
    control: string;
    row?: number;
    column?: number;
  }

  interface Handle {
    panel: number;
    label: string;
    x: number;
    y: number;
    movesX: Target | null;
    movesY: Target | null;
  }

  interface Surface {
    panel: number;
    control: string;
  }

  interface Editing {
    handles: Handle[];
    adds: Surface | null;
    paints: Surface | null;
  }

  interface Frame {
    refusal: string | null;
    traces: Trace[];
    kinds: string[];
    layout: Layout;
    description: string;
    legend: LegendGroup[];
    readouts: Readout[];
    values: Value[];
    slots: Record<string, string>;
    layers: Layers;
    takeaway: string;
    note: string;
    grids: Grid[];
    actions: Record<string, State | null>;
    supplied: State;
    adjustments: Adjustments;
    editing: Editing;
  }

  interface Delta {
    stop: string;
    changes: Json;
  }

  interface Batch {
    state: State;
    slider: string | null;
    frames: Delta[];
  }

  interface Link {
    label: string;
    address: string;
  }

  interface Route {
    name: string;
    steps: number[];
    next: Link;
  }

  interface RowEntry {
    id: string;
    name: string;
    link: string;
    resume: string;
  }

  interface HeldTable {
    id: string | null;
    code?: string;
    isFromLink?: boolean;
  }

  interface Opening {
    id: string;
    manifest: Manifest;
    path: string;
    query?: Record<string, string>;
    row: RowEntry[];
    route: Route;
    state: State;
    ownState: State | null;
    step: number | null;
    resumes: boolean;
    forgotten: string[];
    overrides: boolean;
    extras: Record<string, string | null>;
    notice: string;
    table: string | null;
    heldTable: HeldTable | null;
    tableNote: string;
  }

  interface OfflineOpening extends Opening {
    routes: Record<string, Route>;
    lesson: Lesson;
    before: string | null;
    after: string | null;
  }

  interface Sweep {
    slider: string;
    stops: number[];
  }

  interface Request {
    id: number;
    opening: string;
    demo?: string;
    state: State;
    ownState?: State;
    frame?: boolean;
    preset?: string;
    ahead?: State[];
    sweep?: Sweep;
    preview?: string;
    commit?: string;
    action?: "reopen" | "table" | "share" | "export";
    root?: string;
  }

  interface Fault {
    cause: string;
    row?: number;
    column?: number;
  }

  interface Reply {
    id: number;
    opening: string;
    state: State;
    faults: Record<string, Fault>;
    preview?: Opening;
    milliseconds?: number;
  }

  interface Document {
    html: string;
    path: string;
  }

  interface PracticePage {
    practiceRun: number;
  }

  interface PracticeRequest {
    query: Record<string, string>;
    name: string;
    work: unknown;
    action: string;
  }

  interface PracticeView {
    name: string;
    html: string;
    query: Record<string, string>;
    work: unknown;
  }

  interface LessonStep extends Step {
    demo: string | null;
    demoName: string;
    line: number;
    part: string;
    opensPart: boolean;
    isWhole: boolean;
    closesGuide: boolean;
    notes: string;
  }

  interface Lesson {
    title: string;
    about: string;
    steps: LessonStep[];
    text: string;
  }

  interface SavedLesson {
    lesson: Lesson;
    manifests: Record<string, Manifest>;
    batches: Record<string, string[]>;
    isHandout: boolean;
  }

  interface SharedLink {
    link: string;
    qrCode: string | null;
  }

  interface Lecture {
    code: string;
    title: string;
    about: string;
    steps: number;
  }

  interface LessonsPage {
    path: string;
    lectures: Lecture[];
    demos: Option[];
  }

  interface Forward {
    path: string;
    forwardTo: string;
  }
}
