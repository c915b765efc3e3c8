// Fetches Plotly, the stage and the maths font once. It is all that Streamlit sends with each message, and a standalone
// page runs it too.
const { scripts, font, family } = "FILES"; // static_files.py puts the addresses here.

async function untilItWorks(attempt, onFailure) {
  for (let pause = 500;; pause = Math.min(2 * pause, 4000)) {
    try {
      return await attempt();
    } catch {
      onFailure?.();
      await new Promise((done) => setTimeout(done, pause));
    }
  }
}

function runScript(src) {
  const script = document.createElement("script");
  return new Promise((onload, onerror) => document.head.append(Object.assign(script, { src, onload, onerror })))
    .finally(() => script.remove());
}

// The font waits for the first chart, so that it never delays it. A page with no demo needs it for its first formula.
function loadFontLater() {
  const load = async () => document.fonts.add(await new FontFace(family, `url(${font})`).load());
  const watcher = new MutationObserver(() => {
    if (!document.querySelector(".main-svg, .lesson, body:not(:has(.stage, .st-key-stage)) math")) return;
    watcher.disconnect();
    setTimeout(() => untilItWorks(load));
  });
  watcher.observe(document.body, { childList: true, subtree: true });
}

async function load() {
  const notice = Object.assign(document.createElement("p"), {
    role: "alert",
    textContent: "The charts could not be downloaded. Trying again…",
    style: "position:fixed; z-index:999995; inset:auto 0 0; margin:0; padding:1em; text-align:center;" +
      "background:#1d2433; color:white",
  });
  await Promise.all(scripts.map((src) => untilItWorks(() => runScript(src), () => document.body.append(notice))));
  notice.remove();
  loadFontLater();
}

export default async function (component) {
  await (globalThis.prmlLoading ??= load());
  return globalThis.prmlStage.mount(component);
}
