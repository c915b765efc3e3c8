// Keeps the browser's history safe from two things: answers that come too late, and browsers that refuse to write.

export const LATE_MS = 10_000; // For this long after Back or Forward, an answer may belong to the page before.
let traversedAt = -Infinity;

// Whether Back or Forward was just pressed, and the page that it leads to has not arrived yet.
export const isTraversing = () => performance.now() - traversedAt < LATE_MS;
export const beginTraversal = () => traversedAt = performance.now();
export const endTraversal = () => traversedAt = -Infinity;

/**
 * Returns false if the browser refused. Safari does so after 100 calls in 30 seconds.
 * @param {() => void} write
 */
export function tryHistory(write) {
  try {
    write();
    return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === "SecurityError") return false;
    throw error;
  }
}

// When Back is pressed twice, Streamlit's answer to the first press arrives after the second. Streamlit then pushes
// that page's address, which would delete every later entry.
export function guardHistory() {
  addEventListener("popstate", ({ isTrusted }) => traversedAt = isTrusted ? performance.now() : -Infinity, true);
  // A link of Streamlit's that is followed meanwhile must still get its entry. A document has only links of our own.
  addEventListener(
    "click",
    ({ target }) => /** @type {Element} */ (target).closest(".document") || endTraversal(),
    true,
  );
  const push = history.pushState.bind(history);
  history.pushState = (...given) => void (isTraversing() || tryHistory(() => push(...given)));
}

// Has Streamlit go to the present address, as it does after Back. An answer for the page before is then held back.
export function repeatNavigation() {
  dispatchEvent(new PopStateEvent("popstate"));
  beginTraversal();
}
