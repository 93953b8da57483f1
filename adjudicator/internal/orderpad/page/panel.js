import { byId, populate, html, row, hint } from "./dom.js";
import { Pad } from "./pad.js";
import { piecePanel } from "./piece.js";
import { showSend } from "./send.js";
/** @import { Child } from "./dom.js" */

/** Fills the panel beside the map. @param {Pad} pad */
export function showPanel(pad) {
  const panel = byId("panel"), showing = `${pad.tab} ${pad.chosen?.name} ${pad.asking?.word}`;
  const scrolled = panel.dataset.showing === showing ? panel.scrollTop : 0;
  const orders = pad.turn ? piecePanel : questionPanel;
  /** @type {Child[]} */
  const children = pad.tab === "roster" ? rosterPanel(pad) : pad.tab === "sheet" ? sheetPanel(pad) : orders(pad);
  panel.replaceChildren(html("div", {}, ...children));
  panel.scrollTop = scrolled;
  const asked = [...panel.querySelectorAll("article")].find((card, i) => i > 0 && card.dataset.unit === pad.chosen?.name);
  if (panel.dataset.showing !== showing) asked?.scrollIntoView({ block: "start" });
  panel.dataset.showing = showing;
  showTabs(pad);
  showSend(pad);
}

/** @param {Pad} pad */
export function showTabs(pad) {
  const tabs = { orders: pad.turn ? "Orders" : "Answer", roster: "Roster", sheet: `Sheet (${pad.sheet.lines.length})` };
  byId("tabs").replaceChildren(...Object.entries(tabs).map(([tab, label]) => pad.button(label, () => (pad.tab = tab), pad.tab === tab)));
}

/** @param {Piece} piece @returns {string} */
export function describe(piece) {
  const strength = piece.strength && !piece.staff ? ` ${piece.strength}` : "";
  const parts = [piece.kind + strength, piece.morale && `morale ${piece.morale}`, piece.formation, ...(piece.state ?? [])];
  return [...parts, piece.at ? `in ${piece.at}` : `enters at ${piece.entry}`].filter(Boolean).join(", ");
}

/** @param {Pad} pad @returns {Child[]} */
export function questionPanel(pad) {
  const { title, questions = [], notes = [] } = pad.position.prompt, { answers } = pad.sheet;
  const cards = questions.map((question, i) => {
    const choices = question.answers.map((answer) => pad.button(answer.replace(`${question.unit} `, ""), () => pad.answer(i, answer), answers[i] === answer));
    const name = html("b", {}, question.unit);
    return html("article", { "data-unit": question.unit }, choices.length > 1 && row(name, ...choices), html("p", {}, question.text));
  });
  const other = pad.chosen && !questions.some(({ unit }) => unit === pad.chosen?.name) ? pad.chosen : undefined;
  return [other && hint(`${other.name}: ${describe(other)}`), html("h2", {}, title), ...cards, ...notes.map((note) => hint(note))];
}

/** @param {Pad} pad @returns {Child[]} */
export function rosterPanel(pad) {
  /** @type {(piece: Piece) => HTMLElement} */
  const entry = (piece) => {
    const steps = pad.sheet.steps(piece.name).join(", ");
    const made = pad.button(html("span", {}, html("b", {}, piece.name), " ", steps ? html("em", {}, steps) : describe(piece)), () => pad.visit(piece));
    return populate(made, { class: "entry", "data-roster": piece.name, style: `margin-left:${piece.depth * 12}px;border-left-color:${piece.colour}` }, []);
  };
  return [
    ...pad.pieces.filter((piece) => piece.own).map(entry),
    ...(pad.position.sections ?? []).flatMap(({ title, lines }) => [html("h2", {}, title), ...lines.map((line) => html("p", {}, line))]),
    html("h2", {}, "The enemy, as known"),
    ...pad.pieces.filter((piece) => !piece.own).map(entry),
  ];
}

/** @param {Pad} pad @returns {Child[]} */
export function sheetPanel(pad) {
  const { sheet } = pad;
  /** @type {(line: string, strike: () => void) => HTMLElement} */
  const listed = (line, strike) => html("div", { class: "line" }, html("code", {}, line), populate(pad.button("×", strike), { "aria-label": `Strike out ${line}` }, []));
  const typed = html("textarea", { rows: 2, placeholder: "Any other lines, such as: say Good luck!", "aria-label": "Other lines", autocapitalize: "off" }, sheet.typed);
  typed.addEventListener("input", () => {
    sheet.typed = typed.value;
    sheet.save();
    showTabs(pad);
    showSend(pad);
  });
  const own = pad.position.verbs.filter((verb) => !verb.subject);
  return [
    ...sheet.entries.map(({ line, strike }) => listed(line, strike)),
    row(autoButton(pad)),
    typed,
    hint("This sheet replaces any draft that you have sent."),
    hint(`Lines that stand alone: ${own.map((verb) => verb.form).join("; ")}.`),
  ];
}

/** @param {Pad} pad @returns {HTMLElement} */
export function autoButton(pad) {
  return pad.button("Leave the rest to the staff", () => (pad.sheet.auto = !pad.sheet.auto), pad.sheet.auto);
}
