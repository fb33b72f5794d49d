/** The table's socket: it reconnects by itself, and resends a move until a state shows it. */

import { awaits, isUnderway } from "./state.js";

/** @import { ChatMessage, Move, Presence, Refusal, State } from "./types.js" */

const HEARTBEAT_MS = 5000;
/** In a game, this much quiet prompts a ping, so that a frozen server is soon left. */
const QUIET_MS = 1500;
const LEAST_PATIENCE_MS = 2000;
const MOST_PATIENCE_MS = 8000;
const ROUND_TRIPS_OF_PATIENCE = 6;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const RESEND_MS = 1000;
const RETRYABLE = ["unavailable", "rate_limited"];
/** Close codes after which trying again cannot help. */
const FINAL = [4401, 4403, 4404];

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} state
 * @property {(refusal: Refusal, undoesMove: boolean) => void} refusal
 * @property {(message: ChatMessage) => void} chat
 * @property {(presence: Presence) => void} presence
 * @property {(online: boolean, refusal?: Refusal | null) => void} online
 * @property {(refusal: Refusal | null) => void} shutOut
 */

export class Connection {
  #url;
  /** @type {Listener | null} */
  #listener = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Move | null} */
  #unacknowledged = null;
  #failures = 0;
  #retry = 0;
  #deadline = 0;
  #heartbeat = 0;
  #quiet = 0;
  #pingedAt = 0;
  #roundTrip = Infinity;
  #inGame = false;
  #serverAhead = 0;
  #closed = false;
  #chatAfter = 0;

  /** @param {string} path */
  constructor(path) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
  }

  /** @param {Listener} listener */
  open(listener) {
    this.#listener = listener;
    this.#heartbeat = setInterval(() => this.#ping(), HEARTBEAT_MS);
    const wake = () => (this.#socket ? this.#ping() : this.reconnect());
    addEventListener("online", wake);
    // A server on this machine or this network may well be reachable "offline", so try it.
    addEventListener("offline", () => this.reconnect());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#ping() : wake()));
    this.reconnect();
  }

  /** The server's time, in milliseconds since 1970. */
  serverNow() {
    return Date.now() + this.#serverAhead;
  }

  /** Opens a fresh socket at once, as is needed after the caller's identity changes. */
  reconnect() {
    if (this.#closed) return;
    this.#drop();
    const socket = new WebSocket(`${this.#url}?chat_after=${this.#chatAfter}`);
    /** @type {Refusal | null} */
    let refusal = null;
    let greeted = false;
    this.#socket = socket;
    this.#expectAnswer();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (!greeted && message.type === "error") {
        refusal = message;
        return;
      }
      this.#heard();
      this.#receive(message);
      if (this.#inGame && !document.hidden) this.#quiet = setTimeout(() => this.#ping(), QUIET_MS);
      if (!greeted && message.type === "state") {
        greeted = true;
        this.#greeted();
      }
    };
    socket.onclose = ({ code }) => {
      if (!FINAL.includes(code)) return this.#lost(refusal);
      this.close();
      this.#listener?.shutOut(refusal);
    };
  }

  close() {
    this.#closed = true;
    clearInterval(this.#heartbeat);
    this.#drop();
  }

  /** @param {Move} move */
  move(move) {
    this.#unacknowledged = move;
    this.#sendMove();
  }

  /**
   * @param {{phrase: string} | {text: string}} words
   * @returns {boolean} Whether there was a socket to send them on.
   */
  chat(words) {
    return this.#send({ type: "chat", ...words });
  }

  #greeted() {
    this.#failures = 0;
    this.#listener?.online(true);
    this.#ping();
    this.#sendMove();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "state") {
      if (this.#unacknowledged && !awaits(message, this.#unacknowledged)) {
        this.#unacknowledged = null;
      }
      this.#inGame = isUnderway(message);
      this.#listener?.state(message);
    } else if (message.type === "pong") {
      this.#roundTrip = Date.now() - this.#pingedAt;
      this.#serverAhead = message.now - (this.#pingedAt + Date.now()) / 2;
      this.#listener?.presence(message);
    } else if (message.type === "chat") {
      this.#chatAfter = Math.max(this.#chatAfter, message.at ?? 0);
      this.#listener?.chat(message);
    } else if (message.type === "error") {
      this.#refused(message);
    }
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    const move = this.#unacknowledged;
    const mayRetry = RETRYABLE.includes(refusal.code);
    if (move && mayRetry) {
      setTimeout(() => this.#unacknowledged === move && this.#sendMove(), RESEND_MS);
    }
    const final = !mayRetry && refusal.deal === move?.deal && refusal.trick === move?.trick;
    if (final) this.#unacknowledged = null;
    this.#listener?.refusal(refusal, final && move !== null);
  }

  #sendMove() {
    if (this.#unacknowledged && this.#send({ type: "move", ...this.#unacknowledged })) {
      this.#expectAnswer();
    }
  }

  #ping() {
    if (!this.#send({ type: "ping", ...(document.hidden && { hidden: true }) })) return;
    this.#pingedAt = Date.now();
    this.#expectAnswer();
  }

  /** @param {object} message */
  #send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /**
   * A phone that changes network, or a frozen server, leaves a socket that looks open and says
   * nothing. A slow network is given longer, and so is each further attempt.
   */
  #expectAnswer() {
    const usual = Math.max(LEAST_PATIENCE_MS, ROUND_TRIPS_OF_PATIENCE * this.#roundTrip);
    const patience = Math.min(MOST_PATIENCE_MS, usual * Math.max(this.#failures, 1));
    this.#deadline ||= setTimeout(() => this.#lost(), patience);
  }

  #heard() {
    clearTimeout(this.#quiet);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  /** @param {Refusal | null} [refusal] */
  #lost(refusal) {
    this.#drop();
    this.#listener?.online(false, refusal);
    const ceiling = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // The jitter spreads out the crowd that a restarted server would otherwise meet at once.
    this.#retry = setTimeout(() => this.reconnect(), ceiling * (0.5 + Math.random() / 2));
  }

  #drop() {
    this.#heard();
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
