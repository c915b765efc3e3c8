// Saves the chart as an SVG or PNG file, with its legend and a caption that gives the settings.
import { arrange } from "./arrange.js";
import { el } from "../page/dom.js";
import { DATA_KINDS, namesInUse, settingsInUse } from "../controls/settings.js";
/** @import { Stage } from "../stage.js" */
/** @import { Look } from "./theme.js" */

// A picture file cannot use the page's web font. These fonts have equal widths, and nearly every machine has one.
const FILE_FONT = "Arial, Helvetica, 'Liberation Sans', Arimo, sans-serif";
const FILE_FONT_SCALE = 0.92; // They are wider than the page's font.
const WIDE_FIGURE = { width: 960, height: 480, size: 14 }; // A narrow screen's chart is arranged again at this size.
const MARGIN = 12;
const PNG_WIDTH = 3000;
const LINE_SPACING = 1.45;

function svgNode(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.append(...children);
  return node;
}

// Writes text in lines that fit a width.
class Typesetter {
  ruler = /** @type {CanvasRenderingContext2D} */ (el("canvas").getContext("2d"));

  constructor(size, colour, weight = 400) {
    this.style = { "font-family": FILE_FONT, "font-size": size, "font-weight": weight, fill: colour };
    this.ruler.font = `${weight} ${size}px ${FILE_FONT}`;
    this.size = size;
    this.lineHeight = size * LINE_SPACING;
  }

  width(text) {
    return this.ruler.measureText(text).width;
  }

  // A line breaks between phrases if it can, then between words, and then between letters.
  lines(phrases, room) {
    const split = (text, pattern) => this.width(text) <= room ? [text] : text.match(pattern);
    const pieces = phrases.flatMap((phrase) => split(`${phrase} `, /\S*\s/g)).flatMap((word) => split(word, /./gsu));
    const lines = [""];
    for (const piece of pieces) {
      if (this.width(lines.at(-1) + piece) > room) lines.push(piece);
      else lines[lines.length - 1] += piece;
    }
    return lines.map((line) => line.trim());
  }

  write(lines, x, top) {
    return lines.map((line, i) =>
      svgNode("text", { x, y: top + this.size + i * this.lineHeight, ...this.style }, line)
    );
  }
}

// The shapes are those of the legend in stage.css. A swatch is two letters wide, and centred on (0, 0).
function swatch(shape, colour, size) {
  const r = size * 0.36;
  if (shape === "fill") {
    return svgNode("rect", { x: -1.6 * r, y: -1.2 * r, width: 3.2 * r, height: 2.4 * r, fill: colour, stroke: colour });
  }
  if (!shape.startsWith("mark")) {
    const dashes = shape.includes("dash") ? "6 3" : shape === "dot" ? "2.5 2.5" : "none";
    return svgNode("line", { x1: -size, x2: size, stroke: colour, "stroke-width": 2.5, "stroke-dasharray": dashes });
  }
  const paint = shape.endsWith("hollow") ? { fill: "none", stroke: colour, "stroke-width": 2 } : { fill: colour };
  if (shape.includes("circle")) return svgNode("circle", { r, ...paint });
  const outlines = { diamond: [0, -1.2, 1.2, 0, 0, 1.2, -1.2, 0], triangle: [0, -1, 1, 1, -1, 1] };
  const corners = outlines[shape.match(/diamond|triangle/)] ?? [-1, -1, 1, -1, 1, 1, -1, 1];
  return svgNode("polygon", { points: corners.map((each) => each * r).join(" "), ...paint });
}

// Draws the legend's entries that are on screen. Each group of them goes under its own column of panels.
function drawLegend(legend, { size, ink }, left, top, width) {
  const type = new Typesetter(size * 0.95, ink);
  const shown = (list) => [...list.children].filter((entry) => getComputedStyle(entry).display !== "none");
  const lists = [...legend.children].filter((list) => shown(list).length);
  const totalWeight = lists.reduce((sum, list) => sum + Number(list.style.flexGrow), 0);
  const [indent, gap] = [2.5 * size, 1.4 * size];
  const node = svgNode("g", { class: "figure-legend" });
  let bottom = top;
  for (const list of lists) {
    const room = width * list.style.flexGrow / totalWeight;
    let [x, y, nextRow] = [0, top, top];
    for (const entry of shown(list)) {
      const lines = type.lines([entry.textContent], room - indent - gap);
      const needed = indent + Math.max(...lines.map((line) => type.width(line))) + gap;
      if (x + needed > room) [x, y] = [0, nextRow];
      const { dataset, style } = entry.querySelector("[data-shape]");
      const mark = swatch(dataset.shape, style.getPropertyValue("--role"), size);
      mark.setAttribute("transform", `translate(${left + x + size}, ${y + 0.65 * type.size})`);
      node.append(svgNode("g", {}, mark, ...type.write(lines, left + x + indent, y)));
      x += needed;
      nextRow = Math.max(nextRow, y + lines.length * type.lineHeight);
    }
    bottom = Math.max(bottom, nextRow);
    left += room;
  }
  return { node, bottom };
}

/** On screen, pixels that can be painted are a grid of greys that lies over their panel. @param {Stage} stage */
function drawPixels(stage, boxes, { ink, paper, rule }) {
  const { target, square: { size, ink: fullInk } } = stage.paint;
  if (!target || !boxes[target.panel]) return [];
  const { left: x, top: y, width, height } = boxes[target.panel];
  const pixel = (value, row, column) =>
    svgNode("rect", {
      x: x + column * width / size,
      y: y + row * height / size,
      width: width / size,
      height: height / size,
      fill: ink,
      "fill-opacity": value / fullInk,
      stroke: rule,
    });
  const pixels = stage.editor.rows(target.control).flatMap((values, row) => values.map((v, c) => pixel(v, row, c)));
  return [svgNode("rect", { x, y, width, height, fill: paper }), svgNode("g", { class: "figure-pixels" }, ...pixels)];
}

/** The settings that are in use, and then whose data the picture shows. @param {Stage} stage */
function captionPhrases(stage) {
  const { display: { state = stage.state }, manifest: { controls } } = stage;
  const settings = settingsInUse(stage);
  const isEdited = namesInUse(stage).some((name) =>
    DATA_KINDS.includes(controls[name].kind) && state[name] !== controls[name].initial
  );
  const usualSource = isEdited ? "The built-in data has been edited." : "The data is built in.";
  return [
    ...settings.map(({ label, value }, i) => `${label}: ${value}${i < settings.length - 1 ? ";" : "."}`),
    state.own === "1" ? stage.tableNote.textContent : usualSource,
  ];
}

/** @param {Stage} stage @param {Schema.Frame} frame @param {Look} onScreen */
async function drawFigure(stage, frame, onScreen) {
  const { chart } = stage;
  const look = { ...onScreen, ...onScreen.width < 0.75 * WIDE_FIGURE.width && WIDE_FIGURE, font: FILE_FONT };
  look.size *= FILE_FONT_SCALE;
  const { width, height, size, ink, paper } = look;
  const { layout, boxes, textSizes } = arrange(frame.layout, look, chart.panelsOnShow);

  const room = width - 2 * size;
  const legend = drawLegend(stage.results.legend, look, size, height + 0.3 * size, room);
  const pinned = stage.pin.legend.hidden ? null : drawLegend(stage.pin.legend, look, size, legend.bottom, room);
  const caption = svgNode("g", { class: "figure-caption" });
  let bottom = (pinned ?? legend).bottom + 0.7 * size;
  const paragraphs = [
    { type: new Typesetter(1.15 * size, ink, 700), phrases: [stage.manifest.title] },
    { type: new Typesetter(0.95 * size, ink), phrases: captionPhrases(stage) },
  ];
  for (const { type, phrases } of paragraphs) {
    const lines = type.lines(phrases, room - size);
    caption.append(...type.write(lines, size, bottom));
    bottom += lines.length * type.lineHeight;
  }
  const pixels = drawPixels(stage, boxes, look);

  const options = { format: "svg", width, height, imageDataOnly: true };
  const drawn = await Plotly.toImage({ data: chart.plotlyTraces(textSizes), layout }, options);
  const plot = new DOMParser().parseFromString(drawn, "image/svg+xml").documentElement;
  // A drawing program that does not know paint-order would draw a label's halo over the label.
  const halo = `@supports (paint-order: stroke) { .textpoint text {
    paint-order: stroke; stroke: ${paper}; stroke-width: 3px; stroke-linejoin: round; } }`;
  const whole = { width: width + 2 * MARGIN, height: Math.ceil(bottom) + 2 * MARGIN };
  return svgNode(
    "svg",
    { ...whole, viewBox: `${-MARGIN} ${-MARGIN} ${whole.width} ${whole.height}` },
    svgNode("style", {}, halo),
    svgNode("rect", { x: -MARGIN, y: -MARGIN, ...whole, fill: paper }),
    ...plot.childNodes,
    ...pixels,
    legend.node,
    ...pinned ? [pinned.node] : [],
    caption,
  );
}

async function rasterised(address) {
  const image = el("img", { src: address });
  await image.decode();
  const canvas = el("canvas", { width: PNG_WIDTH, height: Math.round(PNG_WIDTH * image.height / image.width) });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png");
}

/** The figure as an SVG in a data address, or null if the settings have no picture. @param {Stage} stage */
export async function figureAddress(stage) {
  const { display: { frame, isRefused }, chart: { look } } = stage;
  if (!frame || !look || isRefused) return null;
  // A visitor's text may hold control characters, which XML does not allow.
  const xml = new XMLSerializer().serializeToString(await drawFigure(stage, frame, look)).replace(
    /[\p{Cc}\p{Cs}]/gu,
    " ",
  );
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(xml)}`;
}

/** @param {string} svg @param {"svg" | "png"} format @param {string} name */
export async function saveFigureFile(svg, format, name) {
  el("a", { href: format === "png" ? await rasterised(svg) : svg, download: `${name}.${format}` }).click();
}

/** @param {Stage} stage @param {"svg" | "png"} format */
export async function saveFigure(stage, format) {
  const svg = await figureAddress(stage);
  if (!svg) return stage.notice.say("These settings have no picture, so there is no figure to save.");
  await saveFigureFile(svg, format, (stage.inLesson ? `step-${stage.inLesson.number}-` : "") + stage.manifest.id);
}
