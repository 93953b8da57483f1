import { keyOf } from "./pad.js";
/** @import { Tap } from "./field.js" */
/** @import { Pad } from "./pad.js" */

/**
 * @typedef {object} Option One thing that a tap may mean.
 * @property {string} label
 * @property {string} [piece] the piece that it is about
 * @property {() => void} run
 */

/** Does what a tap on the map or in the roster means, or asks which of several things that is. @param {Pad} pad @param {Tap} tap */
export function answerTap(pad, tap) {
  if (pad.which) return void (pad.which = undefined);
  if (pad.tab === "history") return;
  const options = pad.asking ? objects(pad, pad.asking, tap) : meanings(pad, tap);
  pad.tab = "orders";
  if (options.length === 1 || !tap.pixel) options[0]?.run();
  else if (options.length > 1) pad.which = { at: tap.pixel, options };
}

/** What a tap could give to a choice that waits for one. @param {Pad} pad @param {Choice} choice @param {Tap} tap @returns {Option[]} */
function objects(pad, choice, { cell, pieces, direct }) {
  const units = pieces.filter((name) => choice.units?.includes(name)).map((name) => ({ label: name, piece: name, run: () => pad.take(choice, name) }));
  const fits = cell !== "" && (choice.anywhere || choice.cells?.includes(cell)) && !(direct && units.length === 1);
  return fits ? [...units, { label: `The ${pad.board.noun} ${cell}`, run: () => pad.take(choice, cell) }] : units;
}

/** @param {Pad} pad @param {Tap} tap @returns {Option[]} */
function meanings(pad, { cell, pieces, direct }) {
  const { chosen, onMap } = pad;
  const attacks = pieces.flatMap((name) => (pad.piece(name)?.own ? [] : attackOn(pad, name)));
  const toFriend = pieces.flatMap((name) => onMap.filter((choice) => pad.piece(name)?.own && choice.units?.includes(name)).map((choice) => ({ choice, object: name })));
  const way = [...toFriend, ...onMap.filter((choice) => choice.cells?.includes(cell)).map((choice) => ({ choice, object: cell }))][0];
  /** @type {Option[]} */
  const here = way && !pieces.includes(chosen) ? [{
    label: `Move ${chosen} here`,
    run: () => {
      if (pad.chosen !== chosen) pad.choose(chosen);
      pad.take(way.choice, way.object);
    },
  }] : [];
  if (pad.atQuestion && way) return [{ label: "", run: () => pad.take(way.choice, way.object) }];
  if (attacks.length > 0) return direct ? attacks : [...attacks, ...here];
  const choosing = pieces.map((name) => ({
    label: name, piece: name,
    run: () => {
      pad.visit(name);
      pad.instead = here[0];
    },
  }));
  // A tap on a lone counter always chooses it. The move that may have been meant is then offered in the panel.
  if (direct && choosing.length === 1) return choosing;
  return here.length + choosing.length > 0 ? [...here, ...choosing] : [{ label: "", run: () => pad.choose("") }];
}

/** The first attack on an enemy, or else one that needs a move. @param {Pad} pad @param {string} enemy @returns {Option[]} */
function attackOn(pad, enemy) {
  const now = pad.onMap.find((choice) => choice.units?.includes(enemy)), later = pad.choices.find((choice) => choice.about === enemy);
  if (now) return [{ label: now.label ?? enemy, piece: enemy, run: () => pad.take(now, enemy) }];
  return later ? [{ label: later.label ?? enemy, piece: enemy, run: () => pad.press(keyOf(later)) }] : [];
}
