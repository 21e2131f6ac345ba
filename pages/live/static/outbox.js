// Taps in the order they were made. Each stays, even if its tab is closed, until the server has answered it.

import { Unsaved } from "./unsaved.js";

const LARGEST_BATCH = 50;

export class Outbox {
  // New at each load, since a duplicated tab inherits everything that was stored.
  sender = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
  serial = 0;

  constructor(memory) {
    this.memory = memory;
    this.unsaved = new Unsaved(memory, this.sender);
    this.taps = memory.get("outbox") ?? [];
  }

  add(tap, local) {
    this.taps.push({ tap: { ...tap, id: `${this.sender}.${++this.serial}` }, local });
    this.keep();
  }

  remove(id) {
    const at = this.taps.findIndex(({ tap }) => tap.id === id);
    const [removed] = at < 0 ? [] : this.taps.splice(at, 1);
    this.keep();
    return removed;
  }

  keep() {
    this.memory.set("outbox", this.taps);
    this.unsaved.update();
  }

  holds(test) {
    return this.taps.some(({ local }) => test(local));
  }

  /** The next taps to send: up to, and not including, a later one that must hear of those before it. */
  batch() {
    const stop = this.taps.findIndex(({ local }, at) => at && (local.settles || local.blind || at === LARGEST_BATCH));
    return this.taps.slice(0, stop < 0 ? undefined : stop).map(({ tap }) => tap);
  }
}
