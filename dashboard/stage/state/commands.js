// Carries out changes of state: records each one in the history, shows it on the controls, and asks for its frame.
/** @import { Stage } from "../stage.js" */
/** @import { Entry, Gesture } from "./history.js" */

export class Commands {
  /** @type {Map<string, Schema.State>} The state that Python last worked out for each computed preset. */
  computed = new Map();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /**
   * The visitor has set some controls. `slider` names the one that is being moved, whose other stops are fetched too.
   * @param {Schema.State} changes @param {{ slider?: string | null, gesture?: Gesture }} options
   */
  change(changes, { slider = null, gesture = null } = {}) {
    const { workspace } = this.stage;
    const entry = workspace.changed(changes);
    if (entry !== workspace.entry) this.record(entry, gesture, () => ({ slider }));
  }

  /**
   * A change that is complete at once, such as a preset.
   * @param {Entry} entry @param {{ preset?: string | null, gesture?: Gesture }} options
   */
  jump(entry, { preset = null, gesture = null } = {}) {
    const { fields, controls, strip, requests } = this.stage;
    fields.forEach((field) => field.revert());
    controls.forEach((control) => control.pause?.());
    this.record(entry, gesture, () => ({ slider: strip.slider, preset }));
    requests.flush();
  }

  /**
   * Shows a question, with the visitor's own data set aside.
   * @param {Schema.State} state @param {Partial<Entry>} place @param {Gesture} gesture
   */
  guide(state, place, gesture = null) {
    this.jump(this.available(this.stage.workspace.guided(state, place), state), { gesture });
  }

  /**
   * The offline copy has no frames for other data or other units. There, the entry gets `state` unchanged.
   * @param {Entry} entry @param {Schema.State} state
   */
  available(entry, state) {
    return this.stage.isOnline || this.stage.requests.has(entry.state) ? entry : { ...entry, state };
  }

  /** @param {number} direction −1 for Undo, and 1 for Redo. */
  travel(direction) {
    const { fields, history, workspace, host } = this.stage;
    fields.forEach((field) => field.gesture && field.finish());
    history.step(direction);
    this.jump(workspace.entry);
    host.followHistory?.();
  }

  /**
   * `wanted` is called once the entry is on screen, because a new step of a guide offers other sliders.
   * @param {Entry} entry @param {Gesture} gesture @param {() => { slider: string | null, preset?: string | null }} wanted
   */
  record(entry, gesture, wanted) {
    const { isOnline, requests, controls, history, workspace, notice, display } = this.stage;
    if (!isOnline && !requests.has(entry.state)) return notice.say("The offline copy does not have that setting.");
    for (const control of controls.values()) if (control.gesture !== gesture) control.pause?.();
    history.record(entry, gesture);
    notice.say("");
    display.showEntry();
    requests.move(workspace.state, workspace.ownState, wanted());
  }

  /**
   * Takes Python's spelling of the present state, or its values for a computed preset.
   * @param {Schema.State} state @param {string | null} preset
   */
  adopt(state, preset) {
    const { workspace, history, display } = this.stage;
    if (preset) this.computed.set(preset, state);
    if (workspace.differ(state, workspace.state)) {
      history.amend((entry, isPresent) => isPresent ? { ...entry, state } : entry);
    }
    display.showEntry();
    return workspace.ownState;
  }

  /**
   * Python has refused some values of `sent`. They are taken out of the history, and the rest of it stays.
   * @param {Record<string, Schema.Fault>} faults @param {Schema.State} sent
   */
  refuse(faults, sent) {
    const { editor, history, display, requests, workspace, manifest, controls, notice } = this.stage;
    const repairs = Object.entries(faults).map(([name, fault]) => editor.repair(name, fault, sent[name]));
    history.amend((entry) => {
      const state = repairs.reduce((state, repair) => repair(state), entry.state);
      return state === entry.state ? entry : { ...entry, state };
    });
    display.showEntry();
    requests.move(workspace.state, workspace.ownState);
    const messages = Object.entries(faults).map(([name, fault]) => {
      const message = `${manifest.controls[name].label}: ${fault.cause}.`;
      return controls.get(name)?.reject?.(sent[name], fault, message) ?? message;
    });
    notice.say(messages.join(" ").trim());
  }
}
