// How a control is guarded. The server writes each one with `Control`, in widgets/control.py.

/**
 * The `page` part of a control's `data-tap`, which is not sent.
 * @typedef {object} PageOrders
 * @property {boolean} [inPlace] Keys need not wait for its answer.
 * @property {"keys" | "always"} [repeats] Whether a doubled key, or a double click too, counts.
 * @property {boolean} [settles] It is held back while a field is refused;
 * @property {string} [heeds] or a closed one whose id begins so.
 * @property {string} [focus] The cursor goes to the first empty field that this selects.
 * @property {string} [copy] The text of the element that this selects is copied.
 * @property {{only: string[]}} [tick] These boxes of its form are ticked, and no others.
 * @property {string} [language] The page changes to this language.
 * @property {boolean} [quote] Its act carries what is typed in the set-up's form.
 * @property {object} [first] This act is sent as soon as anything is typed in it.
 */

/** A key pressed again within this time was not meant twice. */
export const DOUBLED_MS = 250;

/**
 * A form's button that has no tap of its own sends the form's.
 * @param {HTMLElement} control
 * @returns {{entry?: object, act?: object, page?: PageOrders}}
 */
export function tapOf(control) {
  const form = control instanceof HTMLButtonElement && control.type === "submit" && control.form;
  return JSON.parse(control.dataset.tap ?? (form ? form.dataset.tap : null) ?? "{}");
}

/**
 * A button that uses up what is typed in its form is never repeated.
 * @param {HTMLElement} control
 */
export function repeatsOf(control) {
  const form = control instanceof HTMLButtonElement ? control.form : null;
  return form?.querySelector(".unsent") ? undefined : tapOf(control).page?.repeats;
}

/**
 * Differs when another drawer or panel is showing.
 * @param {HTMLElement} root
 */
export function screenOf(root) {
  return (root.querySelector("[role=dialog]") ?? root.querySelector(".panel"))?.id;
}
