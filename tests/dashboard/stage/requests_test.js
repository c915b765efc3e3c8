import { deepStrictEqual as equal } from "node:assert";
import { mock } from "node:test";
import {
  HAND_OVER_MS,
  LEAST_GAP_MS,
  MOST_PENDING,
  PATIENCE_MS,
  Requests,
  REST_MS,
} from "../../../dashboard/stage/network/requests.js";
import { batchOf, CONTROLS, stateOf } from "./support.js";

// Plays the server and the rest of the stage, and notes all that `Requests` does to them.
class Bench {
  sent = [];
  shown = [];
  adopted = [];
  refused = [];
  address = { isOurs: true, write: (state) => this.query = `degree=${state.degree}` };
  host = { send: (...given) => this.note(...given) };
  requests = new Requests(CONTROLS, this.address, this.host, {
    show: (frame) => this.shown.push(frame.takeaway),
    adopt: (state, preset) => (this.adopted.push([state.degree, preset]), state),
    refuse: (faults, sent) => (this.refused.push([faults, sent.degree]), this.move({})),
    wait: (isBusy, isLost) => this.status = isLost ? "lost" : isBusy ? "busy" : "idle",
  });

  note(request, afterSilence) {
    this.sent.push(request);
    this.afterSilence = afterSilence;
  }

  // Each request so far, as its degree and what it asks for.
  get asked() {
    return this.sent.map((
      { id: _id, opening: _opening, ownState: _ownState, state, ...asked },
    ) => [state.degree, asked]);
  }

  move(changes, options) {
    this.requests.move(stateOf(changes), stateOf(changes), options);
  }

  answer(request = this.sent.at(-1), { state = request.state, faults = {}, milliseconds = 0 } = {}) {
    const { frame, ahead = [], sweep } = request;
    const batches = [...frame ? [state] : [], ...ahead].map((each) => batchOf(each));
    if (sweep) {
      const { stops, clears } = CONTROLS[sweep.slider];
      batches.push(batchOf({ ...state, ...clears }, sweep.slider, sweep.stops.map((i) => stops[i])));
    }
    return this.requests.receive({
      id: request.id,
      state,
      faults,
      milliseconds,
      preview: request.preview && { id: "", unit: request.ownState.unit },
      batches: faults.degree ? [] : batches,
    });
  }
}

// Each test starts at degree 1, with that frame on show and nothing pending. Time passes only when it says so.
function test(name, body) {
  Deno.test(name, async () => {
    mock.timers.enable({ apis: ["setTimeout"] });
    try {
      const bench = new Bench();
      await bench.requests.store([batchOf(stateOf({}))]);
      bench.requests.restart("first", stateOf({}), stateOf({}), null);
      await bench.answer();
      equal([bench.asked, bench.shown, bench.status], [[["1", { commit: "degree=1" }]], ["1"], "idle"]);
      Object.assign(bench, { sent: [], shown: [], adopted: [] });
      await body(bench, bench.requests);
    } finally {
      mock.timers.reset();
    }
  });
}

test("with no socket, one request is pending at a time, and the next is for the newest state", async (bench) => {
  for (const degree of ["0", "2", "3"]) bench.move({ degree });
  equal([bench.asked, bench.status], [[["0", { frame: true }]], "busy"]);
  await bench.answer();
  equal(bench.asked.slice(1), [["3", { frame: true }]]);
  await bench.answer();
  equal([bench.shown, bench.adopted, bench.status], [["0", "3"], [["3", null]], "idle"]);
});

test("a late frame never replaces a newer one", async (bench) => {
  bench.move({ degree: "3" });
  bench.move({ degree: "1" });
  bench.move({ degree: "2" });
  await bench.answer();
  equal(bench.shown, ["1"]);
});

test("after a sweep, every stop shows at once with no request", async (bench, requests) => {
  requests.want("degree");
  await bench.answer();
  for (const degree of ["2", "3", "0"]) bench.move({ degree }, { slider: "degree" });
  equal(bench.asked, [["1", { sweep: { slider: "degree", stops: [0, 2, 3] } }]]);
  equal(bench.shown, ["2", "3", "0"]);
});

test("a held slider asks for its sweep, and not for the one frame", (bench, requests) => {
  requests.hold(true);
  bench.move({ degree: "2" }, { slider: "degree" });
  equal(bench.asked, [["2", { sweep: { slider: "degree", stops: [0, 2, 3] } }]]);
});

test("a sweep is of the states in which the slider has cleared its data", async (bench, requests) => {
  bench.move({ points: "1_2" });
  await bench.answer();
  requests.want("count");
  equal(bench.sent.at(-1).sweep, { slider: "count", stops: [1] });
  await bench.answer();
  equal(bench.status, "idle");
});

test("a refusal names the state that was sent, and the stage goes on", async (bench) => {
  bench.move({ degree: "x" });
  await bench.answer(undefined, { faults: { degree: { cause: "not a number" } } });
  equal(bench.refused, [[{ degree: { cause: "not a number" } }, "x"]]);
  equal([bench.adopted, bench.shown, bench.status], [[], ["1"], "idle"]);
});

test("Python's spelling of a typed value is adopted", async (bench) => {
  bench.move({ degree: "2,0" });
  await bench.answer(undefined, { state: stateOf({ degree: "2" }) });
  equal([bench.adopted, bench.shown, bench.status], [[["2", null]], ["2"], "idle"]);
});

test("a computed preset shows nothing until Python has worked it out", async (bench) => {
  bench.move({}, { preset: "Best" });
  equal([bench.asked, bench.shown], [[["1", { frame: true, preset: "Best" }]], []]);
  await bench.answer(undefined, { state: stateOf({ degree: "3" }) });
  equal([bench.adopted, bench.shown], [[["3", "Best"]], ["3"]]);
});

test("a request with no reply is given up and sent again for the newest state", async (bench, requests) => {
  bench.move({ degree: "2" });
  bench.move({ degree: "3" });
  mock.timers.tick(PATIENCE_MS - 1);
  equal(bench.sent.length, 1);
  mock.timers.tick(1);
  equal(bench.asked[1], ["3", { frame: true, commit: "degree=3" }]);
  equal([bench.status, bench.afterSilence], ["lost", true]);
  await bench.answer(bench.sent[0]);
  equal([bench.status, bench.shown, requests.has(stateOf({ degree: "2" }))], ["lost", [], true]);
  await bench.answer(bench.sent[1]);
  equal([bench.status, bench.shown], ["idle", ["3"]]);
});

test("frames ahead come after the present one and before the sweep, each only once", async (bench, requests) => {
  requests.prefetch(["3", "1", "3"].map((degree) => stateOf({ degree })));
  bench.move({ degree: "2" }, { slider: "degree" });
  for (let i = 0; i < 3; i++) await bench.answer();
  equal(bench.asked.map(([, asked]) => asked), [
    { frame: true },
    { ahead: [stateOf({ degree: "3" })] },
    { sweep: { slider: "degree", stops: [0] } },
  ]);
});

test("the state is committed once, when the visitor rests", async (bench, requests) => {
  bench.move({ degree: "2" });
  await bench.answer();
  mock.timers.tick(REST_MS - 1);
  equal([bench.sent.length, bench.query], [1, "degree=2"]);
  mock.timers.tick(1);
  await bench.answer();
  requests.flush();
  equal(bench.asked.slice(1), [["2", { commit: "degree=2" }]]);
});

test("nothing is committed while a handle is held", async (bench, requests) => {
  requests.hold(true);
  bench.move({ degree: "2" });
  await bench.answer();
  mock.timers.tick(2 * REST_MS);
  equal(bench.sent.length, 1);
  requests.hold(false);
  equal(bench.asked[1], ["2", { commit: "degree=2" }]);
});

test("the address stays still while a commit is pending", (bench, requests) => {
  bench.move({ degree: "2" });
  requests.restart("second", stateOf({}), stateOf({}), null);
  equal([bench.sent.at(-1).opening, bench.sent.at(-1).commit], ["second", "degree=1"]);
  bench.move({ degree: "3" });
  mock.timers.tick(REST_MS);
  equal(bench.query, "degree=1");
});

test("actions wait their turn, and each is sent once", async (bench, requests) => {
  requests.sendAction("share");
  requests.sendAction("export");
  await bench.answer();
  await bench.answer();
  equal([bench.sent.map(({ action }) => action), bench.status], [["share", "export"], "idle"]);
});

test("handing over ends when the server has the state, or has had long enough", async (bench, requests) => {
  const ended = [];
  bench.move({ degree: "2" });
  requests.handOver().then(() => ended.push("answered"));
  await bench.answer();
  equal(ended, []);
  await bench.answer();
  equal(ended, ["answered"]);
  bench.move({ degree: "3" });
  const unanswered = requests.handOver();
  mock.timers.tick(HAND_OVER_MS);
  await unanswered;
});

test("nothing is sent once the page has gone elsewhere", (bench) => {
  bench.address.isOurs = false;
  bench.move({ degree: "2" });
  equal(bench.sent, []);
});

test("a closed stage shows no reply, and does not ask again", async (bench, requests) => {
  bench.move({ degree: "2" });
  requests.close();
  await bench.answer();
  mock.timers.tick(2 * PATIENCE_MS);
  equal([bench.shown, bench.sent.length], [[], 1]);
});

// Drags for two seconds, to a new state every `every` ms. The server skips as dashboard/server/socket.py does.
// Each state's degree is the time at which it was made, so a picture tells its own age.
async function drag(bench, { roundTrip = 150, work, every = 16 }) {
  const [ages, arrivals, waiting, replies] = [[], [], [], []];
  let [taken, freeAt, mostPending] = [0, 0, 0];
  bench.host.canOverlap = true;
  bench.requests.hold(true);
  for (let now = 1000; now < 3000; now++) {
    if (now % every === 0) bench.move({ degree: String(now) });
    for (; taken < bench.sent.length; taken++) arrivals.push([now + roundTrip / 2, bench.sent[taken]]);
    while (arrivals[0]?.[0] <= now) waiting.push(arrivals.shift()[1]);
    if (waiting.length && freeAt <= now) {
      freeAt = now + work;
      replies.push([freeAt + roundTrip / 2, waiting.splice(0).at(-1)]);
    }
    if (replies[0]?.[0] <= now) {
      await bench.answer(replies.shift()[1], { milliseconds: work });
      if (now >= 2000) ages.push(now - Number(bench.shown.at(-1)));
    }
    mostPending = Math.max(mostPending, bench.requests.pending.length);
    mock.timers.tick(1);
  }
  equal(bench.shown, [...new Set(bench.shown)].sort());
  const sent = bench.sent.filter(({ state }) => state.degree >= "2000").length;
  return { pictures: ages.length, oldest: Math.max(...ages), sent, mostPending };
}

test("far from the server, a drag gets a fresh picture for each refresh of the screen", async (bench) => {
  const { pictures, oldest } = await drag(bench, { work: 6 });
  equal([pictures >= 60, oldest], [true, 156]);
});

test("a very quick mouse sends no more than a screen could show", async (bench) => {
  const { sent, oldest } = await drag(bench, { work: 6, every: 1 });
  equal([sent <= Math.ceil(1000 / LEAST_GAP_MS), oldest <= 158], [true, true]);
});

test("a demo that is slow to compute gets most of the frames that Python can make, and none waits", async (bench) => {
  const { pictures, sent, oldest } = await drag(bench, { work: 25 });
  equal([pictures >= 33, sent <= 34, oldest <= 150 + 25 + 16 + 2], [true, true, true]);
});

test("a busy server gets few requests", async (bench) => {
  equal((await drag(bench, { work: 250 })).sent <= 4, true);
});

test("a silent server gets a limited number of requests", async (bench) => {
  equal((await drag(bench, { work: 5000 })).mostPending, MOST_PENDING);
});

function overlapping(bench, ...degrees) {
  bench.host.canOverlap = true;
  bench.requests.hold(true);
  for (const degree of degrees) {
    bench.move({ degree });
    mock.timers.tick(LEAST_GAP_MS);
  }
}

test("a drag's last state is shown, adopted and then committed, whatever was skipped", async (bench, requests) => {
  overlapping(bench, "0", "2", "3");
  requests.hold(false);
  equal(bench.sent.map((request) => requests.awaits(request)), [false, false, true]);
  await bench.answer(bench.sent[1]);
  equal([bench.shown, bench.adopted, bench.sent.length], [["2"], [], 3]);
  await bench.answer(bench.sent[2]);
  equal([bench.shown, bench.adopted, bench.asked[3]], [["2", "3"], [["3", null]], ["3", { commit: "degree=3" }]]);
});

test("a drag that passes a known frame still shows those that are on their way", async (bench) => {
  overlapping(bench, "0", "2", "1", "3");
  equal(bench.shown, []);
  for (const request of [...bench.sent]) await bench.answer(request);
  equal(bench.shown, ["0", "2", "3"]);
});

test(
  "a drag that stops on a known frame shows it after the others, or as soon as it is let go",
  async (bench, requests) => {
    overlapping(bench, "0", "2", "1");
    for (const request of [...bench.sent]) await bench.answer(request);
    equal(bench.shown, ["0", "1"]);
    overlapping(bench, "3", "1");
    requests.hold(false);
    equal(bench.shown, ["0", "1", "1"]);
  },
);

test("nothing overlaps a commit, which travels another way", (bench, requests) => {
  bench.move({ count: "20" });
  requests.restart("second", stateOf({}), stateOf({}), null);
  overlapping(bench, "0", "2");
  equal(bench.sent.at(-1).commit, "degree=1");
});

test("a drag that falls silent is asked for again, one request at a time", async (bench) => {
  overlapping(bench, "0", "2");
  await bench.answer(bench.sent[0]);
  mock.timers.tick(PATIENCE_MS);
  overlapping(bench, "3");
  equal([bench.asked.map(([degree]) => degree), bench.status], [["0", "2", "2"], "lost"]);
});

test("an opening at the address and the data that the server has needs no commit", (bench, requests) => {
  const told = { query: "degree=1", ownState: stateOf({}) };
  requests.restart("second", stateOf({}), stateOf({}), null, told);
  equal([bench.sent, bench.status], [[], "idle"]);
  requests.restart("third", stateOf({}), stateOf({ points: "1_2" }), null, told);
  equal(bench.asked, [["1", { commit: "degree=1" }]]);
});

test(
  "the next demo is fetched last, and again only when a value that it shares has changed",
  async (bench, requests) => {
    const preview = () => requests.previews.get("next", requests.ownState)?.unit;
    const rest = async (changes) => {
      bench.move(changes);
      requests.flush();
      while (bench.status === "busy") await bench.answer();
    };
    bench.host.showsPreviews = true;
    requests.want("degree");
    requests.expect(["next"]);
    await rest({ degree: "2" });
    await rest({ degree: "3" });
    equal(bench.asked.map(([, asked]) => Object.keys(asked)[0]), ["sweep", "commit", "preview", "commit"]);
    equal(preview(), "bits");
    bench.move({ unit: "nats" });
    equal(preview(), undefined);
    await rest({ unit: "nats" });
    equal(preview(), "nats");
  },
);
