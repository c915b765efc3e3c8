// Runs inside the page under test, the same for the product and the baseline.
(() => {
  const frame = () => new Promise(requestAnimationFrame);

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

  globalThis.probe = {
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
      const chart = document.querySelector(".stage .main");
      let [changed, pictures, direction] = [false, 0, 1];
      const watcher = new MutationObserver((records) =>
        changed ||= records.some(({ target }) => target.closest?.(".chart"))
      );
      watcher.observe(chart, { subtree: true, attributes: true });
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
