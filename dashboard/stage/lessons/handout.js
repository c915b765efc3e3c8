// A lesson on paper: each step's words beside its picture and settings, and the answers at the end.
import { figureAddress, saveFigureFile } from "../chart/figure.js";
import { button, el, findAll, markup } from "../page/dom.js";
import { PictureSlide, TextSlide } from "./slides.js";
/** @import { Pictures } from "./pictures.js" */
/** @import { Stage } from "../stage.js" */

/** @param {Stage} stage @param {number} number */
async function handoutFigure(stage, number) {
  const address = await figureAddress(stage);
  if (!address) return el("p", {}, stage.results.takeaway.textContent);
  const save = (/** @type {"png" | "svg"} */ format) =>
    button(
      `Save ${format.toUpperCase()}`,
      () => saveFigureFile(address, format, `step-${number}-${stage.manifest.id}`),
    );
  const readouts = findAll(stage.results.readouts, ":scope > :not([hidden])")
    .map(({ children: [label, value] }) => `${label.textContent}: ${value.textContent}`);
  return el(
    "figure",
    {},
    el("img", { src: address, alt: stage.chart.node.ariaLabel }),
    el("figcaption", {}, readouts.join(" · "), el("span.screen-only", {}, save("png"), save("svg"))),
    stage.root.matches(".with-grids") && stage.results.grids.cloneNode(true),
  );
}

/** @param {HTMLElement} parent @param {Schema.Lesson} lesson @param {Pictures} pictures */
export async function layOutHandout(parent, lesson, pictures) {
  const print = Object.assign(button("Drawing the pictures…", () => globalThis.print(), ".screen-only"), {
    disabled: true,
  });
  const page = el(".stage.handout", { "aria-busy": "true" }, el("header", {}, el("h1", {}, lesson.title), print));
  const offScreen = el(".off-screen", { inert: true }); // Each step is played here, and then copied.
  const key = [];
  page.append(markup("", lesson.about));
  parent.classList.add("on-paper");
  parent.append(page, offScreen);
  for (const [index, step] of lesson.steps.entries()) {
    const place = { number: index + 1, count: lesson.steps.length };
    const slide = step.demo ? new PictureSlide(step, place, pictures) : new TextSlide(step, place);
    offScreen.append(slide.root);
    slide.open(Infinity);
    const words = /** @type {HTMLElement} */ (slide.words.node.cloneNode(true));
    words.querySelector("h2")?.prepend(el("span.number", {}, `${place.number} `));
    for (const node of findAll(words, ".why, .challenge")) node.remove();
    const figure = slide.stage && await handoutFigure(slide.stage, place.number);
    page.append(el(step.opensPart ? "article.player.part" : "article.player", {}, words, figure));
    const right = step.answers.findIndex((answer) => answer.right);
    if (right >= 0) {
      slide.reveal(null);
      const why = findAll(slide.words.node, ".why")[right].childNodes;
      key.push(el("p", {}, el("b", {}, `Step ${place.number}: ${String.fromCharCode(65 + right)}. `), ...why));
    }
    slide.close();
    await new Promise((done) => setTimeout(done));
  }
  if (key.length) page.append(el("section.key", {}, el("h2", {}, "Answers"), key));
  offScreen.remove();
  page.ariaBusy = "false";
  Object.assign(print, { disabled: false, textContent: "Print" });
}
