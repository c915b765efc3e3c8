// Puts the stage's pieces in their places. The style sheets arrange them for each screen.
import { button, el } from "./dom.js";
/** @import { Control } from "../controls/controls.js" */
/** @import { Stage } from "../stage.js" */

const OFFLINE_NOTE = "Offline copy: the top slider and the presets work. The rest is fixed.";
const TYPING_NOTE = "You can now type an exact value in the box beside each slider.";

/** @param {Stage} stage */
function side(stage) {
  const { manifest, controls, results, buttons, isOnline } = stage;
  /** @param {(declared: Schema.Control, control: Control) => unknown} test */
  const nodes = (test) =>
    [...controls]
      .filter(([name, control]) => name !== manifest.lead && test(manifest.controls[name], control))
      .map(([, { node }]) => node);
  // In the offline copy, only the lead slider, the presets and the question can work.
  const needsPython = (classes, ...children) => el(`fieldset${classes}`, { disabled: !isOnline }, ...children);
  const seeds = (isFolded) => nodes(({ folded }, { isButton }) => isButton && folded === isFolded);
  const hasPlainSliders = nodes(({ folded, stops }) => stops && !folded).length > 0;
  const ownData = stage.host.hasDialogs && manifest.controls.own &&
    button("Your own data", () => stage.requests.sendAction("table"));
  return el(
    ".side",
    {},
    el(".lead", {}, controls.get(manifest.lead)?.node),
    results.steady.readouts,
    !isOnline && el("p.fixed", {}, OFFLINE_NOTE),
    needsPython(".controls", nodes(({ folded }, { isButton }) => !folded && !isButton)),
    el(".buttons", {}, needsPython(".inline", results.actions, seeds(false)), el("span.data", {}, ownData)),
    buttons.presetGroups,
    el(".buttons.tools", {}, stage.pin.button, buttons.history),
    el(".buttons.data", {}, buttons.mine),
    el(
      "details.more",
      {},
      el("summary", {}, "More controls"),
      needsPython(".controls", nodes(({ folded }, { isButton }) => folded && !isButton)),
      el(".buttons", {}, needsPython(".inline", seeds(true), stage.handles.buttons, buttons.original)),
      isOnline && hasPlainSliders && el("p.note", {}, TYPING_NOTE),
    ),
  );
}

/** @param {Stage} stage */
export function layOut(stage) {
  const { results, question, player } = stage;
  const plot = el(
    ".plot",
    {},
    stage.chart.node,
    el(".over", { inert: !stage.isOnline }, stage.handles.node, stage.paint.node),
  );
  const main = el(
    ".main",
    {},
    el(".picture", {}, results.legend, stage.pin.legend, plot),
    el(".said", {}, results.steady.takeaway),
    results.mainFormula,
    stage.tableNote,
    el(".tables", {}, results.steady.grids),
    stage.strip.node,
    el(".small-print", {}, results.steady.note),
    results.formulas,
  );
  const parts = [
    stage.row.node,
    !stage.inLesson && el("h1", {}, stage.manifest.title),
    // A guide asks the demo's question itself, so the separate button for it is then in the menu.
    !stage.inLesson && el(".offers", {}, player.hasGuide ? player.offer : question.offer, stage.menu.node),
    stage.notice.node,
    player.node,
    question.node,
    main,
    side(stage),
    stage.terms.dialog,
  ];
  stage.root.append(...parts.filter((part) => part !== false));
}
