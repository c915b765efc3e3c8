// Finds the words that a visitor means, from the start of a word that may be misspelt.

/** Lower case, with no accents, and with one spelling for “regularise” and “regularize”. @param {string} text */
export const plainSpelling = (text) =>
  text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/([iy])z/g, "$1s");

// In a short word or a number, one change makes another word, so nothing is forgiven there.
const typosAllowed = (typed) => typed.length < 4 || /\d/.test(typed) ? 0 : typed.length < 8 ? 1 : 2;

// The edit distance to the nearest start of the word. A typo adds, drops or changes a letter, or swaps two neighbours.
function typosFrom(typed, word) {
  const rows = [Array.from({ length: word.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= typed.length; i++) {
    const row = rows[i] = [i];
    for (let j = 1; j <= word.length; j++) {
      row[j] = Math.min(row[j - 1] + 1, rows[i - 1][j] + 1, rows[i - 1][j - 1] + Number(typed[i - 1] !== word[j - 1]));
      const isSwap = i > 1 && j > 1 && typed[i - 1] === word[j - 2] && typed[i - 2] === word[j - 1];
      if (isSwap) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
  }
  return Math.min(...rows[typed.length]);
}

/**
 * The known words that start with what was typed. If there are none, those that do so with the fewest typos.
 * @param {string} typed @param {string[]} known
 */
export function wordsMeant(typed, known) {
  const exact = known.filter((word) => word.startsWith(typed));
  if (exact.length) return exact;
  const allowed = typosAllowed(typed);
  const typos = known.map((word) => word.length + allowed < typed.length ? Infinity : typosFrom(typed, word));
  const fewest = Math.min(allowed, ...typos);
  return known.filter((_, index) => typos[index] === fewest);
}
