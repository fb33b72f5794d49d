/** The review's phrases. */

import { el } from "../../../web/static/js/lib/dom.js";
import { language, t } from "../../../web/static/js/lib/i18n.js";

/** @import {Decision, Verdict} from "./types.js" */

/** @type {Record<Verdict | "unclear", {sign: string, name: string}>} */
const VERDICTS = {
  forced: { sign: "–", name: t("No choice") },
  best: { sign: "★", name: t("Best choice") },
  fine: { sign: "✓", name: t("Good choice") },
  unclear: { sign: "≈", name: t("Unclear") },
  best_for_game: { sign: "★", name: t("Best for the game") },
  mistake: { sign: "?", name: t("Mistake") },
};

const TENTHS = new Intl.NumberFormat(language, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

/** Expected points, to a tenth. @param {number} value */
export const tenths = (value) => TENTHS.format(Math.round(value * 10) / 10 || 0).replace("-", "−");

/** @param {number} trick */
export const trickName = (trick) =>
  trick ? t("Trick %(number)s", { number: trick }) : t("The pass");

/** @param {number} deal */
export const dealName = (deal) => t("Deal %(number)s", { number: deal });

const LIST = new Intl.ListFormat(language);

/** A player, or two partners. @param {number[]} side @param {string[]} names */
export const sideName = (side, names) => LIST.format(side.map((seat) => names[seat]));

/** The one best move: by the game's final places. @param {Decision} decision */
export const adviceOf = ({ advice, best_for_game: forGame, best }) => advice ?? forGame ?? best;

/**
 * The stored verdict counts the seat's own points first; this one, like the advice, the places.
 * @param {Decision} decision @returns {Verdict | "unclear"}
 */
export function verdictOf(decision) {
  const { verdict, cards, cost, loss = cost, given_away: given } = decision;
  if (["forced", "best_for_game", "mistake"].includes(verdict)) return verdict;
  if (adviceOf(decision).join() === cards.join()) return "best";
  if (given >= 1) return "mistake";
  return loss >= 1 ? "unclear" : "fine";
}

/** @param {Decision} decision */
export function verdictBadge(decision) {
  const verdict = verdictOf(decision);
  const { sign, name } = VERDICTS[verdict];
  return el(
    "span",
    { class: "verdict", "data-verdict": verdict },
    el("span", { "aria-hidden": true }, sign),
    name,
  );
}
