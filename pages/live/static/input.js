// Turns clicks, keys and typing into taps.

import { inputsOf, unitOf } from "./drafts.js";

const TEXT = "input[type=text], textarea";

/** Returns what to call whenever the page has been redrawn. */
export function listen(page) {
  const { root, drafts } = page;
  const typedAhead = [];

  function commit(unit, button) {
    const values = drafts.sent(unit);
    const tap = { ...tapOf(unit), of_the_moment: "live" in unit.dataset };
    for (const { name, dataset } of inputsOf(unit)) put(tap, name, values[name] === "" ? dataset.empty ?? "" : values[name]);
    if (button?.name) put(tap, button.name, button.value);
    page.send(tap, { unit: unit.id, values, label: unit.dataset.label ?? labelOf(button), final: isFinal(button) });
  }

  /** What is typed counts, whether or not Enter was pressed. */
  function commitFields() {
    for (const unit of root.querySelectorAll("[data-live]")) if (drafts.isUnsent(unit)) commit(unit);
  }

  function press(button) {
    flash(button);
    if (button.dataset.language) return page.speak(button.dataset.language);
    if (button.dataset.goto) return focusFirstEmpty(root.querySelectorAll(button.dataset.goto));
    commitFields();
    if (button.type === "submit" && button.form) commit(button.form, button);
    else page.send(tapOf(button), { label: labelOf(button), settles: "settles" in button.dataset, final: isFinal(button) });
  }

  // A tapped button takes no focus, so that Enter stays the key of the next step.
  root.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());

  root.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    // The second half of a double click would land on whatever has taken the button's place.
    if (event.detail > 1 && page.lastWasFinal) return;
    page.lastWasFinal = isFinal(button);
    if (event.detail && root.contains(document.activeElement)) document.activeElement.blur();
    press(button);
  });

  root.addEventListener("submit", (event) => event.preventDefault());

  root.addEventListener("input", ({ target }) => unitOf(target) && drafts.typed(unitOf(target)));

  root.addEventListener("focusin", ({ target }) => target.matches("input[type=text]") && target.select());

  root.addEventListener("focusout", ({ target, relatedTarget }) => {
    const unit = target.closest("[data-live]");
    if (unit?.isConnected && !unit.contains(relatedTarget) && drafts.isUnsent(unit)) commit(unit);
  });

  addEventListener("keydown", onKey, { capture: true });

  function onKey(event) {
    if (!root.isConnected || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    event.stopPropagation(); // Streamlit has keys of its own.
    const { target } = event;
    const key = keyOf(event);
    const typing = target.matches(TEXT);
    if (typing && key === "Enter" && target.closest("[data-live]")) {
      event.preventDefault();
      return focusNext(target);
    }
    if (key === "Enter" && target.matches("input") && target.form) {
      event.preventDefault();
      const submit = target.form.querySelector("button:not([type=button], :disabled)");
      target.blur(); // So that the next key is the desk's again.
      return submit && press(submit);
    }
    if (typing && key === "Escape") return target.blur();
    if (typing || (key === "Enter" && target.matches("button, a, summary, input"))) return;
    if (event.repeat || key === "Tab") return;
    if (typedAhead.length || page.isAboutToChange) typedAhead.push([key, event.key]);
    else if (!pressKey(key)) return;
    event.preventDefault();
  }

  function pressKey(key) {
    const buttons = root.querySelectorAll(`[data-key="${CSS.escape(key)}"]:not(:disabled, [inert] *)`);
    const button = [...buttons].find((found) => found.closest("[role=dialog]")) ?? buttons[0];
    if (button) press(button);
    return Boolean(button);
  }

  /** Keys that were meant for a drawer or panel still on its way. */
  return function catchUp() {
    while (typedAhead.length && !page.isAboutToChange) {
      const [key, letter] = typedAhead.shift();
      if (document.activeElement.matches(TEXT) && letter.length === 1) document.execCommand("insertText", false, letter);
      else pressKey(key);
    }
  };
}

/** By its place on the keyboard where the layout is not Latin, as with Hangul. */
function keyOf({ key, code }) {
  if (/^[a-z0-9]$/i.test(key)) return key.toLowerCase();
  return /^[\x20-\x7e]+$/.test(key) && key !== "Process" ? key : code.replace(/^(Key|Digit)/, "").toLowerCase();
}

/** It leads to another screen. */
const isFinal = (button) => Boolean(button?.closest(".final"));

const tapOf = (element) => JSON.parse(element.dataset.tap ?? "{}");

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

function focusNext(field) {
  const fields = [...field.closest("[data-fields]").querySelectorAll(TEXT)];
  const next = fields[fields.indexOf(field) + 1];
  if (next) next.focus();
  else field.blur();
}

function focusFirstEmpty(fields) {
  ([...fields].find((field) => !field.value) ?? fields[0])?.focus();
}
