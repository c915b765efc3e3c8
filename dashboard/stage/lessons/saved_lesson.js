// A lesson in a page that needs no server. The other half is dashboard/export/lesson_file.py.
import { fromBase64 } from "../network/protocol.js";
import { el } from "../page/dom.js";
import { layOutHandout } from "./handout.js";
import { LessonPlayer } from "./lesson_player.js";
import { Pictures } from "./pictures.js";
import { Reader } from "./reader.js";

/** @param {HTMLElement} parent @param {Schema.SavedLesson} saved */
export async function mountSavedLesson(parent, { lesson, manifests, batches, isHandout }) {
  const pictures = new Pictures(null);
  for (const [demo, manifest] of Object.entries(manifests)) {
    pictures.manifests.set(demo, manifest);
    await pictures.requestsFor(manifest).store(batches[demo].map(fromBase64));
  }
  if (isHandout || new URLSearchParams(location.search).has("handout")) return layOutHandout(parent, lesson, pictures);
  const player = new LessonPlayer(lesson, null, pictures);
  const reader = new Reader(player, [el("a", { href: "?handout=1" }, "Handout")]);
  parent.append(reader.root);
  reader.open();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.slide?.stage?.display.restyle());
}
