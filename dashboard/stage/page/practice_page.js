// Practice and the mock exam. The browser owns the address and the student's work, and Python turns the two into a view.
// A view is used only if nothing has happened since it was asked for. The other half is dashboard/practice/.
import { appRoot, navigate, replaceQuery } from "../state/address.js";
import { beginTraversal, tryHistory } from "../state/browser_history.js";
import { browserStorage, tabStorage } from "../state/storage.js";
import { wireDocument } from "./document.js";
import { el, findAll, markup, targetOf } from "./dom.js";
import { dismissConnectionErrors } from "./streamlit_dialog.js";

const PRACTICE_ROUTE = "stage-practice";
const VIEW_PATIENCE_MS = 10_000;
const STILL_TRYING = "The server is not answering. Your answers are kept in this browser. Trying again…";

// The work on each set of problems, by the set's name. Under no name is the name of the set that was last open.
class WorkStore {
  /** What the browser has refused to store. It lasts until a reload. */
  refused = new Map();

  /** @param {string} prefix @param {typeof tabStorage} storage */
  constructor(prefix, storage) {
    this.storage = storage;
    this.key = (name) => name ? `${prefix}-${name}` : prefix;
  }

  read(name = "") {
    return this.refused.get(name) ?? this.storage.read(this.key(name));
  }

  /** @param {string} name @param {unknown} value */
  write(name, value) {
    this.storage.write(this.key(name), value);
    if (this.storage.readText(this.key(name)) === JSON.stringify(value)) this.refused.delete(name);
    else this.refused.set(name, value);
  }
}

const WORK_STORES = {
  practice: new WorkStore("prml-explorer-practice", tabStorage),
  exam: new WorkStore("prml-explorer-exam", browserStorage),
};

// The set that an address or a form names, such as "decisions-7", or "7" for an exam.
const setName = (query) => [query.topic, query.seed].filter(Boolean).join("-");

export class PracticePage {
  /** @type {PracticePage | undefined} There is one, and it outlives Streamlit's component if the server restarts. */
  static only;
  /** It is disabled while a view is on its way, so nothing can be typed or pressed in a view that is about to go. */
  view = el("fieldset");
  notice = el("p.waiting", { role: "status" });
  root = el(".document.practice", {}, this.view, this.notice);
  address = "";
  page = "";
  name = "";
  turn = 0;

  /** @param {Element} parent */
  static show(parent) {
    const page = PracticePage.only ??= new PracticePage();
    page.followAddress();
    if (page.root.parentElement !== parent) parent.append(page.root);
  }

  constructor() {
    dismissConnectionErrors(this.root);
    addEventListener("popstate", () => {
      this.followAddress();
      if (this.page) beginTraversal(); // We can be ahead of Streamlit, as after Back, so it must add no entry.
    });
    addEventListener("storage", () => this.view.disabled || this.fillBoxes()); // The same exam may be open in two tabs.
    // The second click of a double click could land on whatever the first has put in that place.
    this.root.addEventListener("click", (event) => {
      if (event.detail > 1 && targetOf(event).closest("a, button")) event.preventDefault(), event.stopPropagation();
    }, true);
  }

  get store() {
    return WORK_STORES[this.page];
  }

  get boxes() {
    return /** @type {HTMLInputElement[]} */ (findAll(this.view, "[data-answer]"));
  }

  followAddress() {
    if (location.href === this.address) return;
    this.address = location.href;
    this.turn++;
    this.view.disabled = true;
    if (!this.root.isConnected) this.view.replaceChildren();
    this.page = location.pathname.match(/\/(practice|exam)\/?$/)?.[1] ?? "";
    if (!this.page) return;
    // An entry of the history that we wrote may be behind the work that was done since, so its address is not used.
    const written = history.state?.set;
    if (written && this.store.read(written)) return this.load(written, {});
    const query = Object.fromEntries(new URLSearchParams(location.search));
    this.load(setName(query) || String(this.store.read() ?? ""), query);
  }

  /** @param {string} name @param {Record<string, string>} query */
  async load(name, query, action = "") {
    const [turn, focused] = [++this.turn, this.view.querySelector("form :focus")?.getAttribute("name")];
    this.view.disabled = true;
    const view = await this.ask({ name, query, action, work: name ? this.store.read(name) : null }, turn);
    // Streamlit's menu changes the address with no event.
    if (!view || turn !== this.turn || location.href !== this.address) return this.followAddress();
    // The address did not spell out its set, and there is work on the one that Python chose.
    if (view.name !== name && this.store.read(view.name)) return this.load(view.name, query);

    this.name = view.name;
    this.store.write("", view.name);
    if (view.work) this.store.write(view.name, view.work);
    const embedding = [...new URLSearchParams(location.search)].filter(([key]) => key.startsWith("embed"));
    if (!action) tryHistory(() => history.replaceState({ ...history.state, set: view.name }, ""));
    replaceQuery(String(new URLSearchParams([...Object.entries(view.query), ...embedding])));
    this.address = location.href;
    this.draw(view.html);
    if (action) return this.showNews();
    this.root.scrollIntoView();
    findAll(this.view, `[name=${focused}]`)[0]?.focus({ preventScroll: true });
  }

  /**
   * Tries until there is an answer, or the turn is over. Python remembers nothing, so a request can safely be repeated.
   * @param {Schema.PracticeRequest} request @param {number} turn
   * @returns {Promise<Schema.PracticeView | undefined>}
   */
  async ask(request, turn) {
    const [route, body] = [this.route, JSON.stringify(request)];
    while (turn === this.turn) {
      const view = await fetch(route, { method: "POST", body, signal: AbortSignal.timeout(VIEW_PATIENCE_MS) })
        .then((response) => response.ok ? response.json() : null).catch(() => null);
      if (view) return view;
      if (turn === this.turn) this.notice.textContent = STILL_TRYING;
      await new Promise((done) => setTimeout(done, 1000));
    }
  }

  get route() {
    return `${appRoot(this.page)}${PRACTICE_ROUTE}/${this.page}`;
  }

  /** @param {string} html Python made it, and escaped whatever the student typed. */
  draw(html) {
    const [content, root] = [markup(".view", html), appRoot(this.page)];
    this.view.replaceChildren(content);
    this.view.disabled = false;
    this.notice.textContent = "";
    this.fillBoxes();
    wireDocument(content, (address) => navigate(root + address));
    for (const each of findAll(content, "[data-action]")) {
      each.onclick = () => this.load(this.name, {}, each.dataset.action);
    }
    this.boxes.forEach((box, index, boxes) => {
      box.oninput = () => this.keepAnswer(index, box.value);
      box.onkeydown = ({ key }) => {
        if (key !== "Enter") return;
        boxes[index + 1]?.focus();
        findAll(content, "[data-action=check]")[0]?.click();
      };
    });
    const form = /** @type {HTMLFormElement} */ (content.querySelector("form"));
    form.onsubmit = (event) => (event.preventDefault(), this.choose(form, event.submitter?.getAttribute("value")));
    form.querySelector("select")?.addEventListener("change", () => form.requestSubmit());
  }

  fillBoxes() {
    const answers = this.store.read(this.name)?.answers;
    this.boxes.forEach((box, index) => box.value = typeof answers?.[index] === "string" ? answers[index] : "");
  }

  // Only the box that changed is written, so the same exam in another tab loses nothing.
  keepAnswer(index, text) {
    const stored = this.store?.read(this.name);
    const work = Array.isArray(stored?.answers) ? stored : { answers: [] };
    if (work.isHandedIn === true) return this.load(this.name, {}); // That was done in another tab.
    work.answers[index] = text;
    this.store.write(this.name, work);
  }

  /** @param {HTMLFormElement} form @param {string | null} [print] Either "sheet" or "key". */
  choose(form, print) {
    const query = { ...form.topic && { topic: form.topic.value }, seed: String(form.seed.valueAsNumber) };
    if (print) el("a", { href: `${this.route}?${new URLSearchParams({ ...query, print })}`, download: true }).click();
    if (setName(query) !== this.name) navigate(`?${new URLSearchParams(query)}`);
  }

  // On a phone, the focus stays out of the box, because the keyboard would cover the news.
  showNews() {
    const [news = this.root] = findAll(this.view, "[data-news]");
    const [box] = findAll(this.view, "section:has([data-action=check]) input");
    news.scrollIntoView({ block: news === this.root ? "start" : "nearest" });
    const [heading] = findAll(this.view, "h1");
    const target = box && matchMedia("(pointer: fine)").matches ? box : news === this.root ? heading : news;
    target.focus({ preventScroll: true });
    if (target instanceof HTMLInputElement) target.select(); // The next try then replaces a wrong answer.
  }
}
