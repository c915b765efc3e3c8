// Draws a frame's traces with Plotly. When the axes are unchanged, it redraws only the traces that differ.
import { readNumbers } from "../network/protocol.js";
import { el } from "../page/dom.js";
import { areEqual } from "../state/equality.js";
import { arrange, axisName, dateText } from "./arrange.js";
import { dimTrace, moveTrace, retrace } from "./retrace.js";
/** @import { View } from "../page/display.js" */
/** @import { Box } from "./arrange.js" */
/** @import { Look, Theme } from "./theme.js" */

/** @typedef {{ range: [number, number], pixel: (value: number) => number, value: (pixel: number) => number }} Scale */

const NOTHING = new Float32Array([NaN]); // Plotly would leave an empty trace's old drawing in place.
const BASE_SIZE = 14;
export const LETTERS = /** @type {const} */ (["x", "y"]);

export class Chart {
  node = el(".chart", { role: "img" });
  /** @type {{ frame: Schema.Frame, view: View, pinned: Schema.Trace[] } | undefined} */
  drawn;
  /** @type {number[] | null} Null if every panel is on show. */
  panelsOnShow = null;
  /** @type {(Box | null)[]} Where each panel is, in pixels. */
  boxes = [];
  /** @type {number[]} The size of each panel's labels, in pixels. */
  textSizes = [];
  /** @type {Schema.Json} */
  layout = {};
  /** @type {Schema.Panel[]} */
  panels = [];
  /** @type {Look | undefined} */
  look;
  isStale = true; // The whole chart must be drawn again.

  /** @param {Theme} theme @param {() => void} onArrange It is called whenever the panels may have moved. */
  constructor(theme, onArrange) {
    this.theme = theme;
    this.onArrange = onArrange;
    this.resizing = new ResizeObserver(() => {
      if (this.look?.width !== this.node.clientWidth || this.look?.height !== this.node.clientHeight) this.redraw();
    });
    this.resizing.observe(this.node);
  }

  /** @param {number} panel */
  shows(panel) {
    return !this.panelsOnShow || this.panelsOnShow.includes(panel);
  }

  /** The trace as Plotly takes it, without the points that the view hides. @param {Schema.Trace} given @param {View} view */
  plotlyTrace(given, { layers, conceals }, textSizes = this.textSizes) {
    const { info } = given;
    const trace = this.theme.coloured(given.style);
    const areShown = info.layers.map((layer) => layers ? layers.includes(layer) : !(conceals && info.isSpoiler));
    const count = areShown.includes(true) ? info.shown ?? Infinity : 0;
    for (const letter of LETTERS) {
      const values = readNumbers(given[letter]).subarray(0, count);
      if (areShown.length > 1) areShown.forEach((isShown, point) => isShown || (values[point] = NaN));
      const { type } = this.layout[axisName(letter, info.panel)];
      trace[letter] = !values.length ? NOTHING : type === "date" ? Array.from(values, dateText) : values;
    }
    const zoom = Math.max((this.look?.size ?? BASE_SIZE) / BASE_SIZE, 0.88);
    if (trace.line) trace.line.width *= zoom;
    if (trace.textfont) trace.textfont.size = textSizes[info.panel] * (trace.textfont.size ?? BASE_SIZE) / BASE_SIZE;
    if (trace.marker) {
      const { size } = trace.marker;
      trace.marker.size = Array.isArray(size) ? size.map((each) => each * zoom) : size * zoom;
    }
    return Object.assign(trace, { type: "scatter", hoverinfo: "skip" });
  }

  plotlyTraces(textSizes = this.textSizes) {
    const { drawn } = this;
    return drawn &&
      [...drawn.frame.traces, ...drawn.pinned].map((trace) => this.plotlyTrace(trace, drawn.view, textSizes));
  }

  /**
   * The `pinned` traces go after the frame's own, and are not touched again while they stay the same.
   * @param {Schema.Frame} frame @param {View} view @param {Schema.Trace[]} pinned
   */
  draw(frame, view, pinned) {
    const before = this.drawn;
    const panels = view.layers &&
      frame.layers.panels.flatMap((names, panel) => names.some((name) => view.layers?.includes(name)) ? panel : []);
    const panelsOnShow = panels?.length ? panels : null;
    this.isStale ||= pinned !== before?.pinned || !areEqual(
      [frame.layout, frame.kinds, view.layers, view.conceals, panelsOnShow],
      [before?.frame.layout, before?.frame.kinds, before?.view.layers, before?.view.conceals, this.panelsOnShow],
    );
    this.drawn = { frame, view, pinned };
    this.panelsOnShow = panelsOnShow;
    if (this.isStale || !before) return this.redraw();
    frame.traces.forEach((trace, i) => {
      const old = before.frame.traces[i];
      if (areEqual(trace, old)) return;
      const drawn = this.plotlyTrace(trace, view);
      const looksTheSame = areEqual({ ...trace.style, text: null, name: null }, {
        ...old.style,
        text: null,
        name: null,
      });
      if (!looksTheSame || !moveTrace(this.node, i, drawn)) retrace(this.node, i, drawn);
    });
  }

  redraw() {
    this.isStale = true;
    if (!this.drawn || !this.node.clientWidth || !this.node.clientHeight) return;
    const { frame } = this.drawn;
    this.highlighted = undefined;
    this.isStale = false;
    this.look = this.theme.look(this.node);
    this.panels = frame.layout.panels;
    Object.assign(this, arrange(frame.layout, this.look, this.panelsOnShow));
    // Plotly.react would be no faster, and it leaves tick labels behind when the height changes.
    this.plotting = Plotly.newPlot(this.node, this.plotlyTraces(), this.layout, { staticPlot: true });
    this.onArrange();
  }

  /** Dims every mark but those of one layer. With no layer, it dims none. @param {string} [layer] */
  highlight(layer) {
    if (layer === this.highlighted || !this.drawn || this.isStale) return;
    this.highlighted = layer;
    const { traces } = this.drawn.frame;
    const isDrawn = traces.some(({ info }) => info.layers.some((name) => name === layer));
    traces.forEach(({ info }, i) => dimTrace(this.node, i, info.layers.map((name) => isDrawn && name !== layer)));
  }

  /** Converts between values and pixels in a panel. Null if the panel is not on show. @param {number} panel */
  scales(panel) {
    const box = this.boxes[panel];
    if (!box) return null;
    /** @param {"x" | "y"} letter @param {number} start @param {number} length @returns {Scale} */
    const scale = (letter, start, length) => {
      const isLog = this.layout[axisName(letter, panel)].type === "log";
      const range = this.panels[panel][letter];
      const [low, high] = range.map((end) => isLog ? Math.log10(end) : end);
      return {
        range,
        pixel: (value) => start + length * ((isLog ? Math.log10(value) : value) - low) / (high - low),
        value: (pixel) => {
          const along = low + (high - low) * (pixel - start) / length;
          return isLog ? 10 ** along : along;
        },
      };
    };
    return { x: scale("x", box.left, box.width), y: scale("y", box.top + box.height, -box.height) };
  }

  close() {
    this.resizing.disconnect();
    this.drawn = undefined;
    this.plotting?.then(() => Plotly.purge(this.node)); // Plotly has a little left to do after it has drawn.
  }
}
