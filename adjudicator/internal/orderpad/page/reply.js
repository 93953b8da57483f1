import { button, fill, hint, html } from "./dom.js";
/** @import { Child } from "./dom.js" */
/** @import { Pad } from "./pad.js" */

/** Some mail programs cut a longer link short, which would send half a sheet. */
const LONGEST_LINK = 1900;

/** Ends each line of a ready reply, so that Adjutant can part them again if the mail program has run them together. */
const LINE_END = ";;";

/** The ways to get the sheet into a mail. @param {Pad} pad @returns {Child[]} */
export function replyButtons({ sheet, position: { reply, prompt } }) {
  // Without "clear", the reply would also run a draft that the page cannot see.
  const orders = !sheet.checked || !sheet.fresh || sheet.lines.length === 0 || sheet.plan.lines.some(({ reading }) => reading);
  const lines = [...(prompt && orders ? ["clear"] : []), ...(sheet.lines.length > 0 ? sheet.lines : ["pass"])], ticket = `ticket ${reply.ticket}`;
  /** @type {(label: string, id: string, ...more: string[]) => HTMLAnchorElement} */
  const link = (label, id, ...more) => {
    const text = [...lines, ...more, ticket].map((line) => `${line}${LINE_END}\r\n`).join("");
    const [to, subject, body] = [reply.to, `Re: ${reply.subject}`, text].map(encodeURIComponent);
    return html("a", { id, class: id === "reply" ? "button main" : "button", href: `mailto:${to.replace("%40", "@")}?subject=${subject}&body=${body}` }, label);
  };
  const check = link("Check first", "check", "check"), fits = check.href.length <= LONGEST_LINK, text = [...lines, "", ticket, ""].join("\n");
  const copy = button("Copy", () => void copySheet(text, copy), { id: "copy", "data-text": text });
  return [
    !fits && hint("This sheet is too long for a ready reply. Copy it, and paste it into one."),
    reply.signed && hint("Sign the mail with your key."),
    copy, fits && !sheet.checked && prompt?.kind === "turn" && check, fits && link("Open the reply", "reply"),
  ];
}

/** @param {string} text @param {HTMLElement} from the button, which tells how it went */
async function copySheet(text, from) {
  try {
    await navigator.clipboard.writeText(text);
    from.textContent = "Copied";
  } catch {
    // A page opened from a mail may be denied the clipboard, but the player can still copy by hand.
    const shown = html("textarea", { rows: 6, readonly: "", "aria-label": "The sheet, to be copied" }, text);
    fill("panel", [hint("Copy this, and paste it into your reply."), shown]);
    shown.select();
  }
}
