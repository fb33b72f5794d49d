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

/** Whether a move that is no mistake still looks too costly to praise. @param {Decision} decision */
export const isUnclear = ({ verdict, cost }) => verdict === "fine" && cost >= 1;

/** @param {Decision} decision */
export function verdictBadge(decision) {
  const { verdict } = decision;
  const { sign, name } = VERDICTS[isUnclear(decision) ? "unclear" : verdict];
  return el(
    "span",
    { class: isUnclear(decision) ? "verdict unclear" : "verdict", "data-verdict": verdict },
    el("span", { "aria-hidden": true }, sign),
    name,
  );
}
