/** The table over plain HTTP, for as long as no socket gets through. */

import { exchange } from "../lib/http.js";

/** @import { Owner } from "./connection.js" */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2500;
/** The server itself waits up to 3 s for news. */
const PATIENCE_MS = 9000;
/** After an answer with no news, in case something in between gives those at once. */
const REST_MS = 100;

/**
 * The jitter spreads out the crowd that a restarted server would otherwise meet at once.
 * @param {number} failures @param {number} longest
 */
export const backOff = (failures, longest) =>
  Math.min(longest, FIRST_RETRY_MS * 2 ** failures) * (0.5 + Math.random() / 2);

export class Polling {
  isUp = false;
  #path;
  #owner;
  /** @type {AbortController | null} Null unless it is polling, or about to. */
  #request = null;
  #next = 0;
  #failures = 0;
  #seq = 0;
  #lastState = "";

  /** @param {string} path @param {Owner} owner */
  constructor(path, owner) {
    this.#path = path;
    this.#owner = owner;
  }

  start() {
    if (!this.#request) this.#pollIn(backOff(0, LONGEST_RETRY_MS));
  }

  restart() {
    if (!this.#request) return;
    this.stop();
    this.#pollIn(0);
  }

  stop() {
    clearTimeout(this.#next);
    this.#request?.abort();
    this.#request = null;
    this.#failures = 0;
    this.isUp = false;
  }

  /** A move. What it brings about comes with the next poll, in order. @param {any} message */
  send({ type: _, ...body }) {
    exchange("POST", `${this.#path}/moves`, body, PATIENCE_MS).catch((refusal) =>
      this.#owner.receive({ type: "error", ...refusal.body, deal: body.deal, trick: body.trick }),
    );
    return true;
  }

  /** @param {number} wait */
  #pollIn(wait) {
    const request = new AbortController();
    this.#request = request;
    // Not by a timer if it can be helped, as those crawl in a hidden tab.
    if (wait) this.#next = setTimeout(() => this.#poll(request), wait);
    else void this.#poll(request);
  }

  /** @param {AbortController} request */
  async #poll(request) {
    // With no `after`, the answer comes at once.
    const query = `after=${this.isUp ? this.#seq : 0}&chat_after=${this.#owner.chatAfter()}`;
    const path = `${this.#path}/messages?${query}`;
    const answer = await exchange("GET", path, undefined, PATIENCE_MS, request).catch((e) => e);
    if (request !== this.#request) return;
    if (answer?.code === "unknown_table") return this.#owner.shutOut(answer.body);
    const wasUp = this.isUp;
    this.isUp = Array.isArray(answer?.messages);
    if (!this.isUp) {
      this.#pollIn(backOff(++this.#failures, LONGEST_RETRY_MS));
      return this.#owner.changed(answer?.status ? answer.body : null);
    }
    this.#failures = 0;
    if (!wasUp) this.#lastState = "";
    const news = answer.messages.filter((/** @type {any} */ message) => this.#isNews(message));
    try {
      for (const message of news) this.#owner.receive(message);
    } finally {
      if (request === this.#request) this.#pollIn(news.length > 1 ? 0 : REST_MS);
      if (this.isUp && !wasUp) this.#owner.changed();
    }
  }

  /** Every answer has a state, changed or not. @param {any} message */
  #isNews(message) {
    if (message.type !== "state") return true;
    const before = this.#lastState;
    this.#seq = message.seq;
    this.#lastState = JSON.stringify({ ...message, events: [] });
    return this.#lastState !== before;
  }
}
