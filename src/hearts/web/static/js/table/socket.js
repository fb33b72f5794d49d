/** The table's socket. It notices its own silence, and never stops trying to come back. */

import { sitePath } from "../lib/paths.js";
import { backOff } from "./polling.js";
import { isUnderway } from "./state.js";

/** @import { Owner } from "./connection.js" */
/** @import { Refusal, State } from "./types.js" */

const HEARTBEAT_MS = 5000;
/** Alone with bots, a pong has no news but the number of spectators. */
const LONE_HEARTBEAT_MS = 15_000;
/** In a game, this much quiet prompts a ping; from a new socket, it starts polling. */
const QUIET_MS = 1500;
const LEAST_PATIENCE_MS = 2000;
const MOST_PATIENCE_MS = 8000;
const ROUND_TRIPS_OF_PATIENCE = 6;
/** After failures, Firefox holds a new socket back for up to a minute. */
const OPENING_MS = 70_000;
/** Also how long a socket must last for the failures before it to be forgotten. */
const LONGEST_RETRY_MS = 30_000;
const SOON_MS = 4000;
/** Close codes after which trying again cannot help. */
const FINAL = [4403, 4404];

export class Socket {
  isUp = false;
  #url;
  #owner;
  #needPolling;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #silences = 0;
  #retry = 0;
  #retryAt = 0;
  #deadline = 0;
  #heartbeat = 0;
  #quiet = 0;
  #openedAt = 0;
  #pingedAt = 0;
  #roundTrip = 0;
  #awaitsNews = false;
  #isAlone = false;

  /** @param {string} path @param {Owner} owner @param {(isNeeded: boolean) => void} needPolling */
  constructor(path, owner, needPolling) {
    this.#url = `${location.origin.replace(/^http/, "ws")}${sitePath(path)}/socket`;
    this.#owner = owner;
    this.#needPolling = needPolling;
  }

  open() {
    this.close();
    const socket = new WebSocket(`${this.#url}?chat_after=${this.#owner.chatAfter()}`);
    /** @type {Refusal | null} */
    let refusal = null;
    this.#socket = socket;
    this.#openedAt = performance.now();
    this.#quiet = setTimeout(() => this.#needPolling(true), QUIET_MS);
    this.#deadline = setTimeout(() => this.#lost(), OPENING_MS);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (!this.isUp && message.type === "error") refusal = message;
      else this.#receive(message);
    };
    socket.onclose = ({ code }) =>
      FINAL.includes(code) ? this.#owner.shutOut(refusal) : this.#lost(refusal);
  }

  close() {
    this.isUp = false;
    this.#heard();
    clearTimeout(this.#retry);
    clearTimeout(this.#heartbeat);
    if (!this.#socket) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** The server is back, so a long wait for the next try is cut short. */
  retrySoon() {
    if (this.#socket || this.#retryAt - performance.now() < SOON_MS) return;
    this.#retryIn(SOON_MS * Math.random());
  }

  ping() {
    this.#pingedAt = performance.now();
    clearTimeout(this.#heartbeat);
    const rest = this.#isAlone ? LONE_HEARTBEAT_MS : HEARTBEAT_MS;
    if (this.isUp) this.#heartbeat = setTimeout(() => this.ping(), rest);
    return this.send({ type: "ping", ...(document.hidden && { hidden: true }) });
  }

  /**
   * A phone that changes network, or a frozen server, leaves a socket that looks open and says
   * nothing. So whatever is sent must be answered, with more time allowed on a slow network,
   * and after each failure: the server may only be busy, and coming back makes it busier.
   * @param {object} message
   */
  send(message) {
    if (!this.isUp || this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    const patience = Math.max(
      LEAST_PATIENCE_MS * 2 ** this.#silences,
      ROUND_TRIPS_OF_PATIENCE * this.#roundTrip,
    );
    this.#deadline ||= setTimeout(() => this.#fellSilent(), Math.min(patience, MOST_PATIENCE_MS));
    return true;
  }

  #fellSilent() {
    this.#silences++;
    this.#lost();
  }

  /** @param {any} message */
  #receive(message) {
    const now = performance.now();
    const greets = !this.isUp && message.type === "state";
    this.#heard();
    if (message.type === "state") this.#note(message);
    if (this.#awaitsNews && !document.hidden) this.#quiet = setTimeout(() => this.ping(), QUIET_MS);
    if (greets) {
      this.isUp = true;
      this.#roundTrip = now - this.#openedAt; // At most, until a pong says.
      this.ping();
    } else if (message.type === "pong") {
      this.#roundTrip = now - this.#pingedAt;
      if (now - this.#openedAt > LONGEST_RETRY_MS) this.#failures = this.#silences = 0;
      // Only now is it known to work both ways.
      this.#needPolling(false);
    }
    this.#owner.receive(message, this.#roundTrip / 2);
    if (greets && this.isUp) this.#owner.changed();
  }

  /** Bots wait for as long as a person thinks, so that quiet is no sign. @param {State} state */
  #note(state) {
    const wasAlone = this.#isAlone;
    const withBots = state.seats.every((holder, seat) => seat === state.seat || holder?.bot);
    this.#isAlone = isUnderway(state) && state.seat !== null && withBots && !state.options.clock;
    this.#awaitsNews = isUnderway(state) && !(this.#isAlone && state.legal.length > 0);
    if (wasAlone && !this.#isAlone) this.ping();
  }

  #heard() {
    clearTimeout(this.#quiet);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  /** @param {Refusal | null} [refusal] */
  #lost(refusal) {
    this.close();
    this.#retryIn(backOff(this.#failures++, LONGEST_RETRY_MS));
    this.#needPolling(true);
    this.#owner.changed(refusal);
  }

  /** @param {number} wait */
  #retryIn(wait) {
    clearTimeout(this.#retry);
    this.#retryAt = performance.now() + wait;
    this.#retry = setTimeout(() => this.open(), wait);
  }
}
