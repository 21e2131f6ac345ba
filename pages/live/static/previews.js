// A form with `data-previews` tells the server what is typed in it, to be shown what that would do.
// The attribute may name another act to carry it.

const PAUSE_MS = 120;

export class Previews {
  /** @type {WeakMap<Element, string>} */
  told = new WeakMap();
  timer = 0;

  /**
   * @param {HTMLElement} root
   * @param {(form: Element) => object} read What the form would send.
   * @param {(act: object) => boolean} send False if the server cannot be told just now.
   */
  constructor(root, read, send) {
    this.root = root;
    this.read = read;
    this.send = send;
  }

  /** After typing, and after each redrawing, which may bring back a draft. */
  keepUp() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.tell(), PAUSE_MS);
  }

  tell() {
    for (const form of this.root.querySelectorAll("[data-previews]")) {
      const typed = this.read(form);
      const text = JSON.stringify(typed);
      if (text === this.told.get(form)) continue;
      const act = form.getAttribute("data-previews") || "Preview";
      if (this.send({ do: act, form: form.id, typed })) this.told.set(form, text);
    }
  }
}
