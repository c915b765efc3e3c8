// What the presenter's tab keeps: the secret of its class, and every round of votes. The server has only a copy.
import { tabStorage } from "../state/storage.js";
import { closedTabs, setClosedTab } from "./closed_tabs.js";

const CLASS_KEY = "prml-explorer-class";

/**
 * @typedef {Record<string, [choice: number, serial: number]>} Votes By each voter's anonymous id.
 * @typedef {{ lesson: string, step: number, heading: string, answers: string[], right: number }} Asked
 *   A question or a challenge, in plain text. A challenge has no answers.
 * @typedef {Asked & { id: string, key: string, code: string, began: number, isOpen: boolean, votes: Votes,
 *   hands?: number[], present?: number, wasRevealed?: boolean }} Round
 *   One asking of the step `key`, in the class `code`. A show of hands has `hands`, and no code.
 */

/** @param {number} digits */
export const randomHex = (digits) =>
  [...crypto.getRandomValues(new Uint8Array(digits))].map((byte) => (byte % 16).toString(16)).join("");

/** The number for each answer, or for a challenge the number who have met it. @param {Round} round */
export function countsOf({ answers, votes, hands }) {
  const choices = Object.values(votes).map(([choice]) => choice);
  return hands ?? (answers.length ? answers : [""]).map((_, i) => choices.filter((choice) => choice === i).length);
}

/** @param {Round} round */
export const totalOf = (round) => countsOf(round).reduce((sum, count) => sum + count, 0);

export class ClassRecord {
  /** @type {ClassRecord | undefined} If storage is denied, this still outlives leaving a presentation. */
  static only;
  id = randomHex(16);
  secret = "";
  code = "";
  serial = 0; // Of the last request that moved the class.
  /** @type {Round[]} */
  rounds = [];
  canBeSaved = false; // The server writes the file, so an offline page cannot.
  savedTally = "";

  static ofThisTab() {
    return ClassRecord.only ??= Object.assign(new ClassRecord(), tabStorage.read(CLASS_KEY)).guard();
  }

  // A page cannot tell a reload from the closing of its tab. So it always leaves a copy, and takes it back if it can.
  guard() {
    const takeBack = () => setClosedTab(this.id);
    addEventListener("beforeunload", (event) => this.isNeeded && event.preventDefault());
    addEventListener("pagehide", () => this.isNeeded && setClosedTab(this.id, this));
    addEventListener("pageshow", takeBack);
    takeBack();
    return this;
  }

  get isNeeded() {
    return Boolean(this.code) || (this.canBeSaved && this.tally !== this.savedTally);
  }

  // It changes whenever a count does.
  get tally() {
    return this.rounds.filter(totalOf).map(countsOf).join(";");
  }

  /** Takes over what the tab `id` left, unless another tab already has. @param {string} id */
  restore(id) {
    const left = closedTabs().find((each) => each.id === id);
    if (!left) return;
    const others = this.rounds.filter((round) => !left.rounds.some((each) => each.id === round.id));
    Object.assign(this, { secret: left.secret, code: left.code, rounds: [...left.rounds, ...others] });
    this.save();
    setClosedTab(id);
  }

  save() {
    tabStorage.write(CLASS_KEY, this);
  }

  /** Those of the present class, or with no class the shows of hands. @param {string} key */
  roundsOf(key) {
    return this.rounds.filter((round) => round.key === key && round.code === this.code);
  }

  /** @param {string} key @param {Asked} asked */
  begin(key, asked) {
    /** @type {Round} */
    const round = { ...asked, id: randomHex(16), key, code: this.code, began: Date.now(), isOpen: true, votes: {} };
    this.rounds.push(round);
    return round;
  }

  /** Each voter's newest vote counts, so hearing of one twice changes nothing. @param {Record<string, Votes>} heard */
  merge(heard) {
    for (const { id, votes } of this.rounds) {
      for (const [voter, vote] of Object.entries(heard[id] ?? {})) {
        if (!votes[voter] || vote[1] > votes[voter][1]) votes[voter] = vote;
      }
    }
  }

  // What dashboard/export/class_counts.py takes. No voter's id is in it.
  get counts() {
    const held = this.rounds.filter((round) => totalOf(round) || (!round.answers.length && round.present));
    return held.map((round, i) => {
      const { lesson, step, heading, answers, right, key, code, present } = round;
      const number = held.slice(0, i + 1).filter((each) => each.key === key && each.code === code).length;
      const time = new Date(round.began).toLocaleString("sv").slice(0, 16); // Swedish dates are ISO's, in local time.
      return { code, time, lesson, step, heading, answers, right, number, present, counts: countsOf(round) };
    });
  }
}

// A class goes on while its tab shows other pages, so it is guarded there too.
if (tabStorage.read(CLASS_KEY)) ClassRecord.ofThisTab();
