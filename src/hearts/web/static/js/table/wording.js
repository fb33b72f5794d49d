/** The game in words, for the screen and for screen readers. */

import { cardName, sortHand } from "../lib/cards.js";
import { language, number, t, tn } from "../lib/i18n.js";
import { botLevel, seatNames } from "../lib/players.js";
import { openTrick, seatsFromViewer } from "./state.js";

/** @import { Play, State } from "./types.js" */

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(language).format(items);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toLocaleUpperCase(language) + text.slice(1);

/** @param {string[]} cards */
export const cardNames = (cards) => listOf(sortHand(cards).map(cardName));

/** @param {State} state @param {number} seat */
export const nameOf = (state, seat) => seatNames(state.seats)[seat];

/** The name, or "You". @param {State} state @param {number} seat */
export const labelOf = (state, seat) => (seat === state.seat ? t("You") : nameOf(state, seat));

/** @param {State} state @param {number} seat */
export const botLabel = (state, seat) => botLevel(state.seats[seat]);

/** Whether a bot made most of a person's moves in a finished game. @param {State} state @param {number} seat */
export const isMostlyBot = (state, seat) => Boolean(state.result?.mostly_bot?.includes(seat));

/** In how many deals a bot played for a person, if any. @param {State} state @param {number} seat */
export function stoodInLabel(state, seat) {
  if (isMostlyBot(state, seat)) return t("A bot made most of the moves");
  const deals = state.stood_in.filter((seats) => seats.includes(seat)).length;
  return deals > 0 && tn("A bot played in %(num)s deal", "A bot played in %(num)s deals", deals);
}

/** @param {number} place from 1 */
export const ordinal = (place) => [t("1st"), t("2nd"), t("3rd"), t("4th")][place - 1];

/** Why the server bars the rest of the hand. @param {string | null} code */
export function barredBecause(code) {
  /** @type {Record<string, string>} */
  const reasons = {
    must_lead_two_of_clubs: t("The 2 of clubs leads the first trick."),
    must_follow_suit: t("You must follow suit if you can."),
    no_points_on_first_trick: t("No hearts or queen of spades on the first trick."),
    hearts_not_broken: t("Hearts can't be led until they are broken."),
  };
  return reasons[code ?? ""] ?? t("That card can't be played now.");
}

/** @param {State} state */
export function passDirection({ direction }) {
  const words = {
    left: t("Pass three cards left"),
    right: t("Pass three cards right"),
    across: t("Pass three cards across"),
    second_left: t("Pass three cards two seats left"),
    second_right: t("Pass three cards two seats right"),
    none: t("No pass this deal"),
  };
  return words[direction ?? "none"];
}

/** @param {State} state @param {number} seat */
export const takesTrick = (state, seat) =>
  seat === state.seat
    ? t("You take the trick")
    : t("%(name)s takes the trick", { name: nameOf(state, seat) });

/** @param {State} state @param {number} seat */
export const shotTheMoon = (state, seat) =>
  seat === state.seat
    ? t("You shot the moon!")
    : t("%(name)s shot the moon!", { name: nameOf(state, seat) });

/** Who won a finished game. @param {State} state */
export function verdict(state) {
  const winners = seatsFromViewer(state).filter((seat) => state.result?.places[seat] === 1);
  if (isMostlyBot(state, winners[0]) && (winners[0] === state.seat || winners.length === 1)) {
    return winners[0] === state.seat
      ? t("A bot came first in your seat")
      : t("A bot came first in %(name)s's seat", { name: nameOf(state, winners[0]) });
  }
  if (winners[0] === state.seat) {
    return winners.length > 1 ? t("You share first place!") : t("You win!");
  }
  return winners.length > 1
    ? t("A tie for first place")
    : t("%(name)s wins", { name: nameOf(state, winners[0]) });
}

/** @param {State} state @param {Play[]} plays */
export const playsInWords = (state, plays) =>
  plays.map(({ seat, card }) => `${labelOf(state, seat)}: ${cardName(card)}.`).join(" ");

/** @param {State} state @param {number[]} figures one for each seat */
export const figuresInWords = (state, figures) =>
  seatsFromViewer(state)
    .map((seat) => `${labelOf(state, seat)}: ${number(figures[seat])}.`)
    .join(" ");

/** @param {State} state */
export function handInWords({ hand, legal }) {
  if (hand.length === 0) return t("You hold no cards.");
  const held = t("Your cards: %(cards)s.", { cards: cardNames(hand) });
  if (legal.length === 0 || legal.length === hand.length) return held;
  return `${held} ${t("You can play: %(cards)s.", { cards: cardNames(legal) })}`;
}

/** @param {State} state */
export function trickInWords(state) {
  const plays = openTrick(state);
  if (plays.length === 0) return t("No card is on the table.");
  const best = plays.find(({ seat }) => seat === state.winning);
  const winning = best ? t("Winning card: %(card)s.", { card: cardName(best.card) }) : "";
  return `${playsInWords(state, plays)} ${winning}`;
}

/** @param {State} state */
export const scoreInWords = (state) =>
  t("Totals. %(totals)s In this deal. %(points)s", {
    totals: figuresInWords(state, state.totals),
    points: figuresInWords(state, state.points),
  });
