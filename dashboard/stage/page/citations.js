// Reads a search that cites the book, such as “fig. 1.4”, “ex 1.3”, “§1.2.4” or “(1.68)”.
import { wordsMeant } from "./spelling.js";

// Any start of one of these words names its kind. “e” alone could be an equation or an exercise, and finds both.
const CITED_KINDS = {
  section: ["sections", "subsections", "chapter", "§"],
  figure: ["figures", "figs"],
  table: ["tables"],
  equation: ["equations", "eqns", "eqs", "formulas", "("],
  exercise: ["exercises", "exs", "problems", "questions"],
};

/**
 * What the text may cite, such as ["figure:1.4"], or null if it cites nothing. A number alone may be of any kind.
 * @param {string} text
 */
export function citationsIn(text) {
  const [, before, chapter, rest] = text.toLowerCase().match(/^(\D*)(\d+)((?:[.,]\d+)+)/) ?? [];
  if (!chapter) return null;
  const word = (before.match(/\p{L}+|§/gu) ?? before.match(/\(/) ?? []).at(-1) ?? "";
  const start = ["prml", "bishop", "book"].includes(word) ? "" : word;
  const meant = wordsMeant(start, Object.values(CITED_KINDS).flat());
  const kinds = Object.entries(CITED_KINDS).filter(([, names]) => names.some((name) => meant.includes(name)));
  return kinds.length ? kinds.map(([kind]) => `${kind}:${chapter}${rest.replaceAll(",", ".")}`) : null;
}
