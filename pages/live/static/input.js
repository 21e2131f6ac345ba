// Turns clicks, keys and typing into taps.

import { guardClicks } from "./clicks.js";
import { copy } from "./copying.js";
import { inputsOf, unitOf, valuesOf } from "./drafts.js";
import { focusFirstEmpty, selectOnFocus, tick } from "./fields.js";
import { Keys } from "./keys.js";
import { spreadPastes } from "./pasting.js";

/** Returns the keys, which the page tells of each redrawing. */
export function listen(page) {
  const { root, drafts, outbox } = page;
  const keys = new Keys(page, press);

  function commit(unit, button) {
    const sender = button?.dataset.tap ? button : unit;
    const tap = filled(sender, unit);
    if (button?.name) put(tap, button.name, button.value);
    const label = unit.dataset.label ?? labelOf(button);
    page.send(tap, { ...marksOf(sender), unit: unit.id, values: drafts.sent(unit), label, final: isFinal(button) });
  }

  /** What is typed counts, whether or not Enter was pressed. */
  function commitFields() {
    for (const unit of root.querySelectorAll("[data-live]")) if (drafts.isUnsent(unit)) commit(unit);
  }

  function press(button, digit) {
    const { dataset } = button;
    // An answer counts once, however long its screen stays up.
    if (isFinal(button) && outbox.holds((local) => local.final)) return;
    flash(button);
    if (dataset.language) return page.speak(dataset.language);
    if (dataset.copies) return copy(root.querySelector(dataset.copies)) && page.notices.show([dataset.done], "news");
    if ("ticks" in dataset) return tick(button.form, dataset.ticks.split(" "));
    if (isFinal(button) || (button.type === "submit" && button.form)) document.activeElement?.blur();
    commitFields();
    if (button.type === "submit" && button.form) commit(button.form, button);
    else if (dataset.tap) {
      const tap = tapOf(button);
      const start = "quotes" in dataset && [...root.querySelectorAll("form[data-start]")].pop();
      if (start) tap.act.typed = filled(start, start).entry;
      if (digit) put(tap, dataset.name, digit);
      page.send(tap, { ...marksOf(button), label: labelOf(button), final: isFinal(button) });
    }
    if (dataset.goto) keys.whenDrawn(() => focusFirstEmpty(root.querySelectorAll(dataset.goto)));
  }

  guardClicks(root, isFinal);
  selectOnFocus(root);
  spreadPastes(root);
  // A tapped button takes no focus, so that Enter stays the key of the next step.
  root.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  root.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    if (event.detail && root.contains(document.activeElement)) document.activeElement.blur();
    press(button);
  });
  root.addEventListener("submit", (event) => event.preventDefault());
  root.addEventListener("input", ({ target }) => {
    const unit = unitOf(target);
    if (!unit) return;
    drafts.typed(unit, outbox.holds((local) => local.unit === unit.id));
    if (unit.dataset.onInput) page.send(JSON.parse(unit.dataset.onInput));
    delete unit.dataset.onInput;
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

/** It leads to another screen, or uses up what is typed in its form. */
const isFinal = (button) => Boolean(button?.closest(".final") || (button?.form?.matches("[data-once]") && button.form.querySelector("[data-unsent]")));

const marksOf = ({ dataset }) => ({
  settles: "settles" in dataset,
  heeds: dataset.heeds,
  turns: "turns" in dataset,
  blind: "blind" in dataset,
});

const tapOf = (element) => JSON.parse(element.dataset.tap ?? "{}");

/** The sender's tap, with what is typed in the unit. */
export function filled(sender, unit) {
  const tap = tapOf(sender);
  const values = valuesOf(unit);
  for (const { name, dataset } of inputsOf(unit)) put(tap, name, values[name] === "" ? dataset.empty ?? "" : values[name]);
  return tap;
}

function labelOf(button) {
  const records = button && (button.type === "submit" || "entry" in tapOf(button));
  return records ? button.dataset.label ?? button.textContent.trim() : "";
}

/** Sets a value by a dotted name such as `entry.rules.rounds`. */
function put(tap, name, value) {
  const path = name.replace(/\[\]$/, "").split(".");
  const last = path.pop();
  path.reduce((part, step) => (part[step] ??= {}), tap)[last] = value;
}

function flash(button) {
  // A card's own button must not light up for the room to see.
  const lit = button.closest("[data-flash]") ?? button;
  lit.animate([{ opacity: 0.35 }, {}], 200);
}
