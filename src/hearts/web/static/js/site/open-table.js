/** The last step of every way into a game. */

import { showRefusal } from "../lib/api.js";
import { takeSeat } from "../lib/seating.js";
import { getSetting } from "../lib/settings.js";

/**
 * Sits down and opens the table. A second tap meanwhile does nothing.
 * @param {HTMLElement} button @param {string} path @param {object} body
 * @param {() => Promise<unknown>} [first] a step to take before sitting
 */
export async function goToTable(button, path, body, first) {
  if (button.hasAttribute("aria-disabled")) return;
  button.setAttribute("aria-disabled", "true");
  try {
    await first?.();
    location.assign((await takeSeat(path, body)).url);
  } catch (error) {
    button.removeAttribute("aria-disabled");
    showRefusal(error);
  }
}

export function savedPace() {
  const speed = getSetting("speed", "");
  return ["slow", "fast"].includes(speed) ? speed : "normal";
}

// The Back button restores a page as it was left: its button busy, its games and chips old.
addEventListener("pageshow", (event) => event.persisted && location.reload());
