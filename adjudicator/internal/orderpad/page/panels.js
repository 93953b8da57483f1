import { button, byId, fill, html } from "./dom.js";
import { ordersPanel } from "./orders.js";
import { reading, review } from "./reading.js";
import { entry, rosterPanel } from "./roster.js";
/** @import { Child } from "./dom.js" */
/** @import { Pad } from "./pad.js" */

/** Fills all of the page but the map. @param {Pad} pad */
export function showPanels(pad) {
  const { position, sheet, host, tab } = pad, main = byId("pad"), status = host.status();
  main.dataset.tab = tab;
  main.className = `${position.viewer} ${position.viewer === "observer" ? "" : "writes"}`;
  main.setAttribute("aria-busy", String(sheet.pending));
  fill("heading", [
    html("h1", {}, html("span", {}, position.title), html("small", {}, `Turn ${position.turn} of ${position.turns} · ${position.clock}`)),
    html("span", { id: "status", class: status.wanted && "wanted" }, status.text),
  ]);
  fill("alerts", host.alerts?.() ?? []);
  showPanel(pad);
  showSheet(pad);
  fill("foot", tab === "send" ? host.sendButtons() : []);
  fill("tabs", tabs(pad));
  byId("turns").hidden = tab !== "history";
  byId("undo").hidden = pad.past.length === 0 || tab === "history" || tab === "send";
  showWhich(pad);
}

/** @param {Pad} pad */
function showPanel(pad) {
  const panel = byId("panel"), showing = [pad.tab, pad.chosen, pad.askingKey].join();
  /** @type {Record<string, ((pad: Pad) => Child[]) | undefined>} */
  const panels = { orders: ordersPanel, roster: rosterPanel, send: review, history: pad.host.history?.panel };
  fill("panel", panels[pad.tab]?.(pad) ?? []);
  if (panel.dataset.showing === showing) return;
  panel.dataset.showing = showing;
  panel.scrollTop = 0;
  panel.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
}

/** @param {Pad} pad */
function showSheet(pad) {
  const { sheet, position } = pad, typed = /** @type {HTMLTextAreaElement} */ (byId("typed")), referee = position.viewer === "referee";
  if (typed.value !== sheet.text) typed.value = sheet.text;
  byId("typed-label").textContent = referee ? "Your commands" : sheet.checked ? "Your sheet: tap it out, or type" : "Lines to add to those tapped";
  typed.placeholder = referee ? "One to a line, such as: pause" : "Plain English will do.\nsay Good luck!";
  fill("reading", reading(pad));
}

/** @param {Pad} pad @returns {Child[]} */
function tabs(pad) {
  const { sheet, host, position } = pad, writes = position.viewer !== "observer", count = sheet.lines.filter(Boolean).length;
  /** @type {(name: string, ...label: Child[]) => HTMLElement} */
  const tab = (name, ...label) => button(html("span", {}, ...label), () => pad.now(() => (pad.tab = name)), { class: "tab", "data-tab": name, "aria-pressed": String(pad.tab === name) });
  const wrong = sheet.plan.lines.some((line) => line.refusal) && !pad.partial;
  return [
    tab("orders", pad.atQuestion ? "Answer" : position.prompt ? "Orders" : "Now"),
    tab("roster", "Roster"),
    writes && tab("sheet", "Sheet", count > 0 && html("span", { class: wrong ? "count wrong" : "count" }, String(count))),
    host.history && tab("history", "History"),
    writes && button(host.sendLabel, () => pad.act(() => pad.now(() => (pad.tab = "send"))), { id: "send", class: "main", disabled: pad.tab === "send" || (count === 0 && !position.prompt) }),
  ];
}

/** Asks, beside the finger, what a tap meant. @param {Pad} pad */
function showWhich(pad) {
  const menu = byId("which"), { which } = pad;
  menu.hidden = !which;
  fill("which", (which?.options ?? []).map(({ label, piece }) => entry(pad, piece ?? "", label, () => pad.act(() => {
    const option = pad.which?.options.find((other) => other.label === label);
    pad.now(() => option?.run());
  }))));
  if (!which) return;
  const field = byId("field").getBoundingClientRect(), x = which.at.x - field.left, y = which.at.y - field.top;
  /** @type {(wanted: number, room: number) => string} */
  const within = (wanted, room) => `${Math.max(8, Math.min(wanted, room - 8))}px`;
  menu.style.left = within(x - menu.offsetWidth / 2, field.width - menu.offsetWidth);
  menu.style.top = within(y > field.height / 2 ? y - 28 - menu.offsetHeight : y + 28, field.height - menu.offsetHeight);
}
