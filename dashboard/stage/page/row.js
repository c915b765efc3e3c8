// The row of a page's demos. It is part of the stage, so that the server can get the state before the address changes.
import { offlineAddress } from "../state/address.js";
import { progress } from "../state/progress.js";
import { el, findAll } from "./dom.js";
/** @import { Stage } from "../stage.js" */

export class Row {
  takesFocus = false;
  node = el("nav.row", { "aria-label": "Demos on this page" });

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** @param {Schema.RowEntry[]} demos */
  show(demos) {
    if (this.node.children.length) return;
    this.node.append(...demos.map(({ id, name, link, resume }) => {
      const current = id === this.stage.manifest.id;
      const onclick = (event) => this.follow(event, current ? null : resume);
      const expect = () => current || this.stage.requests.expect([resume, this.stage.player.route.next.address]);
      const listeners = { onclick, onpointerenter: expect, onfocus: expect };
      return el(
        "a",
        { href: this.href(link), "data-place": id, "aria-current": current && "page", ...listeners },
        name,
      );
    }));
    this.showTicks();
    const [current] = findAll(this.node, "[aria-current]");
    if (current) this.node.scrollLeft = current.offsetLeft - (this.node.clientWidth - current.offsetWidth) / 2;
    if (this.takesFocus) current?.focus();
  }

  // A demo that was saved as one file has no other page to link to.
  get isAlone() {
    return !this.node.children.length;
  }

  /** @param {string} address */
  href(address) {
    return `./${this.stage.isOnline ? address : offlineAddress(address)}`;
  }

  showTicks() {
    for (const link of findAll(this.node, "a")) {
      link.classList.toggle("done", Boolean(progress.of(link.dataset.place)?.isDone));
    }
  }

  /** @param {MouseEvent} event @param {string | null} address */
  async follow(event, address) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // The row may have moved since the first tap of a double tap, so the second can land on another demo.
    if (!address || event.detail > 1) return;
    await this.stage.requests.handOver();
    this.stage.host.visit(address);
  }
}
