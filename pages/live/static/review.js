// Copy buttons for Streamlit's pages. Its own go with `client.disableDataExport`.

import { copy } from "./copying.js";

addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.matches(".copy"))) return;
  const text = document.querySelector(target.value);
  if (text && copy(text)) target.nextElementSibling?.replaceChildren(target.name);
});
