// Presenting: a lesson's player fills the window, and a clicker drives it.
//
// It lies over the page, outside Streamlit's part of it. So nothing that Streamlit does when it loses its server shows.
import { ClassLeader } from "../classes/class_leader.js";
import { button, el, targetOf } from "../page/dom.js";
import { showOverview } from "./overview.js";
import { showQrCode } from "../lessons/sharing.js";
import { SpeakerWindow } from "./speaker_window.js";
/** @import { LessonPlayer } from "../lessons/lesson_player.js" */

const TURNS = { PageDown: 1, PageUp: -1 };
const ARROW_TURNS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }; // On a slide with no picture.
const USES_SPACE = ".screen :is(button, summary, [type=checkbox], [type=radio])";
const NUDGES = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
const THEME_VARIABLES = [
  "background-color",
  "secondary-background-color",
  "text-color",
  "primary-color",
  "link-color",
  "font",
];

export class Presenter {
  ending = new AbortController();
  place = document.createComment("");

  /**
   * The caller then sends the player to a step.
   * @param {LessonPlayer} player @param {Element} themed An element that has the page's colours.
   * @param {() => void} onleave
   */
  constructor(player, themed, onleave) {
    this.player = player;
    this.speakerWindow = new SpeakerWindow(player, (event) => this.key(event), this.ending.signal);
    const leader = new ClassLeader(player, this.ending.signal);
    /** @type {Record<string, () => unknown>} */
    this.keys = {
      o: () => showOverview(player),
      n: () => this.speakerWindow.open(),
      // The link to an open question would give its answer away.
      q: () => leader.link && player.mode === "ask" ? leader.invite() : showQrCode(player),
      c: () => leader.invite(),
      h: () => leader.countHands(),
      f: () => document.fullscreenElement ? document.exitFullscreen() : this.layer.requestFullscreen().catch(() => {}),
      r: () => this.reset(),
      t: () => player.slide?.root.classList.toggle("with-tables"),
      b: () => this.layer.classList.toggle("blank"),
      ".": () => this.keys.b(), // This is what a clicker's third button sends.
    };
    const tool = (label, key) => Object.assign(button(label, this.keys[key]), { title: `Key: ${key.toUpperCase()}` });
    this.tools = el(
      "span.tools",
      {},
      tool("Overview", "o"),
      tool("Notes", "n"),
      player.source && tool("QR code", "q"),
      document.fullscreenEnabled && tool("Full screen", "f"),
      button("Leave", onleave),
      leader.tools,
    );
    // The attribute keeps Streamlit's dialog about a lost connection from switching this layer off.
    this.layer = el(".presentation", { "data-react-aria-top-layer": "true", tabindex: -1 });
    const style = getComputedStyle(themed);
    for (const name of THEME_VARIABLES.map((each) => `--st-${each}`)) {
      this.layer.style.setProperty(name, style.getPropertyValue(name));
    }
    this.covered = /** @type {HTMLElement[]} */ ([...document.body.children]).filter((node) => !node.inert);
    this.covered.forEach((node) => node.inert = true);
    player.root.replaceWith(this.place);
    player.place.before(this.tools);
    player.isPresenting = true;
    player.project(true);
    this.layer.append(player.root);
    document.body.append(this.layer);
    addEventListener("keydown", (event) => this.key(event), { capture: true, signal: this.ending.signal });
    focus(); // Inside a frame, the keys would otherwise go to the page around it.
    this.layer.focus();
  }

  /** @param {number} direction */
  turn(direction) {
    const dialog = /** @type {HTMLDialogElement | null} */ (this.layer.querySelector("dialog[open]"));
    if (dialog) dialog.close();
    else if (this.layer.classList.contains("blank")) this.keys.b();
    else this.player.turn(direction);
  }

  /**
   * Runs before the focused control sees the key: a slider would take PageDown for itself.
   * @param {KeyboardEvent} event
   */
  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [target, letter] = [targetOf(event), event.key.toLowerCase()];
    const stage = this.player.slide?.stage;
    const turn = (direction) => event.repeat || this.turn(direction); // A held button must not run through the answers.
    if (TURNS[event.key]) turn(TURNS[event.key]);
    else if (target.closest("textarea, select, input:is([type=text], [type=number]), dialog")) return;
    else if (letter === " " && !target.closest(USES_SPACE)) turn(event.shiftKey ? -1 : 1);
    else if (ARROW_TURNS[event.key] && !this.player.step.demo) turn(ARROW_TURNS[event.key]);
    else if (NUDGES[event.key] && !target.matches("[data-handle], input")) {
      stage?.controls.get(stage.strip.slider ?? "")?.nudge?.(NUDGES[event.key], event.repeat);
    } else if (Object.hasOwn(this.keys, letter) && !event.repeat) this.keys[letter]();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** The visitor's own picture goes back to how it was when presenting began. @type {() => void} */
  resetOwn = () => {};

  reset() {
    if (this.player.step.own) this.resetOwn();
    else this.player.reset();
  }

  end() {
    this.ending.abort();
    this.tools.remove();
    this.layer.querySelector("dialog[open]")?.remove();
    this.player.isPresenting = false;
    this.player.project(false);
    this.place.replaceWith(this.player.root);
    this.layer.remove();
    this.covered.forEach((node) => node.inert = false);
  }
}
