/** The page's link with its table: a socket when one works, and polling whenever none does. */

import { Polling } from "./polling.js";
import { Socket } from "./socket.js";
import { awaits } from "./state.js";

/** @import { ChatMessage, Move, Presence, Refusal, State } from "./types.js" */

const RESEND_MS = 1000;
const RETRYABLE = ["unavailable", "rate_limited", "offline"];

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} state
 * @property {(refusal: Refusal, undoesMove: boolean) => void} refusal
 * @property {(message: ChatMessage) => void} chat
 * @property {(presence: Presence) => void} presence
 * @property {(online: boolean, refusal?: Refusal | null) => void} online
 * @property {(refusal: Refusal | null) => void} shutOut
 *
 * @typedef {object} Owner What the socket and polling report to.
 * @property {() => number} chatAfter
 * @property {(message: any, age?: number) => void} receive
 * @property {(refusal?: Refusal | null) => void} changed It has come up, or failed.
 * @property {(refusal: Refusal | null) => void} shutOut
 */

export class Connection {
  #socket;
  #polling;
  /** @type {Listener | null} */
  #listener = null;
  /** @type {Move | null} */
  #unacknowledged = null;
  /** @type {Socket | Polling | undefined} */
  #carrier;
  /** @type {number | null} */
  #serverAhead = null;
  /** @type {object[]} Messages that wait for the server's time. */
  #early = [];
  /** @type {Set<string>} */
  #chatHeard = new Set();
  #chatAfter = 0;
  #seq = 0;
  #closed = false;

  /** @param {string} path the table's */
  constructor(path) {
    /** @type {Owner} */
    const owner = {
      chatAfter: () => this.#chatAfter,
      receive: (message, age) => this.#receive(message, age),
      changed: (refusal) => this.#changed(refusal),
      shutOut: (refusal) => {
        this.close();
        this.#listener?.shutOut(refusal);
      },
    };
    this.#polling = new Polling(path, owner);
    this.#socket = new Socket(path, owner, (isNeeded) => {
      const wasUp = this.#polling.isUp;
      if (isNeeded) this.#polling.start();
      else this.#polling.stop();
      if (wasUp && !isNeeded) this.#changed();
    });
  }

  /** @param {Listener} listener */
  open(listener) {
    this.#listener = listener;
    const wake = () => this.#socket.ping() || this.reconnect();
    addEventListener("online", wake);
    // A server on this machine or this network may well be reachable "offline", so try it.
    addEventListener("offline", () => this.reconnect());
    document.addEventListener("visibilitychange", () =>
      document.hidden ? this.#socket.ping() : wake(),
    );
    this.reconnect();
  }

  /** The server's time, in milliseconds since 1970. The device's own may be a day out. */
  serverNow() {
    return performance.now() + (this.#serverAhead ?? performance.timeOrigin);
  }

  /** Starts afresh at once, as is needed after the caller's identity changes. */
  reconnect() {
    if (this.#closed) return;
    this.#carrier = undefined;
    this.#polling.restart();
    this.#socket.open();
  }

  close() {
    this.#closed = true;
    this.#carrier = undefined;
    this.#polling.stop();
    this.#socket.close();
  }

  /** It is sent again until a state shows it. @param {Move} move */
  move(move) {
    this.#unacknowledged = move;
    this.#sendMove();
  }

  /** @param {Refusal | null} [refusal] */
  #changed(refusal) {
    const before = this.#carrier;
    this.#carrier = [this.#polling, this.#socket].find(({ isUp }) => isUp);
    if (!this.#carrier) return this.#listener?.online(false, refusal);
    if (this.#carrier === before) return;
    if (!before) {
      this.#listener?.online(true);
      this.#socket.retrySoon();
    }
    this.#sendMove();
  }

  /** @param {any} message @param {number} [age] of a pong, in milliseconds */
  #receive(message, age = 0) {
    if (message.type === "pong") {
      this.#serverAhead = message.now + age - performance.now();
      for (const early of this.#early.splice(0)) this.#receive(early);
      this.#listener?.presence(message);
    } else if (
      this.#early.length ||
      (this.#serverAhead === null && (message.clock || message.resumes))
    ) {
      this.#early.push(message);
    } else if (message.type === "state") {
      this.#stated(message);
    } else if (message.type === "chat") {
      const key = JSON.stringify(message);
      if (message.at && this.#chatHeard.has(key)) return;
      this.#chatHeard.add(key);
      this.#chatAfter = Math.max(this.#chatAfter, message.at ?? 0);
      this.#listener?.chat(message);
    } else if (message.type === "error" && message.code !== "unauthorized") {
      // That one is followed by a spectator's state, and page.js explains it.
      this.#refused(message);
    }
  }

  /** @param {State} state */
  #stated(state) {
    // While both links are open, the slower brings old news.
    if (state.seq < this.#seq) return;
    this.#seq = state.seq;
    if (this.#unacknowledged && !awaits(state, this.#unacknowledged)) this.#unacknowledged = null;
    this.#listener?.state(state);
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    const move = this.#unacknowledged;
    const mayRetry = RETRYABLE.includes(refusal.code);
    if (move && mayRetry) {
      setTimeout(() => this.#unacknowledged === move && this.#sendMove(), RESEND_MS);
    }
    if (refusal.code === "offline") return;
    const final = !mayRetry && refusal.deal === move?.deal && refusal.trick === move?.trick;
    if (final) this.#unacknowledged = null;
    this.#listener?.refusal(refusal, final && move !== null);
  }

  #sendMove() {
    if (this.#unacknowledged) this.#carrier?.send({ type: "move", ...this.#unacknowledged });
  }
}
