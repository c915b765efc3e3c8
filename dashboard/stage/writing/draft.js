// The lesson that an instructor is writing. It is kept in the browser's storage, so it outlives a reload and spans tabs.
import { browserStorage } from "../state/storage.js";
import { askAboutLesson } from "../lessons/library.js";
/** @import { Stage } from "../stage.js" */

export const DRAFT_KEY = "prml-explorer-draft";
const VERSION_1_KEY = "prml-explorer-lesson";
export const BLANK_LESSON = "# My lesson\n\n```lesson\nversion = 2\n```\n";

/** @typedef {{ text: string, replaced?: string[] }} Draft `replaced` has the last few lessons that gave way to others. */

export const draft = {
  /** @type {Draft | null} It is set only while the browser refuses to store the draft. */
  unsaved: null,

  /** @returns {Draft | null} */
  read() {
    return this.unsaved ?? browserStorage.read(DRAFT_KEY);
  },

  /** @param {Partial<Draft>} changes */
  write(changes) {
    const written = { text: "", ...this.read(), ...changes };
    browserStorage.write(DRAFT_KEY, written);
    this.unsaved = browserStorage.read(DRAFT_KEY)?.text === written.text ? null : written;
  },

  /** Its text. A draft of version 1 is migrated, and its old copy is left as it is. @param {string} root */
  async load(root) {
    const code = !this.read() && browserStorage.readText(VERSION_1_KEY);
    const migrated = code && await askAboutLesson(root, "open", { code });
    if (migrated && !this.read()) this.write({ text: migrated.text });
    return this.read()?.text ?? "";
  },
};

/** @param {string} root @param {Stage} stage @returns {Promise<string>} */
export const pictureStep = (root, { manifest, state }) =>
  askAboutLesson(root, "picture-step", { demo: manifest.id, state });

/** Adds the picture on screen to the end of the draft. @param {string} root @param {Stage} stage */
export async function addToDraft(root, stage) {
  const onTable = stage.state.own === "1"
    ? " A lesson cannot hold your table, so the step shows the built-in data."
    : "";
  try {
    const step = await pictureStep(root, stage);
    await draft.load(root);
    draft.write({ text: `${(draft.read()?.text || BLANK_LESSON).trimEnd()}\n\n${step}` });
    stage.notice.say(`This picture is now the last step of your lesson, which is on the Lessons page.${onTable}`);
  } catch (fault) {
    stage.notice.say(`Nothing was added, because ${/** @type {Error} */ (fault).message}.`);
  }
}
