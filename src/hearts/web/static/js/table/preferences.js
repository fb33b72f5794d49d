/** The player's settings at the table. */

import { getSetting, setSetting } from "../lib/settings.js";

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
export const prefer = (name, value) => setSetting(name, value);
