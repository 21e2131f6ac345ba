// Copy buttons for Streamlit's pages. Its own go with `client.disableDataExport`.

import { copy } from "./copying.js";

addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.dataset.copies)) return;
  const text = document.querySelector(target.dataset.copies);
  if (text && copy(text)) target.nextElementSibling?.replaceChildren(target.dataset.done ?? "");
});
