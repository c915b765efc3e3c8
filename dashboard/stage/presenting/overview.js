// Every step of a lesson on one screen, to jump from.
import { button, el, findAll, markup } from "../page/dom.js";
import { showDialog } from "../lessons/dialog.js";
/** @import { LessonPlayer } from "../lessons/lesson_player.js" */

/** A step's words away from its picture, where live numbers have no values. @param {string} tag @param {string} html */
export function withoutPicture(tag, html) {
  const node = markup(tag, html);
  for (const slot of findAll(node, "[data-slot]")) slot.textContent = "…";
  return node;
}

/** @param {Schema.LessonStep} step */
export const kindOfStep = ({ answers, goal, demoName }) =>
  [answers.length ? "Question" : goal.length ? "Challenge" : "", demoName].filter(Boolean).join(" · ");

/** @param {LessonPlayer} player */
export function showOverview(player) {
  const cards = player.steps.map((step, index) => {
    const label = el("span", {}, el("b", {}, `${index + 1} `), withoutPicture("span", step.heading));
    const card = button(label, (event) => event.detail > 1 || (dialog.close(), player.go(index)));
    card.append(el("small", {}, kindOfStep(step)));
    card.classList.toggle("part", step.opensPart);
    if (index === player.index) card.ariaCurrent = "step";
    return card;
  });
  const dialog = showDialog(player.root, "overview", player.lesson.title, el(".cards", {}, cards));
  cards[player.index].focus();
  cards[player.index].scrollIntoView({ block: "center" });
}
