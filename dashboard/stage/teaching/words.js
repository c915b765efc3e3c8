// The words of one step of a guide or a lesson: its heading, its text and its answers.
import { el, findAll, markup } from "../page/dom.js";
import { Answers } from "./answers.js";

/** How many presses of the clicker it takes to build the step up. @param {Schema.Step} step */
export const pressesOf = ({ text, build }) => Math.max(text.split("<hr").length - 1, build.length);

export class StepWords {
  node = el(".words", { tabindex: 0, role: "group", "aria-label": "This step" });
  /** @type {Answers | null} */
  answers = null;

  clear() {
    this.answers = null;
    this.node.replaceChildren();
    for (const name of ["step", "steps", "mode"]) delete this.node.dataset[name];
  }

  /**
   * @param {Schema.Step} step @param {{ number: number, count: number }} place
   * @param {(index: number) => void} onpick @param {Node} [challenge]
   */
  show(step, { number, count }, onpick, challenge) {
    this.answers = step.answers.length ? new Answers(step.answers, onpick) : null;
    const parts = [markup("h2", step.heading), markup(".text", step.text), this.answers?.node, challenge];
    this.node.replaceChildren(...parts.filter((part) => part !== undefined));
    this.node.scrollTop = 0;
    Object.assign(this.node.dataset, { step: number, steps: count });
  }

  // It is undefined if the step is not a question.
  get mode() {
    return this.node.dataset.mode;
  }

  /** Returns whether this revealed the answer. @param {"ask" | "reveal" | null} mode @param {number | null} picked */
  showAnswers(mode, picked) {
    if (!this.answers) return false;
    const reveals = mode === "reveal" && this.mode === "ask";
    this.answers.show(mode === "reveal", picked);
    this.node.dataset.mode = mode ?? "";
    if (!reveals) return false;
    this.node.dispatchEvent(new Event("reveal", { bubbles: true }));
    this.answers.node.querySelector(".picked")?.scrollIntoView({ block: "nearest" });
    return true;
  }

  /** The words after the next pause keep their room, but do not show. @param {number} presses */
  showPauses(presses) {
    findAll(this.node, "hr").forEach((pause, i) => pause.classList.toggle("next-pause", i === presses));
  }
}
