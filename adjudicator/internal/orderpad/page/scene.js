/** @import { Shown } from "./counters.js" */
/** @import { Scene } from "./field.js" */
/** @import { Pad } from "./pad.js" */

/** More would hide the position, and are left to the history. */
const MOST_PAST_ARROWS = 20;

/** The position as the sheet would leave it, with what may be tapped next. @param {Pad} pad @returns {Scene} */
export function plannedScene(pad) {
  const { position, sheet, asking } = pad, choosing = pad.tab === "orders", offered = !choosing ? [] : asking ? [asking] : pad.onMap;
  const near = offered.flatMap((choice) => (asking ? choice.about ?? (choice.anywhere ? [] : choice.units ?? []) : choice.kind === "attack" ? choice.units ?? [] : []));
  const far = asking || !choosing ? [] : pad.choices.map((choice) => choice.about);
  /** @type {Shown[]} */
  const pieces = pad.pieces.map((piece) => ({
    ...asPlanned(pad, piece),
    ring: piece.name === pad.chosen ? "chosen" : near.includes(piece.name) ? "near" : far.includes(piece.name) ? "far" : "",
  }));
  /** @type {Map<string, string>} */
  const lit = new Map();
  for (const choice of offered) {
    const kind = choice.about || (choice.on && choice.kind === "answer") ? "approach" : choice.unsure || (choice.partial && choice.kind !== "answer") ? "unsure" : choice.extra ? "extra" : "";
    for (const cell of choice.cells ?? []) if (!lit.has(cell)) lit.set(cell, `reach ${kind}`);
  }
  const here = pieces.find(({ name }) => name === pad.chosen)?.cell.name;
  if (here && lit.size > 0 && !lit.has(here)) lit.set(here, "");
  const origins = pad.pieces.filter((piece, i) => piece.cell !== pieces[i].cell);
  const looksBack = !pad.chosen && sheet.lines.length === 0 && (position.arrows?.length ?? 0) <= MOST_PAST_ARROWS;
  return { position, pieces, origins, lit, arrows: looksBack ? undefined : sheet.plan.arrows };
}

/** A piece with a line of its own is shown where that leaves it. One that the staff moves has only its arrow. @param {Pad} pad @param {Piece} piece @returns {Shown} */
function asPlanned(pad, piece) {
  const planned = pad.planned(piece.name), wrong = piece.own && pad.refused(piece.name).length > 0;
  if (wrong) return { ...piece, tick: "wrong" };
  if (!planned?.lines?.length && !planned?.kept) return piece;
  if (planned.staff) return { ...piece, tick: "good" };
  const cell = pad.board.named.get(planned.at ?? "") ?? piece.cell, stays = cell === piece.cell;
  return { ...piece, cell, tick: "good", at: planned.at || piece.at, faces: planned.faces ?? (stays ? piece.faces : undefined), formation: planned.formation ?? piece.formation };
}
