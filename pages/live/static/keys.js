// The keyboard. Keys act in the order they were typed, and only through what is on the screen.

import { firstEmptyFrom, focusBelow, focusNext, isText } from "./fields.js";
import { DOUBLED_MS, repeatsOf, screenOf, tapOf } from "./guards.js";

/**
 * @typedef {object} Page
 * @property {HTMLElement} root
 * @property {boolean} isAboutToChange
 * @property {{taps: unknown[]}} outbox
 * @property {{isWell: boolean}} line
 * @property {() => void} tellOfDroppedKeys
 * @property {() => void} tellOfDouble
 * @property {() => void} tellOfKeyTooMany
 *
 * @typedef {object} Stroke
 * @property {string} key Its name in `data-key`.
 * @property {string} typed What the layout makes of it.
 * @property {boolean} shift
 * @property {number} at When it was typed, in milliseconds.
 */

/** After an interruption, keys count again once there has been none for this long. */
const PAUSE_MS = 700;
/** A digit this soon after a column's last field was meant for it: a slip takes time to read. */
const OVERRUN_MS = 5000;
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
   * The latest stroke, if it pressed a control or left a field.
   * @type {(Stroke & {screen?: string, repeats?: boolean, leftFields?: boolean}) | null}
   */
  last = null;

  /**
   * @param {Page} page
   * @param {(control: HTMLElement, again: boolean) => void} press
   */
  constructor(page, press) {
    this.page = page;
    this.press = press;
    addEventListener("keydown", (event) => this.hear(event), { capture: true });
    addEventListener("pointerdown", ({ target }) => {
      const button = target instanceof Element && target.closest("button");
      if (this.last) this.last.leftFields = false;
      // A dealer who is tapping down a pad has not looked up yet.
      if (!button || repeatsOf(button) !== "keys") this.deafUntil = 0;
    });
  }

  /** @returns {boolean} Whether a key, or a tap on a pad, is dropped just now. */
  dropsInput() {
    if (performance.now() >= this.deafUntil) return false;
    this.interrupt();
    this.page.tellOfDroppedKeys();
    return true;
  }

  /** The screen has changed under the dealer's hands, so what they are typing was not for it. */
  interrupt() {
    this.dropHeld();
    this.deafUntil = performance.now() + PAUSE_MS;
  }

  dropHeld() {
    if (this.held.splice(0).length) this.page.tellOfDroppedKeys();
  }

  /** After a refusal, a doubled key must not try again. */
  endRepeats() {
    if (this.last) this.last.repeats = false;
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
    } else if (stroke.key !== "Escape" && this.dropsInput()) {
      event.preventDefault();
    } else if (this.held.length || (this.mustWait(stroke) && !isPlainTyping(stroke))) {
      event.preventDefault();
      this.held.push(stroke);
      this.catchUp();
    } else if (this.act(stroke)) {
      if (stroke.key === "Escape") this.deafUntil = 0;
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
    const { last } = this;
    const again = stroke.key === last?.key && stroke.at - last.at < DOUBLED_MS;
    if (again && !(last.repeats && last.screen === screenOf(this.page.root))) {
      this.dropDouble(stroke);
      return true;
    }
    this.last = null;
    const hasOverrun = last?.leftFields && stroke.at - last.at < OVERRUN_MS;
    if (hasOverrun && isDigit(stroke.key) && !isText(document.activeElement)) return this.stray();
    const focus = document.activeElement;
    if (stroke.key === "Enter" && focus instanceof HTMLInputElement) {
      return this.enter(focus, stroke);
    }
    if (isText(focus)) return this.actIn(focus, stroke);
    if (stroke.key === "Enter" && focus?.matches("button, a, summary")) return false;
    if (stroke.key === "Space" && focus?.matches("button, input, select, summary")) return false;
    // Enter is then the next step's again.
    if (stroke.key === "Escape" && focus instanceof HTMLElement) focus.blur();
    return this.command(stroke, again) || (isDigit(stroke.key) && this.stray());
  }

  /**
   * Enter may have been meant twice, and a digit may have begun a number on the new screen.
   * @param {Stroke} stroke
   */
  dropDouble({ key }) {
    if (key === "Enter") this.page.tellOfDouble();
    if (!isDigit(key) || !shown(this.scope, "[data-takes=digits]")) return;
    this.interrupt();
    this.page.tellOfDroppedKeys();
  }

  /** A digit that nothing takes is dropped, and so is the Enter that was to end it. */
  stray() {
    this.interrupt();
    this.page.tellOfDroppedKeys();
    if (this.scope === this.page.root || this.scope.querySelector(".column"))
      this.page.tellOfKeyTooMany();
    return true;
  }

  get scope() {
    return this.page.root.querySelector("[role=dialog]") ?? this.page.root;
  }

  /**
   * @param {HTMLElement} control
   * @param {Stroke} stroke
   */
  strike(control, stroke, again = false) {
    const repeats = Boolean(repeatsOf(control));
    if (again && !repeats) return;
    this.last = { ...stroke, screen: screenOf(this.page.root), repeats };
    if (control instanceof HTMLAnchorElement) control.click();
    else this.press(control, again);
  }

  /**
   * @param {HTMLInputElement} field
   * @param {Stroke} stroke
   */
  enter(field, stroke) {
    const isLive = Boolean(field.closest("[data-live]"));
    this.last = stroke; // A doubled Enter must not skip a field.
    if (isLive ? focusNext(field, true) : focusBelow(field)) return true;
    field.blur(); // So that the next key is the desk's again.
    const buttons = field.form?.querySelectorAll("button:not([type=button], :disabled)") ?? [];
    // Where each button is an option, as in a bet, Enter chooses none.
    const submit =
      buttons.length === 1 ? buttons[0] : field.form?.querySelector("[data-key=Enter]");
    if (isLive || field.closest("td")) this.last = { ...stroke, leftFields: true };
    else if (submit instanceof HTMLElement) this.strike(submit, stroke);
    return true;
  }

  /**
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   * @param {Stroke} stroke
   */
  actIn(field, stroke) {
    const { key, typed, shift } = stroke;
    if (key === "Escape") field.blur();
    else if (key === "Tab" && !shift && field.closest("[data-live]")) this.tab(field, stroke);
    else if (passes(field, key)) this.pass(field, stroke);
    else if (field.inputMode === "numeric" && isDigit(key) && typed !== key) insert(key);
    else return false;
    return true;
  }

  /**
   * After the last field it leaves them, as Enter does, rather than land on a button.
   * @param {HTMLElement} field
   * @param {Stroke} stroke
   */
  tab(field, stroke) {
    if (focusNext(field, false)) return;
    field.blur();
    this.last = { ...stroke, leftFields: true };
  }

  /**
   * A key that works from inside a field. One that records something ends the typing there.
   * @param {HTMLElement} field
   * @param {Stroke} stroke
   */
  pass(field, stroke) {
    const control = shown(this.page.root, keySelector(stroke));
    if (control && tapOf(control).entry && !tapOf(control).page?.repeats) field.blur();
    this.command(stroke);
  }

  /**
   * An open drawer comes first: its buttons, then its fields.
   * @param {Stroke} stroke
   */
  command(stroke, again = false) {
    for (const scope of new Set([this.scope, this.page.root])) {
      const control = shown(scope, keySelector(stroke));
      if (control) this.strike(control, stroke, again);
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
      const drawn = pattern.test(text) && shown(scope, `[data-takes=${kind}]`);
      const taker = drawn && firstEmptyFrom(drawn);
      if (!isText(taker)) continue;
      taker.focus();
      if (kind === "letters") taker.selectionStart = taker.value.length;
      insert(text);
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
  return key !== "Enter" || Boolean(field.closest("[data-live], td"));
}

/**
 * @param {HTMLElement} field
 * @param {string} key
 */
const passes = (field, key) => [...(field.dataset.passes ?? "")].includes(key);

/** @param {string} key */
const isDigit = (key) => /^\d$/.test(key);

/** @param {Stroke} stroke */
const keySelector = ({ key }) => `[data-key="${CSS.escape(key)}"]`;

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
