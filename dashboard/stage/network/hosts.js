// The two places where a stage can run: inside a Streamlit component, and in a page of the offline copy.
import { appRoot, isAt, navigate, offlineAddress } from "../state/address.js";
import { endTraversal, guardHistory, isTraversing, LATE_MS } from "../state/browser_history.js";
import { addToDraft } from "../writing/draft.js";
import { LessonsPage } from "../lessons/lessons_page.js";
import { askUntilAnswered } from "../lessons/library.js";
import { Pictures } from "../lessons/pictures.js";
import { presentDemo } from "../presenting/present_demo.js";
import { wireDocument } from "../page/document.js";
import { el } from "../page/dom.js";
import { PracticePage } from "../page/practice_page.js";
import { stageSocket } from "./socket.js";
import { Stage } from "../stage.js";
import { tableCopy } from "./table_copy.js";
import { fromBase64, readMessage } from "./protocol.js";
import { watchStreamlitsSocket } from "./watchdog.js";
/** @import { Opening } from "./protocol.js" */

/**
 * What a stage needs from the page around it.
 * @typedef {object} Host
 * @property {(address: string) => void} visit Goes to an address in the app.
 * @property {(request: Schema.Request, afterSilence: boolean) => void} [send] The offline copy has none.
 * @property {boolean} [canOverlap] Whether a request may be sent before the last one has its reply.
 * @property {boolean} [showsPreviews] Whether `visit` can use an opening that was fetched ahead.
 * @property {boolean} [hasDialogs] Whether Streamlit is there to open the dialogs, such as Share.
 * @property {boolean} [isEmbedded] The stage is alone in a frame.
 * @property {(stage: Stage) => unknown} [present]
 * @property {(stage: Stage) => unknown} [addToLesson]
 * @property {() => void} [followHistory] It is called after Undo and Redo.
 */

let knownRoot = "";
let isFirstMount = true;

class StreamlitHost {
  hasDialogs = true;
  /** @type {Stage | undefined} */
  stage;
  /** @type {string | undefined} The path of the page that is open. */
  path;
  opening = ""; // The id of the newest one that has arrived.
  /** @type {Promise<unknown>} */
  work = Promise.resolve();

  get canOverlap() {
    return stageSocket.isOpen;
  }

  /**
   * A request goes by the socket if it can. A commit or an action needs a run of the script, so it goes through Streamlit.
   * @param {Schema.Request} request @param {boolean} afterSilence
   */
  async send(request, afterSilence) {
    if (afterSilence) stageSocket.disconnect(); // After a change of network, a socket can stay open and dead.
    const reply = request.commit || request.action ? null : await stageSocket.ask(request);
    if (reply) {
      this.inTurn(() => request.opening === this.stage?.requests.opening && this.receive(readMessage(reply)));
    } else if (!this.closed && this.stage?.requests.awaits(request)) {
      this.component.setTriggerValue("request", { ...request, root: request.action && appRoot(this.path) });
    }
  }

  // With a table, only the real opening can settle which data a demo runs on.
  get showsPreviews() {
    return !tableCopy.table;
  }

  // A preview shows at once. It has no id, so its stage asks for nothing until the real opening has come.
  visit(address) {
    const requests = this.showsPreviews ? this.stage?.requests : undefined;
    const preview = requests?.previews.get(address, requests.ownState);
    navigate(appRoot(this.path) + address);
    if (preview) this.inTurn(() => this.open(preview));
  }

  /** @param {Stage} stage */
  present(stage) {
    const [root, source] = [appRoot(this.path), { code: "chapter" }];
    presentDemo(stage, source, new Pictures(root), () => askUntilAnswered(root, "open", source));
  }

  /** @param {Stage} stage */
  addToLesson(stage) {
    addToDraft(appRoot(this.path), stage);
  }

  // Streamlit calls again for each new message, and with the old one when the theme changes.
  update(component) {
    const repeated = component.data === this.component?.data;
    this.component = component;
    if (repeated) return (this.stage ?? LessonsPage.only?.reader?.player.slide?.stage)?.display.restyle();
    const message = readMessage(component.data);
    if ("lectures" in message) return LessonsPage.show(component.parentElement, message, appRoot(message.path));
    if ("practiceRun" in message) return PracticePage.show(component.parentElement);
    if ("forwardTo" in message) return navigate(appRoot(message.path) + message.forwardTo, "replaceState");
    if ("html" in message) return this.showDocument(message);
    this.inTurn(() => this.receive(message));
  }

  // Messages are handled one after another, in the order in which they came.
  inTurn(job) {
    this.work = this.work.then(() => this.closed || job()).catch(reportError);
  }

  /** @param {Schema.Document} document */
  showDocument({ html, path }) {
    this.path = path;
    if (html === this.html) return;
    // Python made this HTML from the project's own files. Nothing in it comes from a visitor.
    this.component.parentElement.innerHTML = this.html = html;
    wireDocument(this.component.parentElement, (address) => this.visit(address));
  }

  /** @param {ReturnType<readMessage>} message */
  async receive(message) {
    if ("manifest" in message) {
      if (this.holdsBack(message)) return;
      Object.assign(this, { path: message.path, opening: message.id });
      knownRoot ||= appRoot(message.path);
    }
    if (this.opening) stageSocket.connect(appRoot(this.path), () => ({ opening: this.opening }));
    if ("manifest" in message) await this.open(message);
    else if ("opening" in message && message.opening === this.stage?.requests.opening) {
      await this.stage.requests.receive(message);
    } else this.askForOpening(); // This is a reply, but its opening never came.
  }

  /**
   * An opening for a page that Back has already left would write its settings over another entry of the history.
   * It is shown only if no other comes.
   * @param {Opening} opening
   */
  holdsBack(opening) {
    clearTimeout(this.lastResort);
    const isLate = isTraversing() && knownRoot && !isAt(knownRoot, opening);
    if (isLate) this.lastResort = setTimeout(() => this.inTurn(() => this.receive(opening)), LATE_MS);
    else endTraversal();
    return isLate;
  }

  // Python answers an empty request with a new opening.
  askForOpening() {
    this.component.setTriggerValue("request", {});
  }

  /** @param {Opening} opening */
  async open(opening) {
    if (opening.id === this.stage?.requests.opening) return;
    const isOutdated = await tableCopy.reconcile(opening, appRoot(this.path), (text) => this.say(text));
    if (this.closed) return;
    if (isOutdated) return this.askForOpening();
    if (opening.manifest.id !== this.stage?.manifest.id) {
      // The old stage stays until the new one can draw, so that the page is never blank.
      const stage = Object.assign(new Stage(opening.manifest, this), { table: opening.table });
      await stage.requests.store(opening.batches.splice(0));
      if (this.closed) return stage.close();
      stage.row.takesFocus = Boolean(this.stage?.row.node.querySelector(":focus-visible"));
      this.stage?.close();
      this.stage = stage;
      this.component.parentElement.append(stage.root);
    }
    await this.stage.open(opening);
    if (this.stage.address.extras.present === "1" && !this.closed) this.present(this.stage);
    this.followHistory();
  }

  // Undo and Redo can lead to another table than the one that the server has.
  followHistory() {
    this.inTurn(async () => {
      if (!this.stage) return;
      const { history, requests, workspace: { entry } } = this.stage;
      const { isChanged, instead, notice } = await tableCopy.changeTo(entry?.table, (text) => this.say(text));
      if (isChanged) requests.sendAction("reopen");
      if (!instead) return;
      history.amend((each) => each.table === entry.table ? { ...each, table: instead } : each);
      if (entry.state.own === "1") this.say(notice);
    });
  }

  // Says what the page is waiting for, whether or not it has a stage yet.
  say(text) {
    this.waitingFor?.remove();
    if (this.stage) this.stage.notice.say(text);
    else if (text) this.component.parentElement.append(this.waitingFor = el("p", { role: "status" }, text));
  }

  close() {
    this.closed = true;
    this.stage?.close();
    LessonsPage.only?.followAddress();
  }
}

const hosts = new WeakMap();
let lastPath = location.pathname;

// One page stays on screen until the next replaces it, so the browser would keep its place on the old one.
function startNewPageAtTop() {
  if (lastPath !== location.pathname) document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  lastPath = location.pathname;
}

export function mount(component) {
  const { parentElement } = component;
  if (isFirstMount) {
    guardHistory();
    watchStreamlitsSocket();
    isFirstMount = false;
  }
  if (!hosts.has(parentElement)) hosts.set(parentElement, new StreamlitHost());
  const host = hosts.get(parentElement);
  startNewPageAtTop();
  host.update(component);
  return () => (host.close(), startNewPageAtTop(), hosts.delete(parentElement));
}

// The page holds one opening, with every frame. What its address asks for is used only if there is a frame for it.
export async function mountOffline(parent, encoded) {
  const opening = /** @type {Opening & Schema.OfflineOpening} */ (readMessage(fromBase64(encoded)));
  const visit = (address) => location.assign(offlineAddress(address));
  const pictures = new Pictures(null);
  const goOn = (direction) => {
    const address = direction > 0 ? opening.after : opening.before;
    return address && (visit(address), true);
  };
  const startPresenting = () => presentDemo(stage, null, pictures, () => Promise.resolve(opening.lesson), goOn);
  const stage = new Stage(opening.manifest, { visit, present: startPresenting });
  pictures.manifests.set(opening.manifest.id, opening.manifest);
  stage.requests.frames = pictures.framesOf(opening.manifest.id);
  const { demo: _, present, beat: __, step, route, resume, ...asked } = Object.fromEntries(
    new URLSearchParams(location.search),
  );
  parent.append(stage.root);
  await stage.requests.store(opening.batches);
  const linkedStep = stage.player.hasGuide ? opening.manifest.steps[+step - 1] : undefined;
  const named = linkedStep?.state;
  const base = linkedStep || !Object.keys(asked).length ? named : null;
  const linked = [{ ...base ?? stage.workspace.defaults, ...asked }, named].find((each) =>
    each && stage.requests.has(each)
  );
  await stage.open({
    ...opening,
    batches: [],
    extras: { present, route },
    route: opening.routes[route] ?? opening.route,
    state: location.search && linked || opening.state,
    step: linkedStep ? Number(step) : null,
    resumes: resume !== undefined,
  });
  stage.notice.showWaiting(false, false);
  if (present === "1") startPresenting();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => stage.display.restyle());
}
