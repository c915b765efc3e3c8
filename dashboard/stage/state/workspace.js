// What each kind of change does to a demo's state and to the visitor's data. It knows nothing of the page.
//
// A preset, a question or a step may need data of its own. That data is then "borrowed": it is on screen, and the
// visitor's own data is kept aside in the history's entry. Most methods return a new entry, and record nothing.
/** @import { Entry, History } from "./history.js" */

/** @typedef {Pick<Entry, "state" | "mode" | "step"> & { ownState: Schema.State | null }} Arrival */

/** @param {Schema.State} state @param {string[]} names */
const pick = (state, names) => Object.fromEntries(names.map((name) => [name, state[name]]));
const CLOSED = { before: null, mode: null, picked: null };

export class Workspace {
  /** @param {Pick<Schema.Manifest, "controls" | "steps">} manifest @param {History} history */
  constructor(manifest, history) {
    this.controls = manifest.controls;
    this.history = history;
    this.names = Object.keys(manifest.controls);
    this.dataNames = this.names.filter((name) => this.controls[name].isData);
    this.sharedNames = this.names.filter((name) => this.controls[name].isShared);
    this.unitNames = this.sharedNames.filter((name) => !this.controls[name].isData);
    this.lastStep = manifest.steps.length;
    this.defaults = Object.fromEntries(this.names.map((name) => [name, this.controls[name].initial]));
  }

  get entry() {
    return this.history.present;
  }

  get state() {
    return this.entry.state;
  }

  // The settings on screen, with the visitor's own data.
  get ownState() {
    return { ...this.state, ...this.entry.aside };
  }

  /**
   * The data and the units of a state. These belong to the visitor, so presets leave them alone.
   * @param {Schema.State} state
   */
  own(state) {
    return pick(state, [...this.dataNames, ...this.unitNames]);
  }

  /** @param {Schema.State} a @param {Schema.State} b */
  differ(a, b, names = this.names) {
    return names.some((name) => a[name] !== b[name]);
  }

  /** @param {Schema.State} state */
  hasOwnData(state) {
    return this.differ(state, this.defaults, this.dataNames);
  }

  // Whether the visitor has data of their own that is not on screen.
  get hasDataAside() {
    return this.hasOwnData(this.ownState) && this.differ(this.ownState, this.state, this.dataNames);
  }

  /**
   * The page has opened at `state`. `ownState` is what the server remembers, if the address only lends its data.
   * @param {Arrival & { table: string | null }} arrival
   */
  opened({ state, ownState, mode, step, table }) {
    if (table) this.history.amend((each) => each.table ? each : { ...each, table });
    const last = this.entry;
    const isSame = last && !this.differ(last.state, state) && (state.own !== "1" || last.table === table);
    const aside = ownState ? this.own(ownState) : isSame && last.aside || (step ? this.own(state) : null);
    // A guide that comes back to this demo still remembers where the visitor was before it.
    const resumes = last?.before && step && last.step &&
      !this.differ({ ...last.state, ...last.aside }, { ...state, ...aside }, this.dataNames);
    const entry = { state, aside, ...CLOSED, before: resumes ? last.before : null, mode, step, table };
    if (isSame) this.history.amend((each, isPresent) => isPresent ? entry : each);
    else this.history.record(entry);
  }

  /**
   * The visitor has set some controls. Editing borrowed data makes it theirs, except within a guide,
   * or while a question holds theirs aside.
   * @param {Schema.State} changes
   * @returns {Entry}
   */
  changed(changes) {
    const { entry } = this;
    const names = Object.keys(changes);
    const cleared = names.map((name) => this.controls[name].clears);
    /** @type {Schema.State} */
    const state = Object.assign({}, entry.state, ...cleared, this.swapEdits(changes), changes);
    if (!this.differ(state, entry.state)) return entry;
    const isInGuide = entry.step !== null && entry.step < this.lastStep;
    const mustReturn = isInGuide || (entry.mode && this.hasOwnData(this.ownState));
    const units = names.filter((name) => this.unitNames.includes(name));
    const adopts = !mustReturn && names.some((name) => this.controls[name].isData);
    return { ...entry, state, aside: entry.aside && !adopts ? { ...entry.aside, ...pick(changes, units) } : null };
  }

  /**
   * A choice among data sets keeps the edits of the one that is left, and brings back those of the one that is chosen.
   * @param {Schema.State} changes
   */
  swapEdits(changes) {
    const choices = Object.keys(changes).filter((name) => this.controls[name].kind === "choice");
    const { edits } = this.history;
    const cleared = choices.flatMap((name) => Object.keys(this.controls[name].clears));
    return Object.fromEntries(cleared.map((name) => {
      const sources = this.dataNames.filter((other) => name in this.controls[other].clears);
      const key = (state) => JSON.stringify([name, pick(state, [...sources, ...choices])]);
      edits[key(this.ownState)] = this.ownState[name];
      return [name, edits[key({ ...this.state, ...changes })] ?? this.defaults[name]];
    }));
  }

  /** The visitor's units, such as nats, stay unless `state` asks for others. @param {Schema.State} state */
  inOwnUnits(state) {
    const units = this.unitNames.filter((name) => state[name] === this.defaults[name]);
    return { ...state, ...pick(this.ownState, units) };
  }

  /** These settings on the visitor's own data. @param {Schema.State} state @returns {Entry} */
  onOwnData(state) {
    return { ...this.entry, state: { ...this.inOwnUnits(state), ...pick(this.ownState, this.dataNames) }, aside: null };
  }

  /** This whole state, with the visitor's data set aside. @param {Schema.State} state @returns {Entry} */
  borrowing(state) {
    return { ...this.entry, state: this.inOwnUnits(state), aside: this.own(this.ownState) };
  }

  /** @param {{ state: Schema.State, bringsData?: boolean }} preset */
  preset({ state, bringsData }) {
    return bringsData ? this.borrowing(state) : this.onOwnData(state);
  }

  withOriginalData() {
    return { ...this.entry, state: { ...this.state, ...pick(this.defaults, this.dataNames) }, aside: null };
  }

  withOwnData() {
    return { ...this.entry, state: this.ownState, aside: null };
  }

  /**
   * A question. It remembers where the visitor was.
   * @param {Schema.State} state @param {Partial<Entry>} place
   * @returns {Entry}
   */
  guided(state, { mode = null, picked = null }) {
    const { before, state: present, aside } = this.entry;
    return { ...this.borrowing(state), before: before ?? { state: present, aside }, mode, picked };
  }

  /**
   * A step of the guide shows the data and the units that its words are about. The last one gives the visitor's back.
   * @param {number} step @param {Schema.State} state @param {Entry["mode"]} mode
   * @returns {Entry}
   */
  atStep(step, state, mode) {
    if (step === this.lastStep && this.hasOwnData(this.ownState)) return { ...this.onOwnData(state), ...CLOSED, step };
    if (step === this.lastStep) return { ...this.borrowing(state), ...CLOSED, step };
    const { before } = this.entry.step ? this.entry : this.guided(state, {});
    return { ...this.borrowing(state), state, ...CLOSED, before, mode, step };
  }

  /**
   * The end of a question or a guide, at the settings from before it or at those on screen.
   * @param {{ goesBack: boolean }} how
   * @returns {Entry}
   */
  unguided({ goesBack }) {
    return { ...this.withOwnData(), ...goesBack ? this.entry.before : null, ...CLOSED };
  }
}
