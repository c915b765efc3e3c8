// A step's goal: whether it is met, hints on request, and the moment of success.
import { button, el, markup } from "../page/dom.js";
/** @import { Stage } from "../stage.js" */

const DWELL_MS = 350; // Passing through the goal on the way to somewhere else does not count.

/**
 * Each condition is a lower and an upper bound on one number. `numbers` has the readouts and the sliders.
 * @param {Schema.Condition[]} goal @param {Record<string, number>} numbers
 */
export function meetsGoal(goal, numbers) {
  const value = ({ offset, name, times }) => offset + (name ? times * numbers[name] : 0);
  return goal.every(({ name, low, high }) =>
    (!low || numbers[name] > value(low)) && (!high || numbers[name] < value(high))
  );
}

export class Challenge {
  isWon = false;

  /** @param {Stage} stage @param {Schema.Step} step @param {() => void} onwin */
  constructor(stage, step, onwin) {
    this.stage = stage;
    this.step = step;
    this.onwin = onwin;
    this.verdict = el(".verdict", { role: "status" });
    this.hints = el(".hints", { "aria-live": "polite" });
    this.help = button("Hint", () => this.giveHelp(), ".help");
    this.node = el(".challenge", { "data-goal": "open" }, this.verdict, this.hints, this.help);
  }

  giveHelp() {
    const { hints, solution } = this.step;
    const given = this.hints.children.length;
    if (given === hints.length) {
      return solution && this.stage.commands.jump({ ...this.stage.workspace.entry, state: solution });
    }
    this.hints.append(markup("p", hints[given]));
    this.help.textContent = given + 1 < hints.length ? "Another hint" : "Show me";
    this.help.disabled = given + 1 === hints.length && !solution;
    this.help.scrollIntoView({ block: "nearest" });
  }

  /** @param {Record<string, number>} numbers */
  show(numbers) {
    const isMet = meetsGoal(this.step.goal, numbers);
    clearTimeout(this.timer);
    if (isMet) this.timer = setTimeout(() => this.win(), DWELL_MS);
    else if (this.node.dataset.goal === "met") {
      this.say("left", "✓ You reached the goal, and have now moved on from it.");
    }
  }

  win() {
    if (this.stage.requests.isHeld) return this.timer = setTimeout(() => this.win(), DWELL_MS / 3);
    if (this.node.dataset.goal === "met") return;
    this.isWon = true;
    this.say("met", el("b", {}, "✓ You have reached the goal. "), markup("span", this.step.success));
    this.onwin();
    this.node.dispatchEvent(new Event("goal", { bubbles: true }));
    this.verdict.scrollIntoView({ block: "nearest" });
  }

  say(status, ...content) {
    this.node.dataset.goal = status;
    this.verdict.replaceChildren(...content);
  }

  close() {
    clearTimeout(this.timer);
  }
}
