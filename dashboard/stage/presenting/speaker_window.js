// A second window for the speaker, with the notes, the next step and a clock. The clicker works in either window.
import { button, el, markup, setText } from "../page/dom.js";
import { tabStorage } from "../state/storage.js";
import { pressesOf } from "../teaching/words.js";
import { showDialog } from "../lessons/dialog.js";
import { kindOfStep, withoutPicture } from "./overview.js";
/** @import { LessonPlayer } from "../lessons/lesson_player.js" */

const SPEAKER_KEY = "prml-explorer-speaker";
const WAITING_FOR_LESSON = "The lesson’s window has been closed, or is being reloaded.";
const SPEAKER_STYLE = `
  :root { color-scheme: dark; }
  body { margin: 0; padding: 0.8em 1.2em; font: 20px/1.4 system-ui, sans-serif; background: #12151d; color: #e9edf5; overflow-wrap: anywhere; }
  header { display: flex; flex-wrap: wrap; align-items: center; gap: 0.4em 0.6em; font-variant-numeric: tabular-nums; }
  button { font: inherit; font-size: 0.8em; padding: 0.3em 0.7em; }
  time { font-size: 1.5em; margin-left: auto; }
  time + time { margin-left: 0.5em; font-size: 1em; }
  main { display: grid; grid-template-columns: repeat(auto-fit, minmax(16em, 1fr)); gap: 0 2em; }
  h1 { font-size: 0.75em; font-weight: 500; margin: 1.2em 0 0.2em; }
  h1, time + time, .next { color: #aab2c5; }
  h2 { font-size: 1.1em; margin: 0; }
  .notes { font-size: 1.2em; }
  .next { font-size: 0.85em; }
  .math, .proof > div { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0.3em; }
  hr { display: none; }
  ol.answers { list-style: upper-alpha; }
  .right { color: #43d3a0; }`;

/** @param {Schema.LessonStep} step @param {boolean} withReasons */
const answerList = ({ answers }, withReasons) =>
  answers.length > 0 && el(
    "ol.answers",
    {},
    answers.map(({ text, why, right }) =>
      withoutPicture(right && withReasons ? "li.right" : "li", withReasons ? `<b>${text}</b> ${why}` : text)
    ),
  );

// A page from disk gets a new origin with each reload. Its old window then hides its prototype, and must be replaced.
function openPopup() {
  const named = () => open("", SPEAKER_KEY, "popup,width=960,height=620");
  const popup = named();
  if (!popup || Object.getPrototypeOf(popup)) return popup;
  popup.close();
  return named();
}

export class SpeakerWindow {
  /** @type {Window | null} */
  window = null;
  began = Date.now();
  main = el("main");

  /** @param {LessonPlayer} player @param {(event: KeyboardEvent) => void} onkey @param {AbortSignal} ended */
  constructor(player, onkey, ended) {
    this.player = player;
    this.onkey = onkey;
    player.addEventListener("change", () => this.show(), { signal: ended });
    addEventListener("pagehide", () => this.leaveOpen(), { signal: ended });
    ended.addEventListener("abort", () => this.window?.close());
    const left = tabStorage.read(SPEAKER_KEY);
    tabStorage.write(SPEAKER_KEY, null);
    if (!left) return;
    this.began = left.began;
    queueMicrotask(() => this.open({ isAsked: false }));
  }

  // After a reload, the window is still where the speaker put it, and the timer has run on.
  leaveOpen() {
    if (this.window?.closed !== false) return;
    tabStorage.write(SPEAKER_KEY, { began: this.began });
    this.window.document.body.replaceChildren(WAITING_FOR_LESSON);
    this.window.clearInterval(this.ticking);
    this.window.removeEventListener("keydown", this.onkey);
    this.window = null;
  }

  open({ isAsked = true } = {}) {
    if (this.window?.closed === false) return this.window.focus();
    const popup = this.window = openPopup();
    if (!popup) {
      if (!isAsked) return;
      const advice = el("p", {}, "The browser blocked the second window. Allow pop-ups for this site, and try again.");
      return showDialog(this.player.root, "advice", "The speaker’s notes", advice);
    }
    const [elapsed, clock] = [el("time", { title: "Since presenting began" }), el("time")];
    const turn = (key) => () => this.onkey(new KeyboardEvent("keydown", { key }));
    const tick = () => {
      setText(elapsed, new Date(Date.now() - this.began).toISOString().slice(11, 19).replace(/^00:/, ""));
      setText(clock, new Date().toLocaleTimeString([], { timeStyle: "short" }));
    };
    popup.document.title = "Notes · PRML Explorer";
    popup.document.head.append(el("style", {}, SPEAKER_STYLE));
    const restart = button("Restart the timer", () => (this.began = Date.now(), tick()));
    const buttons = [button("‹ Back", turn("PageUp")), button("Next ›", turn("PageDown")), restart];
    popup.document.body.replaceChildren(el("header", {}, buttons, elapsed, clock), this.main);
    popup.addEventListener("keydown", this.onkey);
    this.ticking = popup.setInterval(tick, 1000);
    tick();
    this.show();
  }

  show() {
    if (this.window?.closed !== false) return;
    const { step, steps, index, presses, mode, vote } = this.player;
    const next = steps[index + 1];
    const left = Math.max(pressesOf(step) - presses, 0) + Number(mode === "ask") + (vote?.pressesLeft ?? 0);
    const more = left ? ` · ${left} more ${left > 1 ? "presses" : "press"} on this step` : "";
    this.main.replaceChildren(
      el(
        "section",
        {},
        el("h1", {}, `Now: step ${index + 1} of ${steps.length}${more}`),
        withoutPicture("h2", step.heading),
        step.notes ? markup(".notes", step.notes) : el("p.next", {}, "This step has no notes."),
        answerList(step, true),
      ),
      el(
        "section.next",
        {},
        el("h1", {}, next ? ["Next", kindOfStep(next)].filter(Boolean).join(": ") : "This is the last step."),
        next && [withoutPicture("h2", next.heading), withoutPicture("", next.text)],
        next && answerList(next, false),
      ),
    );
  }
}
