// A menu of buttons, and the one that each demo has for sharing, saving and teaching.
import { saveFigure } from "../chart/figure.js";
import { button, el, targetOf } from "./dom.js";
/** @import { Stage } from "../stage.js" */

/** @param {Stage} stage */
export function demoMenu(stage) {
  const { host, requests, player, question, closing: { signal } } = stage;
  /** @param {string} label @param {Schema.Request["action"]} action */
  const dialog = (label, action) => host.hasDialogs && button(label, () => requests.sendAction(action));
  return new Menu(host.isEmbedded ? "Save and more" : "Share and more", {
    "Share and save": [
      dialog("Share", "share"),
      button("Save PNG", () => saveFigure(stage, "png")),
      button("Save SVG", () => saveFigure(stage, "svg")),
      dialog("More exports", "export"),
    ],
    Teach: [
      host.present && button("Present", () => host.present?.(stage)),
      player.hasGuide && question.offer,
      host.addToLesson && button("Add to lesson", () => host.addToLesson?.(stage)),
    ],
  }, signal);
}

export class Menu {
  /** @param {string} label @param {Record<string, unknown[]>} groups By their headings. @param {AbortSignal} signal */
  constructor(label, groups, signal) {
    const group = ([heading, items]) =>
      items.some(Boolean) && el("", { role: "group", "aria-label": heading }, el("h2", {}, heading), items);
    this.toggle = button(label, () => this.show(Boolean(this.items.hidden)), ".menu-toggle");
    this.toggle.ariaExpanded = "false";
    this.items = el(".menu-items", { hidden: true }, Object.entries(groups).map(group));
    this.node = el(".menu", {}, this.toggle, this.items);

    // The menu closes before the item acts, so that the item can move the focus.
    this.items.addEventListener("click", (event) => targetOf(event).matches("button") && this.close(), true);
    this.node.addEventListener("keydown", (event) => event.key === "Escape" && this.close());
    for (const type of ["pointerdown", "focusin"]) {
      addEventListener(type, (event) => this.node.contains(targetOf(event)) || this.show(false), { signal });
    }
  }

  /** @param {boolean} isOpen */
  show(isOpen) {
    if (isOpen !== this.items.hidden) return;
    this.items.hidden = !isOpen;
    this.toggle.ariaExpanded = String(isOpen);
    if (isOpen) this.items.scrollIntoView({ block: "nearest" });
  }

  close() {
    this.show(false);
    this.toggle.focus({ preventScroll: true });
  }
}
