import { deepStrictEqual as equal, strictEqual as same } from "node:assert";
import { History } from "../../../dashboard/stage/state/history.js";
import { Workspace } from "../../../dashboard/stage/state/workspace.js";
import { CONTROLS, stateOf } from "./support.js";

const MINE = { degree: "2", points: "1_2", unit: "nats" };
const THEIRS = stateOf({ degree: "3", points: "7_7" });

// A guide of three steps, opened at the whole picture, where the visitor has moved a point and chosen nats.
function test(name, body) {
  Deno.test(name, () => {
    const history = new History("unsaved");
    const workspace = new Workspace({ controls: CONTROLS, steps: [{}, {}, {}] }, history);
    workspace.opened({ state: stateOf(MINE), ownState: null, mode: null, step: null, table: null });
    body(workspace, (entry) => (history.record(entry), workspace.state));
  });
}

test("setting a control to the value that it has is no change", (workspace) => {
  same(workspace.changed({ degree: "2" }), workspace.entry);
});

test("a control clears the data that it names, and no other control does", (workspace) => {
  equal(workspace.changed({ count: "20" }).state, stateOf({ ...MINE, count: "20", points: "" }));
  equal(workspace.changed({ degree: "0" }).state, stateOf({ ...MINE, degree: "0" }));
});

test("each data set keeps its own edits", (workspace, go) => {
  equal(go(workspace.changed({ set: "blobs" })).points, "");
  go(workspace.changed({ points: "5_5" }));
  equal(go(workspace.changed({ set: "moons" })).points, "1_2");
  equal(go(workspace.changed({ set: "blobs" })).points, "5_5");
});

test("a preset of settings keeps the visitor's data and units", (workspace, go) => {
  equal(
    go(workspace.preset({ state: stateOf({ degree: "0" }), bringsData: false })),
    stateOf({ ...MINE, degree: "0" }),
  );
  equal(workspace.hasDataAside, false);
});

test("a preset with data borrows it, and the visitor's data comes back", (workspace, go) => {
  equal(go(workspace.preset({ state: THEIRS, bringsData: true })), { ...THEIRS, unit: "nats" });
  go(workspace.changed({ degree: "0" }));
  equal(workspace.hasDataAside, true);
  equal(go(workspace.withOwnData()), stateOf({ ...MINE, degree: "0" }));
});

test("editing borrowed data makes it the visitor's own", (workspace, go) => {
  go(workspace.borrowing(THEIRS));
  go(workspace.changed({ points: "8_8" }));
  equal([workspace.ownState.points, workspace.hasDataAside], ["8_8", false]);
});

test("the original data comes back under the present settings", (workspace, go) => {
  equal(go(workspace.withOriginalData()), stateOf({ ...MINE, points: "" }));
});

test("a question gives the visitor's data back, even if its own was edited", (workspace, go) => {
  go(workspace.guided(THEIRS, { mode: "ask" }));
  go(workspace.guided(THEIRS, { mode: "reveal", picked: 1 }));
  go(workspace.changed({ points: "8_8" }));
  equal(workspace.unguided({ goesBack: true }).state, stateOf(MINE));
  equal(workspace.unguided({ goesBack: false }).state, stateOf({ ...MINE, degree: "3" }));
});

test("a step shows its own data and units, and the last step gives the visitor's back", (workspace, go) => {
  equal(go(workspace.atStep(1, THEIRS, null)), THEIRS);
  go(workspace.changed({ points: "8_8" }));
  go(workspace.atStep(2, stateOf({}), "ask"));
  equal(workspace.unguided({ goesBack: true }).state, stateOf(MINE));
  equal(go(workspace.atStep(3, stateOf({}), null)), stateOf({ ...MINE, degree: "1" }));
});

test("a reload adds no entry, and keeps the data that is aside", (workspace, go) => {
  const state = go(workspace.borrowing(THEIRS));
  workspace.opened({ state, ownState: null, mode: null, step: null, table: null });
  equal([workspace.history.entries.length, workspace.ownState.points], [2, "1_2"]);
});
