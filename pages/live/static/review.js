// Copy buttons and downloads for Streamlit's pages. Its own copy buttons go with
// `client.disableDataExport`, and its downloads are lost if the page is redrawn meanwhile.

import { copy } from "./copying.js";

addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.matches(".copy"))) return;
  const text = document.querySelector(target.value);
  if (text && copy(text)) target.nextElementSibling?.replaceChildren(target.name);
});

addEventListener("click", async (click) => {
  const link = click.target;
  if (!(link instanceof HTMLAnchorElement && link.matches(".download a"))) return;
  click.preventDefault();
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  const trouble = await save(link).catch(() => document.querySelector(".away")?.textContent);
  link.parentElement?.lastElementChild?.replaceChildren(trouble ?? "");
  link.removeAttribute("aria-busy");
});

/**
 * Fetched here, so that the link can show that it is at work, and why it has failed.
 * @param {HTMLAnchorElement} link
 */
async function save({ href, download }) {
  const got = await fetch(href);
  if (!got.ok) return got.status === 400 ? got.text() : Promise.reject();
  const file = URL.createObjectURL(await got.blob());
  Object.assign(document.createElement("a"), { href: file, download }).click();
  setTimeout(() => URL.revokeObjectURL(file), 60_000);
  return "";
}
