// Leads a class from the presenter's clicker: it opens and closes the rounds of a vote, and says where the class is.
//
// On a question, Forward closes the vote and shows the histogram. There, Back asks again and Forward reveals.
import { showDialog } from "../lessons/dialog.js";
import { askAboutLesson } from "../lessons/library.js";
import { saveLessonFile } from "../lessons/sharing.js";
import { button, el, findAll, setText } from "../page/dom.js";
import { pressesOf } from "../teaching/words.js";
import { ClassDialog, codeNodes, studentsText } from "./class_dialog.js";
import { ClassLink } from "./class_link.js";
import { clickerChoices, handsForm, histogram, turnout } from "./class_panel.js";
import { ClassRecord, randomHex, totalOf } from "./class_record.js";
import { closedTabs } from "./closed_tabs.js";
/** @import { LessonPlayer } from "../lessons/lesson_player.js" */
/** @import { Round } from "./class_record.js" */

const PICTURE_CHECK_MS = 500; // How often the server hears of a picture that is being moved.
const SCRIPT_SIGNS = { msup: ["^"], msub: ["_"], msubsup: ["_", "^"], mfrac: ["/"] };

/** The words on screen as plain text, in which a power or a fraction can still be read. @param {Node} node */
function plainWords(node) {
  const parts = [...node.childNodes].map(plainWords);
  const grouped = (text) => /^[\p{L}\p{N}.]*$/u.test(text) ? text : `(${text})`;
  const signs = SCRIPT_SIGNS[node.nodeName];
  if (signs) return parts.map((text, i) => (signs[i - 1] ?? "") + grouped(text)).join("");
  if (node.nodeName === "msqrt") return `√${grouped(parts.join(""))}`;
  return node.nodeValue ?? parts.join("");
}

export class ClassLeader {
  record = ClassRecord.ofThisTab();
  panel = el("section.class-panel", { "aria-label": "The class" });
  /** @type {ClassDialog | undefined} */
  dialog;

  /** @param {LessonPlayer} player @param {AbortSignal} ended */
  constructor(player, ended) {
    this.player = player;
    this.root = player.source && player.pictures.root;
    this.start = button("Start a class", () => this.invite());
    Object.assign(this.start, { title: "Key: C" }).dataset.startClass = "";
    this.chip = Object.assign(button("", () => this.invite(), ".chip"), { title: "Key: C" });
    this.hands = Object.assign(button("Hands", () => this.countHands()), { title: "Type in a show of hands. Key: H" });
    this.save = this.saveButton("Counts");
    this.restorer = button("", () => this.restore());
    this.tools = [this.restorer, this.start, this.chip, this.hands, this.save];
    this.record.canBeSaved = Boolean(this.root);
    this.closedTab = this.root ? closedTabs().at(-1) : undefined;
    if (this.root && this.record.secret) this.connect(this.root);
    player.vote = this;
    player.addEventListener("change", () => this.update(), { signal: ended });
    const timer = setInterval(() => this.tellServer(), PICTURE_CHECK_MS);
    ended.addEventListener("abort", () => (clearInterval(timer), this.leave()));
    this.showTools();
  }

  /** @param {string} root */
  connect(root) {
    const link = this.link = ClassLink.current ??= new ClassLink(root, this.record);
    link.onchange = () => link.isStopped ? this.forget() : this.update();
    this.told = "";
  }

  restore() {
    if (this.link || !this.root || !this.closedTab) return;
    this.record.restore(this.closedTab.id);
    this.closedTab = closedTabs().at(-1);
    if (this.record.secret) this.connect(this.root);
    this.player.showPlace();
  }

  // A new class would leave the students of a closed tab's class waiting under the old code.
  invite() {
    const code = !this.link && this.closedTab?.code;
    if (!code) return this.showClass();
    const about = el(
      "p",
      {},
      "The class ",
      el("b.class-code", {}, codeNodes(code)),
      " was running in a tab that was closed.",
    );
    const choices = [
      button("Go on with that class", () => (dialog.close(), this.restore())),
      button("Start a new class", () => this.showClass()),
    ];
    const dialog = showDialog(this.player.root, "advice", "Start a class", about, choices);
  }

  showClass() {
    if (!this.root) return;
    if (!this.link) {
      Object.assign(this.record, { secret: randomHex(32), code: "" });
      this.connect(this.root);
      this.player.showPlace();
    }
    const save = this.saveButton("Save the counts");
    if (this.link) this.dialog = new ClassDialog(this.player.root, this.link, save, () => this.end());
  }

  end() {
    const { link } = this;
    if (link?.code) link.send({ place: "ended" });
    else if (link) link.isStopped = true;
    this.forget();
    const about = el("p", {}, "Save the counts before you close this tab.");
    const save = this.record.counts.length > 0 && [about, this.saveButton("Save the counts")];
    showDialog(this.player.root, "advice", "The class has ended", save);
  }

  forget() {
    if (this.link) this.link.onchange = () => {};
    this.link = ClassLink.current = undefined;
    Object.assign(this.record, { secret: "", code: "" });
    this.dialog?.node.close();
    this.player.showPlace();
  }

  // The class waits, and goes on with whatever this tab presents next.
  leave() {
    this.player.vote = undefined;
    this.panel.remove();
    if (!this.link) return;
    this.link.onchange = () => {};
    this.link.send({ place: "paused" });
  }

  /** @param {Schema.LessonStep} step */
  keyOf(step) {
    const { title, steps } = this.player.lesson;
    return [title, steps.indexOf(step) + 1, step.heading].join("\n");
  }

  /** Going back to a question must not give away an answer that the room has yet to see. @param {Schema.LessonStep} step */
  hidesAnswer(step) {
    const round = this.record.roundsOf(this.keyOf(step)).at(-1);
    return round ? !round.wasRevealed : Boolean(this.link);
  }

  /** A reload or a jump comes back to a vote with its answers on show. @param {Schema.LessonStep} step */
  pressesOnArrival(step) {
    const round = this.record.roundsOf(this.keyOf(step)).at(-1);
    return round?.answers.length && !round.wasRevealed ? pressesOf({ ...step, build: [] }) : 0;
  }

  // The press that closes the vote. In a class, it is still to come while the answers are not yet on show.
  get pressesLeft() {
    if (this.player.mode !== "ask") return 0;
    return Number(this.record.roundsOf(this.keyOf(this.player.step)).at(-1)?.isOpen ?? Boolean(this.link));
  }

  // The rounds of this step. A question has none until its answers are on show.
  get rounds() {
    const isStarting = this.link && !this.record.code;
    return this.isAsked && !isStarting ? this.record.roundsOf(this.keyOf(this.player.step)) : [];
  }

  get isAsked() {
    const { step, presses, mode, isWaiting } = this.player;
    if (isWaiting || !step) return false;
    return step.goal.length > 0 || mode === "reveal" ||
      (mode === "ask" && presses >= pressesOf({ ...step, build: [] }));
  }

  beginRound() {
    const { lesson, number, step, slide } = this.player;
    const texts = (selector) => slide ? findAll(slide.words.node, selector).map(plainWords) : [];
    return this.record.begin(this.keyOf(step), {
      lesson: lesson.title,
      step: number,
      heading: texts("h2")[0],
      answers: texts("[data-answer]"),
      right: step.answers.findIndex(({ right }) => right),
    });
  }

  // A round in which nobody voted is used again.
  askAgain() {
    const last = this.rounds.at(-1);
    const round = last && (last.isOpen || !totalOf(last)) ? last : this.beginRound();
    Object.assign(round, { isOpen: true, wasRevealed: false });
    if (!this.link) round.hands ??= round.answers.map(() => 0);
    this.player.showPlace();
    this.panel.querySelector("input")?.focus();
  }

  countHands() {
    if (!this.link && this.isAsked && this.player.mode === "ask") this.askAgain();
  }

  // The numbers of the last show of hands come back into their boxes.
  correctHands() {
    const { record, rounds } = this;
    record.rounds = record.rounds.filter((round) => !rounds.includes(round) || totalOf(round));
    this.rounds.slice(-1).forEach((round) => round.isOpen = true);
    this.countHands();
  }

  closeRound() {
    this.rounds.forEach((round) => round.isOpen = false);
    this.player.showPlace();
  }

  /** Returns whether the press was for the vote. @param {number} direction */
  takesTurn(direction) {
    const { mode, presses, step } = this.player;
    const round = this.rounds.at(-1);
    if (mode !== "ask" || !round || presses < pressesOf(step)) return false;
    if (round.isOpen && direction > 0) this.closeRound();
    else if (round.isOpen || direction > 0 || round.wasRevealed) return false;
    else if (this.link || this.rounds.some(totalOf)) this.askAgain();
    else return false;
    return true;
  }

  update() {
    const { player, link, record } = this;
    if (link && record.code && this.isAsked && player.mode !== "reveal" && !this.rounds.length) this.beginRound();
    if (player.mode === "reveal") {
      this.rounds.forEach((round) => Object.assign(round, { isOpen: false, wasRevealed: true }));
    }
    const round = this.rounds.at(-1);
    if (link && round?.isOpen) round.present = Math.max(round.present ?? 0, link.students, totalOf(round));
    if (player.mode === "ask" && round?.isOpen && player.presses >= pressesOf(player.step)) {
      setText(player.next, "Votes ›");
    }
    record.save();
    this.showTools();
    this.showPanel();
    this.dialog?.show();
    this.tellServer();
  }

  tellServer() {
    const { source, number, step, presses, mode, slide, isWaiting, lesson } = this.player;
    if (!this.link || isWaiting || !slide || !lesson.steps.length) return;
    const { rounds } = this;
    const round = rounds.at(-1);
    const place = {
      step: number,
      demo: step.demo,
      presses: Math.min(presses, pressesOf(step)),
      isRevealed: mode === "reveal",
      round: round?.id,
      isOpen: round?.isOpen,
      earlier: rounds.slice(0, -1).map(({ id }) => id),
      state: mode === "ask" || step.goal.length ? undefined : slide.stage?.state,
    };
    const told = JSON.stringify(place);
    if (told !== this.told) this.link.send({ place: { ...place, lesson: source }, round });
    this.told = told;
  }

  showTools() {
    const { link, chip, record } = this;
    this.start.hidden = !this.root || Boolean(link);
    this.hands.hidden = Boolean(link) || !this.isAsked || this.player.mode !== "ask";
    this.save.hidden = !this.root || Boolean(link) || !record.rounds.some(totalOf);
    this.restorer.hidden = Boolean(link) || !this.closedTab;
    setText(this.restorer, this.closedTab?.code ? "Restore the class" : "Restore the counts");
    chip.hidden = !link;
    const status = !link ? "" : link.trouble ? "Reconnecting…" : link.code ? studentsText(link.students) : "Starting…";
    if (chip.textContent === (link?.code ?? "") + status) return;
    const code = link?.code && el("b.class-code", { "data-class-code": link.code }, codeNodes(link.code));
    chip.replaceChildren(code || "", el(link?.trouble ? "span.trouble" : "span", {}, status));
  }

  showPanel() {
    const { panel, player, link, rounds } = this;
    const round = rounds.at(-1);
    const counted = rounds.filter(totalOf);
    const isChallenge = !round?.answers.length;
    const isShown = round && (round.isOpen || counted.length > 0 || (link && player.mode === "ask"));
    if (!isShown) return player.isWaiting || panel.remove();
    const home = player.slide?.root.querySelector(player.slide.stage ? ".main" : ".player");
    if (panel.parentElement !== home) home?.append(panel);
    // What is being typed or pressed must stay where it is, so the buttons change only with the phase.
    const phase = [round.id, round.isOpen, player.mode].join();
    const isNewPhase = phase !== this.phase;
    this.phase = phase;
    panel.classList.toggle("brief", isChallenge);
    if (!link && round.isOpen) return isNewPhase && panel.replaceChildren(handsForm(round, () => this.closeRound()));
    if (isNewPhase) {
      panel.replaceChildren(el(".counts"), el("aside", {}, el(""), isChallenge ? null : this.choices(round)));
    }
    const [counts, aside] = panel.children;
    if (link && round.isOpen) {
      const what = isChallenge ? "have met the goal" : rounds.length > 1 ? "have voted again" : "have voted";
      return counts.replaceChildren(turnout(round, what, link));
    }
    const { chart, key } = histogram(counted.length ? counted : [round], player.mode === "reveal");
    counts.replaceChildren(chart);
    aside.firstChild?.replaceWith(key);
  }

  /** @param {Round} round */
  choices({ isOpen, wasRevealed }) {
    const { player } = this;
    // The second half of a double click would land on the next phase's button.
    const once = (act) => (event) => event.detail < 2 && act();
    const next = once(() => player.turn(1));
    if (player.mode !== "ask") return null;
    if (isOpen) return clickerChoices(["Close the vote ›", next]);
    const again = once(() => this.askAgain());
    const choices = clickerChoices([wasRevealed ? "Ask again" : "‹ Ask again", again], ["Reveal ›", next]);
    const hint = this.link
      ? !wasRevealed && "Back or Next on the clicker"
      : button("Correct the numbers", once(() => this.correctHands()));
    return el("", {}, choices, el("small", {}, hint));
  }

  /** @param {string} label */
  saveButton(label) {
    const save = button(label, async (event) => {
      if (event.detail > 1) return;
      const { counts: rounds, tally } = this.record;
      try {
        if (!rounds.length) throw new Error("nobody has voted yet");
        const text = await askAboutLesson(this.root ?? "", "counts", { rounds });
        saveLessonFile(`counts ${rounds[rounds.length - 1].time}`, ".csv", text);
        this.record.savedTally = tally;
        this.record.save();
      } catch (fault) {
        const cause = el("p", {}, `The counts were not saved, because ${/** @type {Error} */ (fault).message}.`);
        showDialog(this.player.root, "advice", "Save the counts", cause);
      }
    });
    return Object.assign(save, { title: "Save the counts as CSV" });
  }
}
