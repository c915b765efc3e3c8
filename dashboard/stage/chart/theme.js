// The page's colours and type as plain values, because Plotly cannot read CSS variables.

/** @typedef {ReturnType<Theme["look"]>} Look */

export class Theme {
  ink = "";
  isDark = false;

  /** @param {HTMLElement} root @param {Schema.Manifest["palette"]} palette */
  constructor(root, palette) {
    this.root = root;
    this.palette = palette;
  }

  // Returns whether the theme has changed.
  update() {
    const ink = getComputedStyle(this.root).color;
    if (!ink || ink === this.ink) return false; // Off the page, a node has no colour.
    this.ink = ink;
    this.isDark = Number(ink.match(/\d+/)?.[0]) > 128;
    this.root.classList.toggle("dark", this.isDark);
    return true;
  }

  /** @param {Schema.Colour} colour */
  css({ role, opacity, isFill }) {
    const { light, lightFill, dark } = this.palette[role];
    return `rgba(${this.isDark ? dark : isFill ? lightFill : light},${opacity})`;
  }

  /** A deep copy of a trace's style, with a CSS colour in place of each `Schema.Colour`. @returns {Schema.Json[string]} */
  coloured(style) {
    if (!style || typeof style !== "object") return style;
    if (Array.isArray(style)) return style.map((each) => this.coloured(each));
    if (style.role) return this.css(style);
    return Object.fromEntries(Object.entries(style).map(([name, each]) => [name, this.coloured(each)]));
  }

  /** The size, type and colours to draw with in this node. @param {HTMLElement} node */
  look(node) {
    const style = getComputedStyle(node);
    const faded = (opacity) => this.ink.replace(/rgba?\((\d+, \d+, \d+).*/, `rgba($1, ${opacity})`);
    return {
      width: node.clientWidth,
      height: node.clientHeight,
      size: parseFloat(style.fontSize),
      font: style.fontFamily,
      paper: style.getPropertyValue("--paper"),
      ink: this.ink,
      muted: faded(0.72),
      rule: faded(0.08),
    };
  }
}
