// Streamlit's dialogs hear Escape only while the focus is inside them. A download button is disabled while its file is
// being made, which drops the focus on the page's body.
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.target !== document.body) return;
  const close = document.querySelector("[data-testid=stDialog] button[aria-label=Close]");
  if (close instanceof HTMLElement) close.click();
});
