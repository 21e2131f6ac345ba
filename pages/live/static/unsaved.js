// Unanswered taps outlive their tab here. The server takes a tap once, whoever sends it again.

import { keep, recall } from "./memory.js";

export class Unsaved {
  /**
   * A tab with no taps of its own takes over those that another has left.
   * @param {import("./memory.js").TabMemory} memory
   * @param {string} sender
   */
  constructor(memory, sender) {
    const prefix = `${memory.prefix}:unsaved:`;
    this.memory = memory;
    this.name = `${prefix}${Date.now()}:${sender}`;
    const hasOwn = memory.get("outbox")?.length;
    const earlier = hasOwn ? memory.get("unsaved") : namesFrom(prefix)[0];
    const left = JSON.parse((!hasOwn && earlier && recall("localStorage", earlier)) || "{}");
    for (const [name, value] of Object.entries(left)) memory.set(name, value);
    memory.set("unsaved", this.name);
    this.update();
    if (earlier) forget(earlier);
  }

  /** With what the desk had open, which says whose turn a key was for. */
  update() {
    const outbox = this.memory.get("outbox");
    if (!outbox?.length) return forget(this.name);
    keep("localStorage", this.name, JSON.stringify({ outbox, opened: this.memory.get("opened") }));
  }
}

/** @param {string} prefix */
function namesFrom(prefix) {
  try {
    return Object.keys(localStorage)
      .filter((name) => name.startsWith(prefix))
      .sort();
  } catch {
    return [];
  }
}

/** @param {string} name */
function forget(name) {
  try {
    localStorage.removeItem(name);
  } catch {
    // Then nothing was kept.
  }
}
