// After a change of network, a websocket can stay open and carry nothing. Streamlit would wait on its own for minutes.
import { repeatNavigation } from "../state/browser_history.js";

const ASK_AFTER_MS = 4000;
const GIVE_UP_AFTER_MS = 12_000;
const HEARTBEAT = [136, 1, 1]; // Streamlit's `BackMsg(app_heartbeat=True)`. A test compares the two.
const HEALTH_CHECK_MS = 2500;

// The browser's six idle connections to the server may be dead too, and Streamlit would wait 15 seconds on each before
// it opens a socket. A request that is given up closes its connection.
function dropDeadConnections(socketUrl) {
  const health = socketUrl.replace(/^ws/, "http").replace(/stream(\?.*)?$/, "health");
  for (let i = 0; i < 6; i++) {
    fetch(health, { cache: "no-store", signal: AbortSignal.timeout(HEALTH_CHECK_MS) }).catch(() => {});
  }
}

let isNavigationUnanswered = false;

// Streamlit forgets a change of address that it could not send, so the old page would stay under the new address.
function repeatLostNavigation() {
  const state = "data-test-connection-state";
  const app = /** @type {Element} */ (document.querySelector(`[${state}]`));
  addEventListener("popstate", () => isNavigationUnanswered = true);
  new MutationObserver(() => isNavigationUnanswered && app.getAttribute(state) === "CONNECTED" && repeatNavigation())
    .observe(app, { attributeFilter: [state] });
}

// The server answers a heartbeat even while a script is busy. If that too gets no answer, Streamlit is told that its
// socket has closed, and it opens another.
export function watchStreamlitsSocket() {
  repeatLostNavigation();
  const { send } = WebSocket.prototype;
  const waiting = new WeakSet();
  WebSocket.prototype.send = function (data) {
    send.call(this, data);
    if (!this.url.includes("_stcore/stream") || waiting.has(this)) return;
    const timers = [
      setTimeout(() => this.readyState === WebSocket.OPEN && send.call(this, Uint8Array.from(HEARTBEAT)), ASK_AFTER_MS),
      setTimeout(() => dropDeadConnections(this.url), GIVE_UP_AFTER_MS - HEALTH_CHECK_MS),
      setTimeout(() => this.dispatchEvent(new CloseEvent("close")), GIVE_UP_AFTER_MS),
    ];
    waiting.add(this);
    this.addEventListener("message", () => {
      timers.forEach(clearTimeout);
      waiting.delete(this);
      isNavigationUnanswered = false;
    }, { once: true });
  };
}
