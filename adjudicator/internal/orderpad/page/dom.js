/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes Those that are false or undefined are left out. */

/** @param {string} id @returns {HTMLElement} */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 * @returns {E}
 */
function populate(element, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) if (value !== false && value !== undefined) element.setAttribute(key, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function html(tag, attributes, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {...Child} children @returns {SVGElement} */
export function svg(tag, attributes, ...children) {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Gives an element new children. Each that looks as it did is left alone, so that an answer which arrives
 * during a tap does not take the button from under the finger. So an action may depend only on what its button shows.
 * @param {string} id @param {Child[]} children
 */
export function fill(id, children) {
  const parent = byId(id), fresh = [...html("div", {}, ...children).childNodes], old = [...parent.childNodes];
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  fresh.forEach((child, i) => (old[i] ? old[i].isEqualNode(child) || old[i].replaceWith(child) : parent.append(child)));
  for (const child of old.slice(fresh.length)) child.remove();
  if (focused?.isConnected === false) [...parent.querySelectorAll("button")].find((b) => b.textContent === focused.textContent)?.focus({ preventScroll: true });
}

/** @param {Child} label @param {() => void} action @param {Attributes} [attributes] @returns {HTMLButtonElement} */
export function button(label, action, attributes = {}) {
  const made = html("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", action);
  return made;
}

/** @param {...Child} children @returns {Child} nothing, if there are none */
export function row(...children) {
  return children.some(Boolean) && html("div", { class: "row" }, ...children);
}

/** @param {...Child} children @returns {HTMLElement} */
export function hint(...children) {
  return html("p", { class: "hint" }, ...children);
}

/** @param {string} title @param {Child[]} children @returns {Child[]} nothing, if there are none */
export function titled(title, children) {
  return children.some(Boolean) ? [html("h3", {}, title), ...children] : [];
}

/** @param {string} word @returns {string} */
export function capital(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** @param {Point[]} points @returns {string} */
export function pointList(points) {
  return points.map((p) => `${p.x.toFixed(1)},${p.y.toFixed(1)}`).join(" ");
}
