// A seat's page, which asks the server for the map, the position and every check.

import { Board } from "./board.js";
import { byId } from "./dom.js";
import { Seat } from "./seat.js";
import { Server } from "./server.js";
/** @import { Answer } from "./server.js" */

async function open() {
  const server = new Server();
  /** @type {Answer<State>} */
  const state = await server.ask("state");
  /** @type {Answer<PackedBoard>} */
  const board = state.status === 200 ? await server.ask("board", undefined, 60) : { status: 0 };
  if (state.body && board.body && board.status === 200) return void new Seat(server, new Board(board.body), state.body);
  byId("asleep").textContent = server.trouble;
  if (!server.gone) setTimeout(() => void open(), 3000);
}

void open();
