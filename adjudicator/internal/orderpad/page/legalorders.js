import { Board } from "./board.js";
import { Sheet } from "./sheet.js";

/** What a piece may still do, given its line so far. All of it is looked up in the engine's lists. */
export class LegalOrders {
  /** @param {Piece} piece @param {Sheet} sheet @param {Board} board */
  constructor(piece, sheet, board) {
    this.piece = piece;
    this.sheet = sheet;
    this.plan = sheet.plan(piece.name);
    this.end = board.named.get(this.plan.to) ?? piece.cell;
    this.way = piece.ways.find((way) => way.before === this.plan.before && way.after === this.plan.after);
    // The way that it has begun comes first, then the simplest.
    this.ways = [...(this.way ? [this.way] : []), ...piece.ways.filter((way) => way.before === this.plan.before), ...piece.ways];
  }

  /** @param {Shape} cell @returns {Way | undefined} */
  wayTo(cell) {
    return this.ways.find((way) => way.reach.has(cell));
  }

  /** @returns {Set<Shape>} the other cells that it can get to */
  get reach() {
    return new Set(this.piece.ways.flatMap((way) => [...way.reach]).filter((cell) => cell.name !== this.piece.at));
  }

  /** @returns {Step[]} the attacks that it could make from where its move ends */
  get attacks() {
    const placed = this.piece.at !== "" || this.plan.to !== "";
    return (this.way?.targets ?? []).filter((target) => placed && target.from.has(this.end)).map(({ verb, unit }) => ({ verb, object: unit }));
  }

  /** @param {string} enemy @returns {Map<Shape, Way>} the cells from which it could attack, each with its best way there */
  approaches(enemy) {
    /** @type {Map<Shape, Way>} */
    const found = new Map();
    for (const way of [...this.ways].reverse()) {
      for (const target of way.targets) if (target.unit === enemy) target.from.forEach((cell) => found.set(cell, way));
    }
    return found;
  }

  /** @returns {string[]} the steps that could come before its move */
  get befores() {
    return [...new Set(this.piece.ways.map((way) => way.before))].filter(Boolean);
  }

  /** @returns {string[]} the steps that could end the move that it has been given */
  get afters() {
    const ways = this.piece.ways.filter((way) => this.plan.to && way.before === this.plan.before && way.reach.has(this.end));
    return [...new Set(ways.map((way) => way.after))].filter(Boolean);
  }

  /**
   * Changes the move, and drops each listed attack that could no longer be made.
   * @param {{before: string, after: string}} way @param {Shape} cell
   */
  move({ before, after }, cell) {
    const { piece, plan } = this;
    const there = piece.ways.find((way) => way.before === before && way.after === after)?.targets.filter((target) => target.from.has(cell)) ?? [];
    const listed = piece.ways.flatMap((way) => way.targets);
    /** @type {(step: Step, targets: Way["targets"]) => boolean} */
    const among = (step, targets) => targets.some((target) => target.verb === step.verb && target.unit === step.object);
    const steps = plan.steps.filter((step) => among(step, there) || !among(step, listed));
    this.sheet.amend(piece.name, { before, after, to: cell.name === piece.at ? "" : cell.name, steps });
  }

  /** Puts a step before the move, or takes it away. The move stays if it still can be made. @param {string} step */
  toggleBefore(step) {
    const before = this.plan.before === step ? "" : step;
    const kept = this.plan.to !== "" && this.piece.ways.some((way) => way.before === before && !way.after && way.reach.has(this.end));
    this.move({ before, after: "" }, kept ? this.end : this.piece.cell);
    if (!kept) this.sheet.amend(this.piece.name, { to: "" });
  }

  /** @param {Step} step @returns {boolean} */
  has(step) {
    return this.plan.steps.some(({ verb, object }) => verb === step.verb && object === step.object);
  }

  /** Adds a step, in place of any with the same verb. @param {Step} step */
  put(step) {
    const steps = [...this.plan.steps], at = steps.findIndex(({ verb }) => verb === step.verb);
    steps[at < 0 ? steps.length : at] = step;
    this.sheet.amend(this.piece.name, { steps });
  }

  /** @param {string} word */
  drop(word) {
    this.sheet.amend(this.piece.name, { steps: this.plan.steps.filter(({ verb }) => verb !== word) });
  }
}
