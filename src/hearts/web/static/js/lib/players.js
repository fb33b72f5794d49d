/** What to call whoever holds a seat. A bot has the name of its seat's robot. */

import { t } from "./i18n.js";
import { LEVELS } from "./words.js";

/** @typedef {{name?: string | null, bot?: string | null} | null | undefined} Holder */

const BOT_NAMES = [t("Radar"), t("Bolt"), t("Pixel"), t("Sparky")];

/** @param {number} seat @param {Holder} holder */
export const seatName = (seat, holder) =>
  holder?.bot ? BOT_NAMES[seat] : (holder?.name ?? t("Former player"));

/** "Bot · Casual", or null for a person. @param {Holder} holder */
export const botLevel = (holder) =>
  holder?.bot ? t("Bot · %(level)s", { level: LEVELS[holder.bot] ?? holder.bot }) : null;
