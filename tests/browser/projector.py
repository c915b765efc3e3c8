"""Whether the screen that is being presented fits a projector, and reads from the back row."""

_FAULTS = """async ([leastType, leastLabel, leastChart]) => {
  for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
  const all = (selector) => [...document.querySelectorAll(`.presentation :is(${selector})`)].filter((node) => node.offsetHeight);
  const screen = all(".screen")[0].getBoundingClientRect();
  const isOutside = (node) => {
    const { top, left, bottom, right } = node.getBoundingClientRect();
    return top < screen.top - 1 || left < screen.left - 1 || bottom > screen.bottom + 1 || right > screen.right + 1;
  };
  const isTooWide = (node) => node.scrollWidth > node.clientWidth + 1;
  const isTooTall = (node) => node.scrollHeight > node.clientHeight + 1;
  const type = (node) => parseFloat(getComputedStyle(node).fontSize);
  return [
    ...all("h1, .words, .chart, .takeaway, .side > *, .strip").filter(isOutside).map((node) => `${node.className} is outside`),
    ...all("dd, .side, .words, .words .math, .proof").filter(isTooWide).map((node) => `${node.className} is too wide`),
    ...all(".side, .guided .words, .slide .words").filter(isTooTall).map((node) => `${node.className} is too tall`),
    ...all(".words").filter((node) => type(node) < leastType).map((node) => `the type is ${type(node)} px`),
    ...[...all("dt, button, input, th, .legend li"), ...document.querySelectorAll(".presentation .chart text")]
      .filter((node) => node.closest(".screen") && type(node) < leastLabel).map((node) => `${node.textContent} is ${type(node)} px`),
    ...all(".chart").filter((node) => node.clientHeight < leastChart).map((node) => `the chart is ${node.clientHeight} px high`),
    ...all(".words [data-slot]").filter((node) => "–…".includes(node.textContent)).map((node) => `${node.dataset.slot} is empty`),
  ].map((fault) => `${fault} at ${innerWidth}`);
}"""


def faults_on_projectors(page, least_type=20, least_label=0, least_chart=330):
    """The sizes are in pixels."""
    faults = []
    for width, height in ((1024, 768), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        faults += page.evaluate(_FAULTS, [least_type, least_label, least_chart])
    return faults
