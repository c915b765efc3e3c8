// Undo and Redo for one demo, or for the lesson editor. It lasts as long as the tab, through other pages and reloads.
import { areEqual } from "./equality.js";
import { tabStorage } from "./storage.js";

/**
 * @typedef {object} Entry
 * @property {Schema.State} state Every control's value, as on screen.
 * @property {Schema.State | null} aside The visitor's own data and units, while other data is borrowed.
 * @property {{ state: Schema.State, aside: Schema.State | null } | null} before
 *   Where the visitor was before a question or a guide began.
 * @property {"ask" | "reveal" | null} mode Whether the question is being asked, or its answer is revealed.
 * @property {number | null} picked The answer that the visitor chose.
 * @property {number | null} step The step of the guide, from 1. It is null at the whole picture.
 * @property {string | null} table The id of the visitor's table.
 */
/** @typedef {object | null} Gesture Any object that stands for one drag, one held key or one run of typing. */

const MOST_ENTRIES = 500;
const STORAGE_PREFIX = "prml-explorer-undo-";
/** @type {Map<string, History>} */
const histories = new Map();

/** @template [Item=Entry] */
export class History {
  /** @type {Item[]} */
  entries = [];
  at = -1;
  /** @type {Gesture} */
  gesture = null;
  /** @type {Schema.State} The visitor's edits to data sets that are not on show, such as the moons while the blobs are. */
  edits = {};

  /** @param {string} demo */
  static of(demo) {
    const history = histories.get(demo) ?? new History(demo);
    histories.set(demo, history);
    return history;
  }

  /** @param {string | null} name With none, it starts empty and is never saved. */
  constructor(name, most = MOST_ENTRIES) {
    this.most = most;
    this.storageKey = name && STORAGE_PREFIX + name;
    if (this.storageKey) Object.assign(this, tabStorage.read(this.storageKey));
  }

  save() {
    const { entries, at, edits } = this;
    if (this.storageKey) tabStorage.write(this.storageKey, { entries, at, edits });
  }

  get present() {
    return this.entries[this.at];
  }

  /** @param {number} direction −1 for Undo, and 1 for Redo. */
  can(direction) {
    return this.at + direction in this.entries;
  }

  /**
   * Changes that come one after another with the same `gesture` make one entry.
   * @param {Item} entry @param {Gesture} gesture
   */
  record(entry, gesture = null) {
    if (areEqual(entry, this.present)) return;
    if (gesture && gesture === this.gesture) this.at--;
    const isBackAtStart = areEqual(entry, this.present);
    this.entries = [...this.entries.slice(0, this.at + 1), ...isBackAtStart ? [] : [entry]].slice(-this.most);
    this.at = this.entries.length - 1;
    this.gesture = isBackAtStart ? null : gesture;
  }

  /** @param {number} direction */
  step(direction) {
    this.gesture = null;
    if (this.can(direction)) this.at += direction;
  }

  /**
   * Rewrites entries without adding one, and drops those that then equal the one before.
   * @param {(entry: Item, isPresent: boolean) => Item} rewrite
   */
  amend(rewrite) {
    const entries = this.entries.map((entry, i) => rewrite(entry, i === this.at));
    const isKept = entries.map((entry, i) => !i || entry === this.entries[i] || !areEqual(entry, entries[i - 1]));
    if (!isKept[this.at]) this.gesture = null;
    this.at = isKept.slice(0, this.at + 1).filter(Boolean).length - 1;
    this.entries = entries.filter((_, i) => isKept[i]);
  }
}
