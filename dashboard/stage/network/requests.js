// Finds the frame for the newest state: among those that have arrived, or else from Python.
//
// Whatever the visitor does only replaces the state that is wanted, so a request is always for the newest one. A request
// waits for the reply to the one before, except in a drag: see `overlap`. This file does not touch the page, and is
// tested without a browser.
import { Previews } from "./previews.js";
import { readBatch } from "./protocol.js";
/** @import { Address } from "../state/address.js" */
/** @import { Host } from "./hosts.js" */
/** @import { Reply } from "./protocol.js" */

/**
 * @typedef {object} Listener
 * @property {(frame: Schema.Frame, state: Schema.State) => void} show
 * @property {(state: Schema.State, preset: string | null) => Schema.State} adopt
 *   Takes Python's version of the newest state, and returns it with the visitor's own data.
 * @property {(faults: Record<string, Schema.Fault>, sent: Schema.State) => void} refuse
 * @property {(isBusy: boolean, isLost: boolean) => void} wait
 */

const MOST_FRAMES = 4000;
const ADDRESS_AFTER_MS = 350; // Safari allows a page only 100 changes of address in 30 seconds.
export const REST_MS = 700; // After this long with no change, Streamlit is told the new address.
export const HAND_OVER_MS = 1000;
export const PATIENCE_MS = 5000; // After this long with no reply, the request is sent again.
export const LEAST_GAP_MS = 12; // Between the requests of a drag. It is a little less than a screen takes to refresh.
export const MOST_PENDING = 24;
const SLACK = 1.2; // Requests come a little slower than frames are made, so that a backlog soon clears.

/** Whether its reply brings nothing but frames, so that others may follow it at once. @param {Schema.Request} request */
const isPlain = ({ preset, commit, action }) => !preset && !commit && !action;

export class Requests {
  /** @type {Map<string, Schema.Frame>} */
  frames = new Map();
  opening = ""; // The id of the stage session on the server. It is empty until the first one has opened.
  /** @type {Schema.State} */
  state = {};
  /** @type {Schema.State} */
  ownState = {};
  /** @type {string | null} */
  preset = null;
  /** @type {{ request: Schema.Request, ownState: Schema.State, version: number }[]} The oldest comes first. */
  pending = [];
  lastId = Math.floor(Math.random() * 1e9); // A stage that was open before may still have replies on their way.
  gap = LEAST_GAP_MS;
  isInGap = false;
  /** @type {string | null} The slider whose stops are wanted. */
  sweeping = null;
  /** @type {Schema.Request["action"][]} */
  actions = [];
  /** @type {Schema.State[]} */
  ahead = [];
  /** @type {string | null} What Streamlit was last told. */
  committed = null;
  /** @type {string | null} The last sweep that was found to be complete. */
  lastWholeSweep = null;
  version = 0; // It counts the changes of state, so that an older frame never replaces a newer one.
  shownVersion = -1;
  isHeld = false; // A slider or a handle is being held.
  isResting = true;
  isLost = false;
  isClosed = false;

  /**
   * @param {Schema.Manifest["controls"]} controls @param {Pick<Address, "write" | "isOurs">} address
   * @param {Pick<Host, "send" | "canOverlap" | "showsPreviews">} host @param {Listener} listener
   */
  constructor(controls, address, host, listener) {
    this.controls = controls;
    this.address = address;
    this.host = host;
    this.listener = listener;
    this.names = Object.keys(controls);
    this.previews = new Previews(controls);
  }

  /** @param {Record<string, string | null>} state */
  key(state) {
    return JSON.stringify(this.names.map((name) => state[name]));
  }

  /** @param {Schema.State} state */
  has(state) {
    return this.frames.has(this.key(state));
  }

  /** The oldest frames make room, except in the offline copy, which could not get them again. @param {Reply["batches"]} batches */
  async store(batches) {
    for (const frames of await Promise.all(batches.map(readBatch))) {
      for (const { state, frame } of frames) this.frames.set(this.key(state), frame);
    }
    for (const key of this.frames.keys()) {
      if (this.frames.size <= MOST_FRAMES || !this.host.send) break;
      this.frames.delete(key);
    }
  }

  /**
   * The server has started a new stage session, so it has forgotten whatever was asked before.
   * @param {string} opening @param {Schema.State} state @param {Schema.State} ownState @param {string | null} slider
   * @param {{ query: string, ownState: Schema.State } | null} told What the server knows already, and needs no commit for.
   */
  restart(opening, state, ownState, slider, told = null) {
    this.clearPending();
    this.opening = opening;
    this.committed = told && told.query + this.key(told.ownState);
    this.previews.known.clear();
    this.move(state, ownState, { slider, preset: this.preset });
    this.flush();
  }

  /**
   * The state has changed. With a `preset`, Python must first work out that preset's values.
   * @param {Schema.State} state @param {Schema.State} ownState
   * @param {{ slider?: string | null, preset?: string | null }} options
   */
  move(state, ownState, { slider = null, preset = null } = {}) {
    Object.assign(this, { state, ownState, preset, sweeping: slider, isResting: false });
    this.version++;
    this.showNewest();
    this.timers?.forEach(clearTimeout);
    this.timers = [
      setTimeout(() => this.writeAddress(), ADDRESS_AFTER_MS),
      setTimeout(() => this.isHeld || this.flush(), REST_MS),
    ];
    this.sendNext();
  }

  /** These frames will probably be wanted soon. They are fetched after the present one. @param {Schema.State[]} states */
  prefetch(states) {
    this.ahead = states;
  }

  /** The visitor may go to these addresses. They are fetched when nothing else is. @param {string[]} addresses */
  expect(addresses) {
    this.previews.wanted = addresses;
    this.sendNext();
  }

  /** Fetches every stop of a slider that is about to be moved. @param {string} slider */
  want(slider) {
    this.sweeping = slider;
    this.sendNext();
  }

  /** @param {boolean} isHeld */
  hold(isHeld) {
    this.isHeld = isHeld;
    if (isHeld) return;
    this.showNewest();
    this.flush();
  }

  // Brings the address and the server up to date now, without waiting for the visitor to rest.
  flush() {
    this.isResting = true;
    this.writeAddress();
    this.sendNext();
  }

  /**
   * Resolves once the server has the newest state, or has had long enough to take it. The visitor goes to the place that
   * they chose last, so it never resolves if it is called again, or if Back leads away meanwhile.
   * @returns {Promise<void>}
   */
  handOver() {
    clearTimeout(this.handOverTimer);
    if (!this.address.isOurs) return Promise.resolve();
    return new Promise((done) => {
      this.onIdle = done;
      this.sweeping = null;
      this.previews.wanted = [];
      this.handOverTimer = setTimeout(() => this.address.isOurs && done(), this.host.send ? HAND_OVER_MS : 0);
      this.flush();
    });
  }

  /** Asks Streamlit to do something, such as opening a dialog. @param {Schema.Request["action"]} action */
  sendAction(action) {
    this.actions.push(action);
    this.sweeping = null;
    this.flush();
  }

  // During a commit, Streamlit writes the address too. If it had changed meanwhile, that would add an entry to Back.
  writeAddress() {
    if (this.opening && (!this.pending[0]?.request.commit || this.isLost)) this.address.write(this.state);
  }

  // A drag can pass a place whose frame is known. Showing that at once would outdate the frames that are on their way,
  // and the picture would then stand still for a round trip.
  get showsInOrder() {
    const isDrag = this.isHeld && !this.sweeping && this.host.canOverlap && !this.isLost;
    return isDrag && this.pending.some(({ request }) => request.frame);
  }

  showNewest() {
    if (!this.preset && !this.showsInOrder) this.show(this.state, this.version);
  }

  /** @param {Schema.State} state @param {number} version */
  show(state, version) {
    const frame = this.frames.get(this.key(state));
    if (!frame || version <= this.shownVersion) return;
    this.shownVersion = version;
    this.listener.show(frame, state);
  }

  /** The indices of the slider's stops that have no frame yet. @param {string} name */
  missingStops(name) {
    const { stops = [], clears } = this.controls[name];
    const state = { ...this.state, ...clears };
    const sweep = this.key({ ...state, [name]: null });
    if (sweep === this.lastWholeSweep) return [];
    const missing = stops.flatMap((stop, i) => this.has({ ...state, [name]: stop }) ? [] : i);
    if (!missing.length) this.lastWholeSweep = sweep;
    return missing;
  }

  /** The present frame comes first, then those ahead, and then the sweep. @returns {Partial<Schema.Request>} */
  framesToAskFor() {
    const { state, sweeping } = this;
    const isKnown = this.has(state);
    if (!isKnown) this.lastWholeSweep = null;
    const sweep = sweeping && !this.actions.length ? { slider: sweeping, stops: this.missingStops(sweeping) } : null;
    // A sweep starts at the nearest stop. So while the thumb is moving, it brings this frame and also the next ones.
    const sweepBringsIt = this.isHeld &&
      sweep?.stops.some((i) => this.controls[sweep.slider].stops?.[i] === state[sweep.slider]);
    if (!isKnown && !sweepBringsIt) return { frame: true };
    if (isKnown && !this.isHeld && !this.actions.length) {
      const missing = this.ahead.splice(0).filter((each) => !this.has(each));
      if (missing.length) return { ahead: [...new Map(missing.map((each) => [this.key(each), each])).values()] };
    }
    return sweep?.stops.length ? { sweep } : {};
  }

  /** It is empty if there is nothing to ask. @returns {Partial<Schema.Request>} */
  nextRequest() {
    if (this.preset) return { frame: true, preset: this.preset };
    const request = this.framesToAskFor();
    const query = this.isResting ? this.address.write(this.state) : null;
    if (query !== null && query + this.key(this.ownState) !== this.committed) request.commit = query;
    if (this.actions.length) request.action = this.actions.shift();
    const isIdle = this.isResting && !this.isHeld && !Object.keys(request).length;
    const preview = isIdle && this.host.showsPreviews && this.previews.missing(this.ownState);
    return preview ? { preview } : request;
  }

  sendNext() {
    if (!this.opening || !this.host.send || this.isClosed || !this.address.isOurs) return;
    if (this.pending.length) return this.overlap();
    const wanted = this.nextRequest();
    const isBusy = Object.keys(wanted).length > 0;
    if (isBusy) {
      this.send(wanted);
      this.waitForReply();
    }
    this.listener.wait(isBusy, isBusy && this.isLost);
    if (!isBusy) this.onIdle?.();
  }

  // In a drag, waiting for each reply would give only one picture for each round trip. So requests follow each other as
  // fast as Python makes frames. A busy server takes longer over each one, and so it gets fewer.
  overlap() {
    const { pending, state } = this;
    const isDrag = !this.sweeping && !this.preset && pending.every(({ request }) => isPlain(request));
    const hasRoom = this.host.canOverlap && !this.isInGap && !this.isLost && pending.length < MOST_PENDING;
    if (!isDrag || !hasRoom || this.has(state)) return;
    if (pending.at(-1)?.version !== this.version) this.send({ frame: true });
  }

  /** @param {Partial<Schema.Request>} wanted */
  send(wanted) {
    const { opening, state, ownState, version } = this;
    const request = { ...wanted, id: ++this.lastId, opening, state, ownState };
    this.pending.push({ request, ownState, version });
    this.isInGap = true;
    clearTimeout(this.gapTimer);
    this.gapTimer = setTimeout(() => (this.isInGap = false, this.pending.length && this.sendNext()), this.gap);
    this.host.send?.(request, this.isLost);
  }

  waitForReply() {
    this.patience = setTimeout(() => this.giveUp(), PATIENCE_MS);
  }

  /** Only the newest request is worth sending again by another way. @param {Schema.Request} request */
  awaits({ id }) {
    return this.pending.at(-1)?.request.id === id && this.address.isOurs;
  }

  giveUp() {
    this.clearPending();
    this.isLost = true;
    this.writeAddress();
    this.sendNext();
  }

  clearPending() {
    clearTimeout(this.patience);
    this.pending = [];
    this.isLost = false;
  }

  /** A reply to a request that was given up still brings its frames. @param {Reply} reply */
  async receive(reply) {
    if (!reply.preview) await this.store(reply.batches);
    if (this.isClosed) return;
    const at = this.pending.findIndex(({ request }) => request.id === reply.id);
    if (at >= 0) {
      const [{ request, ownState, version }, ...later] = this.pending.slice(at); // Python has skipped any before it.
      this.clearPending();
      this.pending = later;
      if (later.length) this.waitForReply();
      if (request.frame) this.gap = Math.max(LEAST_GAP_MS, SLACK * (reply.milliseconds ?? 0));
      if (request.preview) {
        this.previews.set(
          request.preview,
          ownState,
          reply.preview ? { ...reply.preview, batches: reply.batches } : null,
        );
      }
      if (request.commit) this.committed = request.commit + this.key(ownState);
      if (Object.keys(reply.faults).length) {
        this.listener.refuse(reply.faults, request.state);
      } else if (version === this.version) {
        this.ownState = this.listener.adopt(reply.state, this.preset);
        this.state = reply.state;
        this.preset = null;
      } else if (this.showsInOrder || !this.has(this.state)) {
        this.show(reply.state, version); // The visitor has moved on, but this is the newest picture that there is.
      }
    }
    this.showNewest();
    this.sendNext();
  }

  close() {
    this.isClosed = true;
    this.timers?.forEach(clearTimeout);
    clearTimeout(this.gapTimer);
    this.clearPending();
  }
}
