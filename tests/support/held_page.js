// Runs before each page's own scripts, to fix its chance and hold its time. See browser.py.
//
// Date and performance.now() stand still. A timer of up to a second, such as an animation's or a
// first retry's, runs by itself. A longer one waits until the test advances the clock.
// Playwright's own clock can only hold them all, axe's included, and it empties `performance`.
(seed) => {
  const LONGEST_FREE_MS = 1000;

  let chance = seed;
  Math.random = () => {
    chance = (chance * 48271) % 2147483647;
    return chance / 2147483647;
  };
  crypto.getRandomValues = (numbers) => {
    for (const index of numbers.keys()) numbers[index] = Math.random() * 2 ** 32;
    return numbers;
  };

  const now = () => window.heldTime;
  Date.now = now;
  window.Date = new Proxy(Date, {
    construct: (RealDate, given) => new RealDate(...(given.length ? given : [now()])),
  });
  performance.now = () => now() - performance.timeOrigin;

  const timers = new Map();
  let lastId = 1e9;
  const hold =
    (real, repeats) =>
    (callback, delay, ...given) => {
      if (!(delay > LONGEST_FREE_MS)) return real(callback, delay, ...given);
      timers.set(++lastId, { run: () => callback(...given), due: now() + delay, delay, repeats });
      return lastId;
    };
  const clear = clearTimeout;
  window.setTimeout = hold(setTimeout, false);
  window.setInterval = hold(setInterval, true);
  window.clearTimeout = window.clearInterval = (id) => timers.delete(id) || clear(id);
  AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(new DOMException("timed out", "TimeoutError")), delay);
    return controller.signal;
  };

  // Time must not jump while a socket awaits an answer, or the page would give up on it.
  const sockets = [];
  window.WebSocket = class extends WebSocket {
    #awaited = ["state"];

    constructor(...given) {
      super(...given);
      sockets.push(this);
      this.addEventListener("message", ({ data }) => {
        if (JSON.parse(data).type === this.#awaited[0]) this.#awaited.shift();
      });
    }

    get isWaiting() {
      return this.readyState <= this.OPEN && this.#awaited.length > 0;
    }

    send(text) {
      if (JSON.parse(text).type === "ping") this.#awaited.push("pong");
      super.send(text);
    }
  };

  // Runs each timer that is due, once, and says whether the page has had all its answers.
  window.moveTimeTo = (time) => {
    window.heldTime = time;
    for (const [id, timer] of [...timers].sort(([, a], [, b]) => a.due - b.due)) {
      if (timer.due > time || !timers.has(id)) continue;
      if (timer.repeats) timer.due = time + timer.delay;
      else timers.delete(id);
      timer.run();
    }
    return !sockets.some((socket) => socket.isWaiting);
  };
};
