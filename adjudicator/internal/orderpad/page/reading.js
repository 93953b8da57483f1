import { button, capital, hint, html, titled } from "./dom.js";
/** @import { Child } from "./dom.js" */
/** @import { Pad } from "./pad.js" */

/** @param {Objection} objection @returns {string} */
export function sentence({ why, rule, hint = "" }) {
  return `${capital(why)}${rule ? ` (${rule}).` : why.endsWith("?") ? "" : "."} ${hint}`.trim();
}

/** @param {Objection | undefined} objection @returns {Child} */
export function refusal(objection) {
  return objection && html("p", { class: "refusal" }, sentence(objection));
}

/** The engine's hints for a doubtful line tell how to go on by mail, so the page has its own. @param {Line} line @returns {Objection | undefined} */
export function objectionTo({ refusal, unsure, unclear }) {
  if (refusal && unsure) return { ...refusal, hint: "Accept this reading under Sheet, or type the order again." };
  return refusal && unclear ? { ...refusal, hint: "If it is only talk, strike it out under Sheet, or begin it with #." } : refusal;
}

/** One order as the engine reads it, with its odds or what is wrong with it. @param {Pad} pad @param {Line} line @param {boolean} editable @returns {Child} */
function readLine(pad, line, editable) {
  const { sheet } = pad, { number, text, reading, command } = line, talk = !reading && !line.refusal && !command;
  if (line.heading && !line.refusal) return undefined; // It shows in the readings of the lines under it.
  const together = sheet.plan.lines.filter((other) => other.number === number), others = together.filter((other) => other !== line);
  /** @type {(label: string, name: string, lines: string[]) => HTMLElement} */
  const change = (label, name, lines) => button(label, () => pad.act(() => {
    const same = sheet.fresh && sheet.plan.lines.find((other) => other.number === number && other.text === text);
    if (same) pad.edit(() => sheet.replace(same, lines));
  }), { class: label === "×" && "plain", "aria-label": name, "data-line": [number, text, ...lines].join("|") });
  /** @type {(other: Line) => string} */
  const strict = (other) => other.reading || other.text;
  const last = sheet.plan.lines.filter(({ subject }) => subject === line.subject).pop() === line;
  const odds = last && !line.refusal ? pad.planned(line.subject ?? "")?.notes ?? [] : [];
  return html("div", { class: `line ${line.refusal ? "wrong" : !reading || !sheet.checked ? "" : "good"}` },
    html("div", {}, talk ? hint(`Taken for talk, which reaches nobody: ${text}`) : html("code", {}, strict(line)), refusal(objectionTo(line)),
      editable && line.unsure && change("Yes, I mean that", `Yes, I mean ${reading}`, together.map(strict)), ...odds.map((note) => html("p", { class: "odds" }, note))),
    editable && change("×", `Strike out ${strict(line)}`, others.map(strict)));
}

/** The sheet as it is understood. @param {Pad} pad @param {boolean} [editable] @returns {Child[]} */
export function reading(pad, editable = true) {
  const { plan, lines, checked, fresh, pending } = pad.sheet;
  /** @type {(line: string) => HTMLElement} */
  const plain = (line) => html("p", {}, html("code", {}, line));
  if (!fresh && !pending) return [hint("This has not been checked.")];
  return [
    ...titled(checked ? "Read as" : "Tapped", lines.length > 0 ? plan.lines.map((line) => readLine(pad, line, editable)) : []),
    ...(lines.length > 0 || !editable ? plan.faults.map(refusal) : []),
    ...titled("Standing from before the pause", plan.pieces.filter(({ kept, lines }) => kept && !lines?.length).map(({ order }) => plain(order ?? ""))),
    ...titled("The staff adds", plan.staff.map(plain)),
    ...titled("With nothing to do", [plan.idle.length > 0 && html("p", {}, plan.idle.join(", "))]),
  ];
}

/** What the player sees before he sends. @param {Pad} pad @returns {Child[]} */
export function review(pad) {
  const { sheet, position } = pad, passes = sheet.lines.length === 0 && position.prompt?.kind === "turn";
  const wrong = sheet.checked && sheet.fresh && !sheet.plan.ok;
  return [
    html("h2", {}, wrong ? "This cannot be sent yet" : passes ? "End the turn with nothing new?" : "Send this?"),
    passes && hint("Your sheet is empty, so it says pass. Formation orders go on."),
    sheet.fresh && sheet.plan.ok && sheet.plan.answers === false && position.prompt && html("p", { id: "still-wanted" }, `This ${pad.atQuestion ? "answers no question" : "does not end your turn"}.`),
    ...reading(pad, false),
    ...titled("Typed", sheet.checked ? [] : sheet.text.split("\n").map((line) => line.trim() && html("p", {}, html("code", {}, line)))),
    !sheet.checked && hint("This replaces any draft. The pad knows each piece alone, so whether these orders go together, the check will tell."),
  ];
}
