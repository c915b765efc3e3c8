// The chapter's map and the formula sheet: their search box, and links that do not reload the app.

const words = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];

function search(root, text) {
  const wanted = words(text);
  const items = [...root.querySelectorAll("[data-words]")];
  for (const item of items) {
    const known = words(item.dataset.words);
    item.hidden = !wanted.every((word) => known.some((each) => each.startsWith(word)));
  }
  for (const group of root.querySelectorAll("section")) {
    group.hidden = !group.querySelector("[data-words]:not([hidden])");
  }
  const count = items.filter((item) => !item.hidden).length;
  root.querySelector(".found").textContent = wanted.length ? `${count || "None"} found` : "";
}

export function wireDocument(root, visit) {
  const box = root.querySelector("input[type=search]");
  box?.addEventListener("input", () => search(root, box.value));
  box?.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && root.querySelector("[data-words]:not([hidden]) a")?.click(),
  );
  root.querySelector(".to-map")?.addEventListener("click", () => {
    const target = document.querySelector(".document input[type=search]");
    target.focus({ preventScroll: true });
    target.closest(".document").scrollIntoView();
  });
  if (!visit) return;
  for (const link of root.querySelectorAll("a[data-resume]")) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      visit(link.dataset.resume);
    });
  }
}
