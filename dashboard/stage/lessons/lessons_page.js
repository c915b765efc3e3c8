// The Lessons page. With `lesson` in its address it plays that lesson. Otherwise it has the lectures and the editor.
import { button, el, markup } from "../page/dom.js";
import { navigate } from "../state/address.js";
import { tabStorage } from "../state/storage.js";
import { draft } from "../writing/draft.js";
import { LessonEditor } from "../writing/lesson_editor.js";
import { LessonPlayer } from "./lesson_player.js";
import { askAboutLesson, askUntilAnswered, sourceOfFile } from "./library.js";
import { Pictures } from "./pictures.js";
import { Reader } from "./reader.js";
import { showSharing } from "./sharing.js";
/** @import { LessonFault, Source } from "./library.js" */

// These two lessons are too long for an address, so it holds only a name: the draft, and the file that this tab opened.
const [DRAFT_NAME, FILE_NAME] = ["draft", "file"];
const OPENED_FILE_KEY = "prml-explorer-opened-lesson";
const LESSONS_ABOUT =
  "Present a lesson with a clicker, or read it at your own pace. Each one has slides, proofs, questions and live pictures.";

export class LessonsPage {
  /** @type {LessonsPage | undefined} There is one, and it outlives Streamlit's component if the server restarts. */
  static only;
  root = el(".lessons.lessons-page");
  leaving = new AbortController();
  /** @type {Reader | null} */
  reader = null;
  /** @type {string | null} */
  address = null;
  /** @type {{ text?: string, line: number } | undefined} Where the editor will open, and on what other lesson. */
  toEdit;

  /** @param {Element} parent @param {Schema.LessonsPage} message @param {string} appRoot */
  static show(parent, message, appRoot) {
    const page = LessonsPage.only ??= new LessonsPage(message, appRoot);
    if (page.root.parentElement !== parent) parent.append(page.root);
    page.followAddress();
  }

  /** @param {Schema.LessonsPage} message @param {string} appRoot */
  constructor(message, appRoot) {
    this.message = message;
    this.appRoot = appRoot;
    this.pictures = new Pictures(appRoot);
    addEventListener("popstate", () => this.followAddress());
  }

  /** @param {object} query */
  addressOf(query) {
    return `${this.appRoot}${this.message.path}?${new URLSearchParams({ ...query })}`.replace(/\?$/, "");
  }

  /** @param {object} query */
  visit(query) {
    navigate(this.addressOf(query));
  }

  followAddress() {
    if (location.href === (this.reader?.address ?? this.address)) return;
    this.leaving.abort();
    this.reader?.close();
    this.root.replaceChildren();
    Object.assign(this, { leaving: new AbortController(), reader: null, address: null });
    if (!location.href.startsWith(this.addressOf({})) || !this.root.isConnected) return;
    this.address = location.href;
    const code = new URLSearchParams(location.search).get("lesson");
    if (code) this.showLesson(code, this.leaving.signal);
    else this.showList();
  }

  /** @param {string} code @returns {Promise<Source>} */
  async sourceOf(code) {
    if (code !== DRAFT_NAME && code !== FILE_NAME) return { code };
    const text = code === DRAFT_NAME
      ? await draft.load(this.appRoot)
      : this.openedFile ?? tabStorage.read(OPENED_FILE_KEY);
    if (text) return { text };
    throw new Error("this address works only in the browser where the lesson was opened. Ask for its link or its file");
  }

  /** @param {string} code @param {AbortSignal} left */
  async showLesson(code, left) {
    this.root.append(el("p", { role: "status" }, "Opening the lesson…"));
    let source, lesson;
    try {
      source = await this.sourceOf(code);
      lesson = await askUntilAnswered(this.appRoot, "open", source);
    } catch (fault) {
      return left.aborted || this.showList(`The lesson could not be opened: ${/** @type {Error} */ (fault).message}.`);
    }
    if (left.aborted) return;
    const player = new LessonPlayer(lesson, source, this.pictures);
    const edit = () => {
      this.toEdit = { text: code === DRAFT_NAME ? undefined : lesson.text, line: player.step.line };
      this.visit({});
    };
    // The browser's Back button also leads to the draft's step that was on show.
    if (code === DRAFT_NAME) player.addEventListener("change", () => this.toEdit = { line: player.step.line });
    this.reader = new Reader(player, [
      button("Share and save", () => showSharing(player.root, this.appRoot, source, lesson)),
      button(code === DRAFT_NAME ? "Edit" : "Edit a copy", edit),
      button("All lessons", () => (this.toEdit = undefined, this.visit({}))),
    ]);
    this.root.replaceChildren(this.reader.root);
    this.reader.open();
  }

  async showList(fault = "") {
    const faultNode = el("p.fault", { role: "alert", hidden: !fault }, fault);
    const openDraft = (
      query,
    ) => (draft.write({ text: editor.text.value }), this.visit({ lesson: DRAFT_NAME, ...query }));
    const editor = new LessonEditor(this.pictures, this.message.demos, openDraft, this.leaving.signal);
    /** @param {LessonFault} fault @param {Node | string} remedy */
    const refuse = ({ message }, remedy = "") => {
      faultNode.replaceChildren(`The lesson could not be opened: ${message}. `, remedy);
      faultNode.hidden = false;
    };
    const ask = (action, source) => askAboutLesson(this.appRoot, action, source);
    const file = el("input", { type: "file", accept: ".md,.markdown,.txt,.json" });
    file.addEventListener("change", async () => {
      const [chosen] = file.files ?? [];
      const source = chosen && await sourceOfFile(chosen).catch(refuse);
      file.value = ""; // The same file can then be chosen again, after it has been mended.
      if (!source) return;
      const mend = () => ask("text", source).then((text) => (editor.replace(text), faultNode.hidden = true), refuse);
      ask("open", source).then(({ text }) => {
        tabStorage.write(OPENED_FILE_KEY, this.openedFile = text);
        this.visit({ lesson: FILE_NAME });
      }, (fault) => refuse(fault, fault.line ? button("Mend it in the editor", mend) : ""));
    });
    const cards = this.message.lectures.map((lecture) =>
      this.card(lecture, () => ask("open", { code: lecture.code }).then(({ text }) => editor.replace(text), refuse))
    );
    this.root.replaceChildren(
      el("header", {}, el("h1", {}, "Lessons"), el("label.open-file", {}, "Open a lesson file", file)),
      el("p", {}, LESSONS_ABOUT),
      faultNode,
      el(".lectures", {}, cards),
      editor.root,
    );
    await editor.open();
    if (this.toEdit?.text) editor.replace(this.toEdit.text);
    if (this.toEdit) editor.openAt(this.toEdit.line);
    this.toEdit = undefined;
  }

  /** @param {Schema.Lecture} lecture @param {() => void} copy */
  card({ code, title, about, steps }, copy) {
    const link = (label, query) => {
      const onclick = (event) => event.ctrlKey || event.metaKey || (event.preventDefault(), this.visit(query));
      return el("a", { href: this.addressOf(query), onclick }, label);
    };
    const ways = [
      link("Present", { lesson: code, present: 1 }),
      link("Read", { lesson: code }),
      button("Edit a copy", copy),
    ];
    return el(
      "section",
      {},
      el("h2", {}, title),
      markup("", about),
      el("p.ways", {}, ways, el("small", {}, `${steps} steps`)),
    );
  }
}
