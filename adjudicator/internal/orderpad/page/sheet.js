/** The player's orders so far. The browser keeps them, where it may, until the page is opened again. */
export class Sheet {
  /** @param {Position} position */
  constructor(position) {
    this.position = position;
    this.key = `adjutant ${position.reply.ticket}`;
    /** Pieces move in the order of their lines, which a Map keeps. @type {Map<string, Plan>} */
    this.plans = new Map();
    /** By the place of the question. @type {Record<number, string>} */
    this.answers = {};
    /** The pieces named by each verb that has a line to itself. @type {Record<string, string[]>} */
    this.lists = {};
    this.typed = "";
    this.auto = false;
    try {
      const kept = JSON.parse(localStorage.getItem(this.key) ?? "null");
      if (kept) Object.assign(this, kept, { plans: new Map(kept.plans) });
    } catch {
      // A preview or a private window keeps nothing, and the sheet begins empty.
    }
  }

  save() {
    const { answers, lists, typed, auto } = this;
    try {
      localStorage.setItem(this.key, JSON.stringify({ plans: [...this.plans], answers, lists, typed, auto }));
    } catch {
      // The sheet lasts as long as the page, then.
    }
  }

  /** @param {string} name @returns {Plan} */
  plan(name) {
    return this.plans.get(name) ?? { before: "", to: "", after: "", steps: [] };
  }

  /** @param {string} name @param {Partial<Plan>} change */
  amend(name, change) {
    this.plans.set(name, { ...this.plan(name), ...change });
    if (this.steps(name).length === 0) this.plans.delete(name);
  }

  /** @param {string} name @returns {string[]} */
  steps(name) {
    const { before, to, after, steps } = this.plan(name);
    return [before, to && `move ${to}`, after, ...steps.map((step) => `${step.verb} ${step.object}`.trim())].filter(Boolean);
  }

  /** @param {string} name @returns {string} */
  line(name) {
    return this.plans.has(name) ? `${name} ${this.steps(name).join(", ")}` : "";
  }

  /** @returns {Question[]} those that have a choice and no answer */
  get open() {
    return (this.position.prompt.questions ?? []).filter((question, i) => question.answers.length > 1 && !this.answers[i]);
  }

  /** @param {string} word @param {string} name */
  toggleListed(word, name) {
    const names = this.lists[word] ?? [];
    this.lists[word] = names.includes(name) ? names.filter((other) => other !== name) : [...names, name];
    if (this.lists[word].length === 0) delete this.lists[word];
  }

  /** @returns {{line: string, strike: () => void}[]} the lines that were tapped out */
  get entries() {
    return [
      ...Object.entries(this.lists).map(([word, names]) => ({ line: `${word} ${names.join(", ")}`, strike: () => delete this.lists[word] })),
      ...[...this.plans.keys()].map((name) => ({ line: this.line(name), strike: () => this.plans.delete(name) })),
      ...Object.entries(this.answers).map(([i, line]) => ({ line, strike: () => delete this.answers[Number(i)] })),
    ];
  }

  /** @returns {string[]} */
  get lines() {
    const typed = this.typed.split("\n").map((line) => line.trim());
    return [...this.entries.map(({ line }) => line), ...typed, this.auto ? "auto" : ""].filter(Boolean);
  }

  /** @param {...string} more @returns {string} the body of the reply */
  text(...more) {
    const lines = this.lines;
    // Without "clear", the reply would also run a draft that the page cannot see, typed or sent from an earlier sheet.
    return ["clear", ...(lines.length ? lines : ["pass"]), ...more, "", `ticket ${this.position.reply.ticket}`, ""].join("\n");
  }
}
