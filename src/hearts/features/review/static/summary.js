/** The game at a glance: a button for each deal, and the costliest decisions. */

import { el } from "../../../web/static/js/lib/dom.js";
import { number, t, tn } from "../../../web/static/js/lib/i18n.js";
import { tags } from "./commentary.js";
import { dealName, tenths, trickName } from "./words.js";

/** @import {Decision, Game} from "./types.js" */

/**
 * What a deal's button shows: its number, the seat's score, and a count of any mistakes.
 * @param {Game} game @param {number} deal @param {number} seat @param {Decision[]} decisions
 */
export function dealSummary(game, deal, seat, decisions) {
  const score = game.deals[deal - 1].scores[seat];
  const mistakes = decisions.filter((each) => each.deal === deal && each.verdict === "mistake");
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
      el("strong", { class: decision.verdict === "mistake" && "bad" }, `+${tenths(decision.cost)}`),
      el(
        "span",
        { class: "swap" },
        tags(decision.cards),
        el("span", { class: "hint" }, t("better:")),
        tags(decision.best),
      ),
    );
  const flawless = costliest.every((decision) => decision.verdict !== "mistake");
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
