// What fills the screen at one step of a lesson: words alone, words beside a live picture, or the visitor's own stage.
import { el, findAll } from "../page/dom.js";
import { Stage } from "../stage.js";
import { StepWords } from "../teaching/words.js";
/** @import { Pictures } from "./pictures.js" */

/** @typedef {{ number: number, count: number }} Place */
/** @typedef {TextSlide | PictureSlide | OwnSlide} Slide */

export class TextSlide {
  stage = null;
  words = new StepWords();

  /** A step with a demo gets this only while its picture is late. @param {Schema.LessonStep} step @param {Place} place */
  constructor(step, place) {
    this.words.show(step, place, (i) => this.reveal(i));
    this.words.showAnswers("ask", null);
    for (const slot of findAll(this.words.node, "[data-slot]")) slot.textContent = "…";
    const late = step.demo && el("p.late", { role: "status" }, "The picture will appear when the server answers.");
    this.root = el(".stage.slide", {}, el("section.player", {}, this.words.node, late));
    this.root.classList.toggle("part", step.opensPart);
  }

  open() {}

  /** @param {number | null} picked */
  reveal(picked) {
    if (this.words.mode === "ask") this.words.showAnswers("reveal", picked);
  }

  /** @param {number} presses */
  showPresses(presses) {
    this.words.showPauses(presses);
  }

  close() {
    this.root.remove();
  }
}

export class PictureSlide {
  /** @param {Schema.LessonStep} step @param {Place} place @param {Pictures} pictures */
  constructor(step, place, pictures) {
    const demo = step.demo ?? "";
    const host = pictures.hostFor(demo);
    const manifest = /** @type {Schema.Manifest} */ (pictures.manifests.get(demo));
    this.stage = host.stage = new Stage(manifest, host, { step, ...place });
    this.stage.requests.frames = pictures.framesOf(demo);
    this.root = this.stage.root;
    this.words = this.stage.player.words;
  }

  /** Call it once the root is on the page. @param {number} presses */
  open(presses) {
    this.stage.player.presses = presses;
    this.stage.openInLesson();
  }

  /** @param {number | null} picked */
  reveal(picked) {
    this.stage.player.reveal(picked);
  }

  /** @param {number} presses */
  showPresses(presses) {
    this.words.showPauses(presses);
    this.stage.player.presses = presses;
    this.stage.display.showEntry();
  }

  close() {
    this.stage.close();
  }
}

// The stage of the page from which presenting began. It is only borrowed, so it keeps its table and its history.
export class OwnSlide {
  words = new StepWords();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.root = stage.root;
  }

  open() {
    this.stage.display.restyle();
  }

  reveal() {}

  showPresses() {}

  close() {
    this.stage.controls.forEach((control) => control.pause?.());
    this.root.classList.remove("presenting", "with-tables");
    this.root.remove();
  }
}
