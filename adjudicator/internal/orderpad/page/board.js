export const BERTH = 100;

/** @param {Runs} runs @returns {number[]} */
function unroll(runs) {
  const numbers = [];
  for (let i = 0, last = 0; i < runs.length; i += 2) {
    for (let n = 0; n < runs[i + 1]; n++) numbers.push((last += runs[i]));
  }
  return numbers;
}

/** @param {Point[]} points @param {number} [margin] @returns {Box} */
export function enclose(points, margin = 0) {
  const xs = points.map((p) => p.x), ys = points.map((p) => p.y);
  return { left: Math.min(...xs) - margin, top: Math.min(...ys) - margin, right: Math.max(...xs) + margin, bottom: Math.max(...ys) + margin };
}

/** @param {Point} a @param {Point} b @returns {number} */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** @param {Point[]} outline @param {Point} p @returns {boolean} */
function surrounds(outline, p) {
  return outline.reduce((inside, a, i) => {
    const b = outline[(i + 1) % outline.length];
    return inside !== (a.y > p.y !== b.y > p.y && p.x < a.x + ((b.x - a.x) * (p.y - a.y)) / (b.y - a.y));
  }, false);
}

/** The map, unpacked into the page's own measure. */
export class Board {
  /** @param {PackedBoard} packed */
  constructor(packed) {
    this.scale = BERTH / packed.berth;
    this.noun = packed.noun;
    this.notes = packed.notes;
    this.roomy = packed.roomy;
    this.credits = packed.credits ?? [];
    this.relief = `data:image/jpeg;base64,${packed.relief}`;
    this.bounds = enclose(this.points(packed.bounds));
    this.cells = this.shapes(packed.cells);
    this.named = new Map(this.cells.map((cell) => [cell.name, cell]));
    const cover = unroll(packed.cover);
    /** @type {Patch[]} */
    this.patches = this.shapes(packed.patches).map((shape, i) => ({ ...shape, feet: packed.feet[i], cover: packed.covers[cover[i]] }));
    /** @type {(s: PackedStroke) => Stroke} */
    const stroke = (s) => ({ kind: s.kind, name: s.name ?? "", points: this.points(s.points) });
    this.strokes = packed.strokes.map(stroke);
    this.labels = packed.labels.map(stroke);
  }

  /** @param {Point} yards east and north @returns {Point} */
  point(yards) {
    return { x: yards.x * this.scale, y: -yards.y * this.scale };
  }

  /** @param {Point} point @returns {Point} east and north */
  yards(point) {
    return { x: point.x / this.scale, y: -point.y / this.scale };
  }

  /** @param {number[]} flat @returns {Point[]} */
  points(flat) {
    return Array.from({ length: flat.length / 2 }, (_, i) => this.point({ x: flat[2 * i], y: flat[2 * i + 1] }));
  }

  /** @param {PackedShapes} packed @returns {Shape[]} */
  shapes(packed) {
    const [stem, number, x, y, outline] = [packed.stem, packed.number, packed.x, packed.y, packed.outline].map(unroll);
    const outlines = packed.outlines.map((flat) => this.points(flat));
    return stem.map((_, i) => {
      const centre = this.point({ x: x[i], y: y[i] });
      const corners = outlines[outline[i]].map((p) => ({ x: centre.x + p.x, y: centre.y + p.y }));
      return { ...centre, name: packed.stems[stem[i]] + (number[i] < 0 ? "" : number[i]), outline: corners };
    });
  }

  /** @param {Runs} runs @returns {string[]} */
  cellNames(runs) {
    return unroll(runs).map((i) => this.cells[i].name);
  }

  /** @param {Point} p @returns {Shape | undefined} */
  cellAt(p) {
    return this.cells.find((cell) => surrounds(cell.outline, p));
  }

  /** @param {Position} position @returns {Piece[]} */
  pieces(position) {
    return position.pieces.flatMap((counter) => {
      const cell = this.named.get(counter.at || (counter.entry ?? ""));
      return cell ? [{ ...counter, cell, own: counter.side === position.viewer, staff: counter.kind === "leader" || counter.kind === "hq" }] : [];
    });
  }
}
