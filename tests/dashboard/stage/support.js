// A small demo and its frames, for testing the stage's logic without a browser or a server.
import { deflateSync } from "node:zlib";

const control = (kind, initial, more) => ({ kind, initial, clears: {}, isData: false, isShared: false, ...more });

export const CONTROLS = {
  degree: control("slider", "1", { stops: ["0", "1", "2", "3"] }),
  count: control("slider", "10", { stops: ["10", "20"], isData: true, clears: { points: "" } }),
  set: control("choice", "moons", { isData: true, clears: { points: "" } }),
  points: control("points", "", { isData: true }),
  unit: control("choice", "bits", { isShared: true }),
};

export const stateOf = (changes) => ({ degree: "1", count: "10", set: "moons", points: "", unit: "bits", ...changes });

export const entryOf = (changes) => ({
  state: stateOf(changes),
  ...{ aside: null, before: null, mode: null, picked: null, step: null, table: null },
});

// Each frame's takeaway is its degree, so that a test can tell which frame was shown.
export function batchOf(state, slider = null, stops = [""]) {
  const frames = stops.map((stop) => ({ stop, changes: { takeaway: slider === "degree" ? stop : state.degree } }));
  return new Uint8Array(deflateSync(JSON.stringify({ state, slider, frames })));
}
