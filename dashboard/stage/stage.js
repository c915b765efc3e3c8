// One demo on screen. It builds the parts, connects them, and opens and closes them.
//
// A visitor's input goes to `commands`, which records a new state. `requests` finds the frame for that state,
// and `display` shows it.
import { Chart } from "./chart/chart.js";
import { Handles } from "./chart/handles.js";
import { Paint } from "./chart/paint.js";
import { Pin } from "./chart/pin.js";
import { Theme } from "./chart/theme.js";
import { holdPressedControlStill, ignoreStraySecondClicks } from "./controls/anchor.js";
import { Buttons } from "./controls/buttons.js";
import { buildControls } from "./controls/controls.js";
import { Editor } from "./controls/editor.js";
import { Requests } from "./network/requests.js";
import { Display } from "./page/display.js";
import { el, setText } from "./page/dom.js";
import { layOut } from "./page/layout.js";
import { demoMenu } from "./page/menu.js";
import { Notice } from "./page/notice.js";
import { Results } from "./page/results.js";
import { Row } from "./page/row.js";
import { Strip } from "./page/strip.js";
import { Address, NoAddress } from "./state/address.js";
import { Commands } from "./state/commands.js";
import { History } from "./state/history.js";
import { Workspace } from "./state/workspace.js";
import { arrival, saveSharedValues } from "./teaching/arrival.js";
import { Player } from "./teaching/player.js";
import { Question } from "./teaching/question.js";
import { Terms } from "./teaching/terms.js";
/** @import { Field } from "./controls/field.js" */
/** @import { Host } from "./network/hosts.js" */
/** @import { Opening } from "./network/protocol.js" */

export class Stage {
  /** @type {string | null} The id of the visitor's table, if this demo can use it. */
  table = null;
  /** @type {Field[]} Every box that text is typed into. */
  fields = [];
  isOpen = false;
  closing = new AbortController();

  /**
   * A stage in a lesson shows one step of it. It has no address, and its history ends with the step.
   * @param {Schema.Manifest} manifest @param {Host} host
   * @param {{ step: Schema.LessonStep, number: number, count: number } | null} inLesson
   */
  constructor(manifest, host, inLesson = null) {
    this.inLesson = inLesson;
    this.manifest = manifest;
    this.host = host;
    this.isOnline = Boolean(host.send);
    this.root = el(".stage", { "data-demo": manifest.id, "aria-busy": "true" });
    this.tableNote = el("p.note.table-note", { hidden: true });

    // Two embeds of one demo may be in one tab, and must not undo each other's changes.
    this.isKeptByTab = !inLesson && !host.isEmbedded;
    this.history = this.isKeptByTab ? History.of(manifest.id) : new History(null);
    this.workspace = new Workspace(manifest, this.history);
    this.address = inLesson ? new NoAddress() : new Address(manifest.id, this.workspace.defaults);
    this.commands = new Commands(this);
    this.display = new Display(this);
    this.notice = new Notice(this);
    this.requests = new Requests(manifest.controls, this.address, host, {
      show: (frame, state) => this.display.showFrame(frame, state),
      adopt: (state, preset) => this.commands.adopt(state, preset),
      refuse: (faults, sent) => this.commands.refuse(faults, sent),
      wait: (isBusy, isLost) => this.notice.showWaiting(isBusy, isLost),
    });

    this.row = new Row(this);
    this.theme = new Theme(this.root, manifest.palette);
    this.editor = new Editor(this);
    this.chart = new Chart(this.theme, () => (this.handles.place(), this.paint.show()));
    this.handles = new Handles(this);
    this.paint = new Paint(this);
    this.controls = buildControls(this);
    this.results = new Results(this);
    this.question = new Question(this);
    this.strip = new Strip(this);
    this.player = new Player(this);
    this.terms = new Terms(this);
    this.buttons = new Buttons(this);
    this.pin = new Pin(this);
    this.menu = demoMenu(this);
    layOut(this);
    this.listen();
  }

  get state() {
    return this.workspace.state;
  }

  listen() {
    const { signal } = this.closing;
    const options = { capture: true, signal };
    addEventListener("keydown", (event) => {
      if (this.isOpen && this.root.isConnected) [this.buttons, this.player].forEach((part) => part.key(event));
    }, options);
    addEventListener("pagehide", () => this.save(), options);
    // After a press outside the stage, the visitor may leave. So the address and the server need the latest state.
    addEventListener("pointerdown", (event) => {
      if (!this.root.contains(/** @type {Node} */ (event.target))) this.requests.flush();
    }, options);
    holdPressedControlStill(this.root, signal);
    ignoreStraySecondClicks(this.root);
  }

  /**
   * Python has run the whole page. If the visitor has not gone anywhere, the stage's own state is newer, and stays.
   * @param {Opening} opening
   */
  async open(opening) {
    const isSamePage = this.isOpen && this.address.isOurs;
    const query = location.search.slice(1);
    const keepsState = isSamePage && !opening.overrides;
    if (opening.table !== this.table) this.requests.frames.clear();
    this.table = opening.table;
    setText(this.tableNote, opening.tableNote);
    await this.requests.store(opening.batches);
    if (this.closing.signal.aborted) return;
    this.theme.update();
    this.player.open(opening.route);
    if (!keepsState) {
      if (this.isOpen) this.save();
      this.address.open(opening.extras);
      this.workspace.opened({ ...arrival(this, opening, isSamePage), table: opening.heldTable?.id ?? null });
      if (this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
    }
    this.isOpen = true;
    this.row.show(opening.row);
    this.display.showEntry();
    const told = isSamePage ? null : { query, ownState: opening.ownState ?? opening.state };
    this.requests.restart(opening.id, this.state, this.workspace.ownState, this.strip.slider, told);
    this.requests.expect([opening.route.next.address]);
    if (!keepsState && (opening.step ?? 1) > 1) this.player.bringIntoView();
    if (opening.notice || !keepsState) this.notice.say(opening.notice);
  }

  // The step's frames are there already, so it is drawn before this returns.
  openInLesson() {
    const { state, answers } = this.player.steps[0];
    this.theme.update();
    this.workspace.opened({ state, ownState: null, step: 1, mode: answers.length ? "ask" : null, table: null });
    this.isOpen = true;
    this.display.showEntry();
    this.requests.restart("lesson", state, state, this.strip.slider);
    if (!this.isOnline) this.notice.showWaiting(false, false);
  }

  save() {
    if (!this.isKeptByTab) return;
    this.history.save();
    if (this.isOpen) saveSharedValues(this.workspace);
  }

  close() {
    this.closing.abort();
    this.save();
    this.fields.forEach((field) => field.revert());
    this.player.challenge?.close();
    this.controls.forEach((control) => control.pause?.());
    this.requests.close();
    this.chart.close();
    this.root.remove();
  }
}
