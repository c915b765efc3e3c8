// Builds each kind of control. Every one has a `node`, and `show(text, limit)` to follow the state.
import { button, el } from "./dom.js";
import { Slider } from "./slider.js";
import { writeRows } from "./wire.js";

const MOST_SEGMENT_LETTERS = 34;

function choiceControl(stage, name, { label, options }) {
  const pick = (event) => stage.change({ [name]: event.target.value });
  if (options.map(([, text]) => text).join("  ").length > MOST_SEGMENT_LETTERS) {
    const select = el(
      "select",
      { name, onchange: pick },
      options.map(([value, text]) => el("option", { value }, text)),
    );
    return { node: el("label.choice", {}, el("span", {}, label), select), show: (text) => select.value = text };
  }
  const radios = options.map(([value]) => el("input", { type: "radio", name, value, onchange: pick }));
  const segments = el(".segments", {}, radios.map((radio, i) => el("label", {}, radio, options[i][1])));
  return {
    node: el(".choice", { role: "radiogroup", "aria-label": label }, el("span", {}, label), segments),
    show: (text) => radios.forEach((radio) => radio.checked = radio.value === text),
  };
}

function switchControl(stage, name, { label }) {
  const box = el("input", {
    type: "checkbox",
    role: "switch",
    name,
    onchange: () => stage.change({ [name]: box.checked ? "1" : "0" }),
  });
  return { node: el("label.switch", {}, box, label), show: (text) => box.checked = text === "1" };
}

function seedControl(stage, name, { label }) {
  const draw = () => stage.jump(stage.after({ [name]: String((Number(stage.state[name]) + 1) % 1e9) }));
  return { node: button(label, draw), show() {}, isButton: true };
}

function textControl(stage, name, { label, longest }) {
  const area = el("textarea", {
    name,
    rows: 3,
    maxlength: longest,
    oninput: () => stage.change({ [name]: area.value }),
  });
  return { node: el("label.typed", {}, label, area), show: (text) => area.value === text || (area.value = text) };
}

function tableControl(stage, name, { label, rows, columns }) {
  const edit = (r, c, text) => {
    const values = stage.editor.rows(name);
    values[r][c] = text.replace(/[_~]/g, "?");
    stage.change({ [name]: writeRows(values) });
  };
  const cells = rows.map((row, r) =>
    columns.map((column, c) =>
      el("input", {
        type: "text",
        name: `${name}-${r}-${c}`,
        inputmode: "decimal",
        autocomplete: "off",
        "aria-label": `${label}: ${row}, ${column}`,
        onchange: (event) => edit(r, c, event.target.value),
      })
    )
  );
  const head = el("tr", {}, el("td"), columns.map((column) => el("th", { scope: "col" }, column)));
  const body = cells.map((row, r) =>
    el("tr", {}, el("th", { scope: "row" }, rows[r]), row.map((cell) => el("td", {}, cell)))
  );
  // A cell is only rewritten when its number changes, so a late picture never wipes what is being typed.
  const show = () =>
    stage.editor.rows(name).forEach((row, r) =>
      row.forEach((text, c) => {
        const cell = cells[r][c];
        if (cell.dataset.text === text) return;
        cell.dataset.text = text;
        cell.value = Number.isNaN(Number(text)) ? text : +Number(text).toPrecision(4);
      })
    );
  return { node: el("table.cells", {}, el("caption", {}, label), head, body), show };
}

const BUILDERS = {
  slider: (...given) => new Slider(...given),
  choice: choiceControl,
  switch: switchControl,
  owndata: switchControl,
  seed: seedControl,
  text: textControl,
  table: tableControl,
};

// Points, bars and pixels have no entry: they are edited on the chart.
export function buildControls(stage) {
  const built = Object.entries(stage.spec.controls).filter(([, control]) => BUILDERS[control.kind]);
  return new Map(built.map(([name, control]) => [name, BUILDERS[control.kind](stage, name, control)]));
}
