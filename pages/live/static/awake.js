// Keeps the screen from sleeping. Browsers allow it on localhost, but not over a network's plain HTTP.

export function stayAwake() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;

  async function ask() {
    if (document.hidden || (lock && !lock.released)) return;
    // A refusal, as on a low battery, leaves the screen to its own settings.
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  }

  // A hidden page loses its lock, and Safari gives none before a click.
  document.addEventListener("visibilitychange", ask);
  document.addEventListener("click", ask);
  ask();
}
