import { BERTH, enclose } from "./board.js";
import { byId } from "./dom.js";
import { Field } from "./field.js";
import { showPanels } from "./panels.js";
import { plannedScene } from "./scene.js";
import { answerTap } from "./taps.js";
/** @import { Board } from "./board.js" */
/** @import { Child } from "./dom.js" */
/** @import { Scene } from "./field.js" */
/** @import { Option } from "./taps.js" */

/**
 * @typedef {object} Host What a seat's page and the attached pad do differently.
 * @property {string} sendLabel
 * @property {() => Child[]} sendButtons
 * @property {() => {text: string, wanted: boolean}} status
 * @property {() => Child[]} [news] what to say first while no piece is chosen
 * @property {() => Child[]} [log] and what to say last
 * @property {() => Child[]} [alerts]
 * @property {{panel: () => Child[], scene: () => Scene | undefined}} [history]
 */

/** Tells a choice from the others of its plan, and finds it again in the next. @param {Choice} choice @returns {string} */
export function keyOf({ kind, piece, label }) {
  return [kind, piece, label].join("|");
}

/** What the player has chosen and is about to do. It knows no rules: every change to the sheet is one of the engine's choices. */
export class Pad {
  /** @param {Board} board @param {Position} position @param {Sheet} sheet @param {Host} host */
  constructor(board, position, sheet, host) {
    this.board = board;
    this.position = position;
    this.pieces = board.pieces(position);
    this.sheet = sheet;
    this.host = host;
    this.tab = "orders";
    /** The name of the chosen piece. */
    this.chosen = "";
    /** The key of a choice that waits for its tap. */
    this.askingKey = "";
    /** What the piece chosen before could do with the tap that chose this one. @type {Option | undefined} */
    this.instead = undefined;
    /** A tap that could mean several things. @type {{at: Point, options: Option[]} | undefined} */
    this.which = undefined;
    this.more = false;
    /** The last choice needs another before the line is legal. */
    this.partial = false;
    /** The sheet before each tap since the last typing. @type {{saved: string, chosen: string}[]} */
    this.past = [];
    /** Taps that wait for the plan on which they are to act. @type {(() => void)[]} */
    this.waiting = [];
    this.field = new Field(board, position, (tap) => this.act(() => answerTap(this, tap)));
    sheet.changed = () => this.catchUp();
    const typed = /** @type {HTMLTextAreaElement} */ (byId("typed"));
    typed.addEventListener("input", () => this.now(() => {
      this.forget();
      sheet.type(typed.value);
    }));
    byId("undo").addEventListener("click", () => this.act(() => this.undo()));
    addEventListener("keydown", (e) => e.key === "Escape" && e.target !== typed && this.now(() => this.choose(this.askingKey ? this.chosen : "")));
    byId("asleep").hidden = true;
    byId("pad").hidden = false;
  }

  /** @param {Position} position */
  follow(position) {
    this.position = position;
    this.pieces = this.board.pieces(position);
  }

  /** Begins on a new prompt: at its first question, or else at the front. @param {Position} position */
  begin(position) {
    this.follow(position);
    this.forget();
    this.now(() => this.choose(""));
    this.field.survey();
    this.act(() => this.visitOpenQuestion());
  }

  /** Drops all that was worked out from the sheet, which is changing otherwise than by a tap. */
  forget() {
    this.past = [];
    this.waiting = [];
    this.partial = false;
    this.instead = undefined;
  }

  /** @param {string | undefined} name @returns {Piece | undefined} */
  piece(name) {
    return this.pieces.find((piece) => piece.name === name);
  }

  /** @param {string} name @returns {Planned | undefined} */
  planned(name) {
    return this.sheet.plan.pieces.find((planned) => planned.name === name);
  }

  /** @param {string} name @returns {Line[]} the lines of a piece that are refused */
  refused(name) {
    const numbers = this.planned(name)?.lines ?? [];
    return this.sheet.plan.lines.filter((line) => line.refusal && (line.subject ? line.subject === name : numbers.includes(line.number)));
  }

  /** @returns {boolean} */
  get atQuestion() {
    return this.position.prompt?.kind === "question";
  }

  /** @returns {Choice[]} those of the chosen piece, or all the answers. While a plan is awaited, the last one's stay in sight. */
  get choices() {
    const { plan, fresh, pending } = this.sheet;
    return (fresh || pending) && (this.atQuestion || plan.piece === this.chosen) ? plan.choices : [];
  }

  /** @returns {Choice[]} those that a tap on the map makes at once */
  get onMap() {
    const { choices, chosen } = this, several = choices.some(({ piece }) => piece !== choices[0].piece);
    return choices.filter((choice) => !choice.ask && (!several || choice.piece === chosen));
  }

  /** @returns {Choice | undefined} */
  get asking() {
    return [...this.choices, ...this.sheet.plan.side].find((choice) => choice.ask && keyOf(choice) === this.askingKey);
  }

  /** @returns {string[]} the pieces that have several answers to choose from, and none chosen */
  get unanswered() {
    const answers = this.sheet.plan.choices.filter(({ kind }) => kind === "answer");
    return [...new Set(answers.map(({ piece }) => piece ?? ""))].filter((name) => {
      const own = answers.filter(({ piece }) => piece === name);
      return own.length > 1 && !own.some(({ on }) => on);
    });
  }

  /** @param {string} name or "" for none */
  choose(name) {
    Object.assign(this, { chosen: name, askingKey: "", instead: undefined, which: undefined, more: false, partial: false });
    this.sheet.look(this.piece(name)?.own ? name : "");
  }

  /** Chooses a piece and brings it into view, with the cells that would answer its question. @param {string} name */
  visit(name) {
    this.choose(name);
    this.tab = "orders";
    this.show();
    const shown = this.field.scene.pieces.find((piece) => piece.name === name);
    if (!shown) return;
    const { camera } = this.field, answers = this.choices.filter(({ kind, piece }) => kind === "answer" && piece === name);
    const cells = [shown.cell, ...answers.flatMap((answer) => answer.cells ?? []).flatMap((cell) => this.board.named.get(cell) ?? [])];
    if (cells.length === 1) camera.reveal(shown.cell);
    else if (!cells.every((cell) => camera.sees(cell))) camera.show(enclose(cells, 1.5 * BERTH), 0.6 * camera.readable, camera.readable);
  }

  visitOpenQuestion() {
    if (this.tab === "orders" && this.unanswered.length > 0) this.visit(this.unanswered[0]);
  }

  /** Changes the sheet, in a way that can be undone. @param {() => void} change */
  edit(change) {
    this.past.push({ saved: this.sheet.saved, chosen: this.chosen });
    this.instead = this.which = undefined;
    change();
  }

  undo() {
    const last = this.past.pop();
    if (!last) return;
    this.sheet.saved = last.saved;
    this.choose(last.chosen);
  }

  /** @param {Choice} choice @param {string} [object] the name of what was tapped or typed */
  take(choice, object = "") {
    this.edit(() => this.sheet.take(choice, object));
    Object.assign(this, { askingKey: "", tab: "orders", partial: choice.partial === true });
    if (choice.kind === "answer") this.waiting.unshift(() => this.visitOpenQuestion());
  }

  /** Does what a choice's button does. @param {string} key */
  press(key) {
    const choice = this.sheet.fresh && [...this.choices, ...this.sheet.plan.side].find((other) => keyOf(other) === key);
    if (!choice) return;
    if (choice.ask) this.askingKey = key;
    else this.take(choice, choice.units?.[0] ?? choice.cells?.[0]);
  }

  /** Does something that needs no plan, and shows what came of it. @param {() => void} action */
  now(action) {
    this.which = undefined;
    action();
    this.show();
  }

  /** Does something as soon as the plan is that of the sheet and the chosen piece, so that quick taps count as slow ones do. @param {() => void} action */
  act(action) {
    this.waiting.push(action);
    this.catchUp();
  }

  catchUp() {
    while (!this.sheet.pending && this.waiting.length > 0) this.waiting.shift()?.();
    this.show();
  }

  show() {
    showPanels(this);
    this.field.draw((this.tab === "history" && this.host.history?.scene()) || plannedScene(this));
  }
}
