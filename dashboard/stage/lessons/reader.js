// A lesson on its own page, to read at one's own pace. The address keeps the step, and whether it is being presented.
import { saveFigure } from "../chart/figure.js";
import { button, el, targetOf } from "../page/dom.js";
import { Menu } from "../page/menu.js";
import { replaceQuery } from "../state/address.js";
import { tabStorage } from "../state/storage.js";
import { arrowTurn } from "../teaching/player.js";
import { pressesOf } from "../teaching/words.js";
import { showOverview } from "../presenting/overview.js";
import { Presenter } from "../presenting/presenter.js";
/** @import { LessonPlayer } from "./lesson_player.js" */

const PRESSES_KEY = "prml-explorer-presses"; // How far the step was built up, for a reload.

export class Reader {
  closing = new AbortController();
  /** @type {Presenter | null} */
  presenter = null;

  /** @param {LessonPlayer} player @param {HTMLElement[]} tools Further items for the menu. */
  constructor(player, tools) {
    this.player = player;
    const { signal } = this.closing;
    const figures = /** @type {const} */ (["png", "svg"]).map((format) =>
      button(`Save ${format.toUpperCase()}`, () => player.slide?.stage && saveFigure(player.slide.stage, format))
    );
    const menu = new Menu("More", { "This lesson": tools, "This step’s figure": figures }, signal);
    const buttons = [button("Present", () => this.present(true)), button("Overview", () => showOverview(player))];
    this.root = el(
      ".lessons.reader",
      {},
      el("header", {}, el("h1", {}, player.lesson.title), buttons, menu.node),
      player.root,
    );
    player.addEventListener("change", () => {
      figures.forEach((each) => each.disabled = !player.slide?.stage);
      this.writeAddress();
    }, { signal });
    addEventListener("pagehide", () => {
      const presses = Math.min(player.presses, pressesOf(player.step));
      tabStorage.write(PRESSES_KEY, this.presenter && presses ? { address: location.href, presses } : null);
    }, { signal });
    addEventListener("keydown", (event) => {
      const direction = !this.presenter && !targetOf(event).closest(".menu") && arrowTurn(event);
      if (direction) player.turn(direction);
    }, { signal });
  }

  // Call it once the root is on the page.
  open() {
    const asked = new URLSearchParams(location.search);
    const index = Number(asked.get("step")) - 1;
    this.page = location.pathname;
    this.player.index = this.player.steps[index] ? index : 0;
    const left = tabStorage.read(PRESSES_KEY);
    tabStorage.write(PRESSES_KEY, null);
    this.present(asked.get("present") === "1", left?.address === location.href ? left.presses : undefined);
  }

  /** @param {boolean} isOn @param {number} [presses] */
  present(isOn, presses) {
    if (isOn && this.presenter) return;
    this.presenter?.end();
    this.presenter = isOn ? new Presenter(this.player, this.root, () => this.present(false)) : null;
    this.player.go(this.player.index, { presses });
  }

  writeAddress() {
    if (location.pathname !== this.page) return;
    const query = new URLSearchParams(location.search);
    query.set("step", String(this.player.number));
    if (this.presenter) query.set("present", "1");
    else query.delete("present");
    replaceQuery(String(query));
    this.address = location.href;
  }

  close() {
    this.closing.abort();
    this.presenter?.end();
    this.player.close();
    this.root.remove();
  }
}
