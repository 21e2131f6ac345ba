// The keyboard. Keys act in the order they were typed, and only through what is on the screen.

import { focusBelow, focusNext, isText } from "./fields.js";

/**
 * @typedef {object} Page
 * @property {HTMLElement} root
 * @property {boolean} isAboutToChange
 * @property {{taps: unknown[]}} outbox
 * @property {{isWell: boolean}} line
 * @property {() => void} tellOfDroppedKeys
 *
 * @typedef {object} Stroke
 * @property {string} key Its name in `data-key`.
 * @property {string} typed What the layout makes of it.
 * @property {boolean} shift
 * @property {number} at When it was typed, in milliseconds.
 */

/** After an interruption, keys count again once there has been none for this long. */
const PAUSE_MS = 700;
/** A second press within this time was not meant. */
const DOUBLED_MS = 250;
/** What a doubled press of its key must not go past. */
const SINGLE = "[data-single], [role=dialog] .primary.final";
const NAMED_KEYS = ["Enter", "Escape", "Tab", "Backspace"];
const TAKEN_AS = { digits: /^[\d-]$/, letters: /^\S$/ };

export class Keys {
  /**
   * Those typed while their drawer or panel was still on its way.
   * @type {Stroke[]}
   */
  held = [];
  /** @type {(() => void) | null} */
  pending = null;
  deafUntil = 0;
  /**
   * The latest stroke, if its control counts a doubled press once.
   * @type {Stroke | null}
   */
  single = null;

  /**
   * @param {Page} page
   * @param {(control: HTMLElement, digit?: string) => void} press
   */
  constructor(page, press) {
    this.page = page;
    this.press = press;
    addEventListener("keydown", (event) => this.hear(event), { capture: true });
    addEventListener("pointerdown", () => {
      this.deafUntil = 0;
    });
  }

  /** The screen has changed under the dealer's hands, so what they are typing was not for it. */
  interrupt() {
    if (this.held.splice(0).length) this.page.tellOfDroppedKeys();
    this.deafUntil = performance.now() + PAUSE_MS;
  }

  /** @param {() => void} step */
  whenDrawn(step) {
    if (this.page.isAboutToChange) this.pending = step;
    else step();
  }

  catchUp() {
    const { page } = this;
    if (this.held.length && page.isAboutToChange && !page.line.isWell) this.interrupt();
    if (this.pending && !page.isAboutToChange) {
      this.pending();
      this.pending = null;
    }
    while (this.held.length && !this.mustWait(this.held[0])) {
      this.replay(/** @type {Stroke} */ (this.held.shift()));
    }
  }

  /**
   * Any entry may change what the next step is, so Enter waits for all of them.
   * @param {Stroke} stroke
   */
  mustWait({ key }) {
    const { isAboutToChange, line, outbox } = this.page;
    const isNextStep = key === "Enter" && !isText(document.activeElement);
    return isAboutToChange || (isNextStep && line.isWell && outbox.taps.length > 0);
  }

  /** @param {KeyboardEvent} event */
  hear(event) {
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    if (!this.page.root.isConnected || isChord || event.isComposing || !event.key) return;
    event.stopPropagation(); // Streamlit has keys of its own.
    const stroke = {
      key: keyOf(event),
      typed: event.key,
      shift: event.shiftKey,
      at: event.timeStamp,
    };
    const typing = isText(document.activeElement);
    const isCharacter = stroke.key.length === 1 || stroke.typed.length === 1;
    if (!isCharacter && !NAMED_KEYS.includes(stroke.key)) return;

    if (event.repeat && (!typing || stroke.key === "Enter") && stroke.key !== "Tab") {
      event.preventDefault();
    } else if (performance.now() < this.deafUntil && stroke.key !== "Escape") {
      event.preventDefault();
      this.deafUntil = performance.now() + PAUSE_MS;
      this.page.tellOfDroppedKeys();
    } else if (this.held.length || (this.mustWait(stroke) && !isPlainTyping(stroke))) {
      event.preventDefault();
      this.held.push(stroke);
      this.catchUp();
    } else if (this.act(stroke)) {
      this.deafUntil = 0;
      event.preventDefault();
    }
  }

  /**
   * What the browser would have done with a held key is done by hand.
   * @param {Stroke} stroke
   */
  replay(stroke) {
    if (this.act(stroke)) return;
    const focus = document.activeElement;
    if (!isText(focus)) {
      if (stroke.key === "Enter" && focus instanceof HTMLButtonElement) focus.click();
    } else if (stroke.key === "Backspace") document.execCommand("delete");
    else if (stroke.key === "Enter") insert("\n");
    else if (stroke.key === "Tab") this.interrupt();
    else if (stroke.typed.length === 1) insert(stroke.typed);
  }

  /**
   * @param {Stroke} stroke
   * @returns {boolean} Whether that is all. If not, the key does what it usually does.
   */
  act(stroke) {
    if (stroke.key === this.single?.key && stroke.at - this.single.at < DOUBLED_MS) return true;
    this.single = null;
    const focus = document.activeElement;
    if (stroke.key === "Enter" && focus instanceof HTMLInputElement) {
      return this.enter(focus, stroke);
    }
    if (isText(focus)) return this.actIn(focus, stroke);
    if (stroke.key === "Enter" && focus?.matches("button, a, summary")) return false;
    if (stroke.key === "Space" && focus?.matches("button, input, select, summary")) return false;
    // Enter is then the next step's again.
    if (stroke.key === "Escape" && focus instanceof HTMLElement) focus.blur();
    return this.command(stroke);
  }

  /**
   * @param {HTMLElement} control
   * @param {Stroke} stroke
   */
  strike(control, stroke) {
    if (control.matches(SINGLE)) this.single = stroke;
    if (control instanceof HTMLAnchorElement) control.click();
    else this.press(control);
  }

  /**
   * @param {HTMLInputElement} field
   * @param {Stroke} stroke
   */
  enter(field, stroke) {
    if (field.dataset.column) {
      focusBelow(field);
      return true;
    }
    const isLive = Boolean(field.closest("[data-live]"));
    if (isLive && focusNext(field, true)) return true;
    field.blur(); // So that the next key is the desk's again.
    const submit = field.form?.querySelector("button:not([type=button], :disabled)");
    if (!isLive && submit instanceof HTMLElement) this.strike(submit, stroke);
    return true;
  }

  /**
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   * @param {Stroke} stroke
   */
  actIn(field, stroke) {
    const { key, typed, shift } = stroke;
    if (key === "Escape") field.blur();
    else if (key === "Tab" && !shift && field.closest("[data-live]")) this.tab(field);
    else if (passes(field, key)) this.command(stroke);
    else if (field.inputMode === "numeric" && /^\d$/.test(key) && typed !== key) insert(key);
    else return false;
    return true;
  }

  /**
   * After the last field it leaves them, as Enter does, rather than land on a button.
   * @param {HTMLElement} field
   */
  tab(field) {
    if (!focusNext(field, false)) field.blur();
  }

  /**
   * An open drawer comes first: its buttons, then its fields.
   * @param {Stroke} stroke
   */
  command(stroke) {
    const { root } = this.page;
    const drawer = root.querySelector("[role=dialog]");
    for (const scope of drawer ? [drawer, root] : [root]) {
      const control = shown(scope, `[data-key="${CSS.escape(stroke.key)}"]`);
      if (control) this.strike(control, stroke);
      if (control || this.type(scope, stroke)) return true;
    }
    return false;
  }

  /**
   * A character that no button has goes to the field that asks for such.
   * @param {Element} scope
   * @param {Stroke} stroke
   */
  type(scope, { key, typed }) {
    for (const [kind, pattern] of Object.entries(TAKEN_AS)) {
      const text = kind === "digits" ? key : typed;
      const taker = pattern.test(text) && shown(scope, `[data-takes=${kind}]`);
      if (!taker) continue;
      if (isText(taker)) {
        taker.focus();
        if (kind === "letters") taker.selectionStart = taker.value.length;
        insert(text);
      } else this.press(taker, text);
      return true;
    }
    return false;
  }
}

/**
 * By its place on the keyboard in the row of digits, as for AZERTY, and wherever the layout is not
 * Latin, as with Hangul.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code, shiftKey }) {
  if (/^[a-z0-9]$/i.test(key)) return key.toLowerCase();
  if (key === " ") return "Space";
  if (code === "Minus" && !shiftKey) return "-";
  const isLatin = /^[\x20-\x7e]+$/.test(key) && key !== "Process";
  if (isLatin && (shiftKey || !code.startsWith("Digit"))) return key;
  return code.replace(/^(Key|Digit)/, "").toLowerCase();
}

/**
 * It only changes or leaves the field under the cursor, which the dealer can see.
 * @param {Stroke} stroke
 */
function isPlainTyping({ key }) {
  const field = document.activeElement;
  if (!isText(field) || passes(field, key)) return false;
  return key !== "Enter" || Boolean(field.closest("[data-live], [data-column]"));
}

/**
 * @param {HTMLElement} field
 * @param {string} key
 */
const passes = (field, key) => [...(field.dataset.passes ?? "")].includes(key);

/** @param {string} text */
const insert = (text) => document.execCommand("insertText", false, text);

/**
 * @param {Element} scope
 * @param {string} selector
 * @returns {HTMLElement | undefined}
 */
function shown(scope, selector) {
  const found = scope.querySelectorAll(`${selector}:not(:disabled, [inert] *)`);
  return /** @type {HTMLElement[]} */ ([...found]).find((one) => one.getClientRects().length);
}
