// Works out where a page opens: at which state, and at which step of the guide.
/** @import { Stage } from "../stage.js" */
/** @import { Arrival, Workspace } from "../state/workspace.js" */
import { tabStorage } from "../state/storage.js";

const SHARED_VALUES_KEY = "prml-explorer-shared";

/** Notes the visitor's values of the controls that demos share, such as their points. @param {Workspace} workspace */
export function saveSharedValues({ sharedNames, ownState }) {
  const values = Object.fromEntries(sharedNames.map((name) => [name, ownState[name]]));
  tabStorage.write(SHARED_VALUES_KEY, { ...tabStorage.read(SHARED_VALUES_KEY), ...values });
}

/**
 * After a reload, the server has forgotten the demos that were not open. The tab has not. Nor does the server know of
 * points that were dragged while it could not be reached, so the tab's shared values always count.
 * @param {Workspace} workspace @param {string[]} names
 */
function recalled(workspace, names) {
  const [shared, own] = [tabStorage.read(SHARED_VALUES_KEY), workspace.entry && workspace.ownState];
  const values = names.map((name) => [name, (workspace.sharedNames.includes(name) ? shared : own)?.[name]]);
  return Object.fromEntries(values.filter(([, text]) => text !== undefined));
}

/**
 * @param {Stage} stage @param {Schema.Opening} opening @param {boolean} isSamePage
 * @returns {Arrival}
 */
export function arrival({ workspace, player, manifest, isOnline }, opening, isSamePage) {
  const { ownState, resumes, forgotten } = opening;
  // Only the server knows whether a table suits this demo, and the offline copy has frames for few states.
  const shared = isOnline ? workspace.sharedNames.filter((name) => name !== "own") : [];
  const state = { ...opening.state, ...resumes && recalled(workspace, [...forgotten, ...shared]) };
  const nowhere = { mode: null, step: null };
  // The visitor has brought a table. Borrowed points that are on screen must not become their own.
  if (isSamePage) return { ...nowhere, state: { ...workspace.ownState, own: state.own }, ownState: null };

  const step = opening.extras.present && !opening.step ? null : player.stepToOpen(opening);
  if (!step || step === manifest.steps.length) return { state, ownState, mode: null, step };

  const { answers, state: stepState } = manifest.steps[step - 1];
  const mode = answers.length ? "ask" : null;
  // A question is always asked at its own settings.
  if (!resumes) return { ...nowhere, state: mode ? stepState : state, ownState, mode, step };
  const isWhereLeft = workspace.entry?.step === step && !mode;
  return { ...nowhere, state: isWhereLeft ? workspace.state : stepState, ownState: state, mode, step };
}
