// A secret shows only while its cover is held, by a finger, the mouse or a key.

/** A shorter hold was a brush of the finger, and does not count as having looked. */
const READ_MS = 300;
/** A screen reader clicks and cannot hold, so its click uncovers for this long. */
const SPOKEN_MS = 5000;

export class Covers {
  /**
   * The id of the secret that is held.
   * @type {string | null}
   */
  held = null;
  /** @type {number[]} */
  timers = [];

  /**
   * @param {HTMLElement} root
   * @param {(act: object) => void} send
   */
  constructor(root, send) {
    this.root = root;
    this.send = send;
    root.addEventListener("pointerdown", ({ target }) => this.hold(coverAt(target)));
    root.addEventListener(
      "contextmenu",
      (event) => coverAt(event.target) && event.preventDefault(),
    );
    root.addEventListener("click", ({ target, detail }) => {
      if (detail || !this.hold(coverAt(target))) return;
      this.timers.push(setTimeout(() => this.release(), SPOKEN_MS));
    });
    // The page's own keys stop every key on its way down, so these are heard first.
    addEventListener("keydown", (event) => this.press(event), true);
    for (const name of ["pointerup", "pointercancel", "keyup"]) {
      addEventListener(name, () => this.release(), true);
    }
    addEventListener("blur", () => this.release());
    document.addEventListener("visibilitychange", () => this.release());
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const cover = coverAt(event.target) ?? this.root.querySelector(".handover [data-hold]");
    if (!cover || event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) this.hold(cover);
  }

  /**
   * @param {Element | null} cover
   * @returns {boolean} Whether there was one.
   */
  hold(cover) {
    if (!(cover instanceof HTMLElement)) return false;
    this.release();
    this.held = cover.parentElement?.id ?? null;
    const act = JSON.parse(cover.dataset.hold ?? "null");
    if (act) this.timers.push(setTimeout(() => this.send(act), READ_MS));
    this.keepUp();
    return true;
  }

  release() {
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
    this.held = null;
    this.keepUp();
  }

  /** A redrawing puts every cover back. */
  keepUp() {
    for (const secret of this.root.querySelectorAll(".secret")) {
      secret.classList.toggle("is-held", secret.id === this.held);
    }
  }
}

/** @param {EventTarget | null} target */
function coverAt(target) {
  return target instanceof Element ? target.closest("[data-hold]") : null;
}
