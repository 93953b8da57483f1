// The browser keeps a sheet until the page is opened again. A preview or a private window may keep nothing.

/** @param {string} key @returns {string | null} */
export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value */
export function keep(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // The sheet lasts as long as the page, then.
  }
}
