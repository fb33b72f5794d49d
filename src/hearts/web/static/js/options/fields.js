/** The controls for a table's level, speed, clock and hints. */

import { t } from "../lib/i18n.js";
import { LEVELS, PACES } from "../lib/words.js";
import { choice, toggle } from "./controls.js";

export const USUAL_CLOCK = 30;

/** Whether bots of a level may sit at a table with a stake. @param {string} level */
export const playsForStakes = (level) => level === "strong" || level === "master";

export function levelField() {
  const field = choice(t("Level of the bots"), [
    ["random", LEVELS.random, t("Plays any legal card. For trying things out.")],
    ["easy", LEVELS.easy, t("Makes a beginner's mistakes. Good for a first game.")],
    ["casual", LEVELS.casual, t("Knows the usual advice, like a friend who plays now and then.")],
    ["strong", LEVELS.strong, t("Remembers every card and seldom slips.")],
    ["master", LEVELS.master, t("Our best. Thinks ahead before every card.")],
  ]);
  field.element.classList.add("levels");
  return field;
}

export const paceField = () => choice(t("Speed"), Object.entries(PACES));

export function clockField() {
  const timed = t("When time runs out, a sensible card is played for you.");
  /** @type {[number | null, string, string][]} */
  const clocks = [15, USUAL_CLOCK, 60].map((seconds) => [seconds, `${seconds} s`, timed]);
  return choice(t("Time for each move"), [
    [null, t("No clock"), t("Everyone takes as long as they like.")],
    ...clocks,
  ]);
}

export const hintsField = () => toggle(t("Players may ask for hints"));
