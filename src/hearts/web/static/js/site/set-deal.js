import { api, showRefusal } from "../lib/api.js";
import { savedPace } from "./open-table.js";

/**
 * Opens a table whose cards are set, and goes there. A second tap meanwhile does nothing.
 * @param {HTMLElement} button @param {string} path @param {object} body
 */
export async function openSetDeal(button, path, body) {
  if (button.hasAttribute("aria-disabled")) return;
  button.setAttribute("aria-disabled", "true");
  try {
    location.assign((await api("POST", path, { ...body, pace: savedPace() })).url);
  } catch (error) {
    button.removeAttribute("aria-disabled");
    showRefusal(error);
  }
}
