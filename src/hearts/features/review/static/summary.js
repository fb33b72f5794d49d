/** The game at a glance: a button for each deal, and the costliest decisions. */

import { el } from "../../../web/static/js/lib/dom.js";
import { number, t, tn } from "../../../web/static/js/lib/i18n.js";
import { tags } from "./commentary.js";
import { adviceOf, dealName, tenths, trickName, verdictOf } from "./words.js";

/** @import {Decision, Figures, Game} from "./types.js" */

const COSTLIEST = 3;
const WORTH_LISTING = 0.3;

/** @param {Decision} decision */
const isMistake = (decision) => verdictOf(decision) === "mistake";

/** @param {Decision[]} decisions */
export const costliestOf = (decisions) =>
  decisions
    .filter((each) => isMistake(each) || each.given_away >= WORTH_LISTING)
    .sort((a, b) => b.given_away - a.given_away)
    .slice(0, COSTLIEST);

/** @param {[string, Figures][]} rows each with its name */
export function luckList(rows) {
  const plus = (/** @type {number} */ value) => (value >= 0.05 ? "+" : "") + tenths(value);
  const figure = (/** @type {string} */ label, /** @type {number} */ value) =>
    el("dd", {}, el("small", {}, label), " ", plus(value));
  const row = (/** @type {[string, Figures]} */ [name, { given_away: given, luck }]) =>
    el(
      "div",
      {},
      el("dt", {}, name),
      figure(t("Given away"), given),
      figure(luck > 0 ? t("Bad luck") : t("Good luck"), luck),
    );
  return el("dl", { class: "luck-list" }, rows.map(row));
}

/**
 * What a deal's button shows: its number, the seat's score, and a count of any mistakes.
 * @param {Game} game @param {number} deal @param {number} seat @param {Decision[]} decisions
 */
export function dealSummary(game, deal, seat, decisions) {
  const score = game.deals[deal - 1].scores[seat];
  const mistakes = decisions.filter((each) => each.deal === deal && isMistake(each));
  const spoken = [tn("%(num)s point", "%(num)s points", score)];
  if (mistakes.length) spoken.push(tn("%(num)s mistake", "%(num)s mistakes", mistakes.length));
  return [
    el("small", {}, dealName(deal)),
    el(
      "span",
      { "aria-hidden": true },
      number(score),
      mistakes.length > 0 && el("b", {}, mistakes.length),
    ),
    el("span", { class: "visually-hidden" }, `: ${spoken.join(", ")}`),
  ];
}

/** @param {Decision[]} costliest @param {(decision: Decision) => void} onPick */
export function costliestList(costliest, onPick) {
  const item = (/** @type {Decision} */ decision) =>
    el(
      "button",
      { type: "button", onclick: () => onPick(decision) },
      el("span", { class: "hint" }, `${dealName(decision.deal)} · ${trickName(decision.trick)}`),
      el("strong", { class: isMistake(decision) && "bad" }, `+${tenths(decision.given_away)}`),
      el(
        "span",
        { class: "swap" },
        tags(decision.cards),
        el("span", { class: "hint" }, t("better:")),
        tags(adviceOf(decision)),
      ),
    );
  const flawless = !costliest.some(isMistake);
  return el(
    "div",
    { class: "stack" },
    flawless && el("p", {}, t("No clear mistakes in this game. Well played!")),
    costliest.length > 0 &&
      el(
        "ol",
        { class: "costliest" },
        costliest.map((decision) => el("li", {}, item(decision))),
      ),
  );
}
