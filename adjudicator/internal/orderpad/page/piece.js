import { distance } from "./board.js";
import { populate, html, row, hint } from "./dom.js";
import { LegalOrders } from "./legalorders.js";
import { Pad } from "./pad.js";
import { showTabs, describe, autoButton } from "./panel.js";
import { showSend } from "./send.js";
/** @import { Child } from "./dom.js" */

/** The panel for the chosen piece. @param {Pad} pad @returns {Child[]} */
export function piecePanel(pad) {
  const { chosen, legal, joiner, sheet } = pad;
  if (!chosen) {
    return [
      html("h2", {}, pad.position.prompt.title),
      html("p", {}, `Tap one of your pieces, then a lit ${pad.board.noun} to move it, or an enemy to attack. Tap a leader to order his whole command.`),
      ...(pad.position.prompt.notes ?? []).map((note) => hint(note)),
      row(nextButton(pad), autoButton(pad)),
    ];
  }
  const heading = html("header", {}, html("h2", {}, chosen.name, html("small", {}, describe(chosen))), nextButton(pad));
  const others = pad.pieces.filter((piece) => piece.cell === chosen.cell && piece !== chosen);
  const stack = others.length > 0 && row(hint("Also here:"), ...others.map((piece) => pad.button(piece.name, () => pad.choose(piece))));
  if (!legal) return [heading, stack];
  const line = sheet.line(chosen.name);
  const written = line && html("div", { class: "line" }, html("code", {}, line), pad.button("Undo", () => {
    sheet.plans.delete(chosen.name);
    pad.choose(chosen);
  }));
  if (pad.asking) return [heading, ...objectPanel(pad, legal, pad.asking)];
  return [heading, joiner && row(joinButton(pad, joiner, chosen.cell)), written, advice(pad, legal), ...verbRows(pad, legal), stack];
}

/** Goes on to the next piece that can do something and has no line. @param {Pad} pad @returns {Child} */
export function nextButton(pad) {
  const from = pad.chosen ? pad.pieces.indexOf(pad.chosen) : -1;
  const next = [...pad.pieces.slice(from + 1), ...pad.pieces.slice(0, Math.max(0, from))].find((piece) => piece.can?.length && !pad.sheet.plans.has(piece.name));
  return next && populate(pad.button(`${next.name} ›`, () => pad.visit(next)), { id: "next", title: "The next piece without orders" }, []);
}

/** A tap on a friend chooses him, so moving into his cell takes a second tap. @param {Pad} pad @param {Piece} joiner @param {Shape} cell @returns {Child} */
export function joinButton(pad, joiner, cell) {
  const legal = new LegalOrders(joiner, pad.sheet, pad.board), way = legal.wayTo(cell);
  return way && pad.button(`Move ${joiner.name} here instead`, () => {
    legal.move(way, cell);
    pad.choose(joiner);
  });
}

/** @param {Pad} pad @param {LegalOrders} legal @returns {Child} */
export function advice({ pendingTarget, board }, legal) {
  if (pendingTarget) return hint(`To attack ${pendingTarget}, tap an orange ${board.noun} to do it from.`);
  if (legal.plan.to) return undefined;
  const changes = new Set([...legal.reach].map((cell) => legal.wayTo(cell)?.before).filter((before) => before && before !== legal.plan.before));
  const pale = changes.size > 0 ? ` A dashed one needs "${[...changes].join('" or "')}" first.` : "";
  return hint(legal.reach.size > 0 ? `Tap a lit ${board.noun} to move.${pale}` : "It has nowhere to move this turn.");
}

/** What the engine lists for the piece comes first; any other order word is one tap further. @param {Pad} pad @param {LegalOrders} legal @returns {Child[]} */
export function verbRows(pad, legal) {
  const { piece, plan, befores, afters, attacks } = legal;
  const listed = [
    ...attacks.map((step) => {
      const made = pad.button(`${step.verb} ${step.object}`, () => (legal.has(step) ? legal.drop(step.verb) : legal.put(step)), legal.has(step));
      return populate(made, { class: "attack" }, []);
    }),
    ...befores.map((step) => pad.button(plan.to ? `${step} first` : step, () => legal.toggleBefore(step), plan.before === step)),
    ...afters.map((step) => pad.button(`then ${step}`, () => legal.move({ before: plan.before, after: plan.after === step ? "" : step }, legal.end), plan.after === step)),
  ];
  const verbs = pad.position.verbs.filter((verb) => !verb.answer && verb.word !== "move" && verb.subject && suits(pad, legal, verb));
  const offered = [...befores, ...piece.ways.flatMap((way) => way.targets.map((target) => target.verb))];
  const first = verbs.filter((verb) => !offered.includes(verb.word) &&
    (piece.can?.includes(verb.word) || verb.subject === "leader" || (verb.word === "face" && piece.faces !== undefined)));
  // Formation orders, which begin with the one that takes any goal, are what a leader is most often given.
  first.push(...first.splice(0, Math.max(0, first.findIndex((verb) => verb.takes === "goal" && verb.subject === "leader"))));
  const rest = verbs.filter((verb) => !first.includes(verb));
  /** @type {(verb: Verb) => HTMLElement} */
  const offer = (verb) => verbButton(pad, legal, verb);
  const lists = pad.position.verbs.filter((verb) => piece.staff && !verb.subject && verb.takes === "unit").map(({ word, help }) =>
    populate(pad.button(word, () => pad.sheet.toggleListed(word, piece.name), pad.sheet.lists[word]?.includes(piece.name) === true), { title: help }, []));
  return [
    row(...listed, ...lists, ...first.map(offer), pad.button("More…", () => (pad.more = !pad.more), pad.more)),
    pad.more && hint('These are not worked out in advance, so "Check first" if in doubt.'),
    pad.more && row(...rest.map(offer)),
  ];
}

/**
 * Tells whether a piece could use a verb. The engine lists those for leaders; a commander
 * borrows the goals of whomever he has named, and a rider needs an order to ride on.
 * @param {Pad} pad @param {LegalOrders} legal @param {Verb} verb @returns {boolean}
 */
export function suits({ pieces, position }, { piece, plan }, { word, subject, takes }) {
  /** @type {(...subjects: Verb["subject"][]) => Step | undefined} */
  const given = (...subjects) => plan.steps.find((step) => position.verbs.some((verb) => verb.word === step.verb && subjects.includes(verb.subject)));
  if (plan.steps.some((step) => step.verb === word)) return true; // so that it can be taken back
  if (subject === "order") return given("leader", "commander") !== undefined;
  if (subject === "unit" || piece.can?.includes(word)) return true;
  const receiver = pieces.find(({ name }) => name === given("commander")?.object);
  return Boolean(takes && receiver?.can?.includes(word));
}

/** @param {Pad} pad @param {LegalOrders} legal @param {Verb} verb @returns {HTMLElement} */
export function verbButton(pad, legal, verb) {
  const given = legal.plan.steps.some((step) => step.verb === verb.word);
  const made = pad.button(verb.word, () => {
    if (given) legal.drop(verb.word);
    // A verb that takes words or a goal, as "face NE|HEX" does, is given its goal by a tap.
    else if (verb.takes && !verb.bare) pad.asking = verb.goal ? { ...verb, takes: "goal" } : verb;
    else legal.put({ verb: verb.word, object: "" });
  }, given);
  return populate(made, { title: verb.help }, []);
}

/** Asks what a verb is to act on. @param {Pad} pad @param {LegalOrders} legal @param {Verb} verb @returns {Child[]} */
export function objectPanel(pad, legal, verb) {
  /** @type {(object: string) => void} */
  const finish = (object) => {
    legal.put({ verb: verb.word, object: object.trim() });
    pad.asking = undefined;
  };
  const cancel = pad.button("Cancel", () => {
    legal.drop(verb.word);
    pad.asking = undefined;
  });
  const help = hint(html("code", {}, verb.form), " ", verb.help);
  if (verb.takes === "words") {
    const value = legal.plan.steps.find((step) => step.verb === verb.word)?.object ?? "";
    const words = html("input", { value, "aria-label": `What follows ${verb.word}`, autocapitalize: "off" });
    words.addEventListener("input", () => {
      legal.put({ verb: verb.word, object: words.value });
      pad.sheet.save();
      showTabs(pad);
      showSend(pad);
    });
    return [html("div", { class: "line" }, html("code", {}, verb.word), words), row(pad.button("Done", () => finish(words.value)), cancel), help];
  }
  const noun = pad.board.noun, wanted = verb.takes === "unit" ? "piece" : verb.takes === "cell" ? noun : `piece or ${noun}`;
  const bare = verb.optional === true && pad.button(`Just "${verb.word}"`, () => finish(""));
  const places = verb.takes !== "unit" && placeList(pad, legal.end, (place) => pad.change(() => finish(place)));
  return [html("p", {}, html("b", {}, verb.word), `: tap the ${wanted} on the map.`), row(places, bare, cancel), help];
}

/** The objectives, and then the other places from the nearest. @param {Pad} pad @param {Point} near @param {(place: string) => void} picked @returns {HTMLElement} */
export function placeList({ board, position }, near, picked) {
  const names = [...board.labels].sort((a, b) => distance(a.points[0], near) - distance(b.points[0], near)).map((label) => label.name);
  const objectives = names.filter((name) => position.objectives?.some((objective) => objective.name === name));
  /** @type {(label: string, places: string[]) => HTMLElement} */
  const group = (label, places) => html("optgroup", { label }, ...places.map((place) => html("option", {}, place)));
  const list = html("select", { "aria-label": "A place" }, html("option", {}, "Or name a place…"),
    group("Objectives", objectives), group("Nearest first", names.filter((name) => !objectives.includes(name))));
  list.addEventListener("change", () => picked(list.value));
  return list;
}
