function closeStreamlitDialog() {
  const close = document.querySelector("[data-testid=stDialog] button[aria-label=Close]");
  if (close instanceof HTMLElement) close.click();
}

// Streamlit's dialogs hear Escape only while the focus is inside them. A download button is disabled while its file is
// being made, which drops the focus on the page's body.
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target === document.body) closeStreamlitDialog();
});

// Practice and the mock exam work with no connection, and say so themselves when they must wait for it. Streamlit's
// “Connection error” would take the keyboard in the middle of an answer.
export function dismissConnectionErrors(root) {
  new MutationObserver(() => {
    if (root.isConnected && !document.querySelector("[data-test-connection-state=CONNECTED]")) closeStreamlitDialog();
  }).observe(document.body, { childList: true });
}
