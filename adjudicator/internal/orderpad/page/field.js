import { BERTH, distance, enclose } from "./board.js";
import { Camera } from "./camera.js";
import { drawCounters } from "./counters.js";
import { byId, fill, svg } from "./dom.js";
import { Ground } from "./ground.js";
import { drawArrow, drawLit, drawMarkers, drawOrigin } from "./marks.js";
/** @import { Board } from "./board.js" */
/** @import { Shown } from "./counters.js" */

/**
 * @typedef {object} Scene All that is drawn on the ground.
 * @property {Position} position
 * @property {Shown[]} pieces
 * @property {Piece[]} [origins] the pieces that are shown elsewhere, where they began
 * @property {Map<string, string>} [lit]
 * @property {Arrow[]} [arrows] what is planned; without it, the position's arrows show what has happened
 */

/**
 * @typedef {object} Tap
 * @property {string} cell
 * @property {string[]} pieces those that the finger may have meant
 * @property {boolean} direct it was on a counter, and not beside it
 * @property {Point} [pixel]
 */

/** @param {Arrow} arrow @returns {boolean} */
function isAttack({ kind }) {
  return kind === "fire" || kind === "melee";
}

/** The map on the screen. */
export class Field {
  /** @param {Board} board @param {Position} position @param {(tap: Tap) => void} tapped */
  constructor(board, position, tapped) {
    this.board = board;
    /** @type {Scene} */
    this.scene = { position, pieces: [] };
    this.painting = false;
    this.ground = new Ground(byId("ground"), board, () => this.repaint());
    this.camera = new Camera(byId("map"), board, () => this.repaint(), (pixel) => {
      const tap = this.tapAt(pixel);
      if (tap) tapped(tap);
    });
    byId("credits").append(board.credits.join(" "));
    byId("zoom-in").addEventListener("click", () => this.camera.scale(1.5));
    byId("zoom-out").addEventListener("click", () => this.camera.scale(1 / 1.5));
    byId("zoom-all").addEventListener("click", () => this.camera.show(this.whole));
  }

  /** @param {Point} pixel @returns {Tap | undefined} */
  tapAt(pixel) {
    const { board, scene: { pieces } } = this, stack = document.elementFromPoint(pixel.x, pixel.y)?.closest(".counter")?.parentElement;
    const names = [...(stack?.querySelectorAll(".counter") ?? [])].map((counter) => counter.getAttribute("data-piece") ?? "");
    const cell = pieces.find(({ name }) => name === names[0])?.cell ?? board.cellAt(this.camera.spot(pixel));
    const beside = board.roomy ? [] : pieces.filter((piece) => piece.cell === cell).map(({ name }) => name);
    return cell && { cell: cell.name, pieces: stack ? names : beside, direct: Boolean(stack), pixel };
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { board } = this, { position, pieces, origins = [], lit = new Map() } = scene, past = !scene.arrows, arrows = scene.arrows ?? position.arrows ?? [];
    /** Only planned attacks are drawn over the counters. @type {(over: boolean) => SVGElement} */
    const layer = (over) => svg("g", {}, ...arrows.filter((arrow) => over === (!past && isAttack(arrow))).flatMap((arrow) => drawArrow(board, arrow, past)));
    fill("marks", [drawLit(board, lit), svg("g", {}, ...drawMarkers(board, position), ...origins.map(drawOrigin)), layer(false)]);
    fill("counters", drawCounters(pieces, board));
    fill("attacks", [layer(true)]);
    const moved = pieces.length !== this.scene.pieces.length || pieces.some((piece, i) => piece.cell !== this.scene.pieces[i].cell);
    this.scene = scene;
    this.ground.pieces = pieces;
    if (moved) this.repaint();
  }

  /** @returns {Box} the pieces and objectives that matter */
  get whole() {
    const { board, scene: { position: { focus }, pieces } } = this;
    return enclose([board.point(focus.min), board.point(focus.max), ...pieces.filter((piece) => piece.own).map(({ cell }) => cell)], BERTH * (board.roomy ? 2 : 0.8));
  }

  /** Shows all the pieces if they can be read, or else the player's own where the armies are closest. */
  survey() {
    const { camera, whole, scene: { pieces } } = this, enemies = pieces.filter((piece) => !piece.own), own = pieces.filter((piece) => piece.own);
    const gaps = (own.some((piece) => piece.ready) ? own.filter((piece) => piece.ready) : own)
      .map(({ cell }) => ({ cell, gap: Math.min(1e9, ...enemies.map((enemy) => distance(cell, enemy.cell))) }));
    const front = gaps.sort((a, b) => a.gap - b.gap)[0]?.cell;
    if (!front || camera.fitting(whole) >= 0.8 * camera.readable) return camera.show(whole);
    const near = (0.65 * Math.min(camera.frame.clientWidth, camera.frame.clientHeight)) / (0.8 * camera.readable);
    camera.show(enclose(pieces.map(({ cell }) => cell).filter((cell) => distance(cell, front) < near), BERTH), 0.8 * camera.readable, camera.readable);
  }

  /** Pans to a position's fighting, or else to its moves, unless most of that is in view. @param {Position} position */
  followAction({ arrows = [] }) {
    const { board, camera } = this, fights = arrows.filter(isAttack);
    const ends = (fights.length > 0 ? fights : arrows).map(({ points }) => board.point(points[points.length - 1]));
    /** @type {(p: Point) => number} */
    const spread = (p) => ends.reduce((sum, other) => sum + distance(p, other), 0);
    if (2 * ends.filter((p) => camera.sees(p)).length < ends.length) camera.go(ends.reduce((best, p) => (spread(p) < spread(best) ? p : best)), camera.zoom);
  }

  /** Paints the map once for each frame of the screen, however often it is asked. */
  repaint() {
    if (this.painting) return;
    this.painting = true;
    requestAnimationFrame(() => {
      this.painting = false;
      const { view, zoom } = this.camera;
      byId("world").setAttribute("transform", `scale(${zoom}) translate(${-view.left},${-view.top})`);
      this.ground.paint(this.camera);
    });
  }
}
