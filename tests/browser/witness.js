// Run before a page's own scripts. `window.unseen` gathers the taps that no visible control makes,
// and `window.sent` counts all taps but previews.

/** @type {Window & {unseen?: string[], sent?: number}} */
const witnessed = window;
witnessed.unseen = [];
witnessed.sent = 0;

/** @type {Set<string>} */
const known = new Set();
const keep = Storage.prototype.setItem;

/**
 * @this {Storage}
 * @param {string} name
 * @param {string} value
 */
Storage.prototype.setItem = function (name, value) {
  const newest = name.endsWith(":outbox") && JSON.parse(value).at(-1);
  // Until a reloaded page is drawn, its outbox holds only what was tapped before.
  if (newest && !document.querySelector(".content > *")) known.add(newest.tap.id);
  if (newest && !known.has(newest.tap.id)) {
    known.add(newest.tap.id);
    if (!newest.tap.act?.form) witnessed.sent = (witnessed.sent ?? 0) + 1;
    if (!isShown(newest.tap, newest.local.unit)) witnessed.unseen?.push(JSON.stringify(newest.tap));
  }
  keep.call(this, name, value);
};

/**
 * @param {{act?: {do: string, form?: string}}} tap
 * @param {string | undefined} unit The field or form that it was typed in, which may just have gone.
 */
function isShown(tap, unit) {
  if (tap.act?.do === "Preview" || tap.act?.do === "FollowSetup")
    return Boolean(document.getElementById(tap.act.form ?? ""));
  if (tap.act?.do === "NoteKeyTooMany") return true;
  if (unit && document.getElementById(unit)?.matches("[data-live]")) return true;
  return [...document.querySelectorAll("[data-tap]")].some(
    (control) =>
      control.checkVisibility({ visibilityProperty: true }) &&
      !control.closest("[inert]") &&
      sentBy(control).some((drawn) => fits(drawn, tap, Boolean(unit))),
  );
}

/** @param {Element} control */
function sentBy(control) {
  const { page, ...tap } = JSON.parse(control.getAttribute("data-tap") ?? "{}");
  return [...(tap.entry || tap.act ? [tap] : []), ...(page?.first ? [{ act: page.first }] : [])];
}

/**
 * Whether all that a control was drawn with is in the tap. A form or a key fills in the rest.
 * @param {unknown} drawn
 * @param {unknown} sent
 * @param {boolean} isForm
 * @returns {boolean}
 */
function fits(drawn, sent, isForm) {
  if (drawn === null) return true;
  if (typeof drawn !== "object") return drawn === sent || (isForm && sent !== undefined);
  const parts = Object(sent);
  return Object.entries(drawn).every(([name, part]) =>
    fits(part, parts[name], isForm && !["type", "do"].includes(name)),
  );
}
