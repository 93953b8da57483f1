import { byId, hint, html } from "./dom.js";
/** @import { Child } from "./dom.js" */
/** @import { Scene } from "./field.js" */
/** @import { Pad } from "./pad.js" */
/** @import { Server } from "./server.js" */

/** @param {Told["story"]} story @returns {Child} */
export function summary(story) {
  return story?.length ? html("p", {}, story.join(" ")) : undefined;
}

/** @param {Pick<Told, "story" | "log">} scene @returns {Child[]} */
export function told({ story, log }) {
  return [
    summary(story),
    ...(log ?? []).map(({ heading, side, text, notes = [] }) =>
      (heading ? html("h3", {}, text) : html("p", { class: `event ${side ?? ""}` }, text, ...notes.map((note) => html("small", {}, note))))),
  ];
}

/** The game's turns as this seat knew them, and the slider that goes through them. */
export class History {
  /** @param {Server} server @param {() => Pad} pad */
  constructor(server, pad) {
    this.server = server;
    this.pad = pad;
    this.slider = /** @type {HTMLInputElement} */ (byId("slider"));
    /** @type {Map<number, Told>} */
    this.turns = new Map();
    /** It stays in sight while the next is fetched. @type {Told | undefined} */
    this.shown = undefined;
    this.fetching = false;
    this.slider.addEventListener("input", () => pad().show());
    for (const [id, step] of /** @type {const} */ ([["earlier", -1], ["later", 1]])) byId(id).addEventListener("click", () => pad().now(() => this.slider.stepUp(step)));
  }

  /** Forgets what it has fetched, since the referee may have taken turns back. @param {number} turn the present one */
  reset(turn) {
    const browsing = this.pad().tab === "history" && this.slider.valueAsNumber < Number(this.slider.max);
    this.turns = new Map();
    this.slider.max = String(turn);
    if (!browsing) this.slider.valueAsNumber = turn;
  }

  /** @param {number} turn */
  async fetch(turn) {
    const { turns } = this;
    this.fetching = true;
    /** @type {import("./server.js").Answer<Told>} */
    const { status, body } = await this.server.ask(`turn/${turn}`);
    if (status === 200 && body) turns.set(turn, body);
    this.pad().show();
    if (status !== 200) await new Promise((rested) => setTimeout(rested, 2000));
    this.fetching = false;
    this.pad().show();
  }

  /** @returns {Child[]} */
  panel = () => {
    const turn = this.slider.valueAsNumber, past = this.turns.get(turn);
    if (past && past !== this.shown) this.pad().field.followAction(past.position);
    this.shown = past ?? this.shown;
    if (!past && !this.fetching) void this.fetch(turn);
    return [
      html("h2", {}, `Turn ${turn}`, html("small", {}, past ? `The map is as it stood at ${past.clock}` : "Fetching…")),
      ...(past ? told(past) : []), past && !past.log?.length && hint("Nothing has happened in it."),
    ];
  };

  /** @returns {Scene | undefined} */
  scene = () => this.shown && { position: this.shown.position, pieces: this.pad().board.pieces(this.shown.position) };
}
