// The pages work without this script. It keeps the list of mail fresh, and
// stands in for the mail program that an order pad's ready reply would open.

/** Puts the parts of the page that new mail changes in place of the old, for as long as the page is open. */
async function followNews() {
  for (;;) {
    const after = document.getElementById("list")?.dataset.count;
    try {
      const response = await fetch(`/news?after=${after}&shown=${document.body.dataset.shown}`);
      if (!response.ok) throw new Error(response.statusText);
      const news = new DOMParser().parseFromString(await response.text(), "text/html");
      if (news.getElementById("list")?.dataset.count === after) continue;
      for (const part of [...news.body.children]) document.getElementById(part.id)?.replaceWith(part);
    } catch {
      await new Promise((again) => setTimeout(again, 2000)); // The sandbox may be restarting.
    }
  }
}

/** Opens the pad over the page. Its ready reply goes into the reply box, to be read and sent.
 * @param {string} path @param {HTMLDialogElement} dialog @param {HTMLTextAreaElement} box */
function showPad(path, dialog, box) {
  dialog.showModal();
  if (dialog.querySelector("iframe")) return;
  const frame = Object.assign(document.createElement("iframe"), { src: path, title: "The order pad" });
  frame.addEventListener("load", () => frame.contentDocument?.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[href^='mailto:']");
    if (!link) return;
    event.preventDefault();
    // The subject carries the ticket already.
    putSheet((new URL(link.getAttribute("href") ?? "").searchParams.get("body") ?? "").replace(/\s+ticket \w+\s*$/, "").split(/\r?\n/), box);
    dialog.close();
    document.getElementById("post")?.focus();
  }));
  dialog.append(frame);
}

/** Puts the pad's lines in place of those that it wrote before, and keeps the rest below them.
 * @param {string[]} sheet @param {HTMLTextAreaElement} box */
function putSheet(sheet, box) {
  // The browser restores the box when the player comes back to the page, so this must last as long.
  const key = `sheet ${location.pathname}`, written = [...sheet, ...(sessionStorage.getItem(key) ?? "").split("\n")];
  if (box.defaultValue === "go") written.push("go"); // The page suggested it, for a draft that the sheet replaces.
  const typed = box.value.split("\n").filter((line) => line.trim() && !written.includes(line));
  sessionStorage.setItem(key, sheet.join("\n"));
  box.value = [...sheet, ...typed].join("\n");
  fitBox(box);
}

/** @param {HTMLTextAreaElement} box */
function fitBox(box) {
  box.rows = Math.min(8, Math.max(2, box.value.split("\n").length));
}

/** @param {HTMLFormElement} form @param {HTMLTextAreaElement} box @param {HTMLDialogElement} dialog */
function prepareReply(form, box, dialog) {
  box.addEventListener("input", () => fitBox(box));
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  const opener = document.getElementById("open-pad");
  opener?.addEventListener("click", (event) => {
    event.preventDefault();
    showPad(opener.getAttribute("href") ?? "", dialog, box);
  });
}

/** A tap on a map opens it at full size. @param {HTMLIFrameElement} frame */
function prepareBody(frame) {
  const link = () => frame.contentDocument?.querySelectorAll("img").forEach((picture) => {
    picture.style.cursor = "zoom-in";
    picture.onclick = () => location.assign(picture.src);
  });
  frame.addEventListener("load", link);
  link();
}

function openMailbox() {
  const form = document.querySelector("#answer"), box = document.querySelector("textarea");
  const dialog = document.querySelector("dialog"), frame = document.querySelector("iframe");
  if (form instanceof HTMLFormElement && box && dialog) prepareReply(form, box, dialog);
  if (frame) prepareBody(frame);
  document.getElementById("menu")?.addEventListener("click", () => document.body.classList.toggle("listing"));
  // A second click while the first is being answered would send the mail, or start the game, twice.
  addEventListener("submit", (event) => {
    if (dialog?.open) return;
    if (document.body.classList.contains("sending")) event.preventDefault();
    document.body.classList.add("sending");
  });
  addEventListener("pageshow", () => document.body.classList.remove("sending"));
  void followNews();
}

openMailbox();
