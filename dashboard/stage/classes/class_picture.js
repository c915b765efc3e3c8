// The lecturer's picture, or a challenge, in a frame of a student's page. The other half is classes/screens.py.
import { LessonPlayer } from "../lessons/lesson_player.js";
import { Pictures } from "../lessons/pictures.js";

/**
 * The manifest's only step is the one to show. `round` names a challenge.
 * @param {HTMLElement} parent @param {{ manifest: Schema.Manifest, round: string | null }} live
 */
export async function mountClassPicture(parent, { manifest, round }) {
  const steps = /** @type {Schema.LessonStep[]} */ (manifest.steps);
  const pictures = new Pictures(new URL("../..", location.href).href);
  pictures.once(manifest.id, () => Promise.resolve(pictures.manifests.set(manifest.id, manifest)));
  await pictures.load({ step: steps[0], withSweep: false });
  const player = new LessonPlayer({ title: "", about: "", steps, text: "" }, null, pictures);
  player.root.addEventListener("goal", () => globalThis.parent.postMessage({ metGoal: round }, location.origin));
  parent.classList.toggle("without-hints", !steps[0].hints.length);
  parent.replaceChildren(player.root);
  player.go(0);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.slide?.stage?.display.restyle());
}
