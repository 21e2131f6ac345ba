// Defines `window.smallText(least)`, which lists the text that is drawn smaller than that.

Object.assign(window, {
  /** @param {number} least In pixels. */
  smallText(least) {
    const found = new Set();
    const root = /** @type {Element} */ (document.querySelector(".live .content"));
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode.textContent?.trim();
      const parent = /** @type {Element} */ (texts.currentNode.parentElement);
      const scale = parent instanceof SVGTextElement ? (parent.getScreenCTM()?.a ?? 1) : 1;
      const size = scale * Number.parseFloat(getComputedStyle(parent).fontSize);
      if (text && parent.checkVisibility() && size < least) found.add(`${size}px: ${text}`);
    }
    return [...found];
  },
});
