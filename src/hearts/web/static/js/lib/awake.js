/** Keeps the screen on during a game or a wait for one, in browsers that can. */

/** A game that nobody is playing must not drain the battery. */
const IDLE_MS = 10 * 60_000;

/** @type {Promise<WakeLockSentinel | null | undefined> | null} */
let held = null;
let isWanted = false;
let idle = 0;

/** Call it whenever something happens. @param {boolean} wanted */
export function keepAwake(wanted) {
  isWanted = wanted;
  renew();
}

/** The browser lets go whenever the page is hidden, and Safari may refuse until a tap. */
function renew() {
  clearTimeout(idle);
  if (!isWanted || document.hidden) return release();
  idle = setTimeout(release, IDLE_MS);
  held = Promise.resolve(held).then((lock) =>
    // eslint-disable-next-line compat/compat -- Without it, the screen sleeps as usual.
    lock && !lock.released ? lock : navigator.wakeLock?.request("screen").catch(() => null),
  );
}

function release() {
  held?.then((lock) => lock?.release());
  held = null;
}

document.addEventListener("visibilitychange", renew);
addEventListener("click", renew);
