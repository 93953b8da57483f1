import { distance } from "./board.js";
import { fittedText } from "./counters.js";
import { pointList, svg } from "./dom.js";
/** @import { Board } from "./board.js" */

/** The objectives, breastworks and the like. @param {Board} board @param {Position} position @returns {SVGElement[]} */
export function drawMarkers(board, position) {
  return (position.markers ?? []).flatMap(({ kind, cell, side }) => {
    const at = board.named.get(cell), scores = kind === "objective";
    if (!at) return [];
    const sign = svg("g", { class: `marker ${scores ? "star" : ""} ${side ?? ""}` }, fittedText(scores ? "★" : kind, at.x, at.y, scores ? 40 : 16, 80));
    return scores ? [svg("polygon", { class: "objective", points: pointList(at.outline) }), sign] : [sign];
  });
}

/** Darkens all of the map but the cells that may be tapped.
 * @param {Board} board @param {Map<string, string>} lit the class of each, by name @returns {SVGElement} */
export function drawLit(board, lit) {
  const { left, top, right, bottom } = board.bounds, cells = [...lit.keys()].flatMap((name) => board.named.get(name) ?? []);
  const holes = cells.map((cell) => `M${pointList(cell.outline)}Z`).join("");
  return svg("g", {}, cells.length > 0 && svg("path", { class: "veil", d: `M${left},${top}H${right}V${bottom}H${left}Z${holes}` }),
    ...cells.map((cell) => lit.get(cell.name) && svg("polygon", { class: lit.get(cell.name), points: pointList(cell.outline), "data-cell": cell.name })));
}

/** The outline that a piece leaves where it began. @param {Piece} piece @returns {SVGElement} */
export function drawOrigin({ cell, side }) {
  return svg("rect", { class: `origin ${side}`, x: cell.x - 24, y: cell.y - 18, width: 48, height: 40, rx: 6 });
}

/** @param {Point} from @param {Point} to @param {number} length @returns {Point} */
function toward(from, to, length) {
  const part = length / distance(from, to);
  return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
}

/** @param {Board} board @param {Arrow} arrow @param {boolean} past @returns {SVGElement[]} */
export function drawArrow(board, { kind, side, points }, past) {
  const path = points.map((p) => board.point(p)).filter((p, i, all) => i === 0 || distance(p, all[i - 1]) > 1);
  if (path.length < 2) return [];
  const [last, end] = path.slice(-2), tip = toward(end, last, 30), angle = (Math.atan2(end.y - last.y, end.x - last.x) * 180) / Math.PI;
  const line = pointList([toward(path[0], path[1], 40), ...path.slice(1, -1), toward(end, last, 50)]);
  return [svg("g", { class: `arrow ${kind} ${side} ${past ? "past" : ""}` }, svg("polyline", { class: "casing", points: line }), svg("polyline", { points: line }),
    svg("path", { class: "head", d: "M0,0L-25,-15V15Z", "stroke-dasharray": "none", transform: `translate(${tip.x},${tip.y}) rotate(${angle})` }))];
}
