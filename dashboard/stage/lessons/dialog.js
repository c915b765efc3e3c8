// A dialog over a lesson or the editor. It goes away when it is closed.
import { button, el } from "../page/dom.js";

/** @param {Element} parent @param {string} kind A class. @param {string} title @param {...unknown} content */
export function showDialog(parent, kind, title, ...content) {
  parent.querySelector(":scope > dialog")?.remove();
  const header = el("header", {}, el("h2", {}, title), button("Close", () => dialog.close()));
  const dialog = el(`dialog.lesson-dialog.${kind}`, { "aria-label": title }, el("", {}, header, ...content));
  // The second click of a double click on the button that opened it must not close it.
  dialog.addEventListener("click", (event) => event.target === dialog && event.detail < 2 && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}
