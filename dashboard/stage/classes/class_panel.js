// What the projector shows of a vote: how many have voted, then the histogram. It also takes a show of hands.
import { button, clamp, el } from "../page/dom.js";
import { codeNodes, joinAddress } from "./class_dialog.js";
import { countsOf, totalOf } from "./class_record.js";
/** @import { ClassLink } from "./class_link.js" */
/** @import { Round } from "./class_record.js" */

const MOST_HANDS = 9999;
/** @param {number} i */
const answerLetter = (i) => String.fromCharCode(65 + i);

/** @param {Round} round @param {string} what Such as "have voted". @param {ClassLink} link */
export function turnout(round, what, { students, invitation, code }) {
  const count = totalOf(round);
  const present = Math.max(students, count);
  const attribute = round.answers.length ? { "data-votes": count } : { "data-votes": count, "data-successes": count };
  return el(
    ".turnout",
    {},
    el("p", {}, el("b", attribute, String(count)), ` of ${present} ${what}`),
    el("progress", { max: present || 1, value: count, "aria-label": `The share who ${what}` }),
    round.answers.length > 0 && invitation && invitation.reach !== "computer" &&
      el("small", {}, `${joinAddress(invitation.link)} `, el("b.class-code", {}, codeNodes(code))),
  );
}

/** The last two rounds, as shares of their own votes. @param {Round[]} rounds @param {boolean} isRevealed */
export function histogram(rounds, isRevealed) {
  const shown = rounds.slice(-2).map((round) => ({ counts: countsOf(round), total: totalOf(round) }));
  const tallest = Math.max(...shown.flatMap(({ counts, total }) => counts.map((count) => count / (total || 1)))) || 1;
  const { answers, right } = rounds[0];
  const columns = answers.map((_, i) => {
    const bars = shown.map(({ counts, total }) => {
      const share = counts[i] / (total || 1);
      const label = el("span", {}, `${Math.round(100 * share)}%`);
      return el(".bar", { "data-count": counts[i], style: `--height: ${share / tallest}` }, label);
    });
    const isRight = isRevealed && i === right;
    return el(
      isRight ? "li.right" : "li",
      {},
      el("b", {}, `${isRight ? "✓ " : ""}${answerLetter(i)}`),
      el(".bars", {}, bars),
    );
  });
  const key = shown.map(({ total }, i) =>
    el(
      "p",
      {},
      rounds.length > 1 && `Round ${rounds.length - shown.length + i + 1}: `,
      el("b", { "data-votes": i === shown.length - 1 && total }, String(total)),
      total === 1 ? " vote" : " votes",
    )
  );
  return { chart: el("ol.histogram", { "aria-label": "The votes" }, columns), key: el(".key", {}, key) };
}

/** What the clicker's two buttons do now. @param {[string, () => unknown][]} choices */
export const clickerChoices = (...choices) => el(".choices", {}, choices.map(([label, act]) => button(label, act)));

/** @param {Round} round @param {() => void} ondone */
export function handsForm(round, ondone) {
  const hands = round.hands ?? [];
  const boxes = hands.map((count, i) => {
    const box = el("input", { type: "number", min: 0, max: MOST_HANDS, value: count || "", placeholder: "0" });
    box.addEventListener("input", () => hands[i] = clamp(Math.round(Number(box.value)), 0, MOST_HANDS));
    box.addEventListener("focus", () => box.select());
    box.addEventListener("keydown", (event) => {
      const next = event.key === "Enter" && boxes[i + 1]?.querySelector("input");
      if (next) event.preventDefault(), next.focus();
    });
    return el("label", {}, answerLetter(i), box);
  });
  const onsubmit = (event) => (event.preventDefault(), ondone());
  const about = el("p", {}, "Type each number of hands, and then Enter.");
  return el("form.hands", { onsubmit }, about, boxes, el("button", {}, "Show the histogram ›"));
}
