// Keeps the browser's address equal to the state, without adding to its history.
import { endTraversal, tryHistory } from "./browser_history.js";
import { areEqual } from "./equality.js";

const TRY_AGAIN_MS = 2000;

// This escapes exactly as Python's urlencode does. When Streamlit then writes the same address, Back gets no new entry.
const escaped = (text) =>
  encodeURIComponent(text.toWellFormed?.() ?? text)
    .replace(/[!'()*]/g, (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll("%20", "+");

const queryText = (pairs) => pairs.map(([key, value]) => `${escaped(key)}=${escaped(value)}`).join("&");
const here = () => location.pathname + location.search;

// The app's own address, with a closing slash, given the path of the page that is open.
export function appRoot(path) {
  const page = location.pathname.replace(/\/$/, "");
  return `${location.origin}${path && page.endsWith(`/${path}`) ? page.slice(0, -path.length - 1) : page}/`;
}

// Goes to another page of the app without a reload. Streamlit treats this as it treats the browser's Forward button.
/** @param {string} address @param {"pushState" | "replaceState"} how */
export function navigate(address, how = "pushState") {
  const isThere = () => location.href === new URL(address, location.href).href;
  endTraversal();
  if (!isThere()) tryHistory(() => history[how]({}, "", address));
  if (isThere()) dispatchEvent(new PopStateEvent("popstate"));
  else location.assign(address); // The browser has refused to write its history.
}

/**
 * Whether the browser is at the address that Python made this opening for.
 * @param {string} root @param {Pick<Schema.Opening, "path" | "query">} opening
 */
export function isAt(root, { path, query = {} }) {
  const bare = (address) => address.replace(/\/$/, "");
  const asked = [...new URLSearchParams(location.search)].filter(([key]) => !key.startsWith("embed"));
  return bare(location.origin + location.pathname) === bare(root + path) &&
    areEqual(Object.fromEntries(asked), query);
}

// Writes the address without a word to the server. Community Cloud shows the app in a frame, and copies the query to its
// own address when it gets this message, which is the one that Streamlit sends.
export function replaceQuery(query) {
  if (location.search === `?${query}`) return;
  tryHistory(() => history.replaceState(history.state, "", `?${query}`));
  if (parent !== self) {
    parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: `?${query}` }, location.origin);
  }
}

// In the offline copy, each demo, each page's summary and each exercise is a file of its own.
export function offlineAddress(address) {
  const [page, query] = address.split("?");
  const asked = new URLSearchParams(query);
  if (asked.has("summary")) return `summary-${page || "start"}.html`;
  if (asked.has("exercise")) return `exercise-${asked.get("exercise")}.html`;
  if (["book", "formulas", "glossary"].includes(page)) return `${page}.html${query ? `?${query}` : ""}`;
  if (asked.has("demo")) return `${asked.get("demo")}.html?${query}`;
  return `${asked.get("resume") ?? "index"}.html${asked.has("resume") ? "?resume" : ""}`;
}

/**
 * The part of a link after the "?". It holds only the values that differ from `base`.
 * @param {string} demo @param {Schema.State} state @param {Schema.State} base @param {Schema.Opening["extras"]} extras
 */
export function queryOf(demo, state, base, extras) {
  const changed = Object.keys(base).filter((name) => state[name] !== base[name]).map((name) => [name, state[name]]);
  return queryText([["demo", demo], ...changed, ...Object.entries(extras).filter(([, value]) => value != null)]);
}

export class Address {
  /** @type {Schema.Opening["extras"]} The keys that are not controls. */
  extras = {};
  known = here();

  /** @param {string} demo @param {Schema.State} defaults */
  constructor(demo, defaults) {
    this.demo = demo;
    this.defaults = this.base = defaults;
  }

  /** The page has opened at the browser's present address. @param {Schema.Opening["extras"]} extras */
  open(extras) {
    this.extras = extras;
    this.known = here();
  }

  /**
   * Within a guide, the address holds only what differs from the step's own settings.
   * @param {number | null} step @param {Schema.State} settings
   */
  goToStep(step, settings = this.defaults) {
    this.extras.step = step ? String(step) : null;
    if (!step) this.extras.route = null;
    this.base = settings;
  }

  // False once Back, Forward or a link has taken the page somewhere else.
  get isOurs() {
    return here() === this.known;
  }

  /**
   * Returns the query that it wrote, or null if the page has gone somewhere else or the browser has refused for now.
   * @param {Schema.State} state
   */
  write(state) {
    clearTimeout(this.retry);
    if (!this.isOurs) return null;
    const embedding = [...new URLSearchParams(location.search)].filter(([key]) => key.startsWith("embed"));
    const query = [queryText(embedding), queryOf(this.demo, state, this.base, this.extras)].filter(Boolean).join("&");
    if (location.search !== `?${query}` && !tryHistory(() => history.replaceState(history.state, "", `?${query}`))) {
      this.retry = setTimeout(() => this.write(state), TRY_AGAIN_MS);
      return null;
    }
    this.known = here();
    return query;
  }
}

// For a stage whose state is not the page's, such as one step of a lesson.
export class NoAddress extends Address {
  constructor() {
    super("", {});
  }

  /** @override */
  get isOurs() {
    return true;
  }

  /** @override */
  write() {
    return null;
  }
}
