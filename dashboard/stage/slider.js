// A slider, with a box for an exact value and a button that plays through its stops.
import { button, el } from "./dom.js";
import { nearestStop, nextStop } from "./editor.js";

const PLAY_MS = 6000;
const KEYS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

export class Slider {
  limit = Infinity;

  constructor(stage, name, control) {
    Object.assign(this, { stage, name, control });
    const { stops, step, label } = control;
    // With even steps the input holds the real value. With uneven ones it counts the stops.
    this.position = (index) => step ? stops[index] : index;
    const want = () => stage.feed.want(name);
    this.range = el("input", {
      type: "range",
      name,
      id: `slider-${name}`,
      min: this.position(0),
      max: this.position(stops.length - 1),
      step: step ?? 1,
      onfocus: want,
      onpointerenter: (event) => event.buttons || want(),
      onpointerdown: () => (this.pause(), stage.feed.hold(true), want()),
      onpointerup: () => stage.feed.hold(false),
      onpointercancel: () => stage.feed.hold(false),
      onkeydown: (event) => this.key(event),
      oninput: () => this.set(stops[step ? nearestStop(control, this.range.valueAsNumber) : this.range.value]),
    });
    this.box = el("input.exact", {
      type: "text",
      autocomplete: "off",
      "aria-label": `${label}, exact value`,
      onchange: () => stage.change({ [name]: this.box.value }),
    });
    this.play = button("", () => this.timer ? this.pause() : this.start(), ".play");
    this.node = el(".slider", {}, el("label", { for: this.range.id }, label), this.box, this.play, this.range);
    this.pause();
  }

  set(stop) {
    this.stage.change({ [this.name]: stop }, this.name);
  }

  next(direction) {
    const stop = nextStop(this.control, Math.min(this.stage.state[this.name], this.limit), direction);
    return stop <= this.limit ? stop : undefined;
  }

  nudge(direction) {
    this.pause();
    const stop = this.next(direction);
    if (stop !== undefined) this.set(stop);
  }

  key(event) {
    if (!KEYS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.nudge(KEYS[event.key]);
  }

  start() {
    if (this.next(1) === undefined) this.set(this.control.stops[0]);
    this.stage.feed.want(this.name);
    this.timer = setInterval(() => {
      const stop = this.next(1);
      if (stop === undefined) this.pause();
      else if (this.stage.feed.has(this.stage.state)) this.set(stop);
    }, Math.min(700, PLAY_MS / this.control.stops.length));
    this.showPlaying();
  }

  pause() {
    this.timer = clearInterval(this.timer);
    this.showPlaying();
  }

  showPlaying() {
    this.play.ariaLabel = `${this.timer ? "Pause" : "Play"} ${this.control.label}`;
    this.play.classList.toggle("playing", Boolean(this.timer));
  }

  show(text, limit = Infinity) {
    if (text === this.text && limit === this.limit) return;
    Object.assign(this, { text, limit });
    const last = Math.max(0, this.control.stops.findLastIndex((stop) => stop <= limit));
    if (Number.isNaN(Number(text))) return; // Typed, and Python has yet to read it.
    const index = Math.min(nearestStop(this.control, text), last);
    if (last !== this.last) this.range.max = this.position(this.last = last);
    this.range.value = this.position(index);
    this.range.style.setProperty("--filled", index / (last || 1));
    this.range.ariaValueText = this.box.value = String(+Math.min(text, limit).toPrecision(6)).replace("-", "−");
  }
}
