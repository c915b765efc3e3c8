// Presenting: a clicker steps through the question, the reveal, the presets and on to the next demo.
import { button, el, setText } from "./dom.js";

const TURNS = { PageDown: 1, PageUp: -1 };
const NUDGES = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

export class Presenter {
  place = el("span.place", { "aria-live": "polite" });

  constructor(stage) {
    this.stage = stage;
    this.node = el(
      "nav.presenter",
      { "aria-label": "Presenting" },
      button("‹ Back", () => this.turn(-1)),
      button("Next ›", () => this.turn(1)),
      this.place,
      el("span.keys", {}, "← → slider · R reset · T tables"),
      stage.host.send && button("QR code", () => stage.feed.act("share")),
      button("Leave", () => this.toggle(false)),
    );
  }

  get extras() {
    return this.stage.address.extras;
  }

  get active() {
    return this.extras.present === "1";
  }

  // -1 when presenting began from settings that are not one of the beats.
  get beat() {
    return this.tour.beats[Number(this.extras.beat ?? NaN)] ? Number(this.extras.beat) : -1;
  }

  open(tour) {
    this.tour = tour;
    this.leaving = false;
    this.show();
  }

  show() {
    const { beats, place } = this.tour;
    const beat = beats[this.beat];
    this.stage.root.classList.toggle("presenting", this.active);
    if (!this.active) return;
    this.stage.question.setMode(beat?.mode ?? null);
    setText(
      this.place,
      [place, beat ? `${this.beat + 1} of ${beats.length}: ${beat.label}` : "PageDown to begin"].join(" · "),
    );
  }

  toggle(on) {
    Object.assign(this.extras, { present: on ? "1" : null, beat: null });
    this.stage.question.setMode(null);
    this.show();
    this.stage.feed.act("reopen");
  }

  turn(direction) {
    if (this.leaving) return;
    const beat = this.beat + direction;
    const side = direction > 0 ? "after" : "before";
    if (this.tour.beats[beat]) {
      this.extras.beat = String(beat);
      this.show();
      this.stage.go(this.tour.beats[beat].state, this.stage.spec.lead);
      this.stage.feed.flush();
    } else if (!this.tour[side]) {
      setText(this.place, `${this.tour.place} · ${direction > 0 ? "The end" : "The beginning"}`);
    } else {
      this.leaving = true;
      this.stage.host.visit(this.tour[side]);
    }
  }

  // Runs before the focused control sees the key: a slider would take PageDown for itself.
  key(event) {
    if (!this.active || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.closest("[role=dialog]")) return;
    const typing = event.target.matches("textarea, select, input[type=text]");
    const hasArrows = event.target.matches("[data-handle], input[type=range]");
    if (TURNS[event.key]) this.turn(TURNS[event.key]);
    else if (typing) return;
    else if (NUDGES[event.key] && !hasArrows) this.stage.controls.get(this.stage.spec.lead).nudge(NUDGES[event.key]);
    else if (event.key.toLowerCase() === "r") this.reset();
    else if (event.key.toLowerCase() === "t") this.stage.root.classList.toggle("with-tables");
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  reset() {
    this.stage.jump(this.tour.beats[this.beat]?.state ?? this.stage.onSameData(this.stage.defaults));
  }
}
