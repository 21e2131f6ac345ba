// Defines `window.clipped()`, which lists the text on a live page that cannot be read whole.

/** Long lists and explanations may scroll, up and down only. */
const MAY_SCROLL = ".scroll, .settlement, .paid, .home .main";

Object.assign(window, {
  clipped() {
    const found = new Set();
    const root = /** @type {Element} */ (document.querySelector(".live .content"));
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode;
      const parent = /** @type {Element} */ (text.parentElement);
      const isDrawn = parent.checkVisibility({ visibilityProperty: true });
      // The desk's chart is plotted again only a moment after its size has changed.
      if (!text.textContent?.trim() || !isDrawn || parent.closest("svg, textarea, #chart"))
        continue;
      if (parent.matches(".who:not(.unbroken), .standings thead *") && isBrokenInMidWord(text))
        found.add(`broken: ${text.textContent}`);
      const box = cutter(text, parent);
      if (box)
        found.add(`${box.className || box.tagName}: ${text.textContent.trim().slice(0, 30)}`);
    }
    for (const field of root.querySelectorAll("input.amount:not([inert] *)")) {
      if (field.scrollWidth > field.clientWidth + 1) found.add(`field: ${field.id}`);
    }
    return [...found];
  },
});

/**
 * The box that cuts this text off, or the button or cell that it spills from.
 * @param {Node} text
 * @param {Element} parent
 */
function cutter(text, parent) {
  const range = document.createRange();
  range.selectNodeContents(text);
  const { left, right, top, bottom } = range.getBoundingClientRect();
  // A line's box is taller than its letters.
  const slack = Number.parseFloat(getComputedStyle(parent).fontSize) / 4;
  let scrolls = false;
  for (let box = parent; box.parentElement; box = box.parentElement) {
    const confines = box.matches("button, th, td, .slip, .card, .bar, .live");
    if (!confines && getComputedStyle(box).overflow === "visible") continue;
    scrolls ||= box.matches(MAY_SCROLL);
    const edge = box.getBoundingClientRect();
    if (left < edge.left - 1 || right > edge.right + 1) return box;
    if (!scrolls && (top < edge.top - slack || bottom > edge.bottom + slack)) return box;
    if (box.matches(".live")) break;
  }
  return null;
}

/** @param {Node} text */
function isBrokenInMidWord(text) {
  return [...(text.textContent ?? "").matchAll(/\p{L}+/gu)].some(({ 0: word, index }) => {
    const range = document.createRange();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return range.getClientRects().length > 1;
  });
}
