// Keeps the screen up to date. The controls follow the state at once, and the picture follows when its frame is there.
import { areEqual } from "../state/equality.js";
/** @import { Stage } from "../stage.js" */

/**
 * How much of a frame a step of a guide, or an open question, lets the visitor see.
 * @typedef {object} View
 * @property {string[] | null} layers The layers that show. Null shows them all.
 * @property {string[] | null} readouts The readouts that show. Null shows them all.
 * @property {boolean} conceals Whether the spoilers are hidden. It counts only if no layers are listed.
 */

export class Display {
  /** @type {Schema.Frame | undefined} The last frame that had a picture. */
  frame;
  /** @type {Schema.State | undefined} The state of the last frame, which can be behind that of the controls. */
  state;
  /** @type {View} */
  view = { layers: null, readouts: null, conceals: false };
  /** @type {View | undefined} */
  shownView;
  isRefused = false;
  awaitsView = false;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** @returns {Schema.Adjustments} */
  get adjustments() {
    return this.frame?.adjustments ?? { idle: [], limits: {}, sliders: {} };
  }

  // Shows the present entry of the history.
  showEntry() {
    const { workspace, player, question, address, manifest, paint } = this.stage;
    const { entry } = workspace;
    player.show(entry);
    question.show(entry);
    address.goToStep(entry.step, entry.step ? manifest.steps[entry.step - 1]?.state : undefined);
    this.view = player.view(entry) ?? question.view();
    const key = JSON.stringify([entry.step, entry.mode, this.view, player.challenge?.node.dataset.goal]);
    if (key !== this.viewKey) this.awaitsView = true;
    this.viewKey = key;
    if (this.awaitsView && this.state && !workspace.differ(this.state, entry.state)) this.showView();
    this.showControls();
    if (paint.target) paint.show();
  }

  showControls() {
    const { controls, manifest, workspace, state, table, strip, tableNote, buttons } = this.stage;
    const { idle, limits, sliders } = this.adjustments;
    for (const [name, control] of controls) {
      const { kind, needsTable, clears } = manifest.controls[name];
      const isIdle = idle.includes(name);
      const isOnShow = !!this.state && !workspace.differ(this.state, state, [name, ...Object.keys(clears)]);
      control.show(state[name], { isIdle, isOnShow, limit: limits[name], ...sliders[name] });
      const isHidden = (needsTable && !table) || (isIdle && kind === "table");
      if (control.node.hidden !== isHidden) control.node.hidden = isHidden;
      const isInert = isIdle || !strip.isUsable(name);
      if (Boolean(control.node.inert) !== isInert) control.node.inert = isInert;
    }
    if (table) tableNote.hidden = state.own !== "1";
    buttons.show();
  }

  /** Updates only the parts that differ from the frame before. @param {Schema.Frame} frame @param {Schema.State} state */
  showFrame(frame, state) {
    const { root, results, handles, paint, player, manifest } = this.stage;
    const [before, wasRefused] = [this.frame, this.isRefused];
    this.state = state;
    this.isRefused = Boolean(frame.refusal);
    root.classList.toggle("refused", this.isRefused);
    // The last picture fades, but its handles stay, so that the visitor can drag back.
    if (frame.refusal) return results.showRefusal(frame.refusal);

    /** @param {keyof Schema.Frame} part */
    const changed = (part) => !areEqual(frame[part], before?.[part]);
    this.frame = frame;
    results.show(frame, (part) => wasRefused || changed(part));
    results.placeFormulas(state);
    if (changed("supplied") || changed("adjustments") || Object.keys(frame.adjustments.sliders).length) {
      this.showControls();
    }
    if (this.awaitsView || wasRefused || changed("readouts") || changed("legend") || changed("layers")) {
      this.showView();
    } else {
      this.drawChart();
      if (changed("editing")) handles.showOffered(frame.editing);
      if (frame.editing.paints || paint.target) paint.show(frame.editing.paints);
    }
    if (player.challenge) {
      const sliders = Object.keys(state).filter((name) => manifest.controls[name].stops);
      player.challenge.show(Object.fromEntries([
        ...sliders.map((name) => [name, Number(state[name])]),
        ...frame.readouts.map(({ name }, i) => [name, Number(frame.values[i].exact)]),
      ]));
    }
  }

  // A new step or question changes the view only once its own frame is there.
  // So nothing is drawn twice, and no answer shows early.
  showView() {
    const { view, frame } = this;
    if (!frame) return;
    const { root, results, terms, handles, paint } = this.stage;
    this.awaitsView = false;
    this.shownView = view;
    const panels = frame.layers.panels.filter((names) =>
      !view.layers || names.some((name) => view.layers?.includes(name))
    );
    root.classList.toggle("with-panels", panels.length > 1);
    root.classList.toggle("with-takeaway", view.layers?.includes("takeaway") ?? !view.conceals);
    root.classList.toggle("with-grids", Boolean(view.layers?.includes("tables")));
    results.showView(view);
    terms.colour(frame.layers.colours);
    this.drawChart();
    handles.showOffered(frame.editing);
    paint.show(frame.editing.paints);
  }

  drawChart() {
    const { frame, shownView: view, stage: { chart, pin } } = this;
    if (!frame || !view) return;
    pin.update(frame);
    chart.draw(frame, view, pin.traces);
    chart.node.ariaLabel = `${frame.description} ${view.layers || view.conceals ? "" : frame.takeaway}`;
  }

  // Call this when the theme may have changed.
  restyle() {
    const { theme, results, chart } = this.stage;
    if (!this.frame || !theme.update()) return;
    results.show(this.frame, (part) => !this.isRefused || part === "legend" || part === "readouts");
    chart.isStale = true;
    this.showView();
  }
}
