// Where the cursor goes. A field's value is selected whenever it gets there, so typing replaces it.

/**
 * @param {unknown} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export function isText(element) {
  return element instanceof Element && element.matches("input[type=text], textarea");
}

/** Whether the cursor came to its field to replace a good value. */
let isRetyping = false;

/** @param {HTMLElement} root */
export function selectOnFocus(root) {
  root.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLInputElement && isText(target))) return;
    isRetyping = !isWanting(target);
    target.select();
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
 * The fields of its column of a sheet, or else of its group, from this one on.
 * @param {HTMLInputElement} field
 */
export function fieldsFrom(field) {
  const cell = field.closest("td");
  const group = cell ? field.form : field.closest(".column");
  const all = [...(group?.querySelectorAll("input") ?? [field])];
  const isInColumn = (/** @type {Element} */ other) =>
    other.closest("td")?.cellIndex === cell?.cellIndex;
  return all.slice(all.indexOf(field)).filter(isInColumn);
}

/**
 * The server marks the first empty field of a column, and may not have heard that it is filled.
 * @param {HTMLElement} field
 */
export function firstEmptyFrom(field) {
  if (!(field instanceof HTMLInputElement && field.matches("[data-live]"))) return field;
  return fieldsFrom(field).find(isWanting);
}

/**
 * On through its group. After the last, to the first empty slip beside that group, if there is one.
 * @param {HTMLElement} field
 * @param {boolean} skipFilled
 * @returns {boolean} Whether there was a field to go to.
 */
export function focusNext(field, skipFilled) {
  const later = fieldsFrom(/** @type {HTMLInputElement} */ (field)).slice(1);
  const isSlip = Boolean(field.closest(".slips"));
  const slips = isSlip ? null : field.closest("section")?.querySelector(".slips");
  const next =
    (skipFilled && isSlip ? nextSlip(later) : later[0]) ??
    [...(slips?.querySelectorAll("input") ?? [])].find(isWanting);
  next?.focus();
  return Boolean(next);
}

/**
 * A good answer is typed over only after another, and only if no later field is empty or refused.
 * @param {HTMLInputElement[]} later
 */
function nextSlip(later) {
  return later.find(isWanting) ?? (isRetyping ? later.find(isOnPaper) : undefined);
}

/**
 * Down its column of a sheet. After the last row, to a field that must still be filled in.
 * @param {HTMLInputElement} field
 * @returns {boolean} Whether there was a field to go to.
 */
export function focusBelow(field) {
  if (!field.closest("td") || !isText(field)) return false;
  const fields = [...(field.form?.querySelectorAll("input") ?? [])];
  const next = fieldsFrom(field)[1] ?? fields.find(({ required, value }) => required && !value);
  next?.focus();
  return Boolean(next);
}

/**
 * A reload leaves the cursor where it was, so that the rest of a number is not taken for a new one.
 * @param {HTMLElement} root
 * @param {import("./memory.js").TabMemory} memory
 * @returns {() => void} Puts it back, once the page is drawn.
 */
export function keepCursor(root, memory) {
  const fields = () => [...root.querySelectorAll("input")].filter(isText);
  const nameOf = (/** @type {HTMLInputElement} */ field) =>
    `${field.id || field.form?.id} ${field.name}`;
  addEventListener("pagehide", () => {
    const field = fields().find((one) => one === document.activeElement);
    memory.set("cursor", field ? [nameOf(field), field.selectionStart, field.selectionEnd] : null);
  });
  return () => {
    const [name, start, end] = memory.get("cursor") ?? [];
    const field = fields().find((one) => nameOf(one) === name);
    field?.focus();
    field?.setSelectionRange(start, end);
  };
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
const isOnPaper = (field) => !field.matches(".by-phone");
