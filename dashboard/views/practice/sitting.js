// Keeps the answers to a mock exam in the browser's storage, at every keystroke. The other half is sitting.py.
const KEY = "prml-explorer-exam";
const BOXES = ".st-key-exam_paper input";

// Where the browser forbids storage, this holds the answers until the next reload.
const inTab = globalThis.prmlExams ??= {};

function read(name) {
  try {
    return JSON.parse(inTab[name] ?? localStorage.getItem(name));
  } catch {
    return null;
  }
}

function write(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    inTab[name] = JSON.stringify(value);
  }
}

// The second click of a double click would start another run of the script, with the address from before the first.
function dropSecondClick(event) {
  const isOnExam = document.querySelector(".st-key-exam_top");
  if (isOnExam && event.detail > 1 && event.target.closest("[data-testid^=stBaseButton]")) event.stopPropagation();
}
addEventListener("click", globalThis.prmlDropSecondClick ??= dropSecondClick, true);

export default function ({ data, setTriggerValue }) {
  const seed = data.seed ?? read(KEY) ?? data.firstSeed;
  const name = `${KEY}-${seed}`;
  write(KEY, seed);
  if (data.ask) setTriggerValue("report", { seed, kept: read(name) });
  if (data.change && data.change !== inTab.change) {
    inTab.change = data.change;
    write(name, data.kept);
  }

  // This listens before the boxes appear. It is a property, so each run of this function replaces the one before.
  // Only the box that changed is written, so the same exam in another tab loses nothing.
  document.oninput = (event) => {
    const index = [...document.querySelectorAll(BOXES)].indexOf(event.target);
    if (index < 0) return;
    const stored = read(name);
    const kept = Array.isArray(stored?.answers) ? stored : { answers: [], isHandedIn: false };
    if (kept.isHandedIn === true) return;
    kept.answers[index] = event.target.value;
    write(name, kept);
  };
}
