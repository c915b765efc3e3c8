// The pages that are only words and links: their search, their ticks, links that do not reload the app, and the way back.
import { citationsIn } from "./citations.js";
import { plainSpelling, wordsMeant } from "./spelling.js";
import { offlineAddress } from "../state/address.js";
import { tryHistory } from "../state/browser_history.js";
import { progress } from "../state/progress.js";
import { tabStorage } from "../state/storage.js";

const HOLD_MS = 5000;

// A hyphen or a dot inside a word is dropped, so that “underfitting” finds “under-fitting”, and “iid” finds “i.i.d.”.
const wordParts = (text) => plainSpelling(text).match(/[\p{L}\p{N}]+/gu) ?? [];
const wholeWords = (text) => wordParts(text.replace(/[-.]/g, ""));
const knownWords = new WeakMap();

/** @returns {string[]} */
function wordsOf(item) {
  const { words } = item.dataset;
  if (!knownWords.has(item)) knownWords.set(item, [...wholeWords(words), ...wordParts(words)]);
  return knownWords.get(item);
}

/** @returns {HTMLInputElement} */
const searchBox = (root, within = "") => root.querySelector(`${within} input[type=search]`);

const groupOf = (root, name) => [...root.querySelectorAll("[data-group]")].find((each) => each.dataset.group === name);

function search(root, text) {
  const wanted = wholeWords(text);
  root.querySelector("input[type=search]").dataset.searched = text;
  const items = [...root.querySelectorAll("[data-words]")];
  // A citation finds only what it names, so “figure 1.1” does not find figure 1.10. The glossary has no citations.
  const cited = root.querySelector("[data-cites]") && citationsIn(text);
  const vocabulary = [...new Set(items.flatMap(wordsOf))];
  const meanings = cited ? [] : wanted.map((word) => new Set(wordsMeant(word, vocabulary)));
  for (const item of items) {
    item.hidden = cited
      ? !item.dataset.cites?.split(" ").some((each) => cited.includes(each))
      : !meanings.every((meant) => wordsOf(item).some((each) => meant.has(each)));
  }
  for (const group of root.querySelectorAll("section")) {
    group.hidden = !group.querySelector("[data-words]:not([hidden])") || (group.matches(".results") && !wanted.length);
  }
  for (const button of root.querySelectorAll("[data-jump]")) {
    button.disabled = groupOf(root, button.dataset.jump).hidden;
  }
  const count = items.filter((item) => !item.hidden).length;
  root.querySelector(".found").textContent = wanted.length ? `${count || "None"} found` : "";
}

// “Continue” leads to the demo that was last open, or to the one after it if its guide was left at the end.
function showProgress(root) {
  for (const link of root.querySelectorAll("[data-tick]")) {
    link.classList.toggle("done", Boolean(progress.of(link.dataset.tick)?.isDone));
  }
  const link = root.querySelector("[data-path]");
  if (!link) return;
  const path = JSON.parse(link.dataset.path);
  const last = path.findIndex(({ id }) => id === progress.last);
  const place = path[progress.of(progress.last)?.isAtEnd ? last + 1 : last] ?? path[last];
  if (!place) return;
  Object.assign(link, { hidden: false, textContent: `Continue: ${place.name}`, href: `./${place.address}` });
  link.dataset.address = place.address;
  root.querySelector(".start").classList.add("quiet");
}

const keepPlace = (place) => tryHistory(() => history.replaceState({ ...history.state, place }, ""));

// Following a link notes the search, and where that link is on the screen, in the history entry that is being left.
function notePlace(link) {
  const root = link.closest(".document");
  const place = {
    list: root.lastElementChild.classList[0],
    text: searchBox(root)?.value,
    link: [...root.querySelectorAll("a")].indexOf(link),
    top: link.getBoundingClientRect().top,
  };
  keepPlace(place);
}

// The page above the link is still being drawn, so the link is held in its place until the visitor does something.
function returnTo(place) {
  if (!place) return;
  const done = new AbortController();
  const options = { capture: true, passive: true, signal: done.signal };
  const forget = () => (keepPlace(null), done.abort());
  for (const type of ["pointerdown", "wheel", "keydown"]) addEventListener(type, forget, options);
  addEventListener("popstate", () => done.abort(), options);
  let lastChange = performance.now();
  const hold = (now) => {
    if (done.signal.aborted || now - lastChange > HOLD_MS) return;
    requestAnimationFrame(hold);
    const root = document.querySelector(`.document > .${place.list}`)?.parentElement;
    if (!root || document.querySelector("[data-demo][aria-busy=true]")) lastChange = now;
    if (!root) return;
    const [box, link] = [searchBox(root), root.querySelectorAll("a")[place.link]];
    if (box && box.dataset.searched !== place.text) search(root, box.value = place.text);
    if (!link || Math.abs(link.getBoundingClientRect().top - place.top) < 1) return;
    link.style.scrollMarginTop = `${place.top}px`;
    link.scrollIntoView({ behavior: "instant" });
    link.style.scrollMarginTop = "";
  };
  requestAnimationFrame(hold);
}

addEventListener("popstate", (event) => returnTo(event.state?.place));
returnTo(history.state?.place); // In the offline copy, Back loads the page again.

// The hints that the student has opened stay open after a visit to a demo.
function keepHints(list) {
  const key = `prml-explorer-hints-${list.dataset.hints}`;
  const hints = [...list.querySelectorAll("details")];
  for (const hint of hints.slice(0, Number(tabStorage.read(key)))) hint.open = true;
  list.addEventListener("toggle", ({ target }) => {
    if (!target.open) { for (const later of target.querySelectorAll("details")) later.open = false; }
    tabStorage.write(key, list.querySelectorAll("[open]").length);
  }, true);
}

// The index and the exercises are one page to Streamlit, so it would keep the scroll position from one to the next.
function wireBook(root) {
  root.querySelectorAll("[data-hints]").forEach(keepHints);
  for (const button of root.querySelectorAll("[data-jump]")) {
    button.addEventListener("click", () => groupOf(root, button.dataset.jump).scrollIntoView());
  }
  const start = root.querySelector(".exercise") ?? groupOf(root, new URLSearchParams(location.search).get("part"));
  if (!history.state?.place) start?.scrollIntoView();
}

// A page that came over plain HTTP, or is in a frame, may have no clipboard. The code is then selected for the visitor.
async function copyCode(button) {
  const code = button.nextElementSibling;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(code);
    button.textContent = "Selected: now copy it";
  }
  setTimeout(() => button.textContent = "Copy", 2500);
}

// `visit` follows a link within the app. The offline copy has none, and its links lead to files.
export function wireDocument(root, visit) {
  showProgress(root);
  wireBook(root);
  const box = root.querySelector("input[type=search]");
  box?.addEventListener("input", () => search(root, box.value));
  box?.addEventListener(
    "keydown",
    (event) =>
      event.key === "Enter" && root.querySelector("section:not([hidden]) [data-words]:not([hidden]) a")?.click(),
  );
  root.querySelector(".to-map")?.addEventListener("click", () => {
    const target = searchBox(document, ".document");
    target.focus({ preventScroll: true });
    target.closest(".document")?.scrollIntoView();
  });
  root.querySelector(".copy")?.addEventListener("click", (event) => copyCode(event.currentTarget));
  // These links can lead to the demo that is already open, under the banner or above the code.
  for (const link of root.querySelectorAll(".banner a, a.to-stage")) {
    link.addEventListener("click", () => document.querySelector(".stage")?.scrollIntoView());
  }
  for (const link of root.querySelectorAll("a[data-address]")) {
    if (!visit) link.href = offlineAddress(link.dataset.address);
    // Practice and the exam need the server.
    if (!visit && /^(practice|exam)/.test(link.dataset.address)) (link.closest("li") ?? link).remove();
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      if (link.closest(".document:has(input[type=search]), .exercise, .practice")) notePlace(link);
      if (!visit) return;
      event.preventDefault();
      visit(link.dataset.address);
    });
  }
}
