// Takes a lesson elsewhere: as a link or a QR code, as a file of Markdown, as an offline page, or as a handout.
import { button, el } from "../page/dom.js";
import { showDialog } from "./dialog.js";
import { askAboutLesson } from "./library.js";
/** @import { LessonPlayer } from "./lesson_player.js" */
/** @import { LessonFault, Source } from "./library.js" */

const WITHOUT_TABLE = "The link has these settings, but it shows the built-in data and not your table.";
const LOCAL_LINK =
  "This link works on this computer only. To point links at a hosted copy, set PRML_EXPLORER_URL to its address.";

/** @param {string} title @param {string} ending Such as ".md". @param {string} text */
export function saveLessonFile(title, ending, text) {
  const name = title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "lesson";
  const type = ending.endsWith(".md") ? "text/markdown" : ending.endsWith(".csv") ? "text/csv" : "text/html";
  const href = URL.createObjectURL(new Blob([text], { type }));
  el("a", { href, download: name + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Schema.SharedLink} shared */
function linkNodes({ link, qrCode }) {
  const copy = button("Copy the link", async () => {
    getSelection()?.selectAllChildren(text);
    await navigator.clipboard?.writeText(link).then(() => copy.textContent = "Copied", () => {});
  });
  const text = el("code", { "data-link": true }, link);
  const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(new URL(link).hostname);
  return [
    qrCode && el("img.qr", { src: qrCode, alt: "QR code of the link" }),
    text,
    copy,
    isLocal && el("p", {}, LOCAL_LINK),
  ];
}

/** It fills itself when Python answers. @param {string} root @param {object} request @param {string} otherwise */
function linkBox(root, request, otherwise) {
  const box = el(".link", { role: "status" }, "Making the link…");
  askAboutLesson(root, "link", { ...request, root }).then(
    (shared) => box.replaceWith(el(".link", {}, linkNodes(shared))),
    (/** @type {LessonFault} */ { message, isNetwork }) =>
      box.textContent = `There is no link, because ${message}. ${isNetwork ? "" : otherwise}`,
  );
  return box;
}

/** It leads to the picture on screen. While a question is open, it leads to that. @param {LessonPlayer} player */
export function showQrCode(player) {
  const { slide, source, number, mode, pictures: { root } } = player;
  if (!root) return;
  const stage = mode === "ask" ? null : slide?.stage;
  const request = stage ? { demo: stage.manifest.id, state: stage.state } : { ...source, step: number };
  showDialog(
    player.root,
    "qr-code",
    `Open this ${stage ? "picture" : "step"} on your phone`,
    stage?.state.own === "1" && el("p", {}, WITHOUT_TABLE),
    linkBox(root, request, ""),
  );
}

/** @param {Element} parent @param {string} root @param {Source} source @param {Schema.Lesson} lesson */
export function showSharing(parent, root, source, lesson) {
  /** @param {string} label @param {string} about @param {string} ending @param {() => Promise<string>} make */
  const file = (label, about, ending, make) => {
    const status = el("span", { role: "status" }, about);
    const save = button(label, async (event) => {
      if (event.detail > 1 || save.ariaDisabled === "true") return;
      Object.assign(save, { ariaDisabled: "true" });
      status.textContent = "Making the file. A long lesson can take a minute.";
      status.textContent = await make().then(
        (text) => (saveLessonFile(lesson.title, ending, text), about),
        (fault) => `The file could not be made, because ${fault.message}.`,
      );
      save.ariaDisabled = "false";
    });
    return el(".file", {}, save, status);
  };
  const ask = (action, options = {}) => () => askAboutLesson(root, action, { ...source, ...options });
  const hasNotes = lesson.steps.some((step) => step.notes);
  showDialog(
    parent,
    "sharing",
    "Share and save",
    el("h3", {}, "For students, without the speaker’s notes"),
    linkBox(root, source, "Give your students one of these files instead."),
    file(
      "Offline page",
      "One HTML file that needs no server. Each step’s first slider works.",
      ".html",
      ask("offline"),
    ),
    file("Handout", "An HTML file to print, with each picture and its settings.", "-handout.html", ask("handout")),
    file("Lesson file", "Markdown that students can open on the Lessons page.", "-students.md", ask("for-students")),
    hasNotes && [
      el("h3", {}, "For the speaker"),
      file(
        "Offline page with notes",
        "To present with no network.",
        "-speaker.html",
        ask("offline", { withNotes: true }),
      ),
      file(
        "Lesson file with notes",
        "To keep, or to edit in any text editor.",
        ".md",
        () => Promise.resolve(lesson.text),
      ),
    ],
  );
}
