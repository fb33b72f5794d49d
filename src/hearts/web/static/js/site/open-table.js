/** The last step of every way into a game. */

import { api, showRefusal } from "../lib/api.js";
import { takeSeat } from "../lib/seating.js";
import { preference } from "../lib/settings.js";

/**
 * Sits down and opens the table.
 * @param {HTMLElement} button @param {string} path @param {object} body
 * @param {() => Promise<unknown>} [first] a step to take before sitting
 */
export const goToTable = (button, path, body, first) =>
  openTable(button, async () => {
    await first?.();
    return takeSeat(path, body);
  });

/**
 * Opens a table whose cards are set, and so need no shuffle.
 * @param {HTMLElement} button @param {string} path @param {object} body
 */
export const openSetDeal = (button, path, body) =>
  openTable(button, () => api("POST", path, { ...body, pace: savedPace() }));

/**
 * A second tap meanwhile does nothing.
 * @param {HTMLElement} button @param {() => Promise<{url: string}>} request
 */
async function openTable(button, request) {
  if (button.hasAttribute("aria-disabled")) return;
  button.setAttribute("aria-disabled", "true");
  try {
    location.assign((await request()).url);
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
