// After a change of network, a websocket can stay open and carry nothing. Streamlit would wait on its own for minutes.

const SILENCE_MS = 10_000;

// Streamlit's server says that a run has begun before it does the work. So a long silence after a message is the
// network's fault, and not a busy server's. Streamlit then hears that its socket has closed, and opens another.
export function watchStreamlitsSocket() {
  const { send } = WebSocket.prototype;
  const watched = new WeakSet();
  WebSocket.prototype.send = function (data) {
    send.call(this, data);
    if (!this.url.includes("_stcore/stream") || watched.has(this)) return;
    const timer = setTimeout(() => this.dispatchEvent(new CloseEvent("close")), SILENCE_MS);
    watched.add(this);
    this.addEventListener("message", () => (clearTimeout(timer), watched.delete(this)), { once: true });
  };
}
