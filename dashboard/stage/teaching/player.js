// Plays a demo's guide, or one step of a lesson: the step's words beside the picture, with only the layers and controls that the step needs.
import { button, el, setText, targetOf } from "../page/dom.js";
import { progress } from "../state/progress.js";
import { Challenge } from "./challenge.js";
import { StepWords } from "./words.js";
/** @import { View } from "../page/display.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Entry } from "../state/history.js" */

const LEAST_TURN_MS = 300;
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };

// A double tap would skip a step before it could be read. Slower taps in a row go on.
export class DoubleTaps {
  turnedAt = 0;

  /** @param {Pick<MouseEvent, "detail" | "timeStamp">} click */
  isSecond({ detail, timeStamp }) {
    if (detail > 1 && timeStamp - this.turnedAt < LEAST_TURN_MS) return true;
    this.turnedAt = timeStamp;
    return false;
  }
}

/** Takes an arrow key that no control needs, and returns its direction. Otherwise 0. @param {KeyboardEvent} event */
export function arrowTurn(event) {
  const isForControl = targetOf(event).closest("input, select, textarea, [data-handle], dialog, [role=dialog], .math");
  if (!STEP_KEYS[event.key] || isForControl || event.altKey || event.metaKey || event.repeat) return 0;
  event.preventDefault();
  return STEP_KEYS[event.key];
}

export class Player {
  /** @type {number | null | undefined} The step on show, from 1. It is null at the whole picture. */
  number;
  /** @type {Schema.Route} */
  route = { name: "", steps: [], next: { label: "", address: "" } };
  /** @type {Challenge | null} */
  challenge = null;
  presses = Infinity; // How many groups of the step's `build` are on show.
  words = new StepWords();
  place = el("span.count");
  announcement = el("p.for-screen-readers", { "aria-live": "polite" });

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /** @type {Schema.Step[]} */
    this.steps = stage.inLesson ? [stage.inLesson.step] : stage.manifest.steps;
    const taps = new DoubleTaps();
    this.back = button("‹ Back", () => this.turn(-1));
    this.next = button("", (event) => taps.isSecond(event) || this.turn(1), ".next");
    this.next.dataset.next = "";
    this.skip = button("Leave guide", () => this.leave(), ".quiet");
    this.offer = button("Guide", () => this.go(this.route.steps[0]), ".offer");
    this.node = el(
      "section.player",
      { hidden: true, "aria-label": "Guide" },
      this.words.node,
      !stage.inLesson &&
        el("nav.steps", { "aria-label": "Steps" }, this.back, el("span.middle", {}, this.place, this.skip), this.next),
      this.announcement,
    );
  }

  // A demo whose only step is its question has no guide.
  get hasGuide() {
    return this.steps.length > 1;
  }

  // The step on show, unless it goes with the whole picture, as the last step of a guide does.
  get step() {
    const { inLesson } = this.stage;
    if (inLesson) return inLesson.step.isWhole ? undefined : inLesson.step;
    return this.number && this.number < this.steps.length ? this.steps[this.number - 1] : undefined;
  }

  /**
   * The step that the address names, or else, for a link from the menu or the map, the one where the student left off.
   * @param {Schema.Opening} opening
   */
  stepToOpen({ step, resumes }) {
    if (!this.hasGuide || !resumes) return step ?? null;
    const left = progress.of(this.stage.manifest.id);
    return !left ? 1 : left.step && this.steps[left.step - 1] ? left.step : null;
  }

  // The frames that the steps open on, nearest first, so that they can be fetched before they are needed.
  get statesAhead() {
    const from = (this.number ?? 1) - 1;
    const steps = [...this.steps.slice(from), ...this.steps.slice(0, from).reverse()];
    return steps.flatMap((step) => [step.state, step.revealed]);
  }

  /** @param {number} number */
  go(number) {
    const { stage } = this;
    const { state, answers } = this.steps[number - 1];
    const entry = stage.workspace.atStep(number, state, answers.length ? "ask" : null);
    stage.commands.jump(stage.commands.available(entry, state));
    setText(this.announcement, `Step ${number}. ${this.words.node.innerText}`);
    if (!this.node.contains(document.activeElement)) this.next.focus({ preventScroll: true });
    this.bringIntoView();
  }

  bringIntoView() {
    const { top, bottom } = this.stage.root.getBoundingClientRect();
    if (top < 0 || (this.step && bottom > innerHeight + 1)) this.stage.root.scrollIntoView();
  }

  turn(direction) {
    const { steps, next } = this.route;
    const present = this.number ?? 0;
    const number = direction > 0 ? steps.find((n) => n > present) : steps.findLast((n) => n < present);
    if (number) {
      if (number === this.steps.length && !this.route.name) progress.note(this.stage.manifest.id, { isDone: true });
      this.go(number);
    } else if (direction > 0 && !this.isLeaving && !this.stage.row.isAlone) {
      this.isLeaving = true;
      this.stage.requests.handOver().then(() => this.stage.host.visit(next.address));
    }
  }

  leave() {
    this.stage.commands.jump({ ...this.stage.workspace.unguided({ goesBack: true }), step: null });
    this.offer.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const direction = this.number && !this.stage.inLesson && !this.stage.address.extras.present && arrowTurn(event);
    if (direction) this.turn(direction);
  }

  /** @param {Schema.Route} route */
  open(route) {
    this.route = route;
    this.isLeaving = false;
    this.isNamedInAddress = /[?&](resume|demo)=/.test(location.search) && !location.search.endsWith("step=1");
  }

  /** @param {Entry} entry */
  show({ step: number, mode, picked }) {
    if (number !== this.number) this.showStep(number);
    if (this.words.showAnswers(mode, picked)) setText(this.announcement, this.words.answers?.node.innerText ?? "");
    this.showNext();
  }

  /** @param {number | null} number */
  showStep(number) {
    const { stage } = this;
    const isChosen = this.number !== undefined || this.isNamedInAddress;
    this.challenge?.close();
    Object.assign(this, { number, challenge: null });
    this.node.hidden = !number;
    stage.root.classList.toggle("guided", Boolean(this.step));
    stage.root.classList.toggle("exploring", Boolean(number) && !this.step && !stage.inLesson);
    stage.strip.show(this.step?.controls);
    if (!stage.inLesson && !stage.address.extras.present) {
      progress.note(stage.manifest.id, { step: number, isAtEnd: number === this.steps.length }, isChosen);
    }
    stage.row.showTicks();
    if (!number) return this.words.clear();

    const step = this.steps[number - 1];
    if (step.goal.length) this.challenge = new Challenge(stage, step, () => stage.display.showEntry());
    const place = stage.inLesson ?? { number, count: this.steps.length };
    this.words.show(step, place, (i) => this.reveal(i), this.challenge?.node);
    this.back.disabled = number <= this.route.steps[0];
    setText(this.place, this.route.name || `Step ${number} of ${this.steps.length}`);
    this.node.style.setProperty("--done", String(number / this.steps.length));
    stage.requests.prefetch(this.statesAhead);
  }

  // A question or a challenge can be skipped, but the button is then less prominent.
  showNext() {
    const isOpen = this.words.mode === "ask" || Boolean(this.challenge && !this.challenge.isWon);
    setText(this.next, isOpen ? "Skip ›" : this.step ? "Next ›" : `Next: ${this.route.next.label} ›`);
    this.next.hidden = !this.step && this.stage.row.isAlone;
    if (this.next.classList.contains("open") !== isOpen) this.next.classList.toggle("open", isOpen);
  }

  reveal(picked) {
    const { stage, step } = this;
    if (!step || stage.workspace.entry.mode !== "ask") return;
    stage.commands.jump({ ...stage.workspace.entry, state: step.revealed, mode: "reveal", picked });
  }

  /**
   * What the picture shows at this step, or null at the whole picture.
   * Where the step lists no layers, the spoilers stay hidden until the answer or the goal.
   * @param {Entry} entry
   * @returns {View | null}
   */
  view({ mode }) {
    if (!this.step) return null;
    const { show, readouts, build, thenShow } = this.step;
    const isOpen = mode === "ask" || Boolean(this.challenge && !this.challenge.isWon);
    const earned = [...build.slice(0, this.presses).flat(), ...isOpen ? [] : thenShow];
    const listed = readouts ?? (show || mode === "ask" ? [] : null);
    return {
      layers: show && [...show, ...earned],
      readouts: listed && [...listed, ...earned],
      conceals: isOpen && !show,
    };
  }
}
