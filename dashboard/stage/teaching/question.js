// Predict, then reveal: the guide's question, asked over the whole picture.
import { button, el, markup } from "../page/dom.js";
import { Answers } from "./answers.js";
/** @import { View } from "../page/display.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Entry } from "../state/history.js" */

export class Question {
  /** @type {Entry["mode"]} It is null while the question is closed. */
  mode = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.step = stage.manifest.steps[stage.manifest.question];
    this.answers = new Answers(this.step.answers, (i) => this.reveal(i));
    this.answers.node.ariaLive = "polite";
    this.offer = button("Predict, then reveal", () => this.ask(), ".offer");
    this.node = el(
      "section.question",
      { hidden: true, tabindex: -1, "aria-label": "Predict, then reveal" },
      markup(".text", this.step.text),
      markup("p", this.step.heading),
      this.answers.node,
      el(
        ".moved-on",
        {},
        "The picture has changed, so the answer no longer describes it.",
        button("Show the answer again", () => this.reveal(stage.workspace.entry.picked)),
      ),
      el(
        ".choices",
        {},
        button("Back to my settings", () => this.leave({ goesBack: true })),
        button("Close", () => this.leave({ goesBack: false })),
        button("Just reveal", () => this.reveal(null), ".skip"),
      ),
    );
    this.parts = [...this.node.children];
  }

  ask() {
    this.gesture = {}; // Asking and revealing are one entry of Undo.
    this.stage.commands.guide(this.step.state, { mode: "ask" }, this.gesture);
    this.node.focus();
  }

  // The answer holds at the question's own settings, so the reveal goes back to them.
  reveal(picked) {
    const { stage } = this;
    if (this.mode !== "ask" && !this.hasMovedOn) return;
    stage.commands.guide(
      this.step.revealed,
      { mode: "reveal", picked },
      this.gesture,
    );
  }

  leave(how) {
    this.stage.commands.jump(this.stage.workspace.unguided(how));
    (this.stage.player.hasGuide ? this.stage.menu.toggle : this.offer).focus();
  }

  /** @returns {View} */
  view() {
    const isAsking = this.mode === "ask";
    return { layers: isAsking ? this.step.show : null, readouts: null, conceals: isAsking && !this.step.show };
  }

  /** Within a guide, the player asks the question. @param {Entry} entry */
  show({ state, mode, picked }) {
    const { workspace, root, player } = this.stage;
    if (player.step) mode = null;
    const hasMovedOn = mode === "reveal" && workspace.differ(state, workspace.inOwnUnits(this.step.revealed));
    if (mode === this.mode && picked === this.picked && hasMovedOn === this.hasMovedOn) return;
    this.mode = mode;
    this.picked = picked;
    this.hasMovedOn = hasMovedOn;
    this.node.hidden = !mode;
    if (Boolean(mode) !== Boolean(this.node.firstChild)) this.node.replaceChildren(...mode ? this.parts : []);
    this.node.classList.toggle("has-moved-on", hasMovedOn);
    root.dataset.question = mode ?? "";
    this.answers.show(mode === "reveal", picked);
  }
}
