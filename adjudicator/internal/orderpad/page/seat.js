import { CheckedSheet } from "./checkedsheet.js";
import { button, byId, capital, hint, html, titled } from "./dom.js";
import { History, summary, told } from "./history.js";
import { keep, recall } from "./kept.js";
import { Pad } from "./pad.js";
import { objectionTo, sentence } from "./reading.js";
import { replyButtons } from "./reply.js";
/** @import { Board } from "./board.js" */
/** @import { Child } from "./dom.js" */
/** @import { Answer, Server } from "./server.js" */

/** How often the page asks whether the game has moved on, and how soon again if it could not, in milliseconds. */
const POLL = 15000, RETRY = 3000;

/** The staff may play many turns before it answers. */
const LONGEST_SEND = 300;

/** @param {Answer<Sent>["body"]} answer @returns {string} */
function failureOf(answer) {
  if (!answer) return "No answer came, so your sheet may or may not have arrived. If it has, a mail will say so.";
  const refusals = [...(answer.lines ?? []).map(objectionTo), ...(answer.faults ?? [])];
  return ["Not accepted.", answer.error, ...refusals.map((objection) => objection && sentence(objection))].filter(Boolean).join(" ");
}

/** A seat's page: it follows the game, keeps the sheet, and sends it. */
export class Seat {
  /** @param {Server} server @param {Board} board @param {State} state */
  constructor(server, board, state) {
    this.server = server;
    this.state = state;
    this.key = `adjutant ${state.game} ${state.seat}`;
    /** The prompt for which the sheet was written, or 0. */
    this.writtenFor = 0;
    /** The last draft of the referee's that the player has had. */
    this.knownDraft = "";
    this.sending = false;
    /** Why the last sending failed. */
    this.failure = "";
    /** What the last sending brought. @type {Notice[] | undefined} */
    this.receipt = undefined;
    this.timer = 0;
    this.sendLabel = "Send…";
    this.history = new History(server, () => this.pad);
    this.sheet = new CheckedSheet(server, state, () => this.written(), () => void this.refresh());
    /** @type {Pad} */
    this.pad = new Pad(board, state.position, this.sheet, this);
    this.recall();
    this.accept(state, true);
    this.timer = setTimeout(() => void this.refresh(), POLL);
    addEventListener("storage", (e) => e.key === this.key && this.pad.now(() => this.recall()));
    addEventListener("online", () => void this.refresh());
    document.addEventListener("visibilitychange", () => void this.refresh());
  }

  /** Takes the sheet from an earlier visit, or from another tab. */
  recall() {
    const { text = "", writtenFor = 0, knownDraft = "" } = JSON.parse(recall(this.key) ?? "{}");
    Object.assign(this, { writtenFor, knownDraft });
    this.pad.forget();
    this.sheet.text = text;
    this.sheet.checkIn(0);
  }

  written() {
    const { writtenFor, knownDraft, sheet: { text } } = this;
    // A sheet from an earlier prompt stays marked until the player has said what is to become of it.
    this.writtenFor = text.trim() ? writtenFor || (this.state.position.prompt?.id ?? 0) : 0;
    this.failure = "";
    keep(this.key, JSON.stringify({ text, writtenFor: this.writtenFor, knownDraft }));
  }

  /** @returns {string} the lines that the referee holds from a check or a refusal */
  get draft() {
    return (this.state.draft ?? []).map((line) => `${line}\n`).join("");
  }

  /** @returns {boolean} */
  get newDraft() {
    return this.draft !== "" && this.draft !== this.knownDraft;
  }

  /** @param {boolean} add whether the draft is to join the sheet */
  settleDraft(add) {
    this.knownDraft = this.draft;
    this.sheet.saved = (add ? this.draft : "") + this.sheet.text;
  }

  async refresh() {
    clearTimeout(this.timer);
    if (!document.hidden && !this.server.gone) {
      /** @type {Answer<State>} */
      const { status, body } = await this.server.ask("state");
      if (status === 200 && body) this.accept(body, body.entry !== this.state.entry);
      this.pad.show();
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh(), this.server.trouble ? RETRY : POLL);
  }

  /** @param {State} state @param {boolean} movedOn */
  accept(state, movedOn) {
    const { pad, sheet } = this, { position } = state, asked = position.prompt?.id !== this.state.position.prompt?.id || state === this.state;
    // What the player was about to confirm is not what would be sent.
    if (pad.tab === "send" && (movedOn || state.ticket !== this.state.ticket)) pad.tab = "sheet";
    this.state = state;
    sheet.moveOn(state);
    if (!state.draft?.length) this.knownDraft = "";
    if (this.newDraft && !sheet.text.trim()) this.settleDraft(true);
    if (movedOn) this.history.reset(state.turn);
    if (movedOn && !this.sending) this.receipt = undefined;
    if (asked) pad.begin(position);
    else pad.follow(position);
    document.title = `${position.prompt ? "● " : ""}${position.title}, turn ${state.turn}`;
  }

  async send() {
    const { sheet, pad } = this, { text, request } = sheet;
    if (this.sending || !sheet.fresh) return;
    pad.now(() => this.lock(true));
    /** @type {Answer<Sent>} */
    const { status, body } = await this.server.ask("send", request, LONGEST_SEND);
    if (status === 200 && sheet.text === text) sheet.saved = "";
    if (status === 403) this.state.can_send = false;
    else pad.tab = status === 200 ? "orders" : "sheet";
    pad.forget();
    if (status === 200) pad.choose("");
    this.receipt = status === 200 ? body?.notices ?? [] : undefined;
    await this.refresh();
    if (status === 422) {
      sheet.answered = "";
      this.settleDraft(false); // It is what was just sent.
    }
    this.failure = status === 200 ? "" : failureOf(body);
    pad.now(() => this.lock(false));
  }

  /** @param {boolean} sending */
  lock(sending) {
    this.sending = sending;
    for (const id of ["field", "sheet", "panel", "tabs"]) byId(id).inert = sending;
  }

  status() {
    const { over, paused, seat, position: { prompt, waiting = [] } } = this.state;
    if (over || paused) return { text: over ? "Game over" : "Paused", wanted: false };
    if (prompt) return { text: prompt.kind === "turn" ? "Your turn" : "Your answer", wanted: true };
    return { text: waiting.length > 0 ? `${waiting.length > 1 ? "Both" : capital(waiting[0])} to play` : capital(seat), wanted: false };
  }

  /** @returns {Child[]} */
  news() {
    const { state: { over, paused, result, due, seat, position }, receipt } = this, watches = seat === "observer" || seat === "referee";
    const heading = over ? "The game is over" : watches ? `You are ${seat === "referee" ? "the referee" : "an observer"}` : "Nothing is wanted from you now";
    return [
      !position.prompt && html("h2", {}, heading), result && html("p", {}, result),
      paused && html("p", {}, "The referee has paused the game."),
      due && hint(`Due by ${new Date(due).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}.`),
      ...(receipt ?? []).flatMap(({ title, text, quote, lines = [] }) => titled(title ?? "Noted", [text && html("p", {}, text), quote && html("p", {}, quote), ...lines.map((line) => html("p", {}, html("code", {}, line)))])),
      summary(this.state.story),
    ];
  }

  /** @returns {Child[]} */
  log() {
    return told({ log: this.state.log });
  }

  /** @returns {Child[]} */
  alerts() {
    const { pad, sheet, server, failure, newDraft, receipt } = this, outdated = this.writtenFor !== 0 && this.writtenFor !== this.state.position.prompt?.id;
    /** @type {(id: string, text: string, buttons?: Record<string, () => void>) => HTMLElement} */
    const alert = (id, text, buttons = {}) => html("div", { id }, html("p", {}, text), ...Object.entries(buttons).map(([label, action]) => button(label, () => pad.now(action))));
    /** @type {(text: string) => void} */
    const renew = (text) => {
      this.writtenFor = 0;
      pad.edit(() => (sheet.saved = text));
    };
    if (this.sending) return [];
    return [
      server.trouble && alert("trouble", server.trouble),
      failure && alert("failure", failure, { OK: () => (this.failure = "") }),
      outdated && alert("outdated", "The game has moved on since you wrote your sheet.", { Keep: () => renew(sheet.text), Clear: () => renew("") }),
      newDraft && alert("draft", "A mail of yours has left a draft. This sheet will replace it.", { "Add it": () => pad.edit(() => this.settleDraft(true)), OK: () => this.settleDraft(false) }),
      receipt && !pad.chosen && pad.tab === "orders" && sheet.lines.length === 0 && alert("sent", "Sent. A mail confirms it."),
    ];
  }

  /** @returns {Child[]} */
  sendButtons() {
    const { pad, sheet, sending } = this, empty = sheet.lines.length === 0, passes = empty && this.state.position.prompt?.kind === "turn";
    if (!this.state.can_send) return [hint("Your seat signs its orders, so they go by mail."), ...replyButtons(pad)];
    const label = sending ? "Sending…" : sheet.pending ? "Checking…" : passes ? "Yes, pass" : "Yes, send it";
    // It stands away from the button that led here, so that a double tap cannot confirm.
    return [
      button(label, () => void this.send(), { id: "confirm", class: "main", disabled: sending || !sheet.fresh || !sheet.plan.ok || (empty && !passes) }),
      button("Go back", () => pad.now(() => (pad.tab = sheet.plan.ok || empty ? "orders" : "sheet")), { id: "back", disabled: sending }),
    ];
  }
}
