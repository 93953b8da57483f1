// The pages work without this script. It keeps the list of mail fresh, and keeps what is typed until it has been sent.

/** @param {string} html */
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** Puts the parts of the page that new mail changes in place of the old, for as long as the page is open. */
async function followNews() {
  for (;;) {
    const after = document.getElementById("list")?.dataset.count;
    try {
      const response = await fetch(`/news?after=${after}&shown=${document.body.dataset.shown}`);
      if (!response.ok) throw new Error(response.statusText);
      const news = parse(await response.text());
      if (news.getElementById("list")?.dataset.count === after) continue;
      const unfolded = new Map([...document.querySelectorAll("details")].map((folder) => [folder.dataset.game, folder.open]));
      for (const folder of news.querySelectorAll("details")) folder.open = unfolded.get(folder.dataset.game) ?? folder.open;
      for (const part of [...news.body.children]) document.getElementById(part.id)?.replaceWith(part);
    } catch {
      await new Promise((again) => setTimeout(again, 2000)); // The sandbox may be restarting.
    }
  }
}

/** @param {string} text */
function showProblem(text) {
  Object.assign(document.getElementById("problem") ?? {}, { textContent: text, hidden: false });
}

/** Sends the reply without leaving the page, so that the text is still there if that fails.
 * @param {HTMLFormElement} form @param {HTMLElement | null} button @param {() => void} sent */
async function send(form, button, sent) {
  try {
    const response = await fetch(form.action, { method: "POST", body: new FormData(form, button) });
    if (response.ok) sent();
    if (response.redirected) return location.assign(response.url);
    showProblem(parse(await response.text()).getElementById("problem")?.textContent ?? response.statusText);
  } catch {
    showProblem("The sandbox does not answer. Your text is kept: send it again when the sandbox is running.");
  }
  document.body.classList.remove("sending");
}

/** @param {HTMLFormElement} form @param {HTMLTextAreaElement} box */
function prepareReply(form, box) {
  const key = `reply ${form.dataset.key}`;
  const fit = () => (box.rows = Math.min(8, Math.max(2, box.value.split("\n").length)));
  const restore = () => {
    box.value = localStorage.getItem(key) || box.defaultValue;
    fit();
  };
  restore();
  addEventListener("pageshow", (event) => event.persisted && restore());
  addEventListener("storage", (event) => event.key === key && restore()); // It was typed in another tab.
  box.addEventListener("input", () => {
    localStorage.setItem(key, box.value);
    fit();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (document.body.classList.contains("sending")) return;
    const text = box.value;
    void send(form, event.submitter, () => {
      if (box.value !== text) return; // He has typed on while it went.
      box.value = "";
      localStorage.removeItem(key);
    });
  });
}

/** A tap on a picture enlarges it, and a link leaves the frame. @param {HTMLIFrameElement} frame @param {HTMLDialogElement} zoom */
function prepareBody(frame, zoom) {
  const prepare = () => {
    frame.contentDocument?.querySelectorAll("img").forEach((picture) => {
      picture.style.cursor = "zoom-in";
      picture.onclick = () => {
        zoom.querySelector("img")?.setAttribute("src", picture.src);
        zoom.showModal();
      };
    });
    frame.contentDocument?.querySelectorAll("a").forEach((link) => {
      link.onclick = (event) => {
        event.preventDefault();
        if (link.protocol === "http:") location.assign(link.href);
      };
    });
  };
  frame.addEventListener("load", prepare);
  prepare();
}

function openMailbox() {
  const form = document.querySelector("#answer"), box = document.querySelector("textarea");
  const zoom = document.querySelector("dialog"), frame = document.querySelector("iframe");
  if (form instanceof HTMLFormElement && box) prepareReply(form, box);
  if (frame && zoom) prepareBody(frame, zoom);
  document.getElementById("menu")?.addEventListener("click", () => document.body.classList.toggle("listing"));
  // A second click while the first is being answered would send the mail, or start the game, twice.
  addEventListener("submit", (event) => {
    if (zoom?.open) return;
    if (document.body.classList.contains("sending")) event.preventDefault();
    document.body.classList.add("sending");
  });
  addEventListener("pageshow", () => document.body.classList.remove("sending"));
  void followNews();
}

openMailbox();
