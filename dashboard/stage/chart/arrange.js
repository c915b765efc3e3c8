// Where each panel goes on a screen of this size, and how its axes look in this theme.
import { clamp } from "../page/dom.js";
/** @import { Look } from "./theme.js" */

/** @typedef {{ left: number, top: number, width: number, height: number }} Box In pixels. */

const NARROW = 560;
// These are shares of the chart's type size.
const LEAST_TITLE = 0.88; // A title that would have to be smaller than this takes two lines.
const TABLE_TEXT = { least: 0.9, most: 1.8, mostForTicks: 1.3 };
const FULL_WIDTH = /[\u2e80-\ud7a3\uf900-\ufaff\uff00-\uff60\u{1f300}-\u{3ffff}]/u; // Chinese, Japanese, Korean and emoji.

export const axisName = (letter, panel) => `${letter}axis${panel ? panel + 1 : ""}`;

// Dates go to Plotly as text, because it would read a number in the visitor's own time zone.
export const dateText = (milliseconds) => new Date(milliseconds).toJSON()?.slice(0, -1) ?? null;

// Shares out a length by weight, after each piece has had its fixed margins.
function split(start, length, weights, margins) {
  const total = weights.reduce((a, b) => a + b);
  const spare = length - margins.reduce((a, b) => a + b);
  return weights.map((weight, i) => [start, start += margins[i] + spare * weight / total]);
}

// The left, right, top and bottom of the room for each panel.
function cells(panels, gutters, width, height, stacked) {
  const share = (group, key, start, length) =>
    split(start, length, group.map((i) => panels[i].weight), group.map((i) => gutters[i][key]));
  const all = panels.map((_, i) => i);
  if (stacked || (width < NARROW && all.length < 3)) return share(all, "tall", 0, height).map((y) => [0, width, ...y]);
  if (all.length < 3) return share(all, "wide", 0, width).map((x) => [...x, 0, height]);
  if (width < NARROW) {
    const [top, bottom] = share([0, 1], "tall", 0, height);
    return [[0, width, ...top], ...share([1, 2], "wide", 0, width).map((x) => [...x, ...bottom])];
  }
  const [left, right] = share([0, 1], "wide", 0, width);
  return [[...left, 0, height], ...share([1, 2], "tall", 0, height).map((y) => [...right, ...y])];
}

const largest = (axis) => Math.max(...axis.range.map(Math.abs));
const isWrittenInFull = (axis) => largest(axis) > 1e-4 && largest(axis) < 1e10;
const decimals = (axis) => axis.tickformat ? 0 : Math.ceil(-Math.log10((axis.range[1] - axis.range[0]) / 4));

const lettersOf = (text) => text.match(/&\w+;|./gu) ?? [];

// A text's width in ems. It is estimated, so that the layout is the same before and after the page's font has loaded.
function emsOf(text, perLetter) {
  return lettersOf(text).reduce((sum, letter) => sum + (FULL_WIDTH.test(letter) ? 1.1 : perLetter), 0);
}

// Cuts a text short to fit, because a visitor's column can have a name of any length.
function fitted(text, pixels, size) {
  const fits = (some) => emsOf(some, 0.45) * size <= pixels;
  if (fits(text)) return text;
  const letters = lettersOf(text).slice(0, pixels / size / 0.45);
  while (letters.length && !fits(`${letters.join("")}…`)) letters.pop();
  return `${letters.join("")}…`;
}

// A panel's title in one line, or else in the two that are the most even.
function titleOf(text, room, fullSize) {
  const widthOf = (lines) => Math.max(...lines.map((line) => emsOf(line, 0.52)));
  let lines = [text];
  if (widthOf(lines) * fullSize * LEAST_TITLE > room) {
    const pairs = [...text.matchAll(/ /g)].map(({ index }) => [text.slice(0, index), text.slice(index + 1)]);
    lines = pairs.sort((a, b) => widthOf(a) - widthOf(b))[0] ?? lines;
  }
  const size = clamp(room / widthOf(lines), 0.75 * fullSize, (lines.length > 1 ? LEAST_TITLE : 1) * fullSize);
  return { lines: lines.map((line) => fitted(line, room, size)), size, width: widthOf(lines) * size };
}

/** @param {Schema.Panel} panel @param {Box} box @param {number} size */
function textSizeOf({ textRoom }, { width, height }, size) {
  if (!textRoom) return size;
  return clamp(Math.min(width / textRoom[0], height / textRoom[1]), TABLE_TEXT.least * size, TABLE_TEXT.most * size);
}

/** The part of a panel's room that is inside its axes. @returns {Box} */
function boxOf([x0, x1, y0, y1], { left, top, wide, tall }, aspect) {
  const room = { width: Math.max(20, x1 - x0 - wide), height: Math.max(20, y1 - y0 - tall) };
  const width = aspect ? Math.min(room.width, room.height * aspect) : room.width;
  const height = aspect ? width / aspect : room.height;
  return { left: x0 + left + (room.width - width) / 2, top: y0 + top + (room.height - height) / 2, width, height };
}

// The room around a panel that its title, tick labels and axis titles need.
function guttersOf(axes, panel, { titleLines, tickSize }, size) {
  const [x, y] = ["x", "y"].map((letter) => axes[axisName(letter, panel)]);
  const digits = Math.max(...y.range.map((end) => Math.round(y.type === "log" ? 10 ** end : end).toString().length));
  const written = isWrittenInFull(y) ? Math.max(digits + Math.ceil(digits / 3), decimals(y) + 2, 4) : 7;
  const longest = Math.max(0, ...y.ticktext?.map((t) => emsOf(t, 0.5)) ?? [0.5 * (y.type === "date" ? 8 : written)]);
  const left = tickSize * longest + size * (0.6 + (y.title.text ? 1.5 : 0));
  const bottom = tickSize * (x.ticktext?.length === 0 ? 0 : x.type === "date" ? 2.5 : 1.3) +
    size * (0.5 + (x.title.text ? 1.5 : 0));
  const top = size * (titleLines ? 1 + titleLines : 0.9);
  const right = size * 1.2;
  return { left, right, top, bottom, wide: left + right, tall: top + bottom };
}

// Of stacked panels, only the `last` has a title on its x axis. If it is hidden, the `lowest` one on show gets the title.
function withSharedAxis(given, lowest, last) {
  const [own, named] = [lowest, last].map((panel) => given[axisName("x", panel)]);
  const isShared = own.range.every((end, i) => end === named.range[i]);
  return own.title.text || !isShared ? given : { ...given, [axisName("x", lowest)]: { ...named, anchor: own.anchor } };
}

/**
 * Returns the whole Plotly layout, and each panel's box and type size in pixels. A panel that is not `onShow` takes no room.
 * @param {Schema.Layout} layout @param {Look} look @param {number[] | null} onShow
 */
export function arrange({ axes, panels, isStacked }, { width, height, size, font, ink, muted, rule }, onShow = null) {
  let given = structuredClone(axes); // Plotly changes what it is given, and frames share their layout.
  onShow ??= panels.map((_, i) => i);
  if (isStacked) given = withSharedAxis(given, onShow.at(-1), panels.length - 1);
  const place = (types) => {
    const gutters = types.map((type, i) => guttersOf(given, i, type, size));
    if (isStacked) { // Panels that share their x axis must line up.
      const left = Math.max(...gutters.map((each) => each.left));
      for (const each of gutters) Object.assign(each, { left, wide: left + each.right });
    }
    const rooms = cells(onShow.map((i) => panels[i]), onShow.map((i) => gutters[i]), width, height, isStacked);
    return panels.map((panel, i) => {
      const room = rooms[onShow.indexOf(i)];
      if (!room) return null;
      const [across, down] = ["x", "y"].map((letter) => given[axisName(letter, i)].range).map(([a, b]) => b - a);
      const box = boxOf(room, gutters[i], panel.square && across / down);
      const title = titleOf(panel.title, room[1] - room[0], size);
      return { room, box, title, gutters: gutters[i], textSize: textSizeOf(panel, box, size), ...types[i] };
    });
  };
  // A first try shows which titles need two lines, and which tables have room for larger ticks.
  const tried = place(panels.map(({ title }) => ({ titleLines: title ? 1 : 0, tickSize: size })));
  const places = place(tried.map((own) => {
    const inRow = tried.filter((other) => other && other.room[2] === own?.room[2]);
    return {
      titleLines: own?.titleLines && Math.max(...inRow.map((each) => each.title.lines.length)),
      tickSize: clamp(own?.textSize ?? size, size, TABLE_TEXT.mostForTicks * size),
    };
  }));
  /** @type {Schema.Json} */
  const layout = {
    width,
    height,
    margin: { l: 0, r: 0, t: 0, b: 0 },
    showlegend: false,
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    font: { family: font, size, color: ink },
    annotations: [],
  };
  const boxes = places.map((placed, i) => {
    const [x, y] = ["x", "y"].map((letter) => given[axisName(letter, i)]);
    if (!placed) {
      for (const letter of "xy") {
        layout[axisName(letter, i)] = { anchor: given[axisName(letter, i)].anchor, visible: false };
      }
      return null;
    }
    const { room: [x0, x1, y0, y1], box, title, gutters, tickSize } = placed;
    const styled = (axis, domain, pixels, room, spacing) => ({
      ...axis,
      ...axis.type === "date" && { range: axis.range.map(dateText), tickvals: axis.tickvals?.map(dateText) },
      domain: domain.map((end) => Math.min(Math.max(end, 0), 1)),
      title: { text: fitted(axis.title.text, room, size), font: { size, color: muted }, standoff: size * 0.3 },
      tickfont: { size: tickSize * 0.9, color: muted },
      ticklabelstandoff: Math.round(size * 0.12),
      nticks: Math.max(3, Math.round(pixels / size / (axis.type === "date" ? 7 : spacing)) + 1),
      tickangle: 0,
      exponentformat: isWrittenInFull(axis) ? "none" : "power",
      separatethousands: false,
      showgrid: !axis.ticktext || axis.type === "log",
      gridcolor: rule,
      zeroline: false,
      showline: axis.ticktext?.length !== 0,
      linecolor: muted,
      automargin: false,
      fixedrange: true,
    });
    layout[axisName("x", i)] = styled(
      x,
      [box.left / width, (box.left + box.width) / width],
      box.width,
      box.width + 2 * gutters.right,
      largest(x) < 1e4 ? 4 : 6,
    );
    layout[axisName("y", i)] = styled(
      y,
      [1 - (box.top + box.height) / height, 1 - box.top / height],
      box.height,
      y1 - y0,
      3,
    );
    layout.annotations.push({
      text: title.lines.join("<br>"),
      font: { size: title.size, weight: 600 },
      align: "left",
      showarrow: false,
      xref: "paper",
      yref: "paper",
      x: Math.max(x0, Math.min(box.left, x1 - title.width - size / 2)) / width,
      y: 1 - (box.top - size * 0.3) / height,
      xanchor: "left",
      yanchor: "bottom",
    });
    return box;
  });
  return { layout, boxes, textSizes: places.map((placed) => placed?.textSize ?? size) };
}
