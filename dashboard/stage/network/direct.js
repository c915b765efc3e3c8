// A host for a stage that has no Streamlit session. Each request names its demo, and the server remembers nothing.
// The other halves are dashboard/server/socket.py and frames_route.py.
import { readMessage } from "./protocol.js";
import { PATIENCE_MS } from "./requests.js";
import { stageSocket } from "./socket.js";
/** @import { Reply } from "./protocol.js" */
/** @import { Stage } from "../stage.js" */

export const FRAMES_PATH = "stage-frames";
export const RETRY_MS = 1000;

class DirectHost {
  /** @type {Pick<Stage, "requests"> | undefined} */
  stage;
  /** @type {Promise<unknown>} */
  work = Promise.resolve();

  /** @param {string} root @param {string} demo @param {(address: string) => void} visit */
  constructor(root, demo, visit) {
    this.root = root;
    this.demo = demo;
    this.visit = visit;
    this.connect();
  }

  connect() {
    stageSocket.connect(this.root, () => ({ demo: this.demo }));
  }

  get canOverlap() {
    return stageSocket.isOpen;
  }

  /** @param {Schema.Request} request @param {boolean} afterSilence */
  async send(request, afterSilence) {
    if (afterSilence) stageSocket.disconnect(); // After a change of network, a socket can stay open and dead.
    const { commit: _, ownState: __, action: ___, ...asked } = request;
    const needsServer = asked.frame || asked.ahead || asked.sweep;
    const reply = await (needsServer ? this.ask({ ...asked, demo: this.demo }) : withoutFrames(request));
    // Replies are handled one after another, in the order in which they came.
    if (reply) this.work = this.work.then(() => this.stage?.requests.receive(reply)).catch(reportError);
  }

  /** Tries until there is a reply, or the stage no longer waits for one. @param {Schema.Request} request */
  async ask(request) {
    const bySocket = await stageSocket.ask(request);
    if (bySocket) return /** @type {Reply} */ (readMessage(bySocket));
    while (this.stage?.requests.awaits(request)) {
      const reply = await this.post(request).catch(() => null);
      if (reply) return reply;
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }

  /** @param {Schema.Request} request @returns {Promise<Reply | null>} */
  async post(request) {
    // A browser keeps only six connections to a host, so one that has gone silent must be given up.
    const signal = AbortSignal.timeout(3 * PATIENCE_MS);
    const response = await fetch(this.root + FRAMES_PATH, { method: "POST", body: JSON.stringify(request), signal });
    if (response.status === 413) {
      const [[longest]] = Object.entries(request.state).sort(([, a], [, b]) => b.length - a.length);
      return withoutFrames(request, { [longest]: { cause: "that is too long" } });
    }
    if (!response.ok) return null;
    const reply = /** @type {Reply} */ (readMessage(new Uint8Array(await response.arrayBuffer())));
    this.connect(); // Only now, so that a server which is away does not use up the socket's tries.
    return reply;
  }
}

/** @param {Schema.Request} request @param {Reply["faults"]} faults @returns {Reply} */
function withoutFrames({ id, opening, state }, faults = {}) {
  return { id, opening, state, faults, batches: [] };
}

/**
 * The host for one demo. Give it its stage before opening that:
 *
 *     const host = directHost(root, opening.manifest.id);
 *     host.stage = new Stage(opening.manifest, host);
 *
 * @param {string} root The app's full address, with a closing slash.
 * @param {string} demo
 * @param {(address: string) => void} visit Follows a link to an address in the app.
 */
export function directHost(root, demo, visit = (address) => location.assign(root + address)) {
  return new DirectHost(root, demo, visit);
}
