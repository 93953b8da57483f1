// The pad that is attached to a mail. It holds its own map and lists, and needs no network.

import { Board } from "./board.js";
import { byId, hint } from "./dom.js";
import { ListedSheet } from "./listedsheet.js";
import { Pad } from "./pad.js";
import { replyButtons } from "./reply.js";

/** @type {(id: string) => any} */
const embedded = (id) => JSON.parse(byId(id).textContent ?? "");

/** @type {Position & {choices: PackedChoices}} */
const position = embedded("position");
const board = new Board(embedded("board")), sheet = new ListedSheet(board, position, position.choices);

/** @type {Pad} */
const pad = new Pad(board, position, sheet, {
  sendLabel: "Reply…",
  status: () => ({ text: "Order pad", wanted: false }),
  sendButtons() {
    const open = sheet.text.trim() || sheet.plan.side.some(({ on }) => on) ? [] : pad.unanswered;
    return open.length > 0 ? [hint(`Still to answer: ${open.join(", ")}`)] : replyButtons(pad);
  },
});
pad.begin(position);
