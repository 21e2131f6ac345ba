// Turns clicks, keys and typing into taps.

import { guardClicks } from "./clicks.js";
import { copy } from "./copying.js";
import { inputsOf, unitOf, valuesOf } from "./drafts.js";
import { focusFirstEmpty, selectOnFocus, tick } from "./fields.js";
import { repeatsOf, tapOf } from "./guards.js";
import { Keys } from "./keys.js";
import { spreadPastes } from "./pasting.js";

/** Returns the keys, which the page tells of each redrawing. */
export function listen(page) {
  const { root, drafts, outbox } = page;
  const keys = new Keys(page, press);

  function commit(unit, button, again) {
    const tap = filled(button ?? unit, unit);
    if (button?.name) put(tap, button.name, button.value);
    const local = button ? guardsOf(button) : { inPlace: true, label: unit.getAttribute("aria-label") };
    page.send({ ...tap, again }, { ...local, unit: unit.id, values: drafts.sent(unit) });
  }

  /** What is typed counts, whether or not Enter was pressed. */
  function commitFields() {
    for (const unit of root.querySelectorAll("[data-live]")) if (drafts.isUnsent(unit)) commit(unit);
  }

  function press(button, again) {
    const { page: orders = {}, ...tap } = tapOf(button);
    const local = guardsOf(button);
    // An answer counts once, however long its screen stays up.
    if (local.once && outbox.holds(({ once }) => once)) return;
    flash(button);
    if (orders.language) return page.speak(orders.language);
    if (orders.copy) return copy(root.querySelector(orders.copy)) && page.notices.show([page.words.copied], "news");
    if (orders.tick) return tick(button.form, orders.tick.only);
    const submits = button.type === "submit" && button.form;
    if (local.once || (submits && button.form.contains(document.activeElement))) document.activeElement?.blur();
    commitFields();
    if (submits) commit(button.form, button, again);
    else if (tap.entry || tap.act) {
      const start = orders.quote && [...root.querySelectorAll("form.start")].pop();
      if (start) tap.act.typed = filled(start, start).entry;
      page.send({ ...tap, again }, local);
    }
    if (orders.focus) keys.whenDrawn(() => focusFirstEmpty(root.querySelectorAll(orders.focus)));
  }

  guardClicks(root, () => page.tellOfDouble());
  selectOnFocus(root);
  spreadPastes(root);
  // A tapped button takes no focus, so that Enter stays the key of the next step.
  root.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  root.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    if (event.detail && keys.dropsInput()) return;
    if (event.detail && root.contains(document.activeElement)) document.activeElement.blur();
    press(button, event.detail > 1);
  });
  root.addEventListener("submit", (event) => event.preventDefault());
  root.addEventListener("input", ({ target }) => {
    const unit = unitOf(target);
    if (!unit) return;
    drafts.typed(unit, outbox.holds((local) => local.unit === unit.id));
    const { page: { first, ...orders } = {}, ...tap } = tapOf(unit);
    if (first) {
      page.send({ act: first }, { inPlace: true });
      unit.dataset.tap = JSON.stringify({ ...tap, page: orders });
    }
    page.typed(unit.id);
  });
  root.addEventListener("focusout", ({ target, relatedTarget }) => {
    const unit = target.closest("[data-live]");
    // What was refused is tried again, since a gift or a ruling may have made it right.
    const isDue = unit && (drafts.isUnsent(unit) || target.hasAttribute("aria-invalid"));
    if (isDue && unit.isConnected && !unit.contains(relatedTarget)) commit(unit);
  });

  return keys;
}

/** What the outbox keeps beside a button's tap. */
function guardsOf(button) {
  const { entry, page: { inPlace, settles, heeds } = {} } = tapOf(button);
  const repeats = repeatsOf(button);
  const once = !inPlace && !repeats && (Boolean(entry) || (button.type === "submit" && Boolean(button.form)));
  return { inPlace, settles, heeds, once, blind: repeats === "keys", label: entry ? labelOf(button) : "", source: button.dataset.tap };
}

/** The sender's tap, with what is typed in the unit. An empty number is its placeholder. */
export function filled(sender, unit) {
  const { page, ...tap } = tapOf(sender);
  const values = valuesOf(unit);
  for (const { name, inputMode, placeholder } of inputsOf(unit)) {
    put(tap, name, values[name] === "" && inputMode === "numeric" ? placeholder.trim() : values[name]);
  }
  return tap;
}

/** For the list of unsaved taps, which must not tell a secret, or name the wrong player. */
function labelOf(button) {
  const sealed = button.closest(".sealed");
  // Such a pad is titled for one player, though its later taps go to the next.
  if (sealed && repeatsOf(button) === "keys") return "••";
  return sealed?.getAttribute("aria-label") || button.title || button.textContent.trim();
}

/** Sets a value by a dotted name such as `entry.rules.rounds`. */
function put(tap, name, value) {
  const path = name.replace(/\[\]$/, "").split(".");
  const last = path.pop();
  path.reduce((part, step) => (part[step] ??= {}), tap)[last] = value;
}

function flash(button) {
  // A card's own button must not light up for the room to see.
  const lit = button.closest(".sealed") ?? button;
  lit.animate([{ opacity: 0.35 }, {}], 200);
}
