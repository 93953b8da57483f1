/**
 * @template T
 * @typedef {object} Answer
 * @property {number} status 0 if none came
 * @property {T & {error?: string}} [body]
 */

/** The routes of a seat's page. Requests go one at a time, so their answers cannot overtake each other. */
export class Server {
  constructor() {
    /** @type {Promise<unknown>} */
    this.last = Promise.resolve();
    /** Why the last request came to nothing, as a sentence, or "". */
    this.trouble = "";
    /** The link is void, and nothing more is worth asking. */
    this.gone = false;
    /** Of the last state. The server answers 304 while that holds. */
    this.tag = "";
  }

  /**
   * @template T
   * @param {string} route @param {object} [posted] @param {number} [seconds] how long to wait
   * @returns {Promise<Answer<T>>}
   */
  ask(route, posted, seconds = 15) {
    const asked = this.last.then(async () => {
      try {
        const response = await fetch(`${location.pathname}/${route}`, {
          signal: AbortSignal.timeout(1000 * seconds), headers: route === "state" && this.tag ? { "If-None-Match": this.tag } : {},
          ...(posted && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(posted) }),
        });
        const { status } = response, body = status === 304 ? undefined : await response.json();
        if (route === "state" && body) this.tag = response.headers.get("ETag") ?? "";
        this.gone ||= (status === 404 || status === 410) && !route.startsWith("turn/");
        this.trouble = this.gone || status === 429 || status >= 500 ? body?.error ?? this.trouble : "";
        return { status, body };
      } catch {
        this.trouble = "No connection. Your sheet is kept, and the page will keep trying.";
        return { status: 0 };
      }
    });
    return (this.last = asked);
  }
}
