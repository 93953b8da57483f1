import { BERTH, distance } from "./board.js";
/** @import { Board } from "./board.js" */
/** @import { Camera } from "./camera.js" */

/** @typedef {[colour: string, width: number, dashes?: number[]]} Pen */

/** The pens for each kind of stroke, the lowest first. @type {Record<string, Pen[]>} */
const PENS = {
  run: [["#4f9dd0", 4]],
  creek: [["#27679b", 10], ["#6db3dc", 7]],
  ford: [["#62533a", 8, [3, 5]]],
  bridge: [["#1b1a18", 18]],
  lane: [["#7d6843", 2.5]],
  sunken: [["#62533a", 9, [3, 3]], ["#f7f2e2", 4]],
  road: [["#7d6843", 7], ["#fcf4d9", 4.5]],
  pike: [["#62533a", 9], ["#cfa15c", 6.5]],
  railroad: [["#2e3238", 2], ["#2e3238", 10, [1.6, 18]]],
  wall: [["#2e3238", 6], ["#c9c7c0", 3, [5, 3]]],
};

/** @type {Record<string, string>} */
const COVERS = { woods: "#6f9f5099", orchard: "#9dbf7c77", town: "#9a4a3855", rough: "#8b8b8866", marsh: "#6db3dc55", water: "#6db3dc" };

/** @param {CanvasRenderingContext2D} c @param {Point[]} points */
function tracePolygon(c, points) {
  points.forEach((p, i) => (i ? c.lineTo(p.x, p.y) : c.moveTo(p.x, p.y)));
  c.lineTo(points[0].x, points[0].y);
}

/** A Catmull-Rom curve through every point, as on the report's map; walls keep their corners.
 * @param {CanvasRenderingContext2D} c @param {Stroke} stroke */
function traceStroke(c, { kind, points }) {
  const bend = kind === "wall" || kind === "sunken" ? 0 : 1 / 6;
  c.moveTo(points[0].x, points[0].y);
  for (let i = 1; i < points.length; i++) {
    const a = points[i - 1], b = points[i], before = points[i - 2] ?? a, after = points[i + 1] ?? b;
    c.bezierCurveTo(a.x + (b.x - before.x) * bend, a.y + (b.y - before.y) * bend, b.x - (after.x - a.x) * bend, b.y - (after.y - a.y) * bend, b.x, b.y);
  }
}

/** Paints what never changes: the relief, cover, roads, cells and names. */
export class Ground {
  /** @param {HTMLElement} canvas @param {Board} board @param {() => void} loaded */
  constructor(canvas, board, loaded) {
    const context = canvas instanceof HTMLCanvasElement && canvas.getContext("2d");
    if (!context) throw new Error("this browser cannot draw the map");
    this.c = context;
    this.board = board;
    /** Names keep clear of these. @type {Piece[]} */
    this.pieces = [];
    this.relief = new Image();
    this.relief.onload = loaded;
    this.relief.src = board.relief;
  }

  /** @param {Camera} camera */
  paint({ view, zoom, frame }) {
    const { c, board } = this, { left, top, right, bottom } = board.bounds, scale = zoom * devicePixelRatio;
    c.canvas.width = frame.clientWidth * devicePixelRatio;
    c.canvas.height = frame.clientHeight * devicePixelRatio;
    c.setTransform(scale, 0, 0, scale, -view.left * scale, -view.top * scale);
    c.lineJoin = "round";
    c.textAlign = "center";
    c.rect(left, top, right - left, bottom - top);
    c.clip();
    if (this.relief.complete) c.drawImage(this.relief, left, top, right - left, bottom - top);
    const margin = BERTH * (board.roomy ? 4 : 1);
    /** @type {(p: Point) => boolean} */
    const shows = (p) => p.x > view.left - margin && p.x < view.right + margin && p.y > view.top - margin && p.y < view.bottom + margin;
    const patches = board.patches.filter(shows), cells = board.cells.filter(shows);
    this.paintCover(patches, zoom);
    this.paintStrokes(zoom);
    if (board.roomy) {
      // An area's border is bold, to be told from a lane.
      this.outline(cells, "#fffdf6", Math.max(10, 3 / zoom));
      this.outline(cells, "#2e3238", Math.max(4, 1.2 / zoom));
    } else {
      this.paintGrid(cells, patches, zoom);
    }
    this.paintLabels(board.labels.filter((label) => shows(label.points[0])), zoom);
    if (board.roomy) this.paintPlates(cells, zoom);
  }

  /** @param {Patch[]} patches @param {number} zoom */
  paintCover(patches, zoom) {
    const c = this.c;
    for (const [cover, colour] of Object.entries(COVERS)) {
      const covered = patches.filter((patch) => patch.cover === cover);
      c.beginPath();
      for (const patch of covered) tracePolygon(c, patch.outline);
      c.fillStyle = colour;
      c.fill();
      if (zoom < 0.3 || cover === "water") continue;
      // A few trees, houses or boulders, so that cover is not told by colour alone.
      c.beginPath();
      for (const patch of covered) {
        const size = distance(patch, patch.outline[0]) * (cover === "orchard" ? 0.06 : 0.1);
        for (const corner of patch.outline.slice(0, 6)) {
          const x = (patch.x + corner.x) / 2, y = (patch.y + corner.y) / 2;
          c.moveTo(x, y);
          if (cover === "woods" || cover === "orchard") c.arc(x, y, size, 0, 7);
          else c.rect(x - size, y - size / 2, 2 * size, cover === "marsh" ? size / 3 : size * 1.3);
        }
      }
      c.fillStyle = cover === "woods" ? "#39602f44" : cover === "orchard" ? "#39602faa" : colour.slice(0, 7);
      c.fill();
    }
  }

  /** @param {number} zoom */
  paintStrokes(zoom) {
    const c = this.c, weight = Math.max(1, 0.3 / zoom);
    for (const [kind, pens] of Object.entries(PENS)) {
      c.beginPath();
      for (const stroke of this.board.strokes) if (stroke.kind === kind) traceStroke(c, stroke);
      for (const [colour, width, dashes] of pens) {
        c.strokeStyle = colour;
        c.lineWidth = width * weight;
        c.setLineDash(dashes ?? []);
        if (!dashes || zoom >= 0.2) c.stroke();
      }
    }
    c.setLineDash([]);
  }

  /** @param {Shape[]} cells @param {Patch[]} patches @param {number} zoom */
  paintGrid(cells, patches, zoom) {
    const c = this.c;
    if (zoom < 0.18) return;
    this.outline(cells, "#62533a55", 1 / zoom);
    if (zoom < 0.38) return;
    c.fillStyle = "#4a3f2c";
    const size = Math.max(14, 8.5 / zoom);
    c.font = `${size}px sans-serif`;
    for (const cell of cells) c.fillText(cell.name, cell.x, cell.y - 47 + size);
    if (zoom < 0.64) return;
    c.fillStyle = "#7a5830";
    c.font = "italic 12px sans-serif";
    for (const patch of patches) c.fillText(String(patch.feet), patch.x + 16, patch.y + 40);
  }

  /** Puts each area's name on a plate, above any counters. @param {Shape[]} cells @param {number} zoom */
  paintPlates(cells, zoom) {
    const c = this.c, size = Math.max(26, 11 / zoom);
    c.font = `bold ${size}px sans-serif`;
    for (const cell of zoom < 0.11 ? [] : cells) {
      const note = this.board.notes[cell.name], words = note && zoom >= 0.3 ? `${cell.name}: ${note}` : cell.name;
      const held = this.pieces.filter((piece) => piece.cell === cell).length, width = c.measureText(words).width + size / 2;
      const y = cell.y - (held > 2 ? 80 : held > 0 ? 38 : 16) - size;
      c.fillStyle = "#fffdf6";
      c.fillRect(cell.x - width / 2, y - 0.15 * size, width, 1.15 * size);
      c.fillStyle = "#2e3238";
      c.fillText(words, cell.x, y + 0.8 * size);
    }
  }

  /** @param {Shape[]} cells @param {string} colour @param {number} width */
  outline(cells, colour, width) {
    this.c.beginPath();
    for (const cell of cells) tracePolygon(this.c, cell.outline);
    this.c.strokeStyle = colour;
    this.c.lineWidth = width;
    this.c.stroke();
  }

  /** Letters the places, leaving out any that would run into another. @param {Stroke[]} labels @param {number} zoom */
  paintLabels(labels, zoom) {
    const c = this.c, size = Math.max(15, 11 / zoom);
    /** @type {Box[]} */
    const taken = [];
    /** @type {(label: Stroke) => number} */
    const minor = (label) => Number(!["town", "hill", "ridge"].includes(label.kind));
    c.font = `italic bold ${size}px Georgia, serif`;
    c.lineWidth = size / 4;
    c.strokeStyle = "#f7f2e2cc";
    c.fillStyle = "#4a3f2c";
    for (const label of labels.sort((a, b) => minor(a) - minor(b))) {
      const covered = this.pieces.some(({ cell }) => distance(cell, label.points[0]) < BERTH / 2);
      const { x } = label.points[0], y = label.points[0].y + (covered ? 38 + 0.7 * size : 30), half = c.measureText(label.name).width / 2;
      const box = { left: x - half, right: x + half, top: y, bottom: y + 1.4 * size };
      if (minor(label) && zoom < 0.3) break;
      if (taken.some((b) => b.left < box.right && box.left < b.right && b.top < box.bottom && box.top < b.bottom)) continue;
      taken.push(box);
      c.strokeText(label.name, x, y);
      c.fillText(label.name, x, y);
    }
  }
}
