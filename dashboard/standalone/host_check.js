// The checks of /host-check. They use none of the stage's code, because whether that arrives is one of the questions.
const facts = "FACTS"; // host_check.py puts them here.

const PATIENCE_MS = 20_000;
const SAFE_LINK = 1800;
const HELD_MS = 2000;
const SLOW_MS = 300;
const root = new URL(".", location.href).href;
const FRAME = { id: 1, opening: "direct", demo: "degree", state: {}, frame: true };

const good = (text) => ["Good", text];
const warning = (text) => ["Warning", text];
const kilobytes = (bytes) => `${Math.round(bytes / 1000).toLocaleString("en")} kB`;

async function ask(address, options = {}, expected = 200) {
  const response = await fetch(root + address, {
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...options,
  });
  if (response.status !== expected) throw new Error(`The answer had the status ${response.status}.`);
  return response;
}

function nextEvent(socket, type) {
  return new Promise((done, fail) => {
    socket.addEventListener(type, done, { once: true });
    socket.addEventListener("close", () => fail(new Error("The socket was refused or closed.")));
    setTimeout(() => fail(new Error("The socket did not answer.")), PATIENCE_MS);
  });
}

async function withSocket(path, protocols, use) {
  const socket = new WebSocket(root.replace(/^http/, "ws") + path, protocols);
  try {
    await nextEvent(socket, "open");
    return await use(socket);
  } finally {
    socket.close();
  }
}

// Unpacking the frame also checks its checksum.
async function checkFrame(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const batch = blob.slice(bytes.indexOf(10) + 1).stream().pipeThrough(new DecompressionStream("deflate"));
  await new Response(batch).json().catch(() => Promise.reject(new Error("The frame was damaged on its way.")));
}

// The first trip is left out, because the server may have to compute the frame.
async function roundTrip(getFrame) {
  await checkFrame(await getFrame());
  const times = [];
  for (let i = 0; i < 7; i++) {
    const start = performance.now();
    await getFrame();
    times.push(performance.now() - start);
  }
  const median = Math.round(times.sort((a, b) => a - b)[3]);
  const text = `A frame arrives whole. The median of 7 round trips is ${median} ms.`;
  return median < SLOW_MS ? good(text) : warning(`${text} A dragged picture will trail the finger by that much.`);
}

async function download(address, size) {
  const response = await ask(address);
  const { byteLength } = await response.arrayBuffer();
  if (size && byteLength !== size) throw new Error(`${address} was changed on its way.`);
  await new Promise((done) => setTimeout(done, 50)); // The browser notes the size just after the body has ended.
  const sent = performance.getEntriesByName(response.url).at(-1).encodedBodySize;
  const text = `${kilobytes(byteLength)} came as ${kilobytes(sent)}`;
  if (sent > 0.6 * byteLength) return warning(`${text}. A proxy undoes the compression, so a first visit is slower.`);
  const isKept = /max-age=\d{6}/.test(response.headers.get("Cache-Control"));
  return isKept ? good(`${text}, and browsers may keep it.`) : warning(`${text}, but browsers may not keep it.`);
}

const padded = (address, length) => address.padEnd(length, "x");

async function longLinks() {
  let longest = 0;
  for (const length of [SAFE_LINK, 4000, 8000]) {
    const start = `${root}host-check?echo=`;
    const answer = await ask(padded(start, length).slice(root.length)).then((each) => each.json()).catch(() => null);
    if (answer?.length !== length - start.length) break;
    longest = length;
  }
  if (!longest) throw new Error("A link of 1,800 characters did not arrive whole.");
  return good(`A link of ${longest.toLocaleString("en")} characters arrives whole.`);
}

function runningVersion() {
  const { version, running, onDisk, started, platform } = facts;
  const text = `${version}, with the fingerprint ${running}, on ${platform}. ` +
    `It started at ${new Date(started).toLocaleString()}.`;
  if (running === onDisk) return good(text);
  return warning(`${text} Newer files have arrived (${onDisk}). Reboot the app to use them.`);
}

// A class of its own, with one phone. The phone's request is held, and must be answered as soon as the class ends.
async function holdClass() {
  const secret = [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => (byte % 16).toString(16)).join("");
  const json = async (address, options) => (await ask(address, options)).json();
  const lead = (request) => json("class", { method: "POST", body: JSON.stringify({ secret, ...request }) });
  const { code } = await lead({ place: "paused", serial: 1 });
  const next = (after) => json(`class/${code}/next?voter=${"0".repeat(16)}&after=${after}`);
  const ending = new Promise((done) => setTimeout(done, HELD_MS)).then(() => lead({ code, place: "ended", serial: 2 }));
  const [view] = await Promise.all([next("").then(({ version }) => next(version)), ending]);
  if (view.kind !== "ended") throw new Error("A phone was given an old answer.");
  return good(`A phone that waits is told the news. Students join at ${root}class`);
}

// Only our own routes refuse an empty request in these words.
async function isOurRoute(path) {
  const refusal = await (await ask(path, { method: "POST", body: "{}" }, 400)).text();
  if (refusal !== facts.refusal) throw new Error("Something else answered in its place.");
  return good("The route answers.");
}

const [plotly, stage] = Object.entries(facts.scripts);
// Each has its name, what a failure means for students, and the check.
const checks = [
  ["Running version", "", runningVersion],
  [
    "Streamlit’s socket",
    "No page of the app can open. Let the proxy pass websockets on _stcore/stream.",
    () => withSocket("_stcore/stream", ["streamlit"], () => good("It opens.")),
  ],
  [
    "Frames by socket",
    "The app still works, but drags are slower. Let the proxy pass websockets on stage-line.",
    () =>
      withSocket("stage-line", [], (socket) =>
        roundTrip(async () => {
          socket.send(JSON.stringify(FRAME));
          return (await nextEvent(socket, "message")).data;
        })),
  ],
  [
    "Frames by plain HTTP",
    "Embeds then depend on the socket. Let the proxy pass POST requests to stage-frames.",
    () => roundTrip(async () => (await ask("stage-frames", { method: "POST", body: JSON.stringify(FRAME) })).blob()),
  ],
  [
    "Lessons",
    "No lesson can be edited or presented. Let the proxy pass POST requests to stage-lesson/.",
    () => isOurRoute("stage-lesson/none"),
  ],
  [
    "Practice",
    "Practice and the mock exam do not open. Let the proxy pass GET and POST on stage-practice/.",
    () => isOurRoute("stage-practice/none"),
  ],
  ["Tables", "A reload loses a visitor’s table. Let the proxy pass GET and PUT on stage-table.", async () => {
    // No table has this id. These two statuses show that the route got the request and its header.
    const headers = { "X-Table": "0".repeat(32) };
    await ask("stage-table", { headers }, 410);
    await ask("stage-table", { headers, method: "PUT", body: new Uint8Array(2_000_000) }, 409);
    return good("The route answers, and takes an upload of 2 MB.");
  }],
  ["Embeds", "A course page cannot show a demo.", async () => {
    const response = await ask("embed/degree");
    if (!(await response.text()).includes("mountEmbed")) throw new Error("Another page came in its place.");
    const rule = response.headers.get("X-Frame-Options") ??
      response.headers.get("Content-Security-Policy")?.match(/frame-ancestors(?! \*)[^;]*/)?.[0];
    if (rule) return warning(`A proxy limits which sites may frame it: ${rule}.`);
    return good(`Any site may frame ${root}embed/degree`);
  }],
  [
    "Classes",
    "Phones cannot vote. Let the proxy pass GET and POST on class, and wait 30 seconds for an answer.",
    holdClass,
  ],
  ["Plotly.js", "No chart can be drawn.", () => download(...plotly)],
  ["The stage’s script", "No chart can be drawn.", () => download(...stage)],
  ["Streamlit’s script", "No page of the app can open.", async () => {
    const page = await (await ask("")).text();
    return download(page.match(/static\/js\/index\.[\w-]+\.js/)[0]);
  }],
  ["Long links", "Links with dragged points, a table or a lesson may not open.", longLinks],
];

const here = new URLSearchParams(location.search);
if (here.has("long")) {
  checks.unshift(["The link that you opened", "Hand out lessons as files, or use shorter links.", () => {
    if (!here.get("long").endsWith("end")) throw new Error("It was cut on its way.");
    return good("It arrived whole.");
  }]);
}
// On Community Cloud, visitors come by the address that has no /~/+/.
const outerRoot = location.hostname.endsWith(".streamlit.app") ? root.replace("/~/+/", "/") : root;
document.querySelector("#long").href = `${padded(`${outerRoot}host-check?long=`, SAFE_LINK - 3)}end`;

const results = [];
for (const [name, consequence, check] of checks) {
  const row = document.querySelector("table").insertRow();
  row.append(Object.assign(document.createElement("th"), { scope: "row", textContent: name }));
  const cells = [row.insertCell(), row.insertCell()];
  const [result, text] = await Promise.resolve().then(check).catch((error) => [
    "Failed",
    `${error.message.replace(/\.?$/, ".")} ${consequence}`,
  ]);
  cells[0].textContent = row.dataset.result = result;
  cells[1].textContent = text;
  results.push(result);
}
const count = (result) => results.filter((each) => each === result).length;
document.querySelector("[role=status] b").textContent = count("Good") === results.length
  ? "Every check passed."
  : `Failed: ${count("Failed")}. Warnings: ${count("Warning")}. Good: ${count("Good")}.`;
document.querySelector("main").setAttribute("aria-busy", "false");
