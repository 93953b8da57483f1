// What a typed line means may depend on those above it: on a heading, or on who "he" is. So a tap that changes the
// sheet first writes out each order as the engine read it, and cannot then change the meaning of another line.

/**
 * @typedef {object} Passage One line of the sheet, with those that the engine took for the rest of it.
 * @property {number} number
 * @property {string[]} typed
 * @property {Line[]} read the engine's verdicts on it; a command or a blank line has none
 */

/** @param {string} text @returns {string} */
function words(text) {
  return text.trim().split(/\s+/).join(" ");
}

/** @param {string[]} lines @param {Line[]} verdicts @param {number} first the number of the first line @returns {Passage[]} */
export function passages(lines, verdicts, first) {
  /** @type {Passage[]} */
  const all = [];
  lines.forEach((text, i) => {
    const read = verdicts.filter(({ number, command }) => number === first + i && !command), above = all.at(-1);
    const goesOn = above?.read.length && read.length === 0 && text.trim() && words(above.read[0].text).startsWith(words([...above.typed, text].join(" ")));
    if (goesOn) above.typed.push(text);
    else all.push({ number: first + i, typed: [text], read });
  });
  return all;
}

/** @param {Passage} passage @returns {boolean} */
function isHeading({ read }) {
  return read.some(({ heading }) => heading);
}

/** @param {Passage} passage @returns {boolean} whether its meaning is unknown or uncertain */
function isDoubtful({ read }) {
  return read.some(({ refusal, reading, unsure }) => unsure || (refusal && !reading));
}

/** A blank line ends a paragraph, unless a heading still waits for its order. @param {Passage[]} all @returns {Passage[][]} */
function paragraphs(all) {
  /** @type {Passage[][]} */
  const found = [[]];
  let awaited = false;
  for (const passage of all) {
    found[found.length - 1].push(passage);
    awaited = isHeading(passage) || (awaited && !passage.read.some(({ reading, refusal }) => reading || refusal));
    if (!awaited && !passage.typed[0].trim()) found.push([]);
  }
  return found;
}

/** @param {Passage} passage @returns {string[]} */
function writtenOut(passage) {
  const readings = passage.read.flatMap(({ reading }) => reading || []);
  return isHeading(passage) ? [] : readings.length > 0 && !isDoubtful(passage) ? readings : passage.typed;
}

/** @param {string[]} above @param {string[]} below @returns {string[]} */
function apart(above, below) {
  return above.at(-1)?.trim() && below.length > 0 ? [...above, "", ...below] : [...above, ...below];
}

/**
 * Puts some lines in the place of the first of those numbered, or else after the orders, and drops the others.
 * A heading over a doubtful line is still needed, so its paragraph goes last, as it was typed.
 * @param {Passage[]} all @param {number[]} numbers @param {string[]} added @returns {string[]}
 */
export function rewrite(all, numbers, added) {
  /** @type {(passage: Passage) => boolean} */
  const stays = ({ number }) => !numbers.includes(number);
  /** @type {(paragraph: Passage[]) => boolean} */
  const isUnfinished = (paragraph) => paragraph.filter(stays).some(isHeading) && paragraph.filter(stays).some(isDoubtful);
  const parts = paragraphs(all), finished = parts.filter((paragraph) => !isUnfinished(paragraph)).flat();
  const place = finished.find((passage) => !stays(passage)), last = finished.at(-1);
  const lines = finished.flatMap((passage) => (passage === place ? added : stays(passage) ? writtenOut(passage) : []));
  const orders = place ? lines : last && isDoubtful(last) ? apart(lines, added) : [...lines, ...added];
  return apart(orders, parts.filter(isUnfinished).flat().filter(stays).flatMap(({ typed }) => typed));
}
