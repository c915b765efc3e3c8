// Handles over the chart, for mouse, touch and keyboard; and adding and removing points.
import { button, clamp, el } from "./dom.js";
import { nextStop } from "./editor.js";

const ARROWS = { ArrowLeft: ["x", -1], ArrowRight: ["x", 1], ArrowDown: ["y", -1], ArrowUp: ["y", 1] };
const DOUBLE_TAP_MS = 400;
const TAP_PIXELS = 4;

export class Grips {
  node = el(".grips");
  grips = [];
  adds = null;
  chosen = Infinity;

  constructor(stage, chart, editor) {
    Object.assign(this, { stage, chart, editor });
    this.buttons = el(
      "span.point-buttons",
      { hidden: true },
      button("Add point", () => this.addInMiddle()),
      button("Remove point", () => editor.remove(this.adds.control, this.chosen)),
    );
    this.node.addEventListener("click", (event) => event.target === this.node && this.addAt(this.pointer(event)));
    this.node.addEventListener("pointerdown", (event) => this.press(event));
    // Where the browser has it, the raw event comes without waiting for the next display frame.
    for (const type of ["pointerrawupdate", "pointermove"]) {
      this.node.addEventListener(type, (event) => this.move(event));
    }
    this.node.addEventListener("lostpointercapture", (event) => this.release(event));
  }

  show({ grips, adds }) {
    Object.assign(this, { grips, adds });
    this.buttons.hidden = !adds;
    this.node.classList.toggle("adds", Boolean(adds));
    const handles = this.node.children;
    const hadFocus = this.node.contains(document.activeElement);
    while (handles.length > grips.length) this.node.lastChild.remove();
    while (handles.length < grips.length) this.node.append(this.handle(handles.length));
    if ((hadFocus && !this.node.contains(document.activeElement)) || this.focusNew) this.node.lastChild?.focus();
    this.focusNew = false;
    this.place();
  }

  handle(index) {
    return el("button.grip", {
      type: "button",
      onkeydown: (event) => this.key(event, index),
      onfocus: () => this.choose(this.grips[index]),
      onpointerenter: () => this.prepare(this.grips[index]),
    });
  }

  choose(grip) {
    if (this.isRemovable(grip)) this.chosen = grip.x[1];
    this.prepare(grip);
  }

  // A handle that moves one slider scrubs from that slider's sweep.
  prepare({ x, y }) {
    if (!(x && y) && (x ?? y).length === 1) this.stage.feed.want((x ?? y)[0]);
  }

  isRemovable(grip) {
    return Boolean(this.adds) && grip.x?.[0] === this.adds.control;
  }

  pixels({ panel, at }) {
    return [this.chart.scale(panel, "x").pixel(at[0]), this.chart.scale(panel, "y").pixel(at[1])];
  }

  place() {
    if (!this.chart.boxes || this.chart.stale) return;
    this.grips.forEach((grip, index) => {
      const handle = this.node.children[index];
      const [x, y] = this.pixels(grip);
      const held = this.drag?.index === index ? this.drag.at : {};
      handle.style.transform = `translate(${held.x ?? x}px, ${held.y ?? y}px)`;
      handle.dataset.handle = (grip.x ?? grip.y).slice(0, grip.x ? 2 : 3).join("-");
      handle.classList.toggle("quiet", this.isRemovable(grip));
      handle.dataset.along = `${grip.x ? "x" : ""}${grip.y ? "y" : ""}`;
      const where = grip.at.filter((_, i) => grip["xy"[i]]).map((value) => +value.toPrecision(3)).join(", ");
      handle.ariaLabel = `${grip.label} at ${where}. Arrow keys move it${
        this.isRemovable(grip) ? ", Delete removes it" : ""
      }.`;
    });
  }

  pointer(event) {
    const { left, top } = this.node.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  // Handles are wider than the gaps between them, so the nearest one takes the press.
  press(event) {
    if (event.target === this.node || event.button || this.drag) return;
    event.preventDefault();
    const start = this.pointer(event);
    const spots = this.grips.map((grip) => this.pixels(grip));
    const gaps = spots.map(([x, y]) => Math.hypot(x - start.x, y - start.y));
    const index = gaps.indexOf(Math.min(...gaps));
    const handle = this.node.children[index];
    this.drag = { index, start, from: { x: spots[index][0], y: spots[index][1] }, at: {}, pointer: event.pointerId };
    handle.setPointerCapture(event.pointerId);
    handle.focus({ preventScroll: true });
    this.stage.feed.hold(true);
  }

  move(event) {
    const { drag } = this;
    const grip = this.grips[drag?.index];
    if (!grip || event.pointerId !== drag.pointer) return;
    if (event.clientX === drag.last?.clientX && event.clientY === drag.last.clientY) return;
    drag.last = event;
    const now = this.pointer(event);
    drag.moved ||=
      Math.hypot(now.x - drag.start.x, now.y - drag.start.y) > (event.pointerType === "touch" ? TAP_PIXELS : 0);
    if (!drag.moved) return;
    const moves = [..."xy"].filter((letter) => grip[letter]).map((letter) => {
      const scale = this.chart.scale(grip.panel, letter);
      const [wanted, grain] = this.reading(scale, drag.from[letter] + now[letter] - drag.start[letter]);
      const value = clamp(wanted, ...this.editor.bounds(grip[letter]));
      drag.at[letter] = scale.pixel(value);
      return [grip[letter], value, grain];
    });
    this.editor.write(moves);
    this.place();
  }

  reading(scale, pixel) {
    return [scale.value(pixel), Math.abs(scale.value(pixel + 1) - scale.value(pixel))];
  }

  release(event) {
    const { drag, lastTap } = this;
    if (event.pointerId !== drag?.pointer) return;
    this.drag = null;
    this.lastTap = drag.moved ? null : { index: drag.index, time: event.timeStamp };
    const grip = this.grips[drag.index];
    const twice = !drag.moved && lastTap?.index === drag.index && event.timeStamp - lastTap.time < DOUBLE_TAP_MS;
    if (twice && grip && this.isRemovable(grip)) {
      this.lastTap = null;
      this.editor.remove(grip.x[0], grip.x[1]);
    }
    this.stage.feed.hold(false);
    this.place();
  }

  key(event, index) {
    const grip = this.grips[index];
    if (["Delete", "Backspace"].includes(event.key) && this.isRemovable(grip)) {
      return this.editor.remove(grip.x[0], grip.x[1]);
    }
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [pressed, direction] = ARROWS[event.key];
    const letter = grip[pressed] ? pressed : grip.x ? "x" : "y";
    const cell = grip[letter];
    const value = this.editor.read(cell);
    const control = this.editor.controls[cell[0]];
    const [low, high] = this.editor.bounds(cell);
    const step = (high - low) / 100;
    const target = control.stops
      ? nextStop(control, value, direction)
      : value + direction * step * (event.shiftKey ? 5 : 1);
    if (target !== undefined) this.editor.write([[cell, Number(target), step / 10]]);
  }

  addAt(spot) {
    const box = this.adds && this.chart.boxes[this.adds.panel];
    if (
      !box || clamp(spot.x, box.left, box.left + box.width) !== spot.x ||
      clamp(spot.y, box.top, box.top + box.height) !== spot.y
    ) return;
    this.editor.add(
      this.adds.control,
      [..."xy"].map((letter) => this.reading(this.chart.scale(this.adds.panel, letter), spot[letter])),
    );
  }

  addInMiddle() {
    const box = this.chart.boxes[this.adds.panel];
    this.focusNew = true;
    this.addAt({ x: box.left + box.width / 2, y: box.top + box.height / 2 });
  }
}
