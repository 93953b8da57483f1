import { BERTH, enclose, distance, Board } from "./board.js";
import { Camera } from "./camera.js";
import { drawCounters } from "./counters.js";
import { byId, html, button } from "./dom.js";
import { Ground } from "./ground.js";
import { LegalOrders } from "./legalorders.js";
import { drawMarks, drawPlans, ringCounters } from "./marks.js";
import { showPanel } from "./panel.js";
import { Sheet } from "./sheet.js";
/** @import { Child } from "./dom.js" */

/** The page's state, and what a tap on the map does to it. */
export class Pad {
  /** @param {Board} board @param {Position} position */
  constructor(board, position) {
    this.board = board;
    this.position = position;
    this.pieces = board.pieces(position);
    this.sheet = new Sheet(position);
    this.turn = position.prompt.kind === "turn";
    this.tab = "orders";
    /** @type {Piece | undefined} */
    this.chosen = undefined;
    /** The piece chosen before, which may have been meant to join this one. @type {Piece | undefined} */
    this.joiner = undefined;
    /** An enemy that the chosen piece must move to attack. */
    this.pendingTarget = "";
    /** A verb that waits for its object. @type {Verb | undefined} */
    this.asking = undefined;
    this.more = false;
    this.painting = false;
    this.ground = new Ground(byId("ground"), board, this.pieces, () => this.repaint());
    this.camera = new Camera(byId("map"), board, () => this.repaint(), (at, on) => {
      const name = on.closest("[data-piece]")?.getAttribute("data-piece"), piece = this.pieces.find((p) => p.name === name);
      const cell = piece?.cell ?? board.cellAt(at);
      if (cell) this.change(() => this.tap(cell, piece));
    });
    byId("counters").append(...drawCounters(this.pieces, board));
  }

  /** @returns {LegalOrders | undefined} */
  get legal() {
    return this.turn && this.chosen?.own ? new LegalOrders(this.chosen, this.sheet, this.board) : undefined;
  }

  /** @returns {{cell: Shape, index: number, answer: string}[]} the cells that the answers for the chosen piece name */
  answerCells() {
    return (this.position.prompt.questions ?? []).flatMap(({ unit, answers }, index) => answers.flatMap((answer) => {
      const cell = this.board.named.get(answer.slice(answer.lastIndexOf(" ") + 1));
      return cell && unit === this.chosen?.name && answers.length > 1 ? [{ cell, index, answer }] : [];
    }));
  }

  /** @param {Piece | undefined} piece */
  choose(piece) {
    Object.assign(this, { chosen: piece, joiner: undefined, pendingTarget: "", asking: undefined, more: false, tab: "orders" });
  }

  /** @param {Shape} cell @param {Piece | undefined} piece */
  tap(cell, piece) {
    const legal = this.legal, way = legal?.wayTo(cell), answer = this.answerCells().find((a) => a.cell === cell);
    this.tab = "orders";
    if (answer) {
      this.answer(answer.index, answer.answer);
    } else if (legal && this.asking) {
      this.supply(legal, this.asking, cell, piece);
    } else if (legal && piece && !piece.own && legal.approaches(piece.name).size > 0) {
      this.attack(legal, piece.name);
    } else if (legal && way && (!piece || legal.approaches(this.pendingTarget).has(cell))) {
      legal.move(legal.approaches(this.pendingTarget).get(cell) ?? way, cell);
      const moved = this.legal;
      if (moved?.attacks.some((step) => step.object === this.pendingTarget)) this.attack(moved, this.pendingTarget);
      this.pendingTarget = "";
    } else {
      const before = this.chosen, tapped = piece ?? this.pieces.find((p) => p.cell === cell);
      this.choose(tapped === before ? undefined : tapped);
      if (way && before?.cell !== cell) this.joiner = before;
    }
  }

  /** Answers a question, and goes on to the next that is open. @param {number} index @param {string} line */
  answer(index, line) {
    this.sheet.answers[index] = line;
    const next = this.sheet.open[0] ?? this.position.prompt.questions?.[index], piece = this.pieces.find(({ name }) => name === next?.unit);
    if (piece) this.visit(piece);
  }

  /** Makes the first attack listed, or shows from where one could be made. @param {LegalOrders} legal @param {string} enemy */
  attack(legal, enemy) {
    const step = legal.attacks.find(({ object }) => object === enemy);
    this.pendingTarget = step ? "" : enemy;
    if (step) legal.put(step);
  }

  /** Gives a verb the object that was tapped. @param {LegalOrders} legal @param {Verb} verb @param {Shape} cell @param {Piece | undefined} piece */
  supply(legal, verb, cell, piece) {
    const object = verb.takes === "unit" ? piece?.name : (verb.takes !== "cell" && piece?.name) || cell.name;
    if (!object) return;
    const before = verb.takes === "words" ? legal.plan.steps.find((step) => step.verb === verb.word)?.object ?? "" : "";
    legal.put({ verb: verb.word, object: `${before} ${object}`.trim() });
    if (verb.takes !== "words") this.asking = undefined;
  }

  /** Does something, and shows what came of it. @param {() => void} action */
  change(action) {
    action();
    this.sheet.save();
    byId("marks").replaceChildren(...drawMarks(this));
    byId("plans").replaceChildren(...drawPlans(this));
    ringCounters(this);
    showPanel(this);
  }

  /** @param {Child} label @param {() => void} action @param {boolean} [pressed] @returns {HTMLButtonElement} */
  button(label, action, pressed) {
    return button(label, () => this.change(action), pressed);
  }

  /** Chooses a piece and brings it into view. @param {Piece} piece */
  visit(piece) {
    this.choose(piece);
    this.camera.reveal(piece.cell);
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

/** Begins at the question, or at all the pieces if they can be read, or else where the armies are closest. @param {Pad} pad @param {Box} all */
export function firstView(pad, all) {
  const asked = pad.pieces.find((piece) => piece.name === pad.sheet.open[0]?.unit);
  const enemies = pad.pieces.filter((piece) => !piece.own);
  const gaps = pad.pieces.filter((piece) => piece.own).map(({ cell }) => ({ cell, gap: Math.min(1e9, ...enemies.map((enemy) => distance(cell, enemy.cell))) }));
  const front = gaps.sort((a, b) => a.gap - b.gap)[0];
  pad.change(() => pad.choose(asked));
  if (asked) pad.camera.show(enclose([asked.cell, ...pad.answerCells().map(({ cell }) => cell)], 2 * BERTH), pad.camera.readable);
  else if (!front || pad.camera.fitting(all) >= 0.8 * pad.camera.readable) pad.camera.show(all);
  else pad.camera.show(enclose(pad.pieces.map(({ cell }) => cell).filter((cell) => distance(cell, front.cell) < 5.5 * BERTH), BERTH), pad.camera.readable);
}

export function openPad() {
  /** @type {Position} */
  const position = JSON.parse(byId("position").textContent ?? "");
  const board = new Board(JSON.parse(byId("board").textContent ?? ""));
  byId("asleep").hidden = true;
  byId("pad").hidden = false;
  byId("heading").append(html("b", {}, position.title), ` ${position.clock}`);
  byId("credits").append(board.credits.join(" "));
  const pad = new Pad(board, position), all = enclose([board.point(position.focus.min), board.point(position.focus.max), ...pad.pieces.filter((piece) => piece.entry).map(({ cell }) => cell)], BERTH * (board.roomy ? 2 : 0.8));
  byId("zoom-in").addEventListener("click", () => pad.camera.scale(1.5));
  byId("zoom-out").addEventListener("click", () => pad.camera.scale(1 / 1.5));
  byId("zoom-all").addEventListener("click", () => pad.camera.show(all));
  firstView(pad, all);
}
