import { button, capital, hint, html, titled } from "./dom.js";
import { answerTap } from "./taps.js";
/** @import { Child } from "./dom.js" */
/** @import { Pad } from "./pad.js" */

/** @param {Piece} piece @returns {string} */
export function where(piece) {
  return piece.at ? piece.at : `enters at ${piece.entry}`;
}

/** @param {Piece} piece @returns {string} */
export function describe(piece) {
  const strength = piece.strength && !piece.staff ? ` ${piece.strength}` : "";
  const parts = [piece.kind + strength, piece.morale && `morale ${piece.morale}`, piece.formation, ...(piece.state ?? [])];
  return parts.filter(Boolean).join(", ");
}

/** A wide button about a piece, in its command's colour.
 * @param {Pad} pad @param {string} name @param {string} label @param {() => void} action @returns {HTMLElement} */
export function entry(pad, name, label, action) {
  const piece = pad.piece(name), order = pad.planned(name)?.order;
  const made = button(html("span", {}, html("b", {}, label), piece && ` ${where(piece)}`, piece && html("small", {}, order ? html("code", {}, order) : describe(piece))), action, { class: "entry", "data-name": name });
  if (piece) made.style.setProperty("--livery", piece.colour);
  return made;
}

/** A tap on a line here counts as one on the counter. @param {Pad} pad @returns {Child[]} */
export function rosterPanel(pad) {
  const { position, asking } = pad;
  /** @type {(piece: Piece) => HTMLElement} */
  const line = ({ name, depth = 0 }) => {
    const made = entry(pad, name, name, () => pad.act(() => answerTap(pad, { cell: "", pieces: [name], direct: true })));
    made.style.setProperty("--depth", String(depth));
    made.setAttribute("aria-current", String(name === pad.chosen));
    return made;
  };
  const listed = pad.pieces.filter(({ name }) => !asking || asking.units?.includes(name)), plays = pad.pieces.some(({ own }) => own);
  const sides = [...new Set([position.viewer, ...listed.map(({ side }) => side)])];
  return [
    asking && hint(html("b", {}, `${pad.chosen} ${asking.label}: `), asking.ask),
    ...sides.flatMap((side) => [
      ...titled(side === position.viewer ? "Your pieces" : plays ? "The enemy, as known" : capital(side), listed.filter((piece) => piece.side === side).map(line)),
      ...(side === position.viewer && !asking ? position.sections ?? [] : []).flatMap(({ title, lines }) => titled(title, lines.map((text) => html("p", {}, text)))),
    ]),
  ];
}
