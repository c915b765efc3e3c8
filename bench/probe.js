// Runs inside the page under test, the same for the product and the baseline.
(() => {
  const frame = () => new Promise(requestAnimationFrame);

  const PICTURE = { subtree: true, childList: true, attributeFilter: ["d", "transform", "x", "y", "style"] };

  // A message posted from a frame's callback arrives once that frame has been painted.
  const painted = () =>
    new Promise((done) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => done(performance.now());
      channel.port2.postMessage(0);
    });

  // The geometry of the first chart on the page.
  const drawing = () =>
    [...document.querySelector(".js-plotly-plot")?.querySelectorAll(".scatterlayer path") ?? []]
      .map((path) => path.getAttribute("d") + path.getAttribute("transform")).join();

  // Calls `onFrame` with the time of the pointer move that a frame is for, just as the stage draws that frame.
  // The stage reads one batch for each reply to a drag, in the order in which they came. Returns a function that ends it.
  function watchFrames(lastMove, onFrame) {
    const [{ send }, { json }] = [WebSocket.prototype, Response.prototype];
    const [moves, answered, sockets] = [new Map(), [], new Set()];
    const hear = ({ data }) => {
      const id = new TextDecoder().decode(data.slice(0, 40)).match(/"id": ?(\d+)/)?.[1];
      if (id) answered.push(moves.get(Number(id)));
    };
    WebSocket.prototype.send = function (text) {
      if (typeof text === "string") {
        moves.set(JSON.parse(text).id, lastMove());
        sockets.add(this);
        this.addEventListener("message", hear);
      }
      send.call(this, text);
    };
    Response.prototype.json = async function () {
      const batch = await json.call(this);
      onFrame(answered.shift());
      return batch;
    };
    return () => {
      [WebSocket.prototype.send, Response.prototype.json] = [send, json];
      for (const socket of sockets) socket.removeEventListener("message", hear);
    };
  }

  globalThis.probe = {
    // Moves a handle that is being held along a spiral, once in every display frame. The first half second is not counted.
    async circle(handle, milliseconds) {
      const chart = document.querySelector(".chart");
      const [box, room] = [handle.getBoundingClientRect(), chart.getBoundingClientRect()];
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      const down = y < room.y + room.height / 2 ? 1 : -1;
      const ages = [];
      let [movedAt, shownMove, changed, pictures] = [0, undefined, false, 0];
      const stop = watchFrames(() => movedAt, (time) => shownMove = time);
      const watcher = new MutationObserver(() => changed = true);
      watcher.observe(chart, PICTURE);
      const start = await frame();
      for (let time = 0; time < milliseconds; time = await frame() - start) {
        if (changed && time > 500) {
          pictures++;
          const move = shownMove;
          if (move) painted().then((now) => ages.push(now - move));
        }
        [changed, shownMove, movedAt] = [false, undefined, performance.now()];
        const [angle, radius] = [time / 150, 30 + time / 100];
        const at = { clientX: x + radius * Math.sin(angle), clientY: y + down * radius * (1 - Math.cos(angle)) };
        handle.dispatchEvent(new PointerEvent("pointermove", { ...at, pointerId: 1, bubbles: true }));
      }
      stop();
      watcher.disconnect();
      return [1000 * pictures / (milliseconds - 500), ages];
    },

    // Milliseconds from a click to the painted chart of another demo, and the display frames that had no chart at all.
    async follow(link, demo) {
      const has = (stage) => document.querySelector(`${stage} .scatterlayer path`)?.checkVisibility();
      const start = performance.now();
      let blanks = 0;
      link.click();
      for (await frame(); !has(`[data-demo="${demo}"]`); await frame()) {
        blanks += !has("[data-demo]");
        if (performance.now() - start > 20000) throw new Error(`${demo} did not open`);
      }
      return [await painted() - start, blanks];
    },

    // Milliseconds from the next key press or pointer move to a painted new picture, or null if none comes.
    arm(patience) {
      const before = drawing();
      let start;
      for (const type of ["keydown", "pointerrawupdate", "pointermove"]) {
        addEventListener(type, (event) => start ??= event.timeStamp, { once: true, capture: true });
      }
      this.result = new Promise((done) => {
        // Polling in every frame would use up the frame in which the picture could have been painted.
        const watcher = new MutationObserver(async () => {
          const now = drawing();
          if (!start || !now || now === before) return;
          watcher.disconnect();
          await frame();
          done(await painted() - start);
        });
        watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["d", "transform"] });
        setTimeout(() => (watcher.disconnect(), done(null)), patience);
      });
    },

    // Moves a slider one stop in every display frame, and counts the frames that bring a new picture.
    async scrub(slider, frames) {
      const chart = document.querySelector(".chart");
      let [changed, pictures, direction] = [false, 0, 1];
      const watcher = new MutationObserver(() => changed = true);
      watcher.observe(chart, PICTURE);
      slider.dispatchEvent(new PointerEvent("pointerdown"));
      const start = await frame();
      let end = start;
      for (let i = 0; i < frames; i++) {
        const from = slider.valueAsNumber;
        if (from >= slider.max || from <= slider.min) direction = from >= slider.max ? -1 : 1;
        slider.stepUp(direction);
        slider.dispatchEvent(new Event("input"));
        end = await frame();
        pictures += changed;
        changed = false;
      }
      watcher.disconnect();
      return pictures / Math.round((end - start) * 60 / 1000);
    },
  };
})();
