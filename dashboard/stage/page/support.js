// Tells a visitor whose browser is too old, instead of failing halfway. docs/hosting.md says how the versions were found.
import { el } from "./dom.js";

const TOO_OLD = "This browser is too old to show the charts. Please update it, or use another. " +
  "They need Chrome or Edge 112, Firefox 121, Safari 16.5, or a later version.";

export const isSupportedBrowser = () =>
  "DecompressionStream" in globalThis && CSS.supports("selector(&)") && CSS.supports("selector(:has(a))");

/** In a browser that is too old, each of these functions only shows one sentence. @param {object} entryPoints */
export function inThisBrowser(entryPoints) {
  if (isSupportedBrowser()) return entryPoints;
  const notice = el("p.too-old", { role: "alert" }, TOO_OLD);
  return Object.fromEntries(Object.keys(entryPoints).map((name) => [name, () => document.body.append(notice)]));
}
