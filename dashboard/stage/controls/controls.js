// Builds each kind of control.
import { button, el } from "../page/dom.js";
import { boxText, Field } from "./field.js";
import { Slider } from "./slider.js";
import { readRows, writeRows } from "../network/protocol.js";
/** @import { Stage } from "../stage.js" */
/** @import { Gesture } from "../state/history.js" */

/**
 * What the frame on show says about a control. `isOnShow` is false while the frame is still that of an older value.
 * @typedef {Schema.SliderAdjustment & { isIdle: boolean, isOnShow: boolean, limit?: number }} Status
 */
/**
 * @typedef {object} Control
 * @property {HTMLElement} node
 * @property {(text: string, status: Status) => void} show Makes it follow the state.
 * @property {(text: string, fault: Schema.Fault, message: string) => string} [reject]
 *   Marks typed text that Python has refused, and returns what to tell the visitor.
 * @property {boolean} [isButton]
 * @property {number} [value] This and the rest are only a slider's.
 * @property {Gesture} [gesture]
 * @property {() => void} [pause]
 * @property {(direction: number, isRepeat: boolean) => void} [nudge]
 */
/** @typedef {(stage: Stage, name: string, declared: Schema.Control) => Control} Builder */

const MOST_SEGMENT_LETTERS = 34;
const BARS_IN_A_ROW = 4;

/** @type {Builder} */
function choiceControl(stage, name, { label, options = [] }) {
  const pick = (event) => stage.commands.change({ [name]: event.target.value });
  // The option that is chosen stays on show, even beyond the limit.
  const offer = (nodes, text, limit = Infinity) =>
    options.forEach(({ value }, i) => nodes[i].toggleAttribute("hidden", i >= limit && value !== text));
  if (options.map((option) => option.label).join("  ").length > MOST_SEGMENT_LETTERS) {
    const select = el(
      "select",
      { name, onchange: pick },
      options.map(({ value, label }) => el("option", { value }, label)),
    );
    return {
      node: el("label.choice", {}, el("span", {}, label), select),
      show(text, { isIdle, limit }) {
        offer(select.children, text, limit);
        select.value = isIdle ? "" : text;
      },
    };
  }
  const radios = options.map(({ value }) => el("input", { type: "radio", name, value, onchange: pick }));
  const segments = el(".segments", {}, radios.map((radio, i) => el("label", {}, radio, options[i].label)));
  return {
    node: el(".choice", { role: "radiogroup", "aria-label": label }, el("span", {}, label), segments),
    show(text, { isIdle, limit }) {
      offer(segments.children, text, limit);
      radios.forEach((radio) => radio.checked = !isIdle && radio.value === text);
    },
  };
}

/** @type {Builder} */
function switchControl(stage, name, { label }) {
  const box = el("input", {
    type: "checkbox",
    role: "switch",
    name,
    onchange: () => stage.commands.change({ [name]: box.checked ? "1" : "0" }),
  });
  return {
    node: el("label.switch", {}, box, label),
    show: (text, { isIdle }) => box.checked = !isIdle && text === "1",
  };
}

/** @type {Builder} */
function seedControl(stage, name, { label }) {
  const draw = () =>
    stage.commands.jump(stage.workspace.changed({ [name]: String((Number(stage.state[name]) + 1) % 1e9) }));
  return { node: button(label, draw), show() {}, isButton: true };
}

/** @type {Builder} */
function textControl(stage, name, { label }) {
  const write = (text, gesture) => stage.commands.change({ [name]: text }, { gesture });
  const field = new Field(stage, el("textarea", { name, rows: 3 }), write, { eager: true });
  return {
    node: el("label.typed", {}, label, field.node),
    show: (text) => field.show(text),
    reject: (text, _, message) => (field.reject(text, message), message),
  };
}

function cellInput(name, label) {
  return el("input", { type: "text", name, inputmode: "decimal", autocomplete: "off", "aria-label": label });
}

// It must not hold the characters that separate cells and rows.
const cellText = (text) => text.replace(/[_~]/g, "?");

/** @type {Builder} */
function tableControl(stage, name, { label, rows = [], columns = [] }) {
  const cell = (r, c) => {
    const input = cellInput(`${name}-${r}-${c}`, `${label}: ${rows[r]}, ${columns[c]}`);
    return new Field(stage, input, (text, gesture) => {
      const values = stage.editor.rows(name);
      if (text === boxText(values[r][c])) return;
      values[r][c] = cellText(text);
      stage.commands.change({ [name]: writeRows(values) }, { gesture });
    });
  };
  const cells = rows.map((_, r) => columns.map((_, c) => cell(r, c)));
  const head = el("tr", {}, el("td"), columns.map((column) => el("th", { scope: "col" }, column)));
  const body = cells.map((row, r) =>
    el("tr", {}, el("th", { scope: "row" }, rows[r]), row.map(({ node }) => el("td", {}, node)))
  );
  return {
    node: el("table.cells", {}, el("caption", {}, label), head, body),
    show: () => stage.editor.rows(name).forEach((row, r) => row.forEach((text, c) => cells[r][c].show(boxText(text)))),
    reject(text, { row = -1, column = -1, cause }, message) {
      const field = cells[row]?.[column];
      field?.reject(readRows(text)[row][column], `${field.node.ariaLabel}: ${cause}.`);
      return field?.fault ?? message;
    },
  };
}

// A cell for each bar on show. Python is told which were typed, so that it changes only the others to make a total of 1.
/** @type {Builder} */
function barsControl(stage, name, { label, names = [], sumsToOne }) {
  let offered = Infinity;
  const cells = names.map((title, c) => {
    const field = new Field(stage, cellInput(`${name}-0-${c}`, `${label}: ${title}`), (text, gesture) => {
      const heights = stage.editor.rows(name, c)[0].slice(0, offered);
      const typed = new Set([String(c), ...readRows(stage.state[name])[1] ?? []].filter((bar) => +bar < offered));
      heights[c] = cellText(text);
      stage.commands.change({ [name]: writeRows(sumsToOne ? [heights, [...typed]] : [heights]) }, { gesture });
    });
    return { field, head: el("th", { scope: "col" }, title), body: el("td", {}, field.node) };
  });
  const node = el("table.cells", { "aria-label": label });
  for (let first = 0; first < cells.length; first += BARS_IN_A_ROW) {
    const some = cells.slice(first, first + BARS_IN_A_ROW);
    const heads = el("tr", {}, el("td"), some.map(({ head }) => head));
    node.append(el("tbody", {}, heads, el("tr", {}, el("th", { scope: "row" }, label), some.map(({ body }) => body))));
  }
  return {
    node,
    show(text, { isIdle, isOnShow, limit = Infinity }) {
      offered = limit;
      const [heights = []] = readRows(stage.display.frame?.supplied[name]);
      const [own, [latest] = []] = readRows(text);
      const showIf = (part, isShown) => part.hidden === isShown && (part.hidden = !isShown);
      [...node.tBodies].forEach((part, k) => showIf(part, k * BARS_IN_A_ROW < heights.length));
      cells.forEach(({ field, head, body }, c) => {
        for (const part of [head, body]) showIf(part, c < Math.min(heights.length, limit));
        const isAwaited = !isOnShow && latest === String(c);
        field.show(isIdle ? "" : isAwaited ? own[c] : String(+Number(heights[c] ?? 0).toPrecision(4)));
      });
    },
    reject(text, { column = -1, cause }, message) {
      const field = cells[column]?.field;
      field?.reject(readRows(text)[0][column], `${field.node.ariaLabel}: ${cause}.`);
      return field?.fault ?? message;
    },
  };
}

/** @type {Record<string, Builder>} */
const BUILDERS = {
  slider: (stage, name, declared) => new Slider(stage, name, declared),
  choice: choiceControl,
  switch: switchControl,
  owndata: switchControl,
  seed: seedControl,
  text: textControl,
  table: tableControl,
  bars: barsControl,
};

/** Points, pixels and bars without names are edited only on the chart. @param {Stage} stage */
export function buildControls(stage) {
  const built = Object.entries(stage.manifest.controls).filter(([, control]) =>
    BUILDERS[control.kind] && control.names?.length !== 0
  );
  return new Map(built.map(([name, control]) => [name, BUILDERS[control.kind](stage, name, control)]));
}
