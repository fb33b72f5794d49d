/** The words that follow an answer. */

import { cardTag } from "../../../web/static/js/lib/cards.js";
import { el } from "../../../web/static/js/lib/dom.js";
import { withCardTags } from "../../../web/static/js/lib/explanation.js";
import { t, tn } from "../../../web/static/js/lib/i18n.js";

/** @import { Result } from "./types.js" */

/** The wrong card to speak of: this one, or else the tempting one.
 * @param {Result} result @param {string} card */
export const wrongCard = ({ wrong }, card) => wrong.find((each) => each.card === card) ?? wrong[0];

/** @param {Result} result @param {string} card the one that the player asks about */
export function comparison(result, card) {
  const wrong = wrongCard(result, card);
  const best = result.right.length > 1 ? t("Best, all alike") : t("Best");
  const cost = tn("%(num)s point worse", "%(num)s points worse", wrong.cost);
  return [
    el(
      "p",
      { class: "puzzle-compared" },
      el("span", {}, result.right.map(cardTag), el("b", { class: "good" }, best)),
      el("span", {}, cardTag(wrong.card), el("b", { class: "bad" }, cost)),
    ),
    el("p", {}, withCardTags(wrong.explanation)),
  ];
}

/** @param {Result} result */
export function about({ theme_name: theme, puzzle_rating: rating, solved, wrong }) {
  const unrated = solved
    ? t("Your own mistakes do not change your rating.")
    : t("This one will come back in a few days.");
  return [
    t("Theme: %(theme)s.", { theme }),
    rating === null ? unrated : t("This puzzle's rating: %(rating)s.", { rating }),
    wrong.length > 1 ? t("Choose another card to see why it is worse.") : "",
  ].join(" ");
}
