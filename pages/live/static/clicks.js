// A double click counts once, unless its button is meant to be repeated and is still there.

import { repeatsOf, screenOf } from "./guards.js";

/** A touch screen may not count clicks, so a second tap on the spot within this time is one too. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_CLICK_MS = 600;
/** For this long, a finger is still aiming at the drawer that it has closed. */
const AFTER_A_DRAWER_MS = 700;

/**
 * @param {HTMLElement} root
 * @param {() => void} tell Says that a click on a pad was dropped, as it may have been meant.
 */
export function guardClicks(root, tell) {
  /** @type {{button: HTMLElement, tap?: string, repeats?: string, screen?: string,
   *   drawer: Element | null, click: MouseEvent} | null} */
  let last = null;
  let byTouch = false;

  /** @param {MouseEvent} event */
  function isEcho(event) {
    const target = controlAt(event) ?? event.target;
    if (!last || !(target instanceof Element) || !event.detail) return false;
    const since = event.timeStamp - last.click.timeStamp;
    const isUncovered =
      last.drawer && !last.button.matches(".close") && !root.querySelector("[role=dialog]");
    if (byTouch && isUncovered && since < AFTER_A_DRAWER_MS) return true;
    const isSecond = byTouch
      ? since < DOUBLE_TAP_MS && covers(target, last.click)
      : since < DOUBLE_CLICK_MS && event.detail > 1;
    const isSame =
      target === last.button &&
      last.button.dataset.tap === last.tap &&
      last.screen === screenOf(root);
    return isSecond && !(last.repeats === "always" && isSame);
  }

  /** @param {MouseEvent} event */
  function guard(event) {
    if (isEcho(event)) {
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "click" && last?.repeats === "keys") tell();
    } else if (event.type === "click") {
      const button = controlAt(event)?.closest("button");
      const drawer = button?.closest("[role=dialog]") ?? null;
      last = button
        ? {
            button,
            tap: button.dataset.tap,
            repeats: repeatsOf(button),
            screen: screenOf(root),
            drawer,
            click: event,
          }
        : null;
    }
  }

  root.addEventListener("pointerdown", ({ pointerType }) => {
    byTouch = pointerType === "touch";
  });
  root.addEventListener("mousedown", guard, { capture: true });
  root.addEventListener("click", guard, { capture: true });
}

/** @param {MouseEvent} event */
function controlAt({ target }) {
  return target instanceof Element ? target.closest("button, a, label, input, summary") : null;
}

/**
 * @param {Element} element
 * @param {MouseEvent} click
 */
function covers(element, { clientX, clientY }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
}
