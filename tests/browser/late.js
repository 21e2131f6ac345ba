// Run before a page's own scripts. The desk's replies arrive `window.lateBy` ms late, in order.

/** @type {Window & {lateBy?: number}} */
const slowed = window;

window.WebSocket = class extends WebSocket {
  /** @param {(event: MessageEvent) => void} hear */
  set onmessage(hear) {
    let queue = Promise.resolve();
    super.onmessage =
      hear &&
      ((event) => {
        const due = new Promise((go) => setTimeout(go, slowed.lateBy ?? 0));
        queue = queue.then(() => due).then(() => hear(event));
      });
  }
};
