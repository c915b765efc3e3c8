// Plays a lesson, one step after another. The reader, the presenter and the editor's preview all use it.
import { button, el, setText } from "../page/dom.js";
import { DoubleTaps } from "../teaching/player.js";
import { pressesOf } from "../teaching/words.js";
import { FitWords } from "./fit.js";
import { OwnSlide, PictureSlide, TextSlide } from "./slides.js";
/** @import { ClassLeader } from "../classes/class_leader.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Source } from "./library.js" */
/** @import { Pictures } from "./pictures.js" */
/** @import { Slide } from "./slides.js" */

/** @typedef {Schema.LessonStep & { own?: Stage }} PlayedStep A step with `own` shows the visitor's own stage. */

const PICTURE_PATIENCE_MS = 1200; // The screen waits this long for a picture, and then shows the step's words without it.
// How many steps ahead to fetch. A presenter gets far more, so that the lecture can go on without the server.
const READING_AHEAD = { frames: 5, sweeps: 1 };
const PRESENTING_AHEAD = { frames: 150, sweeps: 40 };

// It sends the event "change" whenever the step, a part of it or its answer comes on show.
export class LessonPlayer extends EventTarget {
  /** @type {PlayedStep[]} */
  steps = [];
  index = 0;
  presses = Infinity; // How much of the step has been built up.
  /** @type {Slide | undefined} */
  slide;
  isPresenting = false;
  isProjected = false; // It has the projector's layout, as the editor's preview does too.
  /** @type {(direction: number) => unknown} */
  onend = () => null;
  /** @type {ClassLeader | undefined} A class's vote can take a press for itself, and keep an answer hidden. */
  vote;
  screen = el(".screen");
  place = el("span.place", { "aria-live": "polite" });
  fit = new FitWords();

  /** @param {Schema.Lesson} lesson @param {Source | null} source A saved lesson has none. @param {Pictures} pictures */
  constructor(lesson, source, pictures) {
    super();
    this.lesson = lesson;
    this.steps = lesson.steps;
    this.source = source;
    this.pictures = pictures;
    const taps = new DoubleTaps();
    this.back = button("‹ Back", (event) => taps.isSecond(event) || this.turn(-1));
    this.next = button("Next ›", (event) => taps.isSecond(event) || this.turn(1), ".next");
    this.next.dataset.next = "";
    this.bar = el("nav.lesson-bar", { "aria-label": "Steps" }, this.back, this.next, this.place);
    this.root = el(".lessons.lesson", {}, this.screen, this.bar);
    this.root.addEventListener("reveal", () => this.showPlace());
  }

  get step() {
    return this.steps[this.index];
  }

  // The step's number in the lesson, from 1. It is 0 for the visitor's own picture.
  get number() {
    return this.lesson.steps.indexOf(this.step) + 1;
  }

  // "ask" or "reveal" on a question, and otherwise undefined.
  get mode() {
    return this.isWaiting ? undefined : this.slide?.words.mode;
  }

  /**
   * The old slide stays until the new one can be drawn, and both happen before the next paint. So nothing flashes.
   * @param {number} index @param {{ presses?: number, isRevealed?: boolean }} progress
   */
  go(index, { presses, isRevealed = false } = {}) {
    presses ??= this.isPresenting ? this.vote?.pressesOnArrival(this.steps[index]) ?? 0 : Infinity;
    Object.assign(this, { index, presses, isWaiting: true });
    const { step } = this;
    const ticket = this.ticket = {};
    const show = () => this.ticket === ticket && this.showSlide(isRevealed || this.mode === "reveal");
    if (step.own || this.pictures.has(step)) show();
    else {
      const late = setTimeout(show, PICTURE_PATIENCE_MS);
      this.pictures.load({ step, withSweep: false })?.then(() => (clearTimeout(late), show()));
      this.showPlace();
    }
    this.loadAhead();
  }

  /** @param {boolean} isRevealed */
  showSlide(isRevealed) {
    const { step, pictures } = this;
    const place = { number: this.number, count: this.lesson.steps.length };
    const hadFocus = this.screen.contains(document.activeElement);
    this.slide?.close();
    const slide = this.slide = step.own
      ? new OwnSlide(step.own)
      : step.demo && pictures.has(step)
      ? new PictureSlide({ ...step, isWhole: step.isWhole || (step.closesGuide && !this.isProjected) }, place, pictures)
      : new TextSlide(step, place);
    this.isWaiting = false;
    slide.root.classList.toggle("presenting", this.isProjected);
    if (step.closesGuide) slide.root.classList.add("closes-guide");
    this.screen.append(slide.root);
    slide.open(this.presses);
    slide.words.showPauses(this.presses);
    if (isRevealed) slide.reveal(null);
    this.fit.watch(this.isProjected ? slide.words.node : null);
    if (hadFocus) this.next.focus({ preventScroll: true });
    this.showPlace();
  }

  // Draws the step again at its own settings.
  reset() {
    this.go(this.index, { presses: this.presses, isRevealed: this.mode === "reveal" });
  }

  /** A presenter's press first builds the step up, and then reveals its answer. @param {number} direction */
  turn(direction) {
    const most = pressesOf(this.step);
    const presses = Math.min(this.presses, most) + direction;
    if (this.isPresenting && !this.isWaiting) {
      if (this.vote?.takesTurn(direction)) return;
      if (this.mode === "reveal" && direction < 0) return this.go(this.index, { presses: most });
      if (this.mode !== "reveal" && presses >= 0 && presses <= most) {
        this.slide?.showPresses(this.presses = presses);
        return this.showPlace();
      }
      if (this.mode === "ask" && direction > 0) return this.slide?.reveal(null);
    }
    if (!this.steps[this.index + direction]) return this.onend(direction);
    const goesBack = this.isPresenting && direction < 0;
    const isRevealed = goesBack && !this.vote?.hidesAnswer(this.steps[this.index - 1]);
    this.go(this.index + direction, goesBack ? { presses: Infinity, isRevealed } : {});
  }

  // Whether nothing is left to show on this step.
  get isComplete() {
    return this.presses >= pressesOf(this.step) && this.mode !== "ask";
  }

  showPlace() {
    const { index, steps, step, isPresenting } = this;
    const isLast = index === steps.length - 1;
    const where = isLast && this.isComplete ? "The end" : step.part || this.lesson.title;
    setText(this.place, step.own ? "PageDown goes through the guide." : `${index + 1} of ${steps.length} · ${where}`);
    setText(this.next, this.mode !== "ask" ? "Next ›" : isPresenting ? "Reveal ›" : "Skip ›");
    this.next.classList.toggle("open", this.mode === "ask");
    this.back.disabled = !isPresenting && index === 0;
    this.next.disabled = !isPresenting && isLast;
    this.root.ariaBusy = String(Boolean(this.isWaiting));
    this.root.style.setProperty("--done", String((index + 1) / steps.length));
    this.dispatchEvent(new Event("change"));
  }

  loadAhead() {
    const { frames, sweeps } = this.isPresenting ? PRESENTING_AHEAD : READING_AHEAD;
    const needs = (from, to, withSweep) =>
      this.steps.slice(Math.max(this.index + from, 0), this.index + to + 1)
        .filter((step) => !step.own).map((step) => ({ step, withSweep }));
    this.root.toggleAttribute("data-is-loaded", false);
    this.pictures.loadAhead([
      ...needs(1, 3, false),
      ...needs(-1, -1, false),
      ...needs(1, 1, true),
      ...needs(4, frames, false),
      ...needs(2, sweeps, true),
    ]).then(() => this.root.toggleAttribute("data-is-loaded", true));
  }

  /** @param {boolean} isProjected */
  project(isProjected) {
    this.root.classList.toggle("projected", this.isProjected = isProjected);
  }

  close() {
    this.ticket = {};
    this.fit.watch(null);
    this.pictures.loadAhead([]);
    this.slide?.close();
    this.slide = undefined;
    this.root.remove();
  }
}
