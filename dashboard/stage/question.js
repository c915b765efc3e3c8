// Predict, then reveal.
import { button, el } from "./dom.js";

export class Question {
  mode = null; // "ask", "reveal", or null when closed.

  constructor(stage) {
    this.stage = stage;
    const { text, answers } = stage.spec.question;
    this.answers = answers.map((answer, i) =>
      el("li", {}, button(answer.text, () => this.reveal(i)), el("span.why", {}, answer.why))
    );
    this.offer = button("Predict, then reveal", () => this.ask(), ".offer");
    this.node = el(
      "section.question",
      { hidden: true, tabindex: -1, "aria-label": "Predict, then reveal" },
      el("p", {}, text),
      el("ul", { "aria-live": "polite" }, this.answers),
      el(
        ".choices",
        {},
        button("Just reveal", () => this.reveal(), ".skip"),
        button("Back to my settings", () => this.leave()),
        button("Close", () => this.setMode(null)),
      ),
    );
  }

  ask() {
    this.earlier = this.stage.state;
    this.setMode("ask");
    this.stage.jump(this.stage.spec.question.state);
    this.node.focus();
  }

  // The answer holds at the question's own settings, so the reveal goes back to them.
  reveal(picked) {
    if (this.mode !== "ask") return;
    this.stage.go(this.stage.spec.question.revealed, this.stage.spec.lead);
    this.setMode("reveal", picked);
  }

  leave() {
    this.setMode(null);
    if (this.earlier) this.stage.jump(this.earlier);
    this.offer.focus();
  }

  setMode(mode, picked) {
    this.mode = mode;
    this.node.hidden = !mode;
    this.stage.root.dataset.question = mode ?? "";
    this.stage.spec.question.answers.forEach(({ right }, i) => {
      this.answers[i].dataset.verdict = mode === "reveal" ? (right ? "right" : "wrong") : "";
      this.answers[i].classList.toggle("picked", i === picked);
    });
    this.stage.redraw();
  }
}
