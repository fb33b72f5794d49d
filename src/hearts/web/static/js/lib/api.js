/** Calls to the server's JSON routes. */

import { toast } from "./dom.js";
import { language, t } from "./i18n.js";
import { getSetting, setSetting } from "./settings.js";

const TIMEOUT_MS = 20_000;

/** A refused call. Its code is `offline`, with status 0, when no answer came. */
export class Refusal extends Error {
  /** @param {number} status @param {{code: string, message: string} & Record<string, any>} body */
  constructor(status, body) {
    super(body.message);
    this.status = status;
    this.code = body.code;
    this.body = body;
  }
}

// The cookie is hidden from scripts: the page says whether it came with one, and storage whether
// another tab has made a player since.
if ("player" in document.documentElement.dataset) setSetting("player", true);

/** Whether this browser seems to be somebody already. */
export const hasPlayer = () => getSetting("player", false);

/** Call after logging in or out. @param {boolean} known */
export const setHasPlayer = (known) => setSetting("player", known);

/** @type {Promise<void> | null} */
let arriving = null;

/** Makes this browser a guest, unless it is somebody already. @param {string} [name] */
export async function ensurePlayer(name) {
  if (hasPlayer()) return;
  arriving ??= send("POST", "/api/guests", name ? { name } : {})
    .then(() => setHasPlayer(true))
    .finally(() => {
      arriving = null;
    });
  await arriving;
}

/**
 * Answers with the route's JSON, or throws a `Refusal`. A call that needs a player makes a guest
 * first, unless `guest` is false.
 * @param {string} method @param {string} path @param {object} [body]
 * @param {{guest?: boolean}} [options] @returns {Promise<any>}
 */
export async function api(method, path, body, { guest = true } = {}) {
  if (guest && method !== "GET") await ensurePlayer();
  try {
    return await send(method, path, body);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "unauthorized") throw error;
    setHasPlayer(false);
    if (!guest) throw error;
    await ensurePlayer();
    return send(method, path, body);
  }
}

/** @param {string} method @param {string} path @param {object} [body] */
async function send(method, path, body) {
  const sent = method === "POST" ? (body ?? {}) : body;
  let response;
  let answer;
  try {
    response = await fetch(path, {
      method,
      headers: { "Accept-Language": language, ...(sent && { "Content-Type": "application/json" }) },
      body: sent && JSON.stringify(sent),
      signal: AbortSignal.timeout?.(TIMEOUT_MS),
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    const message = t("The server can't be reached. Check your connection and try again.");
    throw new Refusal(0, { code: "offline", message });
  }
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}

/** Shows a refusal to the player; anything else is a fault, and is thrown on. @param {unknown} error */
export function showRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(error.message);
}
