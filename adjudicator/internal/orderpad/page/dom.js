/** @param {string} id @returns {HTMLElement} */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no ${id}`);
  return found;
}

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {Element} E
 * @param {E} element @param {Record<string, string | number>} attributes @param {Child[]} children
 * @returns {E}
 */
export function populate(element, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Record<string, string | number>} attributes @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function html(tag, attributes, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag @param {Record<string, string | number>} attributes @param {...Child} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes, ...children) {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child} label @param {() => void} action
 * @param {boolean} [pressed] given only for a button that stays down
 * @returns {HTMLButtonElement}
 */
export function button(label, action, pressed) {
  const made = html("button", pressed === undefined ? {} : { "aria-pressed": String(pressed) }, label);
  made.addEventListener("click", action);
  return made;
}

/** @param {...Child} children @returns {HTMLElement} */
export function row(...children) {
  return html("div", { class: "row" }, ...children);
}

/** @param {...Child} children @returns {HTMLElement} */
export function hint(...children) {
  return html("p", { class: "hint" }, ...children);
}

/** @param {Point[]} points @returns {string} */
export function pointList(points) {
  return points.map((p) => `${p.x.toFixed(1)},${p.y.toFixed(1)}`).join(" ");
}
