/** Calls to the server's JSON routes, as this browser's player. */

import { toast } from "./dom.js";
import { exchange, Refusal } from "./http.js";
import { t } from "./i18n.js";
import { getSetting, setSetting } from "./settings.js";

export { Refusal };

// The cookie is hidden from scripts: the page says whether it came with one, and storage whether
// another tab has made a player since.
if ("player" in document.documentElement.dataset) setSetting("player", true);

/** Whether this browser seems to be somebody already. */
export const hasPlayer = () => getSetting("player", false);

/** Call after logging in or out. @param {boolean} known */
export const setHasPlayer = (known) => setSetting("player", known);

/** @param {unknown} error */
const isUnknownCaller = (error) => error instanceof Refusal && error.code === "unauthorized";

/** @type {Promise<void> | null} */
let arriving = null;

/** @param {string} [name] */
function makeGuest(name) {
  arriving ??= exchange("POST", "/api/guests", name ? { name } : {})
    .then(() => setHasPlayer(true))
    .finally(() => {
      arriving = null;
    });
  return arriving;
}

/** For a call made just after the cookie was set. @param {unknown} error @returns {never} */
function blameCookies(error) {
  if (!isUnknownCaller(error)) throw error;
  setHasPlayer(false);
  const message = t(
    "Your browser is blocking cookies, and the game needs one to keep your seat. Allow cookies for this site in the browser's settings, then try again.",
  );
  throw new Refusal(401, { code: "unauthorized", message });
}

/** Refuses unless the browser has kept the cookie that it was just given. */
export const confirmCookie = () => exchange("GET", "/api/me").catch(blameCookies);

/** Makes this browser a guest, unless it is somebody already. @param {string} [name] */
export async function ensurePlayer(name) {
  if (hasPlayer()) return;
  await makeGuest(name);
  await confirmCookie();
}

/** Says that this browser was logged out, and gives whether to go on as a new guest. */
async function agreesToBeGuest() {
  const isToldByPage = document.getElementById("logged-out") !== null;
  const agrees = isToldByPage || (await (await import("../site/logged-out.js")).askToGoOnAsGuest());
  if (agrees) setHasPlayer(false);
  return agrees;
}

/** Tells a player who has been logged out. Gives whether they are now a new guest. */
export async function noticeLogOut() {
  if (!hasPlayer() || !(await exchange("GET", "/api/me").then(() => false, isUnknownCaller))) {
    return false;
  }
  return (await agreesToBeGuest()) && ensurePlayer().then(() => true);
}

/**
 * Answers with the route's JSON, or throws a `Refusal`. A call that needs a player makes a guest
 * first, unless `guest` is false. One who was somebody before is told.
 * @param {string} method @param {string} path @param {object} [body]
 * @param {{guest?: boolean, ms?: number}} [options] @returns {Promise<any>}
 */
export async function api(method, path, body, { guest = true, ms = 20_000 } = {}) {
  if (!guest || method === "GET" || hasPlayer()) {
    try {
      return await exchange(method, path, body, ms);
    } catch (error) {
      if (!isUnknownCaller(error)) throw error;
      if (!guest || (hasPlayer() && !(await agreesToBeGuest()))) {
        const message = t("You are no longer logged in on this device. Log in again.");
        throw new Refusal(401, { code: "unauthorized", message });
      }
    }
  }
  await makeGuest();
  return exchange(method, path, body, ms).catch(blameCookies);
}

/** Shows a refusal to the player; anything else is a fault, and is thrown on. @param {unknown} error */
export function showRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(error.message);
}
