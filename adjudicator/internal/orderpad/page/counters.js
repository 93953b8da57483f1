import { svg } from "./dom.js";
/** @import { Board } from "./board.js" */

const COUNTER = 74;

/** Letters a word, narrowed if it would not fit.
 * @param {string} word @param {number} x @param {number} y @param {number} size @param {number} room @returns {SVGElement} */
export function fittedText(word, x, y, size, room) {
  const narrowed = word.length * size * 0.58 > room ? { textLength: room, lengthAdjust: "spacingAndGlyphs" } : undefined;
  return svg("text", { x, y: y + size * 0.35, "font-size": size, ...narrowed }, word);
}

/** The sign of a piece's arm, in its command's colour.
 * @param {Piece} piece @param {number} y @param {number} w @param {number} h @returns {SVGElement} */
function armSymbol(piece, y, w, h) {
  const dot = `M${w / 2 - h / 6},${h / 2}a${h / 6},${h / 6} 0 1 0 0,-.01`;
  /** @type {Record<string, string>} */
  const signs = { infantry: `M0,0L${w},${h}M0,${h}L${w},0`, cavalry: `M0,${h}L${w},0`, artillery: dot, wagon: dot };
  return svg("g", { class: "symbol", transform: `translate(4,${y})` },
    svg("rect", { width: w, height: h, fill: piece.colour, rx: piece.staff ? h : 0 }),
    svg("path", { d: signs[piece.kind] ?? "", fill: piece.kind === "artillery" ? "#000" : "none" }));
}

/** @typedef {Piece & {ring?: string, tick?: string}} Shown A piece with the class of its edge, and of its badge if it has orders. */

/** Draws a counter in as many rows as it has room for. @param {Shown} piece @param {number} h @returns {SVGElement} */
function drawCounter(piece, h) {
  const w = COUNTER, cut = piece.side === "union" ? 0 : Math.min(7, h / 4);
  // The fire level stands beside the formation.
  const state = piece.state?.[0], level = piece.level;
  const strength = piece.strength && !piece.staff ? String(piece.strength) : "";
  const counter = svg("g", { class: `counter ${piece.side} ${piece.ring ?? ""}`, "data-piece": piece.name },
    svg("path", { class: "blank", d: `M${cut},0H${w - cut}L${w},${cut}V${h - cut}L${w - cut},${h}H${cut}L0,${h - cut}V${cut}Z` }));
  counter.classList.toggle("ghost", !piece.at || piece.state?.includes("last-seen") === true);
  if (piece.staff || h < 32) {
    counter.append(armSymbol(piece, h / 2 - 4.5, 9, 9), fittedText(`${piece.name} ${strength}`.trim(), 43, h / 2, Math.min(13, h - 1), 56));
    return counter;
  }
  const band = h < 50 ? h / 2 : h / 3;
  counter.append(fittedText(piece.name, w / 2, band * 0.55, 15, w - 8), armSymbol(piece, band + 1, 24, band - 4), fittedText(strength, 50, band * 1.47, band + 1, 38));
  if (h >= 50) {
    const foot = fittedText(state ?? `${piece.formation ?? ""} ${level ?? ""}`.trim(), w / 2, band * 2.48, 12, w - 10);
    foot.classList.add(state ? "state" : "formation");
    counter.append(foot);
  }
  return counter;
}

/** A point on the counter's edge toward what it faces.
 * @param {Piece} piece @param {Point} at @param {Board} board @returns {SVGElement[]} */
function drawBearing(piece, at, board) {
  if (!piece.faces) return [];
  const ahead = board.point(piece.faces), angle = Math.atan2(ahead.y - piece.cell.y, ahead.x - piece.cell.x);
  const edge = Math.min(COUNTER / 2 / Math.abs(Math.cos(angle)), 31 / Math.abs(Math.sin(angle)));
  const transform = `translate(${at.x},${at.y}) rotate(${(angle * 180) / Math.PI}) translate(${edge},0)`;
  return [svg("path", { class: `facing ${piece.side}`, d: "M-10,-18L15,0L-10,18Z", transform })];
}

/** Draws the pieces that share a berth, leaders on top. @param {Shown[]} pile @param {Point} at @param {Board} board @returns {SVGElement} */
function drawStack(pile, at, board) {
  const strip = pile.some((piece) => !piece.staff) ? 18 : 28, troops = pile.filter((piece) => !piece.staff).length, room = pile.length > 2 ? 88 : 76;
  const flat = Math.min(strip, room / pile.length);
  const tall = Math.min(62, (room - flat * (pile.length - troops)) / Math.max(1, troops));
  let y = at.y + 4 - (flat * (pile.length - troops) + tall * troops) / 2;
  const counters = pile.map((piece) => {
    const height = piece.staff ? flat : tall, counter = drawCounter(piece, height);
    counter.setAttribute("transform", `translate(${at.x - COUNTER / 2},${y})`);
    if (piece.tick) counter.append(svg("circle", { class: `tick ${piece.tick}`, cx: -3, cy: piece.staff || height < 32 ? height / 2 : height - 3, r: 9 }));
    y += height;
    return counter;
  });
  return svg("g", { class: "stack" }, ...pile.flatMap((piece) => drawBearing(piece, at, board)), ...counters);
}

/** Draws every piece. In a roomy cell they stand in piles side by side. @param {Shown[]} pieces @param {Board} board @returns {SVGElement[]} */
export function drawCounters(pieces, board) {
  return [...new Set(pieces.map((piece) => piece.cell))].flatMap((cell) => {
    const here = pieces.filter((piece) => piece.cell === cell);
    here.sort((a, b) => Number(b.staff) - Number(a.staff) || (a.tier ?? 0) - (b.tier ?? 0));
    const depth = board.roomy ? Math.ceil(here.length / 6) : here.length, piles = Math.ceil(here.length / depth);
    const columns = piles > 4 ? 3 : Math.min(piles, 2), rows = Math.ceil(piles / columns);
    return Array.from({ length: piles }, (_, i) => {
      const at = { x: cell.x + ((i % columns) - (columns - 1) / 2) * 78, y: cell.y + (Math.floor(i / columns) - (rows - 1) / 2) * 80 };
      return drawStack(here.slice(i * depth, (i + 1) * depth), at, board);
    });
  });
}
