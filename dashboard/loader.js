// All that Streamlit sends with each message. It fetches Plotly and the stage once, and hands over.
const SCRIPTS = ["ADDRESSES"];

async function unpacked(address) {
  const response = await fetch(address, { cache: "force-cache" });
  if (!response.ok) throw new Error("The charts could not be loaded. Please reload the page.");
  const inflated = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(inflated, { headers: { "content-type": "text/javascript;charset=utf-8" } }).blob();
}

async function load() {
  for (const blob of await Promise.all(SCRIPTS.map(unpacked))) {
    const src = URL.createObjectURL(blob);
    await new Promise((onload, onerror) =>
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }))
    );
    URL.revokeObjectURL(src);
  }
}

export default async function (component) {
  await (globalThis.prmlLoading ??= load());
  return globalThis.prmlStage.mount(component);
}
