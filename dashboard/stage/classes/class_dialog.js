// The dialog that invites students to a class, and from which the presenter ends it.
import { showDialog } from "../lessons/dialog.js";
import { button, el, setText } from "../page/dom.js";
/** @import { ClassLink } from "./class_link.js" */

const SAME_NETWORK =
  "Phones must be on the same network as this server. Some networks keep devices apart, so try one first.";

/** In groups of three letters, which are only spaced apart. @param {string} code */
export const codeNodes = (code) => (code.match(/.../g) ?? []).map((letters) => el("span", {}, letters));

/** What to type before the code. @param {string} link */
export const joinAddress = (link) => link.replace(/^https:\/\/|\/\w+$/g, "");

/** @param {number} count */
export const studentsText = (count) => `${count} ${count === 1 ? "student" : "students"}`;

/** @param {ClassLink} link */
function unreachable({ otherServer, root }) {
  const hosted = otherServer && el("a", { href: `${otherServer}lessons`, target: "_blank" }, otherServer);
  return el(
    ".unreachable",
    { role: "alert" },
    el("h3", {}, "Phones cannot reach this computer"),
    el("p", {}, `You are presenting from ${new URL(root).host}, an address that works on this computer only.`),
    hosted
      ? el(
        "p",
        {},
        "Shared links go to ",
        hosted,
        ", but this class did not answer there. Present from that copy instead.",
      )
      : el("p", {}, "Present from a hosted copy of the app instead."),
    el(
      "p",
      {},
      "Or start the app with ",
      el("code", {}, "--server.address 0.0.0.0"),
      ", and open it by this computer’s address on the hall’s network. With no class, you can type in a show of hands.",
    ),
  );
}

export class ClassDialog {
  body = el(".invitation");
  status = el("span", { role: "status" });
  showsAnyway = false;

  /** @param {Element} parent @param {ClassLink} link @param {HTMLElement} save @param {() => void} onend */
  constructor(parent, link, save, onend) {
    this.link = link;
    // A double click must not end the class.
    const end = button("End the class", (event) => {
      if (end.dataset.isSure && event.detail < 2) return onend();
      end.dataset.isSure = "yes";
      end.textContent = "Press again to end it";
    });
    this.node = showDialog(parent, "class", "Join the class", this.body, el("footer", {}, this.status, save, end));
    this.show();
  }

  show() {
    const { invitation, code, students, trouble } = this.link;
    setText(this.status, trouble || (invitation ? `${studentsText(students)} here` : "Starting the class…"));
    if (!invitation || this.body.firstChild) return;
    const { link, qrCode, reach } = invitation;
    const showAnyway = () => (this.showsAnyway = true, this.body.replaceChildren(), this.show());
    if (reach === "computer" && !this.showsAnyway) {
      const tryIt = el("a", { href: link, target: "_blank" }, "Try the students’ page on this computer");
      return this.body.append(
        unreachable(this.link),
        el("p.ways", {}, tryIt, button("Show the QR code anyway", showAnyway)),
      );
    }
    this.body.append(
      el("img.qr", { src: qrCode, alt: "QR code of the link to the class" }),
      el(
        ".by-hand",
        {},
        el("p", {}, "Scan the QR code, or go to"),
        el("a", { href: link, target: "_blank" }, joinAddress(link)),
        el("p", {}, "and type this code:"),
        el("p.class-code", {}, codeNodes(code)),
        el("small", {}, reach === "network" ? SAME_NETWORK : "You need no account and no name."),
      ),
    );
  }
}
