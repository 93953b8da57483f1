import { distance } from "./board.js";
import { button, capital, hint, html, row, titled } from "./dom.js";
import { keyOf } from "./pad.js";
import { objectionTo, refusal, sentence } from "./reading.js";
import { describe, entry, where } from "./roster.js";
/** @import { Child } from "./dom.js" */
/** @import { Pad } from "./pad.js" */

/** The first tab: what is wanted, or what the chosen piece can do. @param {Pad} pad @returns {Child[]} */
export function ordersPanel(pad) {
  const piece = pad.piece(pad.chosen), { asking } = pad;
  if (pad.atQuestion) return questions(pad);
  if (asking) return objectPanel(pad, asking);
  return piece ? piecePanel(pad, piece) : opening(pad);
}

/** @param {Pad} pad @param {Choice} choice @returns {HTMLElement} */
function choiceButton(pad, choice) {
  const key = keyOf(choice);
  return button(choice.label, () => pad.act(() => pad.press(key)), {
    class: `choice ${choice.kind} ${choice.unsure ? "unsure" : ""} ${choice.ask && !choice.about ? "asks" : ""}`, "data-key": key, title: choice.help, "aria-pressed": String(choice.on === true),
  });
}

/** @param {Pad} pad @param {Choice} choice @returns {HTMLElement} */
function explainedButton(pad, choice) {
  return html("div", { class: "explained" }, choiceButton(pad, choice), hint(choice.help));
}

/** The buttons of some choices, with those that are seldom wanted behind one more. @param {Pad} pad @param {Choice[]} choices @returns {Child[]} */
function choiceButtons(pad, choices) {
  const labelled = choices.filter(({ label, kind }) => label && kind !== "undo");
  const rare = labelled.filter(({ extra, on }) => extra && !on), usual = labelled.filter((choice) => !rare.includes(choice));
  const more = rare.length > 0 && button(pad.more ? "Fewer" : "More…", () => pad.now(() => (pad.more = !pad.more)), { id: "more", class: "quiet", "aria-expanded": String(pad.more) });
  // A leader is most often given a formation order.
  usual.sort((a, b) => Number(b.kind === "order") - Number(a.kind === "order"));
  return [
    ...usual.filter(({ kind }) => kind === "side").map((choice) => explainedButton(pad, choice)),
    row(...usual.filter(({ kind }) => kind !== "side").map((choice) => choiceButton(pad, choice)), more),
    ...(pad.more ? rare : []).map((choice) => explainedButton(pad, choice)),
    (pad.more ? labelled : usual).some(({ unsure }) => unsure) && hint("A dashed button is not worked out in advance: the check will tell."),
  ];
}

/** @param {Pad} pad @returns {Child[]} */
function sideButtons(pad) {
  const { plan, lines } = pad.sheet;
  // An empty sheet is checked as "pass", which the player has not chosen.
  return choiceButtons(pad, plan.side.filter(({ on }) => !on || lines.length > 0));
}

/** @param {Pad} pad @returns {Child[]} */
function opening(pad) {
  const { position: { prompt, scores = [] }, host, board } = pad, points = scores.map(({ side, points }) => `${capital(side)} ${points}`).join(", ");
  return [
    prompt && html("div", { class: "top" }, html("h2", {}, prompt.title), nextButton(pad)),
    ...(host.news?.() ?? []),
    prompt && hint(`Tap one of your pieces, then a lit ${board.noun} to move or an enemy to attack. A leader takes orders for his whole command.`),
    ...(prompt?.notes ?? []).map((note) => hint(note)),
    ...sideButtons(pad), ...titled("Points", [points && html("p", {}, points)]), ...(host.log?.() ?? []),
  ];
}

/** Goes on to the next piece that can be given an order and has none. @param {Pad} pad @returns {Child} */
function nextButton(pad) {
  const from = pad.pieces.findIndex(({ name }) => name === pad.chosen);
  const next = [...pad.pieces.slice(from + 1), ...pad.pieces.slice(0, Math.max(0, from))].find(({ ready, name }) => ready && !pad.planned(name)?.lines?.length)?.name;
  return next && button(`${next} ›`, () => pad.act(() => pad.visit(next)), { id: "next", title: "The next piece without orders" });
}

/** An attack that needs a move first is made on the map, so its button is seldom wanted. @param {Choice} choice @returns {boolean} */
function attacksNow({ kind, about }) {
  return kind === "attack" && !about;
}

/** @param {Pad} pad @param {Piece} piece @returns {Child[]} */
function piecePanel(pad, piece) {
  const { choices, instead, sheet } = pad, planned = pad.planned(piece.name), refused = pad.refused(piece.name);
  const undo = choices.find(({ kind }) => kind === "undo"), order = planned?.order || refused[0]?.text;
  const whose = planned?.kept ? "From before the pause" : !planned?.lines?.length && refused.length === 0 && "By the staff, unless you order otherwise";
  return [
    html("div", { class: "top" }, html("h2", {}, `${piece.name} `, html("span", {}, where(piece)), html("small", {}, describe(piece))), nextButton(pad),
      button("×", () => pad.act(() => pad.choose("")), { class: "plain", "aria-label": `Leave ${piece.name}` })),
    instead && row(button(`${instead.label} instead`, () => pad.act(() => pad.instead?.run()), { id: "instead" })),
    order && html("div", { class: `line ${refused.length > 0 && !pad.partial ? "wrong" : sheet.checked && !pad.partial ? "good" : ""}` },
      html("div", {}, html("code", { id: "order" }, order), whose && hint(whose)),
      undo && button("Clear", () => pad.act(() => pad.press(keyOf(undo))), { class: "quiet", "aria-label": `Clear the orders of ${piece.name}` })),
    pad.partial && hint(html("b", { class: "unfinished" }, "Not yet complete. "), ...refused.map((line) => line.refusal && sentence(line.refusal))),
    ...(pad.partial ? [] : refused.map((line) => refusal(objectionTo(line)))),
    (!order || (pad.partial && refused.length === 0)) && piece.own && advice(pad),
    ...choiceButtons(pad, choices.filter(attacksNow)),
    ...(planned?.notes ?? []).map((note) => html("p", { class: "odds" }, note)),
    ...choiceButtons(pad, choices.filter((choice) => !attacksNow(choice)).map((choice) => (choice.about ? { ...choice, extra: true } : choice))),
  ];
}

/** @param {Pad} pad @returns {Child} */
function advice({ onMap, choices, board, sheet, position, chosen }) {
  const moves = onMap.filter(({ cells }) => cells?.length);
  if (!position.prompt) return undefined;
  if (sheet.plan.piece !== chosen || (!sheet.fresh && !sheet.pending)) return hint(sheet.pending ? "Asking what it can do…" : "Its choices cannot be fetched now. You can still type under Sheet.");
  if (moves.length === 0) return hint(choices.length > 0 ? "It cannot move now." : "It can do nothing now.");
  return hint(`Tap a lit ${board.noun} to move${choices.some(({ kind }) => kind === "attack") ? ", or an enemy edged in orange" : ""}.`, moves.some(({ extra }) => extra) && ` A dashed ${board.noun} adds a change of formation.`,
    moves.some(({ unsure, partial }) => unsure || partial) && " Of a dim one, the check will tell.");
}

/** Asks what a choice is to act on. @param {Pad} pad @param {Choice} choice @returns {Child[]} */
function objectPanel(pad, choice) {
  /** @type {(object: string) => void} */
  const supply = (object) => pad.act(() => pad.asking && object.trim() && pad.take(pad.asking, object.trim()));
  const from = pad.piece(pad.chosen)?.cell ?? pad.field.camera.centre;
  /** @type {(name: string) => number} */
  const gap = (name) => distance(pad.piece(name)?.cell ?? { x: 1e9, y: 0 }, from);
  const words = html("input", { id: "words", "aria-label": choice.ask, autocapitalize: "off", enterkeyhint: "done" });
  words.addEventListener("keydown", (e) => e.key === "Enter" && supply(words.value));
  return [
    html("div", { class: "top" }, html("h2", {}, `${pad.chosen} ${choice.label}`.trim(), html("small", {}, choice.ask)), button("Cancel", () => pad.now(() => (pad.askingKey = "")), { id: "cancel" })),
    choice.typed && html("div", { class: "top" }, words, button("Done", () => supply(words.value), { class: "main" })),
    choice.anywhere && row(placeList(pad, from, supply)),
    choice.help && hint(choice.help),
    ...[...(choice.units ?? [])].sort((a, b) => gap(a) - gap(b)).map((name) => entry(pad, name, name, () => supply(name))),
  ];
}

/** The objectives, and then the other places from the nearest. @param {Pad} pad @param {Point} near @param {(place: string) => void} picked @returns {HTMLElement} */
function placeList({ board, position }, near, picked) {
  const names = [...board.labels].sort((a, b) => distance(a.points[0], near) - distance(b.points[0], near)).map((label) => label.name);
  const objectives = names.filter((name) => position.objectives?.includes(name));
  /** @type {(label: string, places: string[]) => Child} */
  const group = (label, places) => places.length > 0 && html("optgroup", { label }, ...places.map((place) => html("option", {}, place)));
  const list = html("select", { id: "places", "aria-label": "A place" }, html("option", { value: "" }, "Or name a place…"),
    group("Objectives", objectives), group("Nearest first", names.filter((name) => !objectives.includes(name))));
  list.addEventListener("change", () => picked(list.value));
  return list;
}

/** @param {Pad} pad @returns {Child[]} */
function questions(pad) {
  const { title = "", questions = [], notes = [] } = pad.position.prompt ?? {}, units = [...new Set(questions.map(({ unit }) => unit))];
  const cards = units.map((unit, i) => html("article", { "aria-current": String(i > 0 && unit === pad.chosen) },
    row(button(unit, () => pad.act(() => pad.visit(unit)), { class: "quiet", title: "Show it on the map" }),
      ...pad.choices.filter(({ piece, label }) => piece === unit && label).map((choice) => choiceButton(pad, choice))),
    ...pad.refused(unit).map((line) => refusal(objectionTo(line))),
    ...questions.filter((question) => question.unit === unit).map(({ text }) => html("p", { class: "odds" }, text))));
  const other = units.includes(pad.chosen) ? undefined : pad.piece(pad.chosen);
  return [
    html("h2", {}, title), other && hint(`${other.name}: ${describe(other)}`), ...cards, ...notes.map((note) => hint(note)),
    ...sideButtons(pad), ...(pad.host.news?.() ?? []), ...(pad.host.log?.() ?? []),
  ];
}
