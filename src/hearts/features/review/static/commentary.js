/** What happened at one step, and what the coach makes of it. */

import { cardTag, sortHand } from "../../../web/static/js/lib/cards.js";
import { el } from "../../../web/static/js/lib/dom.js";
import { number, t, tn } from "../../../web/static/js/lib/i18n.js";
import { LAST_STEP } from "./steps.js";
import { isUnclear, tenths, verdictBadge } from "./words.js";

/** @import {Choice, Deal, Decision} from "./types.js" */

const SLOT = "\uFFFC";

/** @param {string[]} cards */
export const tags = (cards) => el("span", { class: "tags" }, sortHand(cards).map(cardTag));

/** A sentence with cards where its `SLOT` is. @param {string} text @param {string[]} cards */
function withCards(text, cards) {
  const at = text.lastIndexOf(SLOT);
  return el("p", { class: "told" }, text.slice(0, at), tags(cards), text.slice(at + 1));
}

/** @param {Deal} deal @param {number} step @param {string[]} names @param {number} seat */
export function describeStep(deal, step, names, seat) {
  if (!step) {
    const words = { name: names[seat], cards: SLOT };
    if (deal.direction === "none") return [el("p", {}, t("Nobody passes in this deal."))];
    const told = {
      left: t("%(name)s passes %(cards)s to the left", words),
      right: t("%(name)s passes %(cards)s to the right", words),
      across: t("%(name)s passes %(cards)s across", words),
    };
    return [withCards(told[deal.direction], deal.passes[seat])];
  }
  const play = deal.plays[step - 1];
  const words = { name: names[play.seat], cards: SLOT };
  const told =
    step % 4 === 1 ? t("%(name)s leads %(cards)s", words) : t("%(name)s plays %(cards)s", words);
  const lines = [withCards(told, [play.card])];
  if (step % 4 === 0) lines.push(el("p", { class: "hint" }, trickTaken(deal, step, names)));
  if (step === LAST_STEP) lines.push(el("p", {}, result(deal, names)));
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

/** @param {Deal} deal @param {string[]} names */
function result(deal, names) {
  if (deal.moon !== null) return t("%(name)s shot the moon!", { name: names[deal.moon] });
  const scores = names.map((name, seat) => `${name} ${number(deal.scores[seat])}`).join(", ");
  return t("The deal ends: %(scores)s.", { scores });
}

/** @param {Decision} decision */
export function coachComment(decision) {
  const { verdict, reason, cards, best_for_game: forGame } = decision;
  const explained = ["best", "mistake"].includes(verdict) && reason.code !== "coach_choice";
  return el(
    "div",
    { class: "opinion" },
    verdictBadge(decision),
    comparison(decision),
    explained && el("p", { class: "hint" }, reason.text),
    forGame &&
      forGame.join() !== cards.join() &&
      verdict !== "best_for_game" &&
      withCards(
        t("With these totals, %(cards)s was best for winning the game.", { cards: SLOT }),
        forGame,
      ),
  );
}

/** @param {Decision} decision */
function comparison(decision) {
  const { verdict, cost, noise, best } = decision;
  const words = { cost: tenths(cost), noise: tenths(noise), cards: SLOT };
  const said = {
    forced: t("There was only one card to play."),
    best: t("Nothing else was expected to do better."),
    fine: !isUnclear(decision)
      ? t("About as good as %(cards)s.", words)
      : t(
          "%(cards)s looks %(cost)s points better, but that is too uncertain to call this a mistake.",
          words,
        ),
    best_for_game: t(
      "It risks %(cost)s more points now, but gives the best chance of winning the game.",
      words,
    ),
    mistake:
      words.noise === tenths(0)
        ? t("%(cards)s was better, by about %(cost)s points.", words)
        : t("%(cards)s was better, by about %(cost)s points (± %(noise)s).", words),
  }[verdict];
  return said.includes(SLOT) ? withCards(said, best) : el("p", {}, said);
}

/** Every choice, with a bar as long as its expected points. @param {Decision} decision */
export function choicesTable({ choices, cards }) {
  const values = choices.map((choice) => choice.expected);
  const low = Math.min(0, ...values);
  const high = Math.max(low + 6, ...values);

  /** @param {Choice} choice */
  function row(choice) {
    const wasPlayed = choice.cards.join() === cards.join();
    const bar = el("span", { class: "bar" });
    bar.style.width = `${(100 * (choice.expected - low)) / (high - low)}%`;
    const notes = [!choice.cost && t("best"), wasPlayed && t("chosen")].filter(Boolean).join(", ");
    return el(
      "tr",
      { class: [!choice.cost && "best", wasPlayed && "chosen"].filter(Boolean).join(" ") },
      el("th", { scope: "row" }, tags(choice.cards)),
      el("td", { class: "points" }, tenths(choice.expected)),
      el("td", {}, el("span", { class: "gauge" }, el("span", {}, bar), el("span", {}, notes))),
    );
  }

  return el(
    "table",
    { class: "choices-table" },
    el("caption", {}, t("Expected points in this deal. Fewer is better.")),
    el("tbody", {}, choices.map(row)),
  );
}
