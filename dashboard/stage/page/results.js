// Everything that a frame says outside the chart: readouts, takeaway, legend, tables and formulas.
import { button, el, findAll, setText } from "./dom.js";
/** @import { Stage } from "../stage.js" */
/** @import { View } from "./display.js" */

/** A wrapper that keeps the greatest height that the node has had at this width, so that nothing below it jumps. */
function steady(node) {
  let [width, tallest] = [0, 0];
  const outer = el(".steady", {}, node);
  new ResizeObserver(([{ contentRect, borderBoxSize }]) => {
    if (contentRect.width !== width) [width, tallest] = [contentRect.width, 0];
    tallest = Math.max(tallest, borderBoxSize[0].blockSize);
    requestAnimationFrame(() => outer.style.minHeight = `${tallest}px`);
  }).observe(node);
  return outer;
}

/** @param {Schema.Grid} grid */
function gridNode({ caption, header, rows, wraps }) {
  if (wraps) {
    const column = (c) => el(".column", {}, [header, ...rows].map((row, r) => el(r ? "span" : "b", {}, row[c])));
    return el("figure.grid", {}, el("figcaption", {}, caption), el(".columns", {}, header.map((_, c) => column(c))));
  }
  const head = el("tr", {}, header.map((text) => el(text ? "th" : "td", { scope: text && "col" }, text)));
  const body = rows.map(([first, ...rest]) =>
    el("tr", {}, el("th", { scope: "row" }, first), rest.map((text) => el("td", {}, text)))
  );
  return el(
    "figure.grid",
    { tabindex: 0, "aria-label": caption },
    el("figcaption", {}, caption),
    el("table", {}, head, body),
  );
}

/** @param {Schema.Formula} formula */
function formulaNode({ name, pieces, numbers, symbols, equation }) {
  const math = el(".math", { tabindex: 0, role: "group", "aria-label": name });
  // Python made this MathML from the demo's own file. Nothing in it comes from a visitor.
  math.innerHTML = pieces.join("") + numbers.map((piece) => `<span class="numbers">${piece}</span>`).join("");
  return el(
    ".formula",
    {},
    el("h2", {}, name, equation && el("small", {}, ` PRML ${equation}`)),
    math,
    el("p", {}, symbols),
  );
}

export class Results {
  readouts = el("dl.readouts");
  legend = el(".legend");
  takeaway = el("p.takeaway");
  note = el("p.note");
  grids = el(".grids");
  actions = el("span.actions");
  firstFormula = el("");
  mainFormula = el(".main-formula", {}, steady(this.firstFormula));
  formulas = el(".formulas");
  /** @type {HTMLElement[]} */
  values = [];
  /** @type {HTMLElement[] | null} */
  slots = null;
  /** @type {Schema.Frame["slots"]} */
  slotTexts = {};
  /** @type {Schema.Frame["actions"]} */
  targets = {};

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const { formulas, corrections } = stage.manifest;
    this.formulaNodes = formulas.map((formula) => ({ when: Object.entries(formula.when), node: formulaNode(formula) }));
    this.corrections = corrections.map((text) => el("p.correction", {}, text));
    this.placeFormulas({});
    const { takeaway, note, grids, readouts } = this;
    this.steady = { takeaway: steady(takeaway), note: steady(note), grids: steady(grids), readouts: steady(readouts) };
  }

  /** @param {Schema.Frame} frame @param {(part: keyof Schema.Frame) => boolean} changed */
  show(frame, changed) {
    if (changed("readouts")) this.showReadouts(frame.readouts);
    if (changed("readouts") || changed("values")) this.showValues(frame.values);
    if (changed("takeaway")) setText(this.takeaway, frame.takeaway);
    if (changed("note")) setText(this.note, frame.note);
    if (changed("slots")) this.fillSlots(frame.slots);
    if (changed("legend")) this.showLegend(frame.legend);
    if (changed("grids")) this.showGrids(frame.grids);
    if (changed("actions")) this.showActions(frame.actions);
  }

  /** A formula that belongs to the picture of this state goes under the chart. @param {Schema.State} state */
  placeFormulas(state) {
    const fitting = this.formulaNodes.filter(({ when }) => when.every(([name, text]) => state[name] === text));
    const [first, ...rest] = fitting.sort((a, b) => b.when.length - a.when.length).map(({ node }) => node);
    if (!first || first === this.firstFormula.firstChild) return;
    this.firstFormula.replaceChildren(first);
    this.formulas.replaceChildren(...rest, ...this.corrections);
    if (!this.slots) return;
    this.slots = null;
    this.fillSlots(this.slotTexts);
  }

  /** @param {string} sentence */
  showRefusal(sentence) {
    setText(this.takeaway, sentence);
    for (const value of this.values) delete value.dataset.value;
  }

  /** @param {Schema.Readout[]} readouts */
  showReadouts(readouts) {
    this.values = readouts.map(({ name }) => el("span", { "data-readout": name }));
    this.readouts.replaceChildren(
      ...readouts.map(({ label, unit, colour }, i) =>
        el(
          "",
          { style: colour && `--role:${this.stage.theme.css(colour)}` },
          el("dt", {}, label),
          el("dd", {}, this.values[i], unit && el("small", {}, ` ${unit}`)),
        )
      ),
    );
  }

  /** @param {Schema.Value[]} values */
  showValues(values) {
    values.forEach(({ text, exact }, i) => {
      setText(this.values[i], text);
      this.values[i].dataset.value = exact;
      this.values[i].classList.toggle("wordy", text.length > 9);
    });
  }

  /** @param {Schema.LegendGroup[]} groups */
  showLegend(groups) {
    /** @param {Schema.LegendEntry} entry */
    const entryNode = ({ name, shape, colour, isSpoiler, layer }) =>
      el(
        "li",
        { "data-spoiler": isSpoiler, "data-of-layer": layer },
        el("i", { "data-shape": shape, style: `--role:${this.stage.theme.css(colour)}` }),
        name,
      );
    this.legend.replaceChildren(
      ...groups.map(({ weight, entries }) => el("ul", { style: `flex-grow:${weight}` }, entries.map(entryNode))),
    );
  }

  /** While the tables keep their shape, only the texts of their cells are replaced. @param {Schema.Grid[]} grids */
  showGrids(grids) {
    const shape = JSON.stringify(grids.map(({ header, rows, wraps }) => [header.length, rows.length, wraps]));
    if (shape !== this.gridShape) this.grids.replaceChildren(...grids.map(gridNode));
    this.gridShape = shape;
    grids.forEach(({ caption, header, rows, wraps }, g) => {
      const texts = wraps ? header.flatMap((top, c) => [top, ...rows.map((row) => row[c])]) : [header, ...rows].flat();
      findAll(this.grids.children[g], "figcaption, b, span, th, td").forEach((cell, i) =>
        setText(cell, i ? texts[i - 1] : caption)
      );
    });
  }

  /** @param {Schema.Frame["actions"]} actions */
  showActions(actions) {
    const { commands, workspace } = this.stage;
    const labels = Object.keys(actions);
    if (labels.join() !== Object.keys(this.targets).join()) {
      const run = (label) => commands.jump(workspace.changed(this.targets[label] ?? {}));
      this.actions.replaceChildren(...labels.map((label) => button(label, () => run(label))));
    }
    this.targets = actions;
    labels.forEach((label, i) => this.actions.children[i].toggleAttribute("disabled", !actions[label]));
  }

  /** Writes the live numbers into the formulas and the step's words. @param {Schema.Frame["slots"]} texts */
  fillSlots(texts) {
    this.slotTexts = texts;
    this.slots ??= findAll(this.stage.root, "[data-slot]");
    for (const slot of this.slots) setText(slot, texts[slot.dataset.slot ?? ""] ?? "–");
  }

  /** Hides what the view does not show. Call it when the view or the words on the page change. @param {View} view */
  showView({ layers, readouts, conceals }) {
    findAll(this.readouts, ":scope > div").forEach((card, i) => {
      card.hidden = readouts !== null && !readouts.includes(this.values[i].dataset.readout ?? "");
    });
    for (const entry of findAll(this.legend, "li")) {
      const { spoiler, ofLayer = "" } = entry.dataset;
      entry.hidden = layers ? !layers.includes(ofLayer) : conceals && spoiler !== undefined;
    }
    for (const action of findAll(this.actions, "button")) action.hidden = !this.stage.strip.offers(action.textContent);
    this.slots = null;
    this.fillSlots(this.slotTexts);
  }
}
