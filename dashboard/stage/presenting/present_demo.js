// Presenting from a demo's page. It begins on the visitor's own picture, and the clicker then goes through the guides.
import { el } from "../page/dom.js";
import { tabStorage } from "../state/storage.js";
import { LessonPlayer } from "../lessons/lesson_player.js";
import { Presenter } from "./presenter.js";
/** @import { Stage } from "../stage.js" */
/** @import { PlayedStep } from "../lessons/lesson_player.js" */
/** @import { Source } from "../lessons/library.js" */
/** @import { Pictures } from "../lessons/pictures.js" */

const PLACE_KEY = "prml-explorer-presenting";

/** @param {Stage} stage @returns {PlayedStep} */
function ownStep(stage) {
  const { steps, id, title } = stage.manifest;
  const words = { heading: el("", {}, title).innerHTML, text: "", notes: "", answers: [], goal: [], build: [] };
  const place = { demo: id, demoName: "Your own settings", line: 0, part: "", opensPart: false, isWhole: true };
  return { ...steps[0], ...words, ...place, closesGuide: false, own: stage };
}

class DemoPresentation {
  /** @type {DemoPresentation | null} */
  static current = null;
  ended = new AbortController();
  place = document.createComment("");

  /** @param {Stage} stage @param {Source | null} source @param {Pictures} pictures */
  constructor(stage, source, pictures) {
    this.own = ownStep(stage);
    this.guideStep = stage.player.step && stage.player.number;
    const { workspace } = stage;
    if (this.guideStep || workspace.entry.mode) {
      stage.commands.jump({ ...workspace.unguided({ goesBack: false }), step: null });
    }
    const { entry } = workspace;
    this.player = new LessonPlayer({ title: "", about: "", steps: [], text: "" }, source, pictures);
    this.player.steps = [this.own];
    this.presenter = new Presenter(this.player, stage.root, () => this.leave());
    this.presenter.resetOwn = () => this.own.own?.commands.jump(entry);
    this.borrow(stage);
    this.player.go(0);
    addEventListener("popstate", () => this.end(), { signal: this.ended.signal });
  }

  /** The stage leaves its page until the end, and is on screen only at its own step. @param {Stage} stage */
  borrow(stage) {
    this.own.own = stage;
    stage.root.replaceWith(this.place);
  }

  /** The own picture goes before its demo's guide. A reload comes back to the same step. @param {Schema.Lesson} lesson */
  takeIn(lesson) {
    const { player, own } = this;
    const at = lesson.steps.findIndex(({ demo }) => demo === own.demo);
    Object.assign(player, { lesson, index: at, steps: lesson.steps.toSpliced(at, 0, own) });
    const left = tabStorage.read(PLACE_KEY);
    const index = left?.demo === own.demo ? left.index : at + (this.guideStep || 0);
    player.addEventListener("change", () => tabStorage.write(PLACE_KEY, { demo: own.demo, index: player.index }));
    if (index !== at && player.steps[index]) player.go(index);
    else player.loadAhead(), player.showPlace();
  }

  leave() {
    this.end();
    const stage = this.own.own;
    if (!stage) return;
    stage.address.extras.present = null;
    stage.requests.flush();
    stage.menu.toggle.focus({ preventScroll: true });
  }

  end() {
    this.ended.abort();
    this.presenter.end();
    this.player.close();
    const stage = this.own.own;
    if (stage && !stage.closing.signal.aborted) this.place.replaceWith(stage.root), stage.display.restyle();
    tabStorage.write(PLACE_KEY, null);
    DemoPresentation.current = null;
  }
}

/**
 * @param {Stage} stage @param {Source | null} source @param {Pictures} pictures
 * @param {() => Promise<Schema.Lesson>} loadGuides A lesson that has this demo's guide.
 * @param {(direction: number) => unknown} [onend] What a press past either end does.
 */
export async function presentDemo(stage, source, pictures, loadGuides, onend = () => {}) {
  const running = DemoPresentation.current;
  if (running) { // The server has restarted, and Streamlit may have made a new stage.
    if (running.own.own === stage) return;
    running.borrow(stage);
    return running.player.step.own && running.player.reset();
  }
  stage.address.extras.present = "1";
  const presentation = DemoPresentation.current = new DemoPresentation(stage, source, pictures);
  stage.requests.flush();
  let early = 0; // A press that came before the guides did.
  presentation.player.onend = (direction) => early = direction;
  const lesson = await loadGuides();
  if (presentation.ended.signal.aborted) return;
  presentation.takeIn(lesson);
  presentation.player.onend = (direction) => onend(direction) && tabStorage.write(PLACE_KEY, null);
  if (early) presentation.player.turn(early);
}
