/** What to call whoever holds a seat, and their points. A bot has the name of its seat's robot. */

import { t, tn } from "./i18n.js";
import { LEVELS } from "./words.js";

/** @typedef {{name?: string | null, bot?: string | null, program?: boolean} | null | undefined} Holder */

const LONG_NAME = 12;
const BOT_NAMES = [t("Radar"), t("Bolt"), t("Pixel"), t("Sparky"), t("Gizmo")];
const NUMBERED = /^\d\. |\(\d\)$/;
const { compare } = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

/** As far as a name is sure to be shown. @param {string} name */
const start = (name) => [...name].slice(0, LONG_NAME).join("");

/**
 * A distinct name for each seat. A person who could be mistaken for another, for a bot or for the
 * reader gets their seat's number: after a short name, and before one whose end may be cut off.
 * @param {Holder[]} holders
 */
export function seatNames(holders) {
  const people = holders.map((holder) =>
    holder && !holder.bot ? (holder.name ?? t("Former player")) : null,
  );
  return people.map((name, seat) => {
    if (name === null) return holders[seat] ? BOT_NAMES[seat] : "";
    const others = [...BOT_NAMES, t("You"), ...people.filter((_, other) => other !== seat)];
    const alike = others.some((other) => other && compare(start(other), start(name)) === 0);
    if (!alike && !NUMBERED.test(name)) return name;
    return isLongName(name) ? `${seat + 1}. ${name}` : `${name}\u00a0(${seat + 1})`;
  });
}

/** For where a name stands alone, with no robot or level beside it. @param {Holder[]} holders */
export const labelledNames = (holders) =>
  seatNames(holders).map((name, seat) =>
    holders[seat]?.program ? t("%(name)s (bot)", { name }) : name,
  );

/** One of ours, or a program that has connected. @param {Holder} holder */
export const isBot = (holder) => Boolean(holder?.bot || holder?.program);

/** "Bot · Casual", or null for a person. @param {Holder} holder */
export function botLevel(holder) {
  if (holder?.program) return t("Bot · External");
  return holder?.bot ? t("Bot · %(level)s", { level: LEVELS[holder.bot] ?? holder.bot }) : null;
}

/** @param {string} name */
export const isLongName = (name) => [...name].length > LONG_NAME;

/** @param {number} count */
export const points = (count) => tn("%(num)s point", "%(num)s points", count);

/** "pts", to follow a figure. @param {number} count */
export const unit = (count) => tn("pt", "pts", count);
