// What the editor's buttons add to a lesson. Each is a whole step, ready to be typed over.

const FENCE = "```";
const stepBlock = (...settings) => [`${FENCE}step`, ...settings, FENCE].join("\n");

export const STEP_TEMPLATES = {
  Slide: String.raw`## A heading
${stepBlock('notes = "Only the speaker sees these notes."')}
Write text, lists and formulas such as $y = w_0 + w_1 x$.

---

What follows a line of dashes appears at the next press of the clicker.
`,
  Proof: String.raw`## A proof, line by line
${FENCE}proof
P(Y \mid X) &= \frac{P(X, Y)}{P(X)} % This is the product rule.
&= \frac{P(X \mid Y) P(Y)}{P(X)} % Use the product rule again.
${FENCE}
`,
  Question: `## A fair coin has landed heads five times. What comes next?
- [ ] Tails is more likely

  The coin has no memory.
- [x] Heads and tails are equally likely

  Each toss is independent of those before it.
`,
  Challenge: `## Your turn
${
    stepBlock(
      'demo = "ridge"',
      "set = { ln_lambda = -40 }",
      "goal = { test_rms = { below = 0.37 } }",
      'hints = ["Watch the size of the weights."]',
    )
  }
Bring the test error below 0.37.
`,
};

/** @param {string} demo @param {string} heading */
export const guideTemplate = (demo, heading) => `## ${heading}\n${stepBlock(`guide = "${demo}"`)}\n`;
