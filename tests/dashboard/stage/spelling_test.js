import { deepStrictEqual as equal } from "node:assert";
import { citationsIn } from "../../../dashboard/stage/page/citations.js";
import { plainSpelling, wordsMeant } from "../../../dashboard/stage/page/spelling.js";

const KNOWN = [
  "gaussian",
  "gaussians",
  "entropy",
  "entry",
  "ridge",
  "bridge",
  "variance",
  "covariance",
  "map",
  "10000",
];

Deno.test("a letter that is dropped, added, changed or swapped is forgiven", () => {
  equal(wordsMeant("gausian", KNOWN), ["gaussian", "gaussians"]);
  equal(wordsMeant("entrophy", KNOWN), ["entropy"]);
  equal(wordsMeant("varience", KNOWN), ["variance"]);
  equal(wordsMeant("rige", KNOWN), ["ridge"]);
  equal(wordsMeant("rigde", KNOWN), ["ridge"]);
});

Deno.test("a long word may have two typos, and an unfinished word may have one", () => {
  equal(wordsMeant("covarence", KNOWN), ["covariance"]);
  equal(wordsMeant("gausi", KNOWN), ["gaussian", "gaussians"]);
});

Deno.test("a word that is spelt correctly finds no near words", () => {
  equal(wordsMeant("ridge", KNOWN), ["ridge"]);
  equal(wordsMeant("variance", KNOWN), ["variance"]);
});

Deno.test("short words, numbers and other words find nothing", () => {
  for (const typed of ["mop", "10001", "rogue", "elephant"]) equal(wordsMeant(typed, KNOWN), []);
});

Deno.test("British and American endings are the same word", () => {
  equal(plainSpelling("Regularization analyzed"), plainSpelling("regularisation analysed"));
});

Deno.test("a citation's word may be misspelt, but its number is exact", () => {
  equal(citationsIn("excercise 1.3"), ["exercise:1.3"]);
  equal(citationsIn("Figrue 1.10"), ["figure:1.10"]);
  equal(citationsIn("equasion (1.68)"), ["equation:1.68"]);
  equal(citationsIn("e 1.3"), ["equation:1.3", "exercise:1.3"]);
  equal(citationsIn("variance 1.3"), null);
});
