/** What this browser remembers. Where storage is blocked or full, it lasts as long as the page. */

import { BASE } from "./paths.js";

const PREFIX = `hearts.1.${BASE}`;

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * The stored value, or `fallback` if there is none of its type.
 * @template T
 * @param {string} name @param {T} fallback @returns {T}
 */
export function getSetting(name, fallback) {
  try {
    const value = unsaved.get(name) ?? JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
    const fits =
      typeof value === typeof fallback && Array.isArray(value) === Array.isArray(fallback);
    return value !== null && fits ? value : fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} name @param {unknown} value anything that JSON can hold */
export function setSetting(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

/** The player's choices in the table's menu. */
const DEFAULTS = {
  speed: "normal",
  sound: true,
  fourColour: false,
  oneTap: false,
  autoPlay: false,
  counter: false,
  shortcuts: true,
};

/** @typedef {typeof DEFAULTS} Preferences */

/** @template {keyof Preferences} Name @param {Name} name @returns {Preferences[Name]} */
export const preference = (name) => getSetting(name, DEFAULTS[name]);

/** @template {keyof Preferences} Name @param {Name} name @param {Preferences[Name]} value */
export const setPreference = (name, value) => setSetting(name, value);
