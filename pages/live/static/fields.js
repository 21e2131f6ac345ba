// Where the cursor goes. A field's value is selected whenever it gets there, so typing replaces it.

/**
 * @param {unknown} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export function isText(element) {
  return element instanceof Element && element.matches("input[type=text], textarea");
}

/** @param {HTMLElement} root */
export function selectOnFocus(root) {
  root.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLInputElement && isText(target)) target.select();
  });
  // WebKit puts a caret in place of that selection when the click ends.
  root.addEventListener("mousedown", (event) => {
    const field = event.target;
    if (!(field instanceof HTMLInputElement && isText(field))) return;
    if (field === document.activeElement && !field.matches(".amount")) return;
    event.preventDefault();
    field.focus();
    field.select();
  });
}

/**
 * The first that is empty or refused, or else the first that the dealer typed.
 * @param {Iterable<HTMLInputElement>} fields
 */
export function focusFirstEmpty(fields) {
  const all = [...fields];
  (all.find(isWanting) ?? all.find(isOnPaper) ?? all[0])?.focus();
}

/**
 * On through its group. After the last, to the first empty field of a later group, if there is one.
 * @param {HTMLElement} field
 * @param {boolean} skipPhones
 * @returns {boolean} Whether there was a field to go to.
 */
export function focusNext(field, skipPhones) {
  const group = field.closest("[data-fields]");
  const fields = [...(field.closest("section")?.querySelectorAll("input") ?? [])];
  const next = fields
    .slice(fields.indexOf(/** @type {HTMLInputElement} */ (field)) + 1)
    .find((other) => (group?.contains(other) ? !skipPhones || isOnPaper(other) : isWanting(other)));
  if (!next?.closest("[data-fields]")) return false;
  next.focus();
  return true;
}

/**
 * Down its column of a sheet. After the last row, to a field that must still be filled in.
 * @param {HTMLInputElement} field
 */
export function focusBelow(field) {
  const fields = [...(field.form?.querySelectorAll("input") ?? [])];
  const later = fields.slice(fields.indexOf(field) + 1);
  const next =
    later.find(({ dataset }) => dataset.column === field.dataset.column) ??
    later.find(({ dataset, value }) => "needed" in dataset && !value);
  if (next) next.focus();
  else field.blur();
}

/**
 * Ticks the boxes with these values, and no others.
 * @param {HTMLFormElement} form
 * @param {string[]} values
 */
export function tick(form, values) {
  for (const box of form.querySelectorAll("input")) {
    if (box.type === "checkbox" && box.checked !== values.includes(box.value)) box.click();
  }
}

/** @param {HTMLInputElement} field */
const isWanting = (field) => !field.value || field.hasAttribute("aria-invalid");

/** @param {HTMLInputElement} field */
const isOnPaper = (field) => !("byPhone" in field.dataset);
