/** What one tab remembers through a reload. Where storage is blocked or full, nothing. */

import { BASE } from "./paths.js";

const PREFIX = `hearts.1.${BASE}`;

/** @param {string} name @returns {any} null if there is none */
export function getForTab(name) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value anything that JSON can hold */
export function setForTab(name, value) {
  try {
    sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // It then lasts as long as the page.
  }
}
