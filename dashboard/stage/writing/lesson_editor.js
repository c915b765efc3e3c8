// The editor of the draft: its Markdown, beside a live preview of the step that the cursor is in.
import { button, el, setText } from "../page/dom.js";
import { History } from "../state/history.js";
import { BLANK_LESSON, draft, DRAFT_KEY, pictureStep } from "./draft.js";
import { LessonPlayer } from "../lessons/lesson_player.js";
import { askAboutLesson } from "../lessons/library.js";
import { saveLessonFile, showSharing } from "../lessons/sharing.js";
import { guideTemplate, STEP_TEMPLATES } from "./templates.js";
/** @import { LessonFault } from "../lessons/library.js" */
/** @import { Pictures } from "../lessons/pictures.js" */

const PREVIEW_AFTER_MS = 250;
const TYPING_PAUSE_MS = 900; // Typing with no longer pause than this is one entry of Undo.
const MOST_UNDO = 60;
const MOST_REPLACED = 5;
const FIRST_TEXT = `${BLANK_LESSON}\n${STEP_TEMPLATES.Slide}`;
const CUT_OFF = "This step does not fit on the projector, even in small type. Split it in two.";
const NOT_STORED = "This browser does not keep your lesson through a reload. Save it as a file before you leave.";

/** The second click of a double click does nothing. @param {string} label @param {() => unknown} act */
const singleButton = (label, act) => button(label, (event) => event.detail > 1 || act());

export class LessonEditor {
  /** @type {History<{ text: string }>} */
  history = new History("lesson", MOST_UNDO);
  /** @type {LessonPlayer | undefined} */
  player;
  text = el("textarea", { "aria-label": "Your lesson, in Markdown", spellcheck: "false", disabled: true });
  cursor = el("span.cursor");
  message = el("p.message", { role: "status" });
  fault = el("p.fault", { role: "alert", hidden: true });
  preview = el(".preview");
  names = el("p.names");

  /**
   * @param {Pictures} pictures @param {Schema.Option[]} demos @param {(query: object) => void} openDraft
   * @param {AbortSignal} closed
   */
  constructor(pictures, demos, openDraft, closed) {
    this.pictures = pictures;
    this.appRoot = pictures.root ?? "";
    this.closed = closed;
    const chooser = (label, add) => {
      const options = demos.map(({ value, label }) => el("option", { value }, label));
      const select = el("select", { "aria-label": `Add: ${label}` }, el("option", { value: "" }, label), options);
      select.addEventListener("change", () => (add(demos[select.selectedIndex - 1]), select.value = ""));
      return select;
    };
    this.undo = button("Undo", () => this.travel(-1));
    this.redo = button("Redo", () => this.travel(1));
    this.addShown = singleButton("Add these settings as a step", () => this.addPicture(this.player?.slide?.stage));
    const checked = (act) => async () => await this.check() ? act() : this.fault.scrollIntoView({ block: "nearest" });
    this.root = el(
      "section.lesson-editor",
      { "aria-label": "Your own lesson" },
      el(
        ".toolbar",
        {},
        el("h2", {}, "Your own lesson"),
        singleButton("Present my lesson", checked(() => openDraft({ step: this.player?.number, present: 1 }))),
        singleButton("Read it", checked(() => openDraft({}))),
        singleButton("Share", checked(() => this.share())),
        singleButton("Save as a file, with notes", () => this.save()),
        singleButton("Start a new lesson", () => this.replace(FIRST_TEXT)),
      ),
      el(
        ".toolbar",
        {},
        el("span", {}, "Add"),
        Object.entries(STEP_TEMPLATES).map(([label, step]) => singleButton(label, () => this.insert(step))),
        chooser("Picture…", ({ value }) => this.addPicture({ manifest: { id: value }, state: {} })),
        chooser("Guide…", ({ value, label }) => this.insert(guideTemplate(value, label))),
        el("span.gap"),
        this.undo,
        this.redo,
      ),
      el(".source", {}, this.text, this.cursor),
      el(
        ".result",
        {},
        this.fault,
        this.preview,
        el("p.cut-off", {}, CUT_OFF),
        this.message,
        this.names,
        this.addShown,
      ),
    );
    this.listen();
  }

  listen() {
    const { text, closed: signal } = this;
    text.addEventListener("input", (event) => {
      if (!(event.timeStamp - (this.typedAt ?? NaN) < TYPING_PAUSE_MS)) this.typing = {};
      this.typedAt = event.timeStamp;
      this.record(text.value, this.typing);
    });
    for (const type of ["keyup", "click"]) text.addEventListener(type, () => this.followCursor());
    this.root.addEventListener("keydown", (event) => {
      const letter = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
      if (letter === "s") this.save();
      else if (letter === "z" || letter === "y") this.travel(event.shiftKey || letter === "y" ? 1 : -1);
      else return;
      event.preventDefault();
    });
    addEventListener("storage", ({ key }) => key === DRAFT_KEY && this.takeDraft(), { signal });
    addEventListener("pagehide", () => this.history.save(), { signal });
    signal.addEventListener("abort", () => (this.history.save(), clearTimeout(this.timer), this.player?.close()));
  }

  async open() {
    try {
      await draft.load(this.appRoot);
    } catch (fault) {
      const { message, isNetwork } = /** @type {LessonFault} */ (fault);
      setText(this.message, `The lesson that this browser kept could not be opened: ${message}.`);
      if (isNetwork) return setTimeout(() => this.closed.aborted || this.open(), 2000);
    }
    // A new tab has no history, but Undo must still reach a lesson that was replaced.
    if (!this.history.present) [draft.read()?.replaced ?? []].flat().forEach((text) => this.history.record({ text }));
    this.text.disabled = false;
    this.takeDraft();
  }

  // The draft may have been changed in another tab, or from a demo's menu.
  takeDraft() {
    this.history.record({ text: draft.read()?.text ?? FIRST_TEXT });
    this.showText();
  }

  /** @param {string} text @param {object | null} gesture */
  record(text, gesture = null) {
    this.history.record({ text }, gesture);
    draft.write({ text });
    setText(this.message, draft.unsaved ? NOT_STORED : "");
    this.showText();
  }

  /** @param {number} direction */
  travel(direction) {
    this.history.step(direction);
    this.record(this.history.present.text);
  }

  /** Another lesson takes the draft's place. @param {string} text */
  replace(text) {
    const { text: present, replaced = [] } = draft.read() ?? {};
    const isLoss = present && present !== text && present !== FIRST_TEXT;
    const others = [replaced].flat().filter((each) => each !== present);
    if (isLoss) draft.write({ replaced: [...others, present].slice(-MOST_REPLACED) });
    this.record(text.replace(/\r\n?/g, "\n"));
    if (isLoss && !draft.unsaved) {
      setText(this.message, "This has replaced your earlier lesson. Undo brings that back.");
    }
    this.openAt(0);
  }

  /** It goes after the step that the cursor is in. @param {string} step */
  insert(step) {
    const { value, selectionStart } = this.text;
    const found = value.slice(selectionStart).search(/\n##?[ \t\u3000]/);
    const at = found < 0 || !this.wasVisited ? value.length : selectionStart + found;
    const before = `${value.slice(0, at).trimEnd()}\n\n`;
    this.record(before + step + value.slice(at));
    this.select(before.length + 3, before.length + step.indexOf("\n"));
  }

  addPicture(stage) {
    pictureStep(this.appRoot, stage).then(
      (step) => this.insert(step),
      (fault) => setText(this.message, `Nothing was added, because ${fault.message}.`),
    );
  }

  /** Taking the focus scrolls the box to its cursor. @param {number} start @param {number} end */
  select(start, end) {
    this.text.blur();
    this.text.setSelectionRange(start, start);
    this.text.focus();
    this.text.setSelectionRange(start, end);
    this.followCursor();
  }

  showText() {
    const { text, history } = this;
    const wanted = history.present.text;
    if (text.value !== wanted) { // The cursor goes to where the two texts first differ.
      let same = 0;
      while (same < wanted.length && wanted[same] === text.value[same]) same++;
      text.value = wanted;
      text.setSelectionRange(same, same);
    }
    this.undo.disabled = !history.can(-1);
    this.redo.disabled = !history.can(1);
    this.root.ariaBusy = "true";
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.check(), PREVIEW_AFTER_MS);
  }

  // Has Python read the text, and returns whether it is a lesson. If it is not, the last preview stays.
  async check() {
    const source = { text: this.text.value };
    const read = await askAboutLesson(this.appRoot, "open", source).catch((fault) => fault);
    if (source.text !== this.text.value || this.closed.aborted) return false;
    this.root.ariaBusy = "false";
    this.fault.hidden = !(read instanceof Error);
    if (read instanceof Error) return this.showFault(/** @type {LessonFault} */ (read)), false;
    if (!this.player) {
      this.player = new LessonPlayer(read, source, this.pictures);
      this.player.project(true);
      this.player.addEventListener("change", () => (this.showNames(), this.followPreview()));
      this.preview.append(this.player.root);
    }
    const shown = JSON.stringify(this.player.step);
    Object.assign(this.player, { lesson: read, steps: read.steps, source });
    const kept = read.steps[this.player.index] && this.isAtCursor(this.player.index)
      ? this.player.index
      : this.indexAtCursor;
    if (!this.player.slide || JSON.stringify(read.steps[kept]) !== shown) this.player.go(kept);
    else Object.assign(this.player, { index: kept }).showPlace();
    return true;
  }

  /** @param {LessonFault} fault */
  showFault({ message, line, isNetwork }) {
    const goToLine = () => this.select(...this.spanOf(line ?? 0));
    const sentence = `${message[0].toUpperCase()}${message.slice(1)}. `;
    this.fault.replaceChildren(sentence, line ? button(`Go to line ${line}`, goToLine) : "");
    if (isNetwork) this.timer = setTimeout(() => this.check(), 2000);
  }

  /** Where a line begins and ends. @param {number} line @returns {[number, number]} */
  spanOf(line) {
    const lines = this.text.value.split("\n").slice(0, line);
    const end = lines.join("\n").length;
    return [end - (lines.at(-1)?.length ?? 0), end];
  }

  /** Brings the editor on screen, with the cursor at the end of this line. @param {number} line */
  openAt(line) {
    const [, end] = this.spanOf(line);
    this.root.scrollIntoView();
    this.select(end, end);
  }

  get line() {
    return this.text.value.slice(0, this.text.selectionStart).split("\n").length;
  }

  // Steps that were taken from one guide share their line.
  get indexAtCursor() {
    const [steps, { line }] = [this.player?.steps ?? [], this];
    const start = steps.findLast((step) => step.line <= line)?.line;
    return Math.max(steps.findIndex((step) => step.line === start), 0);
  }

  /** @param {number} index */
  isAtCursor(index) {
    return this.player?.steps[index].line === this.player?.steps[this.indexAtCursor].line;
  }

  followCursor() {
    this.wasVisited = true;
    setText(this.cursor, `Line ${this.line}`);
    const { player } = this;
    const isUpToDate = player?.lesson.text === this.text.value;
    if (isUpToDate && !this.isAtCursor(player.index)) player.go(this.indexAtCursor);
  }

  // The preview has been turned to another step. The box does not take the focus, which would open a phone's keyboard.
  followPreview() {
    const { player, text } = this;
    if (player?.lesson.text !== text.value || text.matches(":focus") || this.isAtCursor(player.index)) return;
    const [{ value }, [start, end]] = [text, this.spanOf(player.step.line)];
    text.value = value.slice(0, start); // This measures how far down the step is.
    const above = text.scrollHeight;
    text.value = value;
    text.setSelectionRange(end, end);
    text.scrollTop = above > text.clientHeight ? above - text.clientHeight / 4 : 0;
    this.followCursor();
  }

  // What a step can name in the picture on show.
  showNames() {
    const stage = this.player?.slide?.stage;
    const frame = stage?.display.frame;
    this.addShown.hidden = !frame;
    const names = frame && {
      Layers: [...new Set(frame.layers.panels.flat())],
      Readouts: frame.readouts.map(({ name }) => name),
      Controls: Object.keys(stage.manifest.controls).filter((name) => name !== "own"),
    };
    const lists = Object.entries(names ?? {}).map(([kind, each]) =>
      el("", {}, el("b", {}, `${kind}: `), each.join(", "))
    );
    this.names.replaceChildren(...lists);
  }

  save() {
    saveLessonFile(this.text.value.match(/^# (.*)/m)?.[1] ?? "", ".md", this.text.value);
  }

  share() {
    if (this.player) showSharing(this.root, this.appRoot, { text: this.text.value }, this.player.lesson);
  }
}
