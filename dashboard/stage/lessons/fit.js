// A projector cannot be scrolled, so the type of a step that is too long or too wide shrinks until it fits.
import { findAll } from "../page/dom.js";

const LEAST_FIT = 0.5;
const FIT_STEP = 0.05;

/** @param {HTMLElement} words */
const overflows = (words) =>
  words.scrollHeight > words.clientHeight + 1 ||
  [words, ...findAll(words, ".math, .proof")].some((node) => node.scrollWidth > node.clientWidth + 1);

export class FitWords {
  /** @type {HTMLElement | null} */
  words = null;
  size = "";
  fit = 1;
  // Changing a size from within the observer's call would be reported as an error.
  resizing = new ResizeObserver(() => requestAnimationFrame(() => this.update()));

  /** @param {HTMLElement | null} words */
  watch(words) {
    this.resizing.disconnect();
    Object.assign(this, { words, size: "" });
    for (const node of words ? [words, ...words.children] : []) this.resizing.observe(node);
    this.update();
  }

  // The type grows back only when the screen changes, so that it holds still while live numbers come and go.
  update() {
    const { words } = this;
    if (!words?.clientHeight) return;
    const size = `${words.clientWidth} ${words.clientHeight} ${document.fonts.size}`;
    if (size !== this.size) Object.assign(this, { size, fit: 1 });
    const apply = () => words.style.setProperty("--fit", this.fit.toFixed(2));
    for (apply(); overflows(words) && this.fit > LEAST_FIT + FIT_STEP / 2; apply()) this.fit -= FIT_STEP;
    words.toggleAttribute("data-is-cut", overflows(words)); // The editor warns of this.
  }
}
