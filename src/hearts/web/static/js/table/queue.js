/** States arrive when the server likes; the screen shows them one at a time, in order. */

/** @import { State } from "./types.js" */

/** Further behind than this, replaying would be a bore. */
const LONGEST_BACKLOG = 60;

export class StateQueue {
  /** @type {State[]} */
  #waiting = [];
  /** @type {(state: State) => Promise<void>} */
  #present = async () => {};
  #busy = false;
  /** @type {State | null} The newest state, which the screen may not have reached. */
  latest = null;

  /** @param {(state: State) => Promise<void>} present Resolves once the state is on screen. */
  drainInto(present) {
    this.#present = present;
    document.addEventListener("visibilitychange", () => this.#waiting.length && this.#jump());
  }

  /** How many cards have been played that the screen has yet to show. */
  get cardsBehind() {
    return this.#waiting.filter(({ events }) => events.some(({ type }) => type === "played"))
      .length;
  }

  /** @param {State} state */
  push(state) {
    const step = this.latest ? state.seq - this.latest.seq : Infinity;
    if (step < 0) return;
    this.latest = state;
    if (step > 1 || document.hidden || this.#waiting.length > LONGEST_BACKLOG) this.#jump();
    else this.#waiting.push(step === 0 ? { ...state, events: [] } : state);
    void this.#drain();
  }

  #jump() {
    if (this.latest) this.#waiting = [{ ...this.latest, events: [] }];
  }

  async #drain() {
    if (this.#busy) return;
    this.#busy = true;
    for (let state = this.#waiting.shift(); state; state = this.#waiting.shift()) {
      // A fault in one animation must not freeze the game: the next state is whole.
      await this.#present(state).catch(reportError);
    }
    this.#busy = false;
  }
}
