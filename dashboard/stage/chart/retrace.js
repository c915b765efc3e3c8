// Redraws one scatter trace in place. This is the only file that reaches into Plotly's insides.
//
// Its fastest public update, Plotly.animate, first works out the defaults and the schema of every trace and axis
// again, which takes about ten times as long as the drawing. `retrace` takes the same last steps without that, and
// `moveTrace` only gives new places to what Plotly has drawn. Both need axes that have not changed, and a trace that
// sets the same attributes as before. The browser tests compare their result with a fresh drawing, for every demo.
import { setAttribute, setText } from "../page/dom.js";

const SCREENS_AWAY = 20; // Plotly cuts a line that goes further off its panel than this.

function merge(target, source) {
  for (const [key, value] of Object.entries(source)) {
    if (value?.constructor === Object) merge(target[key] ??= {}, value);
    else target[key] = value;
  }
}

const panelOf = (chart, { xaxis, yaxis }) => chart._fullLayout._plots[xaxis + yaxis];

export function retrace(chart, index, trace) {
  const full = chart._fullData[index];
  chart.data[index] = trace;
  merge(full, trace);
  full._length = trace.x.length;
  const points = chart.calcdata[index] = full._module.calc(chart, full);
  Object.assign(points[0], { trace: full, t: {} });
  const panel = panelOf(chart, full);
  full._module.plot(chart, panel, [points], panel.plot.select("g.scatterlayer"), { duration: 0 });
}

// Makes a group's children, which all look the same, as many as `count`.
function copies(group, count) {
  const nodes = [...group.children];
  for (const spare of nodes.splice(count)) spare.remove();
  while (nodes.length < count) nodes.push(group.appendChild(nodes[0].cloneNode()));
  return nodes;
}

function moveLines(group, { x, y }, { xaxis, yaxis }, fill) {
  const isFar = (pixel, axis) => Math.abs(pixel) > SCREENS_AWAY * axis._length;
  const pieces = [];
  for (let i = 0, isJoined = false; i < x.length; i++) {
    const [across, down] = [xaxis.c2p(x[i]), yaxis.c2p(y[i])];
    const isDrawn = across !== undefined && down !== undefined;
    if (isFar(across, xaxis) || isFar(down, yaxis)) return false;
    if (isDrawn && isJoined) pieces[pieces.length - 1] += `L${across},${down}`;
    else if (isDrawn) pieces.push(`M${across},${down}`);
    isJoined = isDrawn;
  }
  if (!pieces.length || !group.firstChild) return false;
  copies(group, pieces.length).forEach((node, i) => setAttribute(node, "d", pieces[i]));
  fill?.attr("d", `${pieces.join("Z")}Z`);
  return true;
}

function movePoints(group, { x, y, mode, marker, text }, { xaxis, yaxis, layerClipId }) {
  const points = Array.from(x, (_, i) => ({ i, x: x[i], y: y[i], at: [xaxis.c2p(x[i]), yaxis.c2p(y[i])] }))
    .filter(({ at }) => at.every(Number.isFinite));
  const [markers, labels] = [".points", ".text"].map((name) => group.querySelector(name));
  const areAlike = mode === "markers" && !Object.values(marker).some(Array.isArray) && markers.firstChild;
  if (areAlike) copies(markers, points.length);
  else {
    const drawn = [...(mode === "text" ? labels : markers).children];
    if (drawn.length !== points.length || drawn.some((node, k) => node.__data__?.i !== points[k].i)) return false;
  }
  for (const [k, point] of points.entries()) {
    const display = !layerClipId || xaxis.isPtWithinRange(point) && yaxis.isPtWithinRange(point) ? null : "none";
    if (mode !== "text") {
      setAttribute(markers.children[k], "transform", `translate(${point.at})`);
      setAttribute(markers.children[k], "display", display);
    }
    if (mode === "markers") continue;
    const [label, words] = [labels.children[k].lastChild, text[point.i]];
    if (label.getAttribute("data-unformatted") !== words) {
      if (/[<&\n]/.test(words)) return false; // Plotly must read its tags and entities.
      setText(label, words);
      label.setAttribute("data-unformatted", words);
    }
    if (label.firstElementChild) return false;
    setAttribute(label, "x", String(point.at[0]));
    setAttribute(label, "y", String(point.at[1]));
    setAttribute(labels.children[k], "display", display);
  }
  return true;
}

// For a trace of which only the positions and the texts have changed. Returns false if it needs `retrace` after all.
export function moveTrace(chart, index, trace) {
  const full = chart._fullData[index];
  const [group, panel] = [chart.calcdata[index][0].node3?.node(), panelOf(chart, full)];
  if (!group || Array.isArray(trace.x) || Array.isArray(trace.y)) return false; // Dates come as arrays of text.
  chart.data[index] = trace;
  if (trace.mode === "lines") return moveLines(group.querySelector(".lines"), trace, panel, full._ownFill);
  return ["markers", "markers+text", "text"].includes(trace.mode) && movePoints(group, trace, panel);
}

// `areDimmed` has one entry for the whole trace, or one for each of its points.
export function dimTrace(chart, index, areDimmed) {
  const group = chart.querySelector(`.trace${chart._fullData[index].uid}`);
  if (areDimmed.length === 1) return group?.classList.toggle("dimmed", areDimmed[0]);
  for (const node of group?.querySelectorAll(".point, .textpoint") ?? []) {
    node.classList.toggle("dimmed", Boolean(areDimmed[node.__data__?.i]));
  }
}
