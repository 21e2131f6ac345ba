// What a page remembers. A browser may lack storage, forbid it or have it full, and the page goes on.

/**
 * @param {"localStorage" | "sessionStorage"} storage Even naming it can throw.
 * @param {string} name
 */
export function recall(storage, name) {
  try {
    return window[storage].getItem(name);
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} name
 * @param {string} text
 * @returns {boolean} Whether it will outlive a reload.
 */
export function keep(storage, name, text) {
  try {
    window[storage].removeItem(name); // If there is no room, the old text must not come back.
    window[storage].setItem(name, text);
    return true;
  } catch {
    return false;
  }
}

/** Values that outlive a reload of this tab, or else last as long as the page. */
export class TabMemory {
  /** @type {Map<string, string>} */
  texts = new Map();

  /** @param {string} prefix */
  constructor(prefix) {
    this.prefix = prefix;
  }

  /** @param {string} name */
  get(name) {
    const text = this.texts.get(name) ?? recall("sessionStorage", `${this.prefix}:${name}`);
    return JSON.parse(text ?? "null");
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    const text = JSON.stringify(value);
    this.texts.set(name, text);
    keep("sessionStorage", `${this.prefix}:${name}`, text);
  }
}
