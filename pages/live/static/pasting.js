// Cells pasted from a spreadsheet into a field for a number. A browser would run them together.

import { fieldsFrom } from "./fields.js";

/** @param {HTMLElement} root */
export function spreadPastes(root) {
  root.addEventListener("paste", (event) => {
    const field = event.target;
    const isNumber = ".amount, .number input, [inputmode]";
    if (!(field instanceof HTMLInputElement && field.matches(isNumber))) return;
    const text = (event.clipboardData?.getData("text") ?? "").replace(/[\r\n]+$/, "");
    const rows = text.split(/\r\n?|\n/).map((row) => row.split("\t"));
    const cells = rows.flat();
    if (cells.length < 2) return;
    event.preventDefault();
    const fields = fieldsFrom(field);
    const isLine = rows.length === 1 || cells.length === rows.length;
    if (isLine && cells.length <= fields.length) {
      // Each is stored as the focus leaves it, as if it had been typed.
      for (const [at, cell] of cells.entries()) if (cell.trim()) fill(fields[at], cell.trim());
    } else fill(field, cells.join("; ")); // The server refuses that, and says why.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}

/**
 * @param {HTMLInputElement} field
 * @param {string} text
 */
function fill(field, text) {
  field.focus();
  field.select();
  document.execCommand("insertText", false, text);
}
