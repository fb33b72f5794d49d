/** What to call whoever holds a seat, and their points. A bot has the name of its seat's robot. */

import { t, tn } from "./i18n.js";
import { LEVELS } from "./words.js";

/** @typedef {{name?: string | null, bot?: string | null} | null | undefined} Holder */

const LONG_NAME = 12;
const BOT_NAMES = [t("Radar"), t("Bolt"), t("Pixel"), t("Sparky")];

/** @param {number} seat @param {Holder} holder */
export const seatName = (seat, holder) =>
  holder?.bot ? BOT_NAMES[seat] : (holder?.name ?? t("Former player"));

/** "Bot · Casual", or null for a person. @param {Holder} holder */
export const botLevel = (holder) =>
  holder?.bot ? t("Bot · %(level)s", { level: LEVELS[holder.bot] ?? holder.bot }) : null;

/** @param {string} name */
export const isLongName = (name) => [...name].length > LONG_NAME;

/** @param {number} count */
export const points = (count) => tn("%(num)s point", "%(num)s points", count);

/** "pts", to follow a figure. @param {number} count */
export const unit = (count) => tn("pt", "pts", count);
