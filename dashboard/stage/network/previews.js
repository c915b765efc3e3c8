// The openings of demos that the visitor may go to next. With one of these, a demo shows without a round trip.
/** @import { Opening } from "./protocol.js" */

export class Previews {
  /** @type {Map<string, { shared: string, opening: Opening | null }>} By address. */
  known = new Map();
  /** @type {string[]} */
  wanted = [];

  /** @param {Schema.Manifest["controls"]} controls */
  constructor(controls) {
    this.sharedNames = Object.keys(controls).filter((name) => controls[name].isShared);
  }

  /** The values that other demos share are all of a state that can change their openings. @param {Schema.State} ownState */
  shared(ownState) {
    return JSON.stringify(this.sharedNames.map((name) => ownState[name]));
  }

  /** It is null if Python has none for this address. @param {string} address @param {Schema.State} ownState */
  get(address, ownState) {
    const preview = this.known.get(address);
    return preview?.shared === this.shared(ownState) ? preview.opening : undefined;
  }

  /** @param {string} address @param {Schema.State} ownState @param {Opening | null} opening */
  set(address, ownState, opening) {
    this.known.set(address, { shared: this.shared(ownState), opening });
  }

  /** The address to ask for next, if any. @param {Schema.State} ownState */
  missing(ownState) {
    return this.wanted.find((address) => this.get(address, ownState) === undefined);
  }
}
