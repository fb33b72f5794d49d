/** Words for a table's options. */

import { t, tn } from "./i18n.js";

/**
 * @typedef {object} Rules
 * @property {number} target
 * @property {string} passing
 * @property {boolean} queen_breaks_hearts
 * @property {boolean} points_on_first_trick
 * @property {string} moon
 * @property {boolean} jack_of_diamonds
 * @property {boolean} play_off_ties
 */

/** Weakest first. @type {Record<string, string>} */
export const LEVELS = {
  random: t("Random"),
  easy: t("Easy"),
  casual: t("Casual"),
  strong: t("Strong"),
  master: t("Master"),
};

/** @type {Record<string, string>} */
export const PACES = { slow: t("Slow"), normal: t("Normal"), fast: t("Fast") };

/** @type {Rules} */
export const STANDARD_RULES = {
  target: 100,
  passing: "cycle",
  queen_breaks_hearts: false,
  points_on_first_trick: false,
  moon: "add",
  jack_of_diamonds: false,
  play_off_ties: false,
};

/** The house rules that are either on or off. */
export const SWITCHES = {
  queen_breaks_hearts: t("The queen of spades breaks hearts"),
  points_on_first_trick: t("Penalty cards may fall on the first trick"),
  jack_of_diamonds: t("The jack of diamonds scores −10"),
  play_off_ties: t("A tie for first place is played off"),
};

/** A phrase for each way in which the rules differ from the standard. @param {Rules} rules */
export function houseRules(rules) {
  const { target } = rules;
  return [
    target === 1 && t("A single deal"),
    target > 1 && target !== STANDARD_RULES.target && t("Game to %(target)s points", { target }),
    rules.passing === "left" && t("Always pass left"),
    rules.passing === "none" && t("No passing"),
    rules.moon === "subtract" && t("The moon takes 26 off the shooter"),
    ...Object.entries(SWITCHES).map(([name, text]) => Reflect.get(rules, name) && text),
  ].filter((phrase) => typeof phrase === "string");
}

/** @param {number} count */
export const chips = (count) => tn("%(num)s chip", "%(num)s chips", count);

/** @param {number | null} seconds */
export const clockText = (seconds) =>
  seconds ? t("%(seconds)s seconds a move", { seconds }) : t("No clock");
