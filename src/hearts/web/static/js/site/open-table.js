/** The last step of every way into a game. */

import { api, showRefusal } from "../lib/api.js";
import { sitePath } from "../lib/paths.js";
import { takeSeat } from "../lib/seating.js";
import { preference } from "../lib/settings.js";

const SLOW_PAGE_MS = 5000;

/** The table that each request got, in case its page never loads. @type {Map<string, string>} */
const opened = new Map();

/**
 * Sits down and opens the table.
 * @param {HTMLElement} button @param {string} path @param {object} body
 * @param {() => Promise<unknown>} [first] a step to take before sitting
 * @param {(taken: {id: string, seat: number}) => void} [seated] and one to take after
 */
export const goToTable = (button, path, body, first, seated) =>
  openTable(button, [path, body], async () => {
    await first?.();
    const taken = await takeSeat(path, body);
    seated?.(taken);
    return taken;
  });

/**
 * Opens a table whose cards are set, and so need no shuffle.
 * @param {HTMLElement} button @param {string} path @param {object} body
 */
export const openSetDeal = (button, path, body) =>
  openTable(button, [path, body], () => api("POST", path, { ...body, pace: savedPace() }));

/**
 * A second tap meanwhile does nothing. If loading is stopped or hangs, a later one tries the same
 * table again.
 * @param {HTMLElement} button @param {unknown} asked @param {() => Promise<{url: string}>} request
 */
async function openTable(button, asked, request) {
  if (button.hasAttribute("aria-disabled")) return;
  button.setAttribute("aria-disabled", "true");
  try {
    const key = JSON.stringify(asked);
    const url = opened.get(key) ?? (await request()).url;
    opened.set(key, url);
    location.assign(sitePath(url));
    setTimeout(() => button.removeAttribute("aria-disabled"), SLOW_PAGE_MS);
  } catch (error) {
    button.removeAttribute("aria-disabled");
    showRefusal(error);
  }
}

export function savedPace() {
  const speed = preference("speed");
  return ["slow", "fast"].includes(speed) ? speed : "normal";
}

// The Back button restores a page as it was left: its button busy, its games and chips old.
addEventListener("pageshow", (event) => event.persisted && location.reload());
