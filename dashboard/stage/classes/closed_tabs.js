// A presenter's tab that closes leaves its class and its unsaved counts in the browser, for another tab to restore.
import { browserStorage } from "../state/storage.js";
/** @import { Round } from "./class_record.js" */

/** @typedef {{ id: string, secret: string, code: string, rounds: Round[] }} LeftRecord */

const CLOSED_TABS_KEY = "prml-explorer-closed-classes";
const CLOSED_TAB_MS = 12 * 3600_000;

/** The newest is last. @returns {(LeftRecord & { closed: number })[]} */
export const closedTabs = () =>
  (browserStorage.read(CLOSED_TABS_KEY) ?? []).filter(({ closed }) => Date.now() - closed < CLOSED_TAB_MS);

/** Forgets what the tab `id` left, and all that is too old. @param {string} id @param {LeftRecord} [left] Kept instead. */
export function setClosedTab(id, left) {
  const kept = closedTabs().filter((each) => each.id !== id);
  if (left) kept.push({ ...left, closed: Date.now() });
  browserStorage.write(CLOSED_TABS_KEY, kept.length ? kept : null);
}
