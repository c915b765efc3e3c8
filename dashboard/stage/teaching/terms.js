// The words of a step that can be pointed at: those that name a mark of the picture, and the glossary's terms.
import { button, el, findAll, markup } from "../page/dom.js";
/** @import { Stage } from "../stage.js" */

export class Terms {
  dialog = el("dialog.definition", { "aria-label": "Glossary" });

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const layerAt = (event) => event.target.closest("[data-layer]")?.dataset.layer;
    const highlight = (event) => stage.chart.highlight(layerAt(event));
    const open = (event) => {
      const term = event.target.closest("[data-term]");
      if (!term || (event.key && event.key !== "Enter" && event.key !== " ")) return;
      event.preventDefault();
      this.define(stage.manifest.terms[term.dataset.term]);
    };
    for (const type of ["pointermove", "pointerdown", "focusin"]) stage.root.addEventListener(type, highlight);
    // Words that appear under a resting pointer are not being pointed at.
    stage.root.addEventListener(
      "pointerover",
      (event) => layerAt(event) === stage.chart.highlighted || stage.chart.highlight(),
    );
    for (const type of ["click", "keydown"]) stage.root.addEventListener(type, open);
    stage.root.addEventListener("pointerleave", (event) => event.pointerType === "touch" || stage.chart.highlight());
    this.dialog.addEventListener(
      "click",
      (event) => event.target === this.dialog && event.detail < 2 && this.dialog.close(),
    );
  }

  /** @param {Schema.Term} term */
  define({ name, definition, place, address }) {
    const follow = (event) => (this.dialog.close(), this.stage.row.follow(event, address));
    const link = el("a", { href: this.stage.row.href(address), onclick: follow }, `Learn it in ${place}`);
    const footer = el("footer", {}, button("Close", () => this.dialog.close()), this.stage.row.isAlone ? null : link);
    this.dialog.replaceChildren(el("", {}, markup("h2", name), markup("", definition), footer));
    this.dialog.showModal();
  }

  /** @param {Schema.Layers["colours"]} colours */
  colour(colours) {
    for (const node of findAll(this.stage.root, ":is(.player, .question) [data-layer]")) {
      const colour = colours[node.dataset.layer ?? ""];
      node.style.color = colour ? this.stage.theme.css(colour) : "";
    }
  }
}
