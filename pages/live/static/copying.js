// The clipboard's own interface is missing over a network's plain HTTP.

/**
 * @param {Element} element
 * @returns {boolean} Whether its text was copied.
 */
export function copy(element) {
  getSelection()?.selectAllChildren(element);
  return document.execCommand("copy");
}
