import { byId, populate, html, button, hint } from "./dom.js";
import { Pad } from "./pad.js";

/** Some mail programs cut a longer link short, which would send half a sheet. */
export const LONGEST_LINK = 1900;

/** Fills the foot of the panel with the ways to get the sheet into a mail. @param {Pad} pad */
export function showSend({ sheet, position: { reply }, turn }) {
  const foot = byId("send"), open = sheet.open;
  if (!turn && open.length > 0 && !sheet.auto && !sheet.typed.trim()) {
    foot.replaceChildren(hint(`Still to answer: ${open.map(({ unit }) => unit).join(", ")}`));
    return;
  }
  /** @type {(label: string, id: string, ...more: string[]) => HTMLAnchorElement} */
  const link = (label, id, ...more) => {
    const [to, subject, body] = [reply.to, `Re: ${reply.subject}`, sheet.text(...more).replaceAll("\n", "\r\n")].map(encodeURIComponent);
    return html("a", { id, href: `mailto:${to.replace("%40", "@")}?subject=${subject}&body=${body}` }, label);
  };
  const count = sheet.lines.length, check = link("Check first", "check", "check");
  const send = link(count === 0 ? "Reply: pass" : `Reply: ${count} line${count > 1 ? "s" : ""}`, "reply");
  const copy = populate(button("Copy", () => void copySheet(sheet.text(), copy)), { id: "copy" }, []);
  const fits = check.href.length <= LONGEST_LINK;
  foot.classList.toggle("long", !fits);
  foot.replaceChildren(html("div", { class: "row" }, copy, turn && check, send,
    !fits && html("p", { class: "hint too-long" }, "This sheet is too long for a ready reply. Copy it, and paste it into one."),
    reply.signed && hint("Sign the mail with your key.")));
}

/** @param {string} text @param {HTMLElement} from the button, which tells how it went */
export async function copySheet(text, from) {
  try {
    await navigator.clipboard.writeText(text);
    from.textContent = "Copied";
  } catch {
    // A page opened from a mail may be denied the clipboard, but the player can still copy by hand.
    const shown = html("textarea", { rows: 6, readonly: "", "aria-label": "The sheet, to be copied" }, text);
    byId("panel").replaceChildren(hint("Copy this, and paste it into your reply."), shown);
    shown.select();
  }
}
