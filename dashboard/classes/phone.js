// A student's page in a class. It uses none of the stage's code, so it is small. The other half is routes.py.
const SILENCE_MS = 35_000; // The server answers within 25 s, even when it has no news.
const VOTE_PATIENCE_MS = 6000;
const RETRY_MS = 1000;

const code = location.pathname.split("/").pop();
const part = (id) => document.getElementById(id);
const letter = (choice) => String.fromCharCode(65 + choice);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
// Phones that lost the server together do not all come back together.
const pause = (ms) => new Promise((done) => setTimeout(done, ms * (1 + Math.random())));

// This browser's anonymous id, which is new for each class, and its latest vote in each round.
// If storage is denied, the tab's history keeps them through a reload.
const STORAGE_KEY = `prml-explorer-class-${code}`;
let me = history.state?.me;
let isStored = true;

function recall() {
  try {
    if (isStored) me = JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? me;
  } catch { /* See above. */ }
  const randomId = () => [...crypto.getRandomValues(new Uint8Array(16))].map((n) => (n % 16).toString(16)).join("");
  return me ??= { voter: randomId(), votes: {} };
}

function remember() {
  history.replaceState({ ...history.state, me }, "");
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(me));
  } catch {
    isStored = false; // Storage that is full would give back an older value.
  }
}

let view = null; // What the server last said to show.
let polling = new AbortController();
let isSending = false;
let frame = null; // The live picture, while it is open.

async function ask(address, options, patience, stopping = new AbortController()) {
  const timer = setTimeout(() => stopping.abort(), patience);
  try {
    const response = await fetch(`${code}/${address}`, { ...options, cache: "no-store", signal: stopping.signal });
    if (response.ok) return { answer: await response.json() };
    return { status: response.status, refusal: response.status === 429 ? await response.text() : "" };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
  }
}

async function follow() {
  for (let failures = 0; view?.kind !== "ended";) {
    polling = new AbortController();
    // After a failure it asks for an answer at once, to learn that the server is back.
    const query = new URLSearchParams({ voter: me.voter, after: failures ? "" : view?.version ?? "" });
    const { answer, status, refusal } = await ask(`next?${query}`, {}, SILENCE_MS, polling);
    failures = answer ? 0 : failures + 1;
    if (!answer && polling.signal.aborted && failures === 1) continue;
    showTrouble(answer ? "" : refusal || (status === 404 && !view ? "unknown" : "Reconnecting to the class…"));
    if (answer) show(answer);
    else await pause(failures > 60 || status === 429 || status === 503 ? 4 * RETRY_MS : RETRY_MS);
  }
}

function showTrouble(trouble) {
  const node = part("trouble");
  if (node.dataset.trouble === trouble) return;
  node.dataset.trouble = trouble;
  node.hidden = !trouble;
  part("step").hidden = trouble === "unknown" || Boolean(frame);
  if (trouble !== "unknown") return node.replaceChildren(trouble);
  const again = make("a", { href: `../class?correct=${code}`, textContent: "correct it" });
  node.replaceChildren(
    "No class with this code is running. Check the code and ",
    again,
    ", or wait here for the class.",
  );
}

function vote(choice) {
  const serial = (recall().votes[view.round]?.serial ?? 0) + 1;
  me.votes[view.round] = { choice, serial };
  remember();
  showVote();
  sendVotes();
}

// A vote is sent until a server has answered, and again to a server that has restarted. The answer says what counts.
async function sendVotes() {
  if (isSending) return;
  isSending = true;
  for (let mine; (mine = me.votes[view.round]) && mine.sentTo !== view.epoch;) {
    const { round, epoch } = view;
    const body = JSON.stringify({ voter: me.voter, round, choice: mine.choice, serial: mine.serial });
    const { answer, refusal } = await ask("vote", { method: "POST", body }, VOTE_PATIENCE_MS);
    if (refusal) showTrouble(refusal);
    if (!answer) await pause(RETRY_MS);
    else if (recall().votes[round]?.serial === mine.serial) {
      const [counted, serial] = answer.counted ?? [null, 0];
      me.votes[round] = { choice: counted ?? mine.choice, serial: Math.max(serial, mine.serial), sentTo: epoch };
      me.votes[round].isLate = counted === null;
      remember();
      showTrouble("");
      showVote();
    }
  }
  isSending = false;
}

const NOTICES = {
  paused: "<h1>You are in the class</h1><p>This page will follow when the lecturer goes on.</p>",
  ended: '<h1>The class has ended</h1><p>Thank you for taking part.</p><p><a href="../">Open PRML Explorer</a></p>',
};

// All the HTML in a view was made by the server, from Markdown.
function show(next) {
  const before = view;
  view = next;
  if (next.version === before?.version) return;
  const isNewStep = next.title !== before?.title || next.heading !== before?.heading;
  const isNewRound = next.round !== before?.round;
  part("title").textContent = next.title || "PRML Explorer";
  const words = NOTICES[next.kind] ?? `<h1>${next.heading}</h1>${next.text}`;
  if (words !== part("words").shown) part("words").innerHTML = part("words").shown = words;
  // The buttons stay if they can, so that a tap which is under way is not lost.
  if (String(next.answers) !== String(before?.answers)) {
    part("answers").replaceChildren(...(next.answers ?? []).map(answerItem));
  }
  part("open").hidden = !next.hasPicture;
  part("open").textContent = next.kind === "challenge" ? "Open the challenge" : "Play with this picture";
  part("step").setAttribute("aria-busy", "false");
  if (isNewStep) scrollTo(0, 0);

  const mine = recall().votes[next.round];
  if (mine?.isLate && next.isOpen) me.votes[next.round] = { choice: mine.choice, serial: mine.serial + 1 }, remember();
  if (next.kind === "challenge" && next.isOpen && isNewRound) openPicture();
  else if (next.kind === "ended" || (next.kind === "question" && next.right === null)) closePicture();
  else if (frame?.round && isNewRound) closePicture();
  else if (frame && isNewStep) frame.isOld = true;
  showVote();
  sendVotes();
}

function answerItem(html, choice) {
  const button = make("button", { onclick: () => vote(choice) });
  button.dataset.answer = letter(choice);
  button.append(make("span", { innerHTML: html }));
  const item = make("li");
  item.append(button, make("p"));
  return item;
}

// Once a round has closed, a student who did not vote in it still has their vote of an earlier round.
function ownVote() {
  const mine = me.votes[view.round];
  if (view.isOpen || (mine && !(mine.isLate && Number.isInteger(view.right)))) return mine;
  const earlier = view.earlier?.map((round) => me.votes[round]).filter((each) => each?.sentTo && !each.isLate).pop();
  return earlier ? { ...earlier, sentTo: view.epoch, isEarlier: true } : mine;
}

function showVote() {
  const mine = ownVote();
  const choice = mine && !mine.isLate ? mine.choice : null;
  const isRevealed = Number.isInteger(view.right);
  [...part("answers").children].forEach((item, i) => {
    const [button, reason] = item.children;
    button.disabled = !view.isOpen;
    button.setAttribute("aria-pressed", String(i === choice));
    item.dataset.verdict = !isRevealed ? "" : i === view.right ? "right" : "wrong";
    reason.innerHTML = isRevealed && (i === view.right || i === choice) ? view.reasons[i] : "";
  });
  const status = voteStatus(mine, choice, isRevealed);
  if (part("status").textContent !== status) part("status").textContent = status;
  part("news").textContent = frame?.isOld ? "The lecturer has moved on." : frame?.round ? status : "";
}

function voteStatus(mine, choice, isRevealed) {
  const isSent = mine?.sentTo === view.epoch;
  if (view.kind === "challenge") return choice === null ? "" : isSent ? "✓ Your success is counted." : "Sending…";
  if (view.kind !== "question") return "";
  const chosen = choice === null ? "" : ` ${mine.isEarlier ? "Earlier you" : "You"} chose ${letter(choice)}.`;
  if (isRevealed) {
    const yours = choice === view.right ? " You were right." : chosen;
    return `The answer is ${letter(view.right)}.${yours}`;
  }
  if (mine && !isSent) return `Sending your vote for ${letter(mine.choice)}…`;
  if (!view.isOpen) {
    if (mine?.isLate) return "Voting closed before your vote arrived.";
    return `Voting is closed.${chosen}`;
  }
  if (choice !== null) return `✓ Your vote for ${letter(choice)} is counted. You can still change it.`;
  return view.earlier.length
    ? "Talk it over with a neighbour, and then vote again."
    : "Tap your answer. Votes are anonymous.";
}

// The picture lies over this page, which goes on following the class. The phone's own Back button closes it too.
function openPicture() {
  frame?.remove();
  frame = make("iframe", { src: `${code}/picture`, title: "The live picture" });
  frame.round = view.kind === "challenge" ? view.round : null;
  part("live").append(frame);
  if (!history.state?.hasPicture) history.pushState({ me, hasPicture: true }, "");
  showPicture();
}

function closePicture() {
  if (!frame) return;
  frame.remove();
  frame = null;
  showPicture();
}

function showPicture() {
  part("live").hidden = !frame;
  part("step").hidden = Boolean(frame);
  showVote();
}

part("code").textContent = code.replace(/(...)(?=.)/g, "$1 ");
part("open").onclick = openPicture;
part("back").onclick = closePicture;
addEventListener("popstate", () => (closePicture(), remember()));
addEventListener("message", ({ source, data }) => {
  const isOurs = source === frame?.contentWindow && view.kind === "challenge" && data?.metGoal === view.round;
  if (isOurs && !recall().votes[view.round]) vote(0);
});
// Another tab of this browser has voted.
addEventListener("storage", ({ key }) => key === STORAGE_KEY && view && (recall(), showVote()));
// After a sleep or a change of network, the request that is waiting may be dead.
document.addEventListener("visibilitychange", () => document.hidden || polling.abort());
addEventListener("online", () => polling.abort());

recall();
remember();
follow();
