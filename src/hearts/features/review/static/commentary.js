/** What happened at one step, and what the coach makes of it. */

import { cardTag, sortHand } from "../../../web/static/js/lib/cards.js";
import { el } from "../../../web/static/js/lib/dom.js";
import { withCardTags } from "../../../web/static/js/lib/explanation.js";
import { number, t, tn } from "../../../web/static/js/lib/i18n.js";
import { adviceOf, sideName, tenths, verdictBadge, verdictOf } from "./words.js";

/** @import {Choice, Deal, Decision} from "./types.js" */

const SLOT = "\uFFFC";

/** @param {string[]} cards */
export const tags = (cards) => el("span", { class: "tags" }, sortHand(cards).map(cardTag));

/** A sentence with cards where its `SLOT` is. @param {string} text @param {string[]} cards */
function withCards(text, cards) {
  const at = text.lastIndexOf(SLOT);
  return el("p", { class: "told" }, text.slice(0, at), tags(cards), text.slice(at + 1));
}

/**
 * @param {Deal} deal @param {number} step @param {string[]} names @param {number} seat
 * @param {number[][]} sides
 */
export function describeStep(deal, step, names, seat, sides) {
  if (!step) {
    const words = { name: names[seat], cards: SLOT };
    if (deal.direction === "none") return [el("p", {}, t("Nobody passes in this deal."))];
    const told = {
      left: t("%(name)s passes %(cards)s to the left", words),
      right: t("%(name)s passes %(cards)s to the right", words),
      across: t("%(name)s passes %(cards)s across", words),
      second_left: t("%(name)s passes %(cards)s two seats to the left", words),
      second_right: t("%(name)s passes %(cards)s two seats to the right", words),
    };
    return [withCards(told[deal.direction], deal.passes[seat])];
  }
  const play = deal.plays[step - 1];
  const words = { name: names[play.seat], cards: SLOT };
  const told =
    step % names.length === 1
      ? t("%(name)s leads %(cards)s", words)
      : t("%(name)s plays %(cards)s", words);
  const lines = [withCards(told, [play.card])];
  if (step % names.length === 0)
    lines.push(el("p", { class: "hint" }, trickTaken(deal, step, names)));
  if (step === deal.plays.length) lines.push(el("p", {}, result(deal, names, sides)));
  return lines;
}

/** @param {Deal} deal @param {number} step @param {string[]} names */
function trickTaken(deal, step, names) {
  const { winning, points } = deal.plays[step - 1];
  const gained = points[winning] - deal.plays[step - 2].points[winning];
  const words = { name: names[winning] };
  return gained
    ? tn(
        "%(name)s takes the trick and %(num)s point.",
        "%(name)s takes the trick and %(num)s points.",
        gained,
        words,
      )
    : t("%(name)s takes the trick, with no points.", words);
}

/** @param {Deal} deal @param {string[]} names @param {number[][]} sides */
function result(deal, names, sides) {
  const shooters = sides.find((side) => side.some((seat) => seat === deal.moon));
  if (shooters) {
    const who = { name: sideName(shooters, names), names: sideName(shooters, names) };
    if (shooters.length > 1)
      return deal.sun ? t("%(names)s shot the sun!", who) : t("%(names)s shot the moon!", who);
    return deal.sun ? t("%(name)s shot the sun!", who) : t("%(name)s shot the moon!", who);
  }
  const scores = sides
    .map((side) => `${sideName(side, names)} ${number(deal.scores[side[0]])}`)
    .join(", ");
  return t("The deal ends: %(scores)s.", { scores });
}

/** @param {Decision} decision */
export function coachComment(decision) {
  const { reason, explanation, best, cards } = decision;
  const isTrueOfMove = best.join() === cards.join() && reason.code !== "coach_choice";
  const words = explanation ?? (isTrueOfMove && decision.verdict === "best" && reason.text);
  return el(
    "div",
    { class: "opinion" },
    verdictBadge(decision),
    comparison(decision),
    words && el("p", { class: "explanation" }, withCardTags(words)),
  );
}

/** @param {Decision} decision */
function comparison(decision) {
  const words = { cost: tenths(decision.given_away), cards: SLOT };
  const said = {
    forced: t("There was only one card to play."),
    best: t("Nothing else was expected to do better."),
    fine: "",
    unclear: t("%(cards)s looks better, but not clearly.", words),
    best_for_game: t(
      "It risks %(cost)s more points now, but gives the best chance of winning the game.",
      { cost: tenths(decision.cost) },
    ),
    mistake: t(
      "%(cards)s was better by about %(cost)s points, counting the game's final places.",
      words,
    ),
  }[verdictOf(decision)];
  return said.includes(SLOT) ? withCards(said, adviceOf(decision)) : said && el("p", {}, said);
}

/** Every choice, with a bar as long as its expected points. @param {Decision} decision */
export function choicesTable(decision) {
  const { choices, cards } = decision;
  const isBest = (/** @type {Choice} */ choice) =>
    choice.cards.join() === adviceOf(decision).join();
  const values = choices.map((choice) => choice.expected);
  const low = Math.min(0, ...values);
  const high = Math.max(low + 6, ...values);

  /** @param {Choice} choice */
  function row(choice) {
    const wasPlayed = choice.cards.join() === cards.join();
    const bar = el("span", { class: "bar" });
    bar.style.width = `${(100 * (choice.expected - low)) / (high - low)}%`;
    const notes = [isBest(choice) && t("best"), wasPlayed && t("chosen")]
      .filter(Boolean)
      .join(", ");
    return el(
      "tr",
      { class: [isBest(choice) && "best", wasPlayed && "chosen"].filter(Boolean).join(" ") },
      el("th", { scope: "row" }, tags(choice.cards)),
      el("td", { class: "points" }, tenths(choice.expected)),
      el("td", {}, el("span", { class: "gauge" }, el("span", {}, bar), el("span", {}, notes))),
    );
  }

  return el(
    "table",
    { class: "choices-table" },
    el(
      "caption",
      {},
      choices.find(isBest)?.cost
        ? t(
            "Expected points in this deal alone. The best move for the final places need not have the fewest.",
          )
        : t("Expected points in this deal alone, leaving out the final places. Fewer is better."),
    ),
    el("tbody", {}, choices.map(row)),
  );
}
