import { keep, recall } from "./kept.js";
/** @import { Board } from "./board.js" */

/** @typedef {[id: number, object: string]} Taken A choice, and the name of what was tapped for it. */

/**
 * The sheet of the attached pad. It makes its plan from the choices that the engine listed for each piece alone.
 * A line is a row of numbered slots, and a choice says which it writes and which it depends on.
 * @implements {Sheet}
 */
export class ListedSheet {
  /** @param {Board} board @param {Position} position @param {PackedChoices} packed */
  constructor(board, position, { table, of }) {
    this.board = board;
    this.pieces = board.pieces(position);
    // Another pad for the same ticket may number its choices otherwise.
    this.key = `adjutant ${position.reply.ticket} ${JSON.stringify([table, of]).length}`;
    /** @type {Choice[]} */
    this.table = table.map(({ cells, from, ...rest }, id) => ({ ...rest, id, cells: cells && board.cellNames(cells), from: from && board.cellNames(from) }));
    this.listed = new Map(Object.entries(of).map(([name, ids]) => [name, ids.map((id) => this.table[id])]));
    this.checked = false;
    this.fresh = true;
    this.pending = false;
    this.changed = () => {};
    this.text = "";
    this.piece = "";
    /** By piece, in the order of their lines. The side's own choices are under "". @type {Map<string, Taken[]>} */
    this.taken = new Map();
    this.plan = this.replan();
    this.saved = recall(this.key) ?? this.saved;
  }

  get saved() {
    return JSON.stringify({ text: this.text, taken: [...this.taken] });
  }

  set saved(json) {
    const { text, taken } = JSON.parse(json);
    this.taken = new Map(taken);
    this.type(text);
  }

  get lines() {
    return [...this.plan.lines.map(({ text }) => text), ...(this.text.trim() ? this.text.trim().split("\n").map((line) => line.trim()) : [])];
  }

  /** @param {string} text */
  type(text) {
    this.text = text;
    this.look(this.piece);
    keep(this.key, this.saved);
  }

  /** @param {string} piece */
  look(piece) {
    this.piece = piece;
    this.plan = this.replan();
  }

  /** @param {string} name @returns {Taken[]} what was tapped, or else what stands from before a pause */
  takenBy(name) {
    return this.taken.get(name) ?? (this.listed.get(name) ?? []).flatMap(({ on, id = 0 }) => (on ? [/** @type {Taken} */ ([id, ""])] : []));
  }

  /** @param {Taken[]} taken @returns {Record<string, string>} */
  slots(taken) {
    return Object.fromEntries(taken.flatMap(([id, object]) => Object.entries(this.table[id].set ?? {}).filter(([, text]) => text).map(([slot, text]) => [slot, text.split("{}").join(object)])));
  }

  /** @param {string} name @param {Taken[]} taken @returns {string} the cell where a piece ends its move */
  end(name, taken) {
    return taken.filter(([id]) => this.table[id].kind === "move").pop()?.[1] ?? this.pieces.find((piece) => piece.name === name)?.cell.name ?? "";
  }

  /** @param {Choice} choice @param {Taken[]} taken @returns {boolean} whether the slots hold what it depends on */
  suits({ when = {} }, taken) {
    const slots = this.slots(taken);
    return Object.entries(when).every(([slot, text]) => (text === "*" ? slot in slots : (slots[slot] ?? "") === text));
  }

  /** @param {string} name @param {Choice} choice @param {Taken[]} taken @returns {boolean} */
  open(name, choice, taken) {
    return this.suits(choice, taken) && (!choice.from || choice.from.includes(this.end(name, taken)));
  }

  /** @param {Choice} choice @param {string} object @returns {void} */
  take(choice, object) {
    const name = choice.kind === "side" || choice.kind === "answer" ? "" : this.piece, { id, set = {}, about } = choice;
    const move = about && this.plan.choices.find(({ kind, cells }) => kind === "move" && cells?.includes(object));
    if (move) this.take(move, object);
    if (id === undefined) return this.settle(name, []);
    const others = this.takenBy(name).filter(([other]) => other !== id);
    // An empty line would let an order from before a pause run, so the engine lists one that strikes it out.
    const strike = choice.kind !== "undo" && others.length === 0 && this.listed.get(name)?.find(({ kind }) => kind === "undo");
    if (choice.on && !choice.ask) return strike ? this.take(strike, "") : this.settle(name, others);
    this.settle(name, [...others.filter((other) => !Object.keys(this.slots([other])).some((slot) => slot in set)), [id, about ?? object]]);
  }

  /** Gives a piece its choices, less those that the others have closed. @param {string} name @param {Taken[]} taken @returns {void} */
  settle(name, taken) {
    const closed = taken.find(([id]) => !this.open(name, this.table[id], taken));
    if (closed) return this.settle(name, taken.filter((other) => other !== closed));
    if (taken.length > 0) this.taken.set(name, taken);
    else this.taken.delete(name);
    this.type(this.text);
  }

  /** @param {Line} line */
  replace({ subject = "", text }) {
    this.settle(subject, subject ? [] : this.takenBy("").filter((taken) => !Object.values(this.slots([taken])).includes(text)));
  }

  /** @param {string} name @returns {Choice[]} those that are open. Of two with one label it is the one taken, or else the first. */
  choicesOf(name) {
    const taken = this.takenBy(name);
    const open = (this.listed.get(name) ?? []).filter((choice) => this.open(name, choice, taken))
      .map((choice) => ({ ...choice, on: Boolean(choice.label) && taken.some(([id]) => id === choice.id) }));
    const offered = open.filter((choice) => {
      const alike = open.filter(({ label, piece }) => label === choice.label && piece === choice.piece);
      return !choice.label || choice === (alike.find(({ on }) => on) ?? alike[0]);
    });
    return [...offered, ...this.approaches(name, offered), ...(name && this.taken.has(name) ? [{ kind: "undo", label: "Undo" }] : [])];
  }

  /** @param {string} name @param {Choice[]} offered @returns {Choice[]} the attacks that a plain move would open, one for each other enemy */
  approaches(name, offered) {
    const reach = new Set(offered.flatMap(({ kind, cells = [], extra, unsure }) => (kind === "move" && !extra && !unsure ? cells : [])));
    const met = new Set(offered.flatMap(({ kind, units = [] }) => (kind === "attack" ? units : [])));
    return (this.listed.get(name) ?? []).flatMap((choice) => {
      const about = choice.units?.[0] ?? "", cells = choice.from?.filter((cell) => reach.has(cell)) ?? [];
      if (choice.kind !== "attack" || met.has(about) || cells.length === 0 || !this.suits(choice, this.takenBy(name))) return [];
      met.add(about);
      return [{ ...choice, label: `${choice.label}…`, about, cells, units: [], ask: `Tap the ${this.board.noun} to do it from.` }];
    });
  }

  /** @param {Piece} piece @returns {Arrow[]} straight ones, since the lists hold no paths */
  arrowsOf({ name, side, cell }) {
    const { board } = this, taken = this.takenBy(name), end = board.named.get(this.end(name, taken)) ?? cell;
    /** @type {(kind: string, from: Point, to: Point | undefined) => Arrow[]} */
    const arrow = (kind, from, to) => (to ? [{ kind, side, points: [from, to].map((p) => board.yards(p)) }] : []);
    const answers = this.takenBy("").filter(([id]) => this.table[id].piece === name);
    return [...arrow("move", cell, end), ...[...taken, ...answers].flatMap(([id, object]) => {
      const { kind, units } = this.table[id], aim = object || (units?.[0] ?? "");
      const to = this.pieces.find((piece) => piece.name === aim)?.cell ?? board.named.get(aim) ?? board.labels.find((label) => label.name === aim)?.points[0];
      return kind === "move" ? [] : arrow(kind === "attack" ? "fire" : "aim", end, to);
    })];
  }

  /** @returns {Plan} */
  replan() {
    /** @type {(name: string) => string[]} */
    const parts = (name) => Object.values(this.slots(this.takenBy(name)));
    /** @type {(name: string) => string} */
    const order = (name) => `${name} ${parts(name).join(", ")}`;
    const named = [...this.taken.keys()].filter((name) => name && parts(name).length > 0), side = this.choicesOf("");
    const lines = [...named.map((name) => ({ subject: name, text: order(name) })), ...parts("").map((text) => ({ text }))];
    const ends = this.pieces.filter(({ own }) => own).map(({ name, staff, cell }) => ({ name, staff, from: cell.name, at: this.end(name, this.takenBy(name)) }));
    const pieces = ends.filter(({ name }) => parts(name).length > 0).map(({ name, staff, from, at }) => {
      const mates = ends.filter((other) => other.at === at && other.name !== name && !other.staff && !staff && (at !== from || at !== other.from));
      return {
        name, at, order: order(name), kept: !named.includes(name), lines: named.includes(name) ? [named.indexOf(name) + 1] : [],
        notes: mates.length > 0 ? [`It ends with ${mates.map((mate) => mate.name).join(" and ")}. Whether they may stand and fight together, the check will tell.`] : [],
      };
    });
    return {
      ok: true, lines: lines.map((line, i) => ({ ...line, number: i + 1, reading: line.text })), faults: [], staff: [], idle: [],
      pieces, arrows: this.pieces.flatMap((piece) => this.arrowsOf(piece)), piece: this.piece,
      choices: [...(this.piece ? this.choicesOf(this.piece) : []), ...side.filter(({ kind }) => kind === "answer")],
      side: side.filter(({ kind }) => kind !== "answer"),
    };
  }
}
