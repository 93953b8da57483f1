import { distance } from "./board.js";
import { fittedText } from "./counters.js";
import { svg, pointList } from "./dom.js";
import { Pad } from "./pad.js";

/** @param {Shape} cell @param {string} kind @returns {SVGElement} */
export function markCell(cell, kind) {
  return svg("polygon", { class: kind, points: pointList(cell.outline), "data-cell": cell.name });
}

/** Darkens all of the map but some cells. @param {Box} map @param {Set<Shape>} lit @returns {SVGElement} */
export function drawShade({ left, top, right, bottom }, lit) {
  const holes = [...lit].map((cell) => `M${pointList(cell.outline)}Z`).join("");
  return svg("path", { class: "veil", d: `M${left},${top}H${right}V${bottom}H${left}Z${holes}` });
}

/** @param {Point} from @param {Point} to @param {string} kind @returns {SVGElement} */
export function drawArrow(from, to, kind) {
  const length = distance(from, to), tip = Math.max(68, length - 34), neck = tip - 26;
  const transform = `translate(${from.x},${from.y}) rotate(${(Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI})`;
  return svg("path", { class: `arrow ${kind}`, transform, d: `M36,-4H${neck}V-14L${tip},0L${neck},14V4H36Z` });
}

/** What lies under the counters: objectives, markers, and the cells that may be tapped. @param {Pad} pad @returns {SVGElement[]} */
export function drawMarks(pad) {
  const { board, position, legal } = pad;
  /** @type {SVGElement[]} */
  const marks = [];
  for (const { kind, cell, side } of position.markers ?? []) {
    const at = board.named.get(cell);
    if (!at) continue;
    if (kind === "objective") marks.push(svg("polygon", { class: "objective", points: pointList(at.outline) }));
    const sign = fittedText(kind === "objective" ? "★" : kind, at.x, at.y, kind === "objective" ? 40 : 16, 80);
    marks.push(svg("g", { class: `marker ${side ?? ""}` }, sign));
  }
  if (legal && !pad.asking) {
    const approaches = legal.approaches(pad.pendingTarget);
    if (legal.reach.size > 0) marks.unshift(drawShade(board.bounds, legal.reach.add(legal.piece.cell)));
    for (const cell of new Set([...legal.reach, ...approaches.keys()])) {
      const changed = legal.wayTo(cell)?.before !== legal.plan.before;
      marks.push(markCell(cell, approaches.has(cell) ? "reach approach" : changed ? "reach changed" : "reach"));
    }
  }
  const answers = pad.answerCells();
  if (answers.length > 0) marks.unshift(drawShade(board.bounds, new Set(answers.map(({ cell }) => cell))));
  for (const { cell, index, answer } of answers) marks.push(markCell(cell, pad.sheet.answers[index] === answer ? "reach approach" : "reach"));
  return marks;
}

/** What lies over the counters: each line of the sheet, as arrows. @param {Pad} pad @returns {SVGElement[]} */
export function drawPlans({ board, pieces, sheet }) {
  return pieces.flatMap((piece) => {
    const plan = sheet.plan(piece.name), end = board.named.get(plan.to) ?? piece.cell;
    const answers = (sheet.position.prompt.questions ?? []).flatMap(({ unit }, i) => (unit === piece.name ? sheet.answers[i]?.split(" ").slice(2) ?? [] : []));
    const drawn = [...plan.steps.map((step) => step.object), ...answers].flatMap((object) => {
      const other = pieces.find((p) => p.name === object);
      const to = other?.cell ?? board.named.get(object) ?? board.labels.find((label) => label.name === object)?.points[0];
      return to && distance(end, to) > 1 ? [drawArrow(end, to, other && !other.own && !piece.staff ? "attack" : "aim")] : [];
    });
    if (!plan.to) return drawn;
    const y = end.y + (piece.staff ? -22 : 4);
    const plate = svg("g", { class: "plate" }, svg("rect", { x: end.x - 37, y: y - 12, width: 74, height: 24, rx: 4 }), fittedText(piece.name, end.x, y, 15, 68));
    return [...(end === piece.cell ? [] : [drawArrow(piece.cell, end, piece.side)]), plate, ...drawn];
  });
}

/** Rings the chosen counter, those with orders, and those that could be attacked. @param {Pad} pad */
export function ringCounters({ chosen, legal, sheet }) {
  const near = legal?.attacks.map((step) => step.object) ?? [];
  const far = legal?.piece.ways.flatMap((way) => way.targets.map((target) => target.unit)) ?? [];
  for (const counter of document.querySelectorAll("[data-piece]")) {
    const name = counter.getAttribute("data-piece") ?? "";
    counter.classList.toggle("chosen", name === chosen?.name);
    counter.classList.toggle("ordered", sheet.plans.has(name));
    counter.classList.toggle("near", near.includes(name));
    counter.classList.toggle("far", far.includes(name));
  }
}
