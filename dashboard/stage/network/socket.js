// The websocket on which frames come without a run of Streamlit's script. The other half is dashboard/server/socket.py.

export const SOCKET_PATH = "stage-line"; // Hosts' proxies are set up for this path, so it cannot change.
const MOST_TRIES = 3; // A host's proxy may let through no websocket but Streamlit's own.
const CONNECT_MS = 1000;

class StageSocket {
  /** @type {WebSocket | null} */
  socket = null;
  failures = 0;
  /** @type {((reply: Uint8Array<ArrayBuffer> | null) => void)[]} Python answers in order. */
  waiting = [];
  /** @type {Promise<unknown> | undefined} Resolves when the socket has opened or failed, or has had long enough. */
  connecting;

  get isOpen() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  /**
   * The server drops a socket that does not say who is calling.
   * @param {string} root @param {() => { opening?: string, demo?: string }} caller
   */
  connect(root, caller) {
    if (this.socket || this.failures >= MOST_TRIES) return;
    this.failures++;
    this.socket = Object.assign(new WebSocket(`${root.replace(/^http/, "ws")}${SOCKET_PATH}`), {
      binaryType: "arraybuffer",
      onopen: () => {
        this.failures = 0;
        this.socket?.send(JSON.stringify(caller()));
      },
      onmessage: ({ data }) => this.waiting.shift()?.(data.byteLength ? new Uint8Array(data) : null),
      onclose: () => this.disconnect(),
    });
    this.connecting = new Promise((done) => {
      for (const type of ["open", "close"]) this.socket?.addEventListener(type, done);
      setTimeout(done, CONNECT_MS);
    });
  }

  /**
   * Resolves to the reply, or to null if the request was skipped or must go another way.
   * @param {Schema.Request} request
   * @returns {Promise<Uint8Array<ArrayBuffer> | null>}
   */
  async ask(request) {
    if (!this.isOpen) await this.connecting; // Any other way costs the server several times as much.
    if (!this.isOpen) return null;
    this.socket?.send(JSON.stringify(request));
    return new Promise((done) => this.waiting.push(done));
  }

  disconnect() {
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    this.socket = null;
    for (const done of this.waiting.splice(0)) done(null);
  }
}

export const stageSocket = new StageSocket();
