import { passages, rewrite } from "./rewrite.js";
/** @import { Server } from "./server.js" */

/** How long typing must rest before it is checked, and how long a failed check waits, in milliseconds. */
const REST = 300, RETRY = 2000;

/** @type {Plan} */
const NO_PLAN = { ok: false, lines: [], faults: [], staff: [], idle: [], pieces: [], arrows: [], piece: "", choices: [], side: [] };

/**
 * The sheet of a seat's page. It is only text, which the engine reads after each change.
 * @implements {Sheet}
 */
export class CheckedSheet {
  /** @param {Server} server @param {State} state @param {() => void} written @param {() => void} outdated called when the game has moved on */
  constructor(server, state, written, outdated) {
    this.server = server;
    this.state = state;
    this.written = written;
    this.outdated = outdated;
    this.checked = true;
    this.text = "";
    this.piece = "";
    this.plan = NO_PLAN;
    /** The question that the plan answers. */
    this.answered = "";
    /** A text that proved to hold no order. It goes by itself, as a command such as "concede" must. @type {string | undefined} */
    this.noOrders = undefined;
    this.failed = false;
    this.asking = false;
    this.timer = 0;
    this.changed = () => {};
  }

  get lines() {
    return this.text.trim() ? this.text.trimEnd().split("\n") : [];
  }

  get saved() {
    return this.text;
  }

  set saved(text) {
    this.write(text, 0);
  }

  /** The lines that go before a player's own. Without "clear", a draft that the referee holds would run too. */
  get lead() {
    return (this.state.position.prompt || this.state.draft?.length) && this.text !== this.noOrders ? ["clear"] : [];
  }

  /** @returns {{ticket: string, orders: string}} what is checked, and then sent */
  get request() {
    const { ticket, position } = this.state, lines = this.lines.length === 0 && position.prompt?.kind === "turn" ? ["pass"] : this.lines;
    return { ticket: ticket ?? position.reply.ticket, orders: [...this.lead, ...lines].join("\n") };
  }

  get question() {
    return JSON.stringify([this.request, this.piece, this.state.entry]);
  }

  get fresh() {
    return this.answered === this.question;
  }

  get pending() {
    return !this.fresh && !this.failed && !this.server.gone;
  }

  /** @param {State} state */
  moveOn(state) {
    if (state.entry !== this.state.entry) Object.assign(this, { plan: NO_PLAN, noOrders: undefined, failed: false });
    this.state = state;
    this.checkIn(0);
  }

  /** @param {string} text */
  type(text) {
    this.write(text, REST);
  }

  /** @param {string} text @param {number} rest */
  write(text, rest) {
    this.text = text;
    this.written();
    this.checkIn(rest);
  }

  /** @param {string} piece */
  look(piece) {
    this.piece = piece;
    this.checkIn(0);
  }

  /** @param {Choice} choice @param {string} object */
  take({ drop = [], text }, object) {
    this.put(drop, text ? [text.split("{}").join(object)] : []);
  }

  /** @param {Line} line @param {string[]} lines */
  replace(line, lines) {
    this.put([line.number], lines);
  }

  /** Puts lines in the place of the first of those numbered, and drops the others. @param {number[]} numbers @param {string[]} added */
  put(numbers, added) {
    // A referee's command is more than the order that it may hold, so it stays as it was typed.
    const read = this.plan.lines.map((line) => (this.state.seat === "referee" ? { ...line, reading: "" } : line));
    const text = rewrite(passages(this.lines, read, this.lead.length + 1), numbers, added).join("\n").trim();
    this.write(text && `${text}\n`, 0); // The last line break is where typing goes on.
  }

  /** Adds the lines on which the engine has no verdict, so that all that would be sent is shown. @param {Line[]} verdicts @returns {Line[]} */
  withCommands(verdicts) {
    return passages(this.lines, verdicts, this.lead.length + 1).flatMap(({ number, typed: [text], read }) => (read.length > 0 || !text.trim() ? read : [{ number, text, command: true }]));
  }

  /** @param {number} delay */
  checkIn(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.check(), delay);
  }

  async check() {
    if (this.asking || this.fresh || this.server.gone) return;
    const { question, request, piece } = this;
    this.asking = true;
    /** @type {import("./server.js").Answer<Checked>} */
    const { body } = request.orders ? await this.server.ask("check", { ...request, piece }) : { status: 200, body: { ok: false } };
    this.asking = false;
    this.failed = question === this.question && (!body || (request.orders !== "" && this.server.trouble !== "") || body.stale === true);
    if (body?.stale) this.outdated();
    if (body && !this.failed && question === this.question && this.lines.length > 0 && !body.lines?.some(({ reading }) => reading)) this.noOrders = this.text;
    if (body && !this.failed && question === this.question) {
      const { pieces, arrows, choices, side } = body.choices ?? {};
      this.answered = question;
      this.plan = {
        ok: body.ok, answers: body.answers, lines: this.withCommands(body.lines ?? []), staff: body.staff ?? [], idle: body.idle ?? [],
        faults: [...(body.faults ?? []), ...(body.error ? [{ why: body.error.replace(/\.$/, "") }] : [])],
        piece, pieces: pieces ?? [], arrows: arrows ?? [], choices: choices ?? [], side: side ?? [],
      };
    }
    if (!this.fresh) this.checkIn(this.failed ? RETRY : 0);
    this.changed();
  }
}
