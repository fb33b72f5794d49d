/** One request to a JSON route. */

import { language, t } from "./i18n.js";
import { sitePath } from "./paths.js";

/** A refused call. Its code is `offline`, with status 0, when no answer came from the server. */
export class Refusal extends Error {
  /** @param {number} status @param {{code: string, message: string} & Record<string, any>} body */
  constructor(status, body) {
    super(body.message);
    this.status = status;
    this.code = body.code;
    this.body = body;
    /** Whether the same call may work a little later. */
    this.mayPass = status === 0 || status === 429 || status >= 500;
  }
}

/** The calls that a full server asked not to be sent for a while. @type {Map<string, Refusal>} */
const resting = new Map();

/**
 * Answers with the route's JSON, or throws a `Refusal`.
 * @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>}
 */
export async function exchange(method, path, body, ms = 20_000, request = new AbortController()) {
  const call = `${method} ${path}`;
  if (resting.has(call)) throw resting.get(call);
  const sent = method === "POST" ? (body ?? {}) : body;
  const timer = setTimeout(() => request.abort(), ms);
  let response;
  let answer;
  try {
    response = await fetch(sitePath(path), {
      method,
      headers: { "Accept-Language": language, ...(sent && { "Content-Type": "application/json" }) },
      body: sent instanceof Blob ? sent : sent && JSON.stringify(sent),
      signal: request.signal,
    });
    answer = response.status === 204 ? null : await response.json();
    if (response.ok) return answer;
  } catch {
    // No answer, or a proxy's own.
  } finally {
    clearTimeout(timer);
  }
  if (response && answer?.type === "error") {
    const refusal = new Refusal(response.status, answer);
    if (refusal.code === "server_full") {
      resting.set(call, refusal);
      // Unevenly, so that a crowd does not come back all at once.
      const seconds = Number(response.headers.get("Retry-After")) * (1 + Math.random());
      setTimeout(() => resting.delete(call), 1000 * seconds);
    }
    throw refusal;
  }
  const message = t("The server can't be reached. Check your connection and try again.");
  throw new Refusal(0, { code: "offline", message });
}
