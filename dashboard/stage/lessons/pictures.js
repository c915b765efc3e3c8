// The manifests and frames that a lesson's steps need. They are fetched ahead, so that a step opens at once, and so
// that the lesson goes on if the server goes away.
import { directHost } from "../network/direct.js";
import { Requests } from "../network/requests.js";
import { NoAddress } from "../state/address.js";
import { askUntilAnswered } from "./library.js";

/** @typedef {{ step: Schema.LessonStep, withSweep: boolean }} Need */

/** @param {Need} need */
const needKey = ({ step, withSweep }) =>
  JSON.stringify([step.demo, step.state, step.revealed, withSweep && step.controls]);

export class Pictures {
  /** @type {Map<string, Schema.Manifest>} */
  manifests = new Map();
  /** @type {Map<string, Map<string, Schema.Frame>>} By demo. */
  frames = new Map();
  /** @type {Map<string, Promise<unknown>>} */
  loading = new Map();
  loaded = new Set();
  /** @type {Need[]} */
  queue = [];
  working = Promise.resolve();

  /** @param {string | null} root The app's address. A saved lesson has none, and holds all its pictures. */
  constructor(root) {
    this.root = root;
  }

  /** @param {Schema.LessonStep} step */
  has(step) {
    return !step.demo || !this.root || this.loaded.has(needKey({ step, withSweep: false }));
  }

  /** @param {string} demo @returns {import("../network/hosts.js").Host & { stage?: unknown }} */
  hostFor(demo) {
    return this.root ? directHost(this.root, demo) : { visit() {} };
  }

  /** @param {string} demo */
  framesOf(demo) {
    const frames = this.frames.get(demo) ?? new Map();
    this.frames.set(demo, frames);
    return frames;
  }

  /** Requests that only fill the demo's frames. @param {Schema.Manifest} manifest @param {() => void} onidle */
  requestsFor({ id, controls }, onidle = () => {}) {
    const host = this.hostFor(id);
    const listener = { show() {}, adopt: (state) => state, refuse: onidle, wait: (isBusy) => isBusy || onidle() };
    const requests = Object.assign(new Requests(controls, new NoAddress(), host, listener), {
      frames: this.framesOf(id),
    });
    host.stage = { requests };
    return requests;
  }

  /** Runs each job only once. @param {string} key @param {() => Promise<unknown>} job */
  once(key, job) {
    if (!this.loading.has(key)) this.loading.set(key, job().then(() => this.loaded.add(key)));
    return this.loading.get(key);
  }

  /** It waits for a server that is away. @param {Need} need */
  load(need) {
    const { step, withSweep } = need;
    const [demo, root] = [step.demo ?? "", this.root ?? ""];
    return this.once(needKey(need), async () => {
      await this.once(demo, async () => this.manifests.set(demo, await askUntilAnswered(root, "manifest", { demo })));
      const manifest = /** @type {Schema.Manifest} */ (this.manifests.get(demo));
      const slider = withSweep && step.controls.find((name) => manifest.controls[name]?.stops) || null;
      await new Promise((done) => {
        const requests = this.requestsFor(manifest, () => done(requests.close()));
        requests.prefetch([step.revealed]);
        requests.restart("lesson", step.state, step.state, slider);
      });
    });
  }

  /** Replaces the list of what to fetch next, one after another. @param {Need[]} needs */
  loadAhead(needs) {
    this.queue = needs.filter(({ step }) => step.demo && this.root);
    const work = async () => {
      for (let need; (need = this.queue.shift());) await this.load(need);
    };
    return this.working = this.working.then(work);
  }
}
