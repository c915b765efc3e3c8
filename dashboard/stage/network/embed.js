// A stage alone in a frame of somebody else's page. The other half is dashboard/standalone/embed.py.
import { button, el } from "../page/dom.js";
import { Stage } from "../stage.js";
import { queryOf } from "../state/address.js";
import { directHost } from "./direct.js";
import { fromBase64, readMessage } from "./protocol.js";
/** @import { Opening } from "./protocol.js" */

/** The link to the full app always leads to the picture on screen. @param {Stage} stage @param {string} page */
function embedFooter(stage, page) {
  const link = el("a", { target: "_blank", rel: "noopener" }, "Open in PRML Explorer ↗");
  const update = () => {
    const { demo, base, extras } = stage.address;
    link.href = `${page}?${queryOf(demo, stage.state, base, extras)}`;
  };
  for (const type of ["pointerenter", "pointerdown", "focus", "click"]) link.addEventListener(type, update);
  update();
  // A frame that ends just under the takeaway gives no other sign that it scrolls.
  const more = button("More below ↓", () => scrollBy({ top: 0.7 * innerHeight, behavior: "smooth" }));
  const showMore = () => more.hidden = scrollY + innerHeight > document.documentElement.scrollHeight - 30;
  new ResizeObserver(showMore).observe(stage.root);
  addEventListener("scroll", showMore);
  return el("footer", {}, more, link);
}

/** @param {HTMLElement} parent @param {string} encoded */
export async function mountEmbed(parent, encoded) {
  const opening = /** @type {Opening} */ (readMessage(fromBase64(encoded)));
  const root = new URL("..", location.href).href;
  const host = directHost(root, opening.manifest.id, (address) => open(root + address, "_blank", "noopener"));
  const stage = host.stage = new Stage(opening.manifest, Object.assign(host, { isEmbedded: true }));
  stage.root.scrollIntoView = () => scrollTo(0, 0); // The browser's own would also scroll the page around the frame.
  parent.replaceChildren(stage.root);
  await stage.open(opening);
  parent.append(embedFooter(stage, root + opening.path));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => stage.display.restyle());
}
