// Keeps the server's copy of a class the same as the presenter's. The other half is dashboard/classes/routes.py.
//
// Every request that moves the class says all there is to say. So the same request starts it, and brings it back
// after a restart.
/** @import { ClassRecord, Round } from "./class_record.js" */

/**
 * @typedef {{ link: string, qrCode: string | null, reach: "computer" | "network" | "anywhere" }} Invitation
 * @typedef {{ place: object | "paused" | "ended", round?: Round }} Standing Where the class is.
 */

const CLASS_PATH = "class";
const CLASS_SILENCE_MS = 35_000; // The server answers within 25 s, even when it has no news.
const CLASS_RETRY_MS = 700;
const AFTER_REFUSAL_MS = 5000;
const BETWEEN_REPORTS_MS = 200; // The votes that come meanwhile arrive together.
const PROBE_MS = 5000;
const SERVER_AWAY = "The server is not answering. The class goes on when it is back.";

/** @param {number} ms */
const classPause = (ms) => new Promise((done) => setTimeout(done, ms));

export class ClassLink {
  /** @type {ClassLink | undefined} The one that leads this tab's class. */
  static current;
  students = 0;
  trouble = "";
  epoch = ""; // It names the server's copy of the class.
  /** @type {Invitation | undefined} */
  invitation;
  /** @type {string | undefined} The address that shared links start with, if the class is not there. */
  otherServer;
  /** @type {Standing} */
  standing = { place: "paused" };
  isDue = false;
  isSending = false;
  isStopped = false;
  /** @type {() => void} */
  onchange = () => {};

  /** @param {string} root @param {ClassRecord} record */
  constructor(root, record) {
    this.root = root;
    this.record = record;
    this.secret = record.secret;
    this.code = record.code;
  }

  /** @param {string} path @param {object} request */
  async post(path, request) {
    const body = JSON.stringify({ ...request, secret: this.secret });
    try {
      const signal = AbortSignal.timeout(path ? CLASS_SILENCE_MS : CLASS_SILENCE_MS / 2);
      const response = await fetch(this.root + CLASS_PATH + path, { method: "POST", body, signal });
      if (response.ok) return { report: await response.json() };
      const isOurs = response.status < 500 && response.headers.get("Content-Type")?.startsWith("text/plain");
      return { status: response.status, trouble: isOurs ? await response.text() : SERVER_AWAY };
    } catch {
      return { trouble: SERVER_AWAY };
    }
  }

  /** Only the newest standing is sent, one request at a time, until the server has it. @param {Standing} standing */
  async send(standing = this.standing) {
    Object.assign(this, { standing, isDue: true });
    if (this.isSending) return;
    this.isSending = true;
    while (this.isDue && !this.isStopped) {
      this.isDue = false;
      const { place, round } = this.standing;
      const serial = this.record.serial = Math.max(this.record.serial + 1, Date.now());
      const root = this.epoch ? undefined : this.root;
      const request = { code: this.code || undefined, place, votes: round?.votes, serial, root };
      const { report, status, trouble } = await this.post("", request);
      if (report) this.begin(report);
      else this.isDue = true;
      this.hear(report, trouble);
      if (!report) await classPause(status && status < 500 ? AFTER_REFUSAL_MS : CLASS_RETRY_MS);
    }
    this.isSending = false;
  }

  begin({ code, epoch, invitations }) {
    const isFirst = !this.epoch;
    Object.assign(this, { code, epoch });
    if (!isFirst) return;
    if (this.record.secret === this.secret) this.record.code = code;
    this.invite(invitations);
    this.watch();
  }

  /** Students get the first link that leads to this very server. @param {Invitation[]} invitations */
  async invite([shared, own = shared]) {
    const isHere = shared === own || await fetch(`${shared.link}/next`, { signal: AbortSignal.timeout(PROBE_MS) })
      .then((response) => response.json()).then(({ epoch }) => epoch === this.epoch, () => false);
    this.invitation = isHere && (shared.reach !== "computer" || own.reach === "computer") ? shared : own;
    if (!isHere) this.otherServer = new URL("..", shared.link).href.replace("/~/+/", "/");
    this.onchange();
  }

  async watch() {
    let after = "";
    while (!this.isStopped) {
      const { report, status, trouble } = await this.post(`/${this.code}/watch`, { after });
      after = report?.version ?? "";
      if (status === 404) this.send();
      else this.hear(report, trouble);
      await classPause(report ? BETWEEN_REPORTS_MS : CLASS_RETRY_MS);
    }
  }

  hear(report, trouble = "") {
    this.trouble = trouble;
    if (report) {
      this.students = report.students;
      this.record.merge(report.rounds);
      if (report.hasEnded) this.isStopped = true;
      this.record.save();
    }
    this.onchange();
  }
}
