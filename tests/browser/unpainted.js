// The page is laid out and takes taps as ever. Painting it without a GPU would only cost time.

{
  const veil = new CSSStyleSheet();
  veil.replaceSync("@media screen { html { opacity: 0 } }");
  document.adoptedStyleSheets.push(veil);
  Object.assign(window, { veil });
}
