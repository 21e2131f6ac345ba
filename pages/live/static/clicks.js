// The second half of a double click must not land on whatever has taken the button's place.

/** A touch screen may not count clicks, so a second tap on the spot within this time is one too. */
const DOUBLE_TAP_MS = 400;
/** For this long, a finger is still aiming at the drawer that it has closed. */
const AFTER_A_DRAWER_MS = 700;

/**
 * @param {HTMLElement} root
 * @param {(button: Element) => boolean} isFinal Whether a button may not even be repeated.
 */
export function guardClicks(root, isFinal) {
  /** @type {{button: Element, tap: string | null, final: boolean, drawer: Element | null,
   *   click: MouseEvent} | null} */
  let last = null;
  let byTouch = false;

  /** @param {MouseEvent} event */
  function isEcho(event) {
    const target = controlAt(event);
    if (!last || !target || !event.detail) return false;
    const since = event.timeStamp - last.click.timeStamp;
    const isUncovered = last.final && last.drawer && !root.querySelector("[role=dialog]");
    if (byTouch && isUncovered && since < AFTER_A_DRAWER_MS) return true;
    const soon = since < DOUBLE_TAP_MS;
    const isSecond = event.detail > 1 || (byTouch && soon && covers(target, last.click));
    const isSame = target === last.button && target.getAttribute("data-tap") === last.tap;
    return isSecond && (last.final || !isSame);
  }

  /** @param {MouseEvent} event */
  function guard(event) {
    if (isEcho(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      const button = controlAt(event)?.closest("button");
      const tap = button?.getAttribute("data-tap") ?? null;
      const drawer = button?.closest("[role=dialog]") ?? null;
      last = button ? { button, tap, final: isFinal(button), drawer, click: event } : null;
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
