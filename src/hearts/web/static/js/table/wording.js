/** The game in words, for the screen and for screen readers. */

import { cardName, sortHand } from "../lib/cards.js";
import { language, number, t, tn } from "../lib/i18n.js";
import { botLevel, seatNames } from "../lib/players.js";
import { openTrick, sideOf, sidesFromViewer } from "./state.js";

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

/** "You and Ben", or one seat's label. @param {State} state @param {number[]} side */
const sideLabel = (state, side) => listOf(side.map((seat) => labelOf(state, seat)));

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
export const ordinal = (place) => [t("1st"), t("2nd"), t("3rd"), t("4th"), t("5th")][place - 1];

/** Why the server bars the rest of the hand. @param {string | null} code */
export function barredBecause(code, openingCard = "2C") {
  /** @type {Record<string, string>} */
  const reasons = {
    must_lead_two_of_clubs: t("The %(card)s leads the first trick.", {
      card: cardName(openingCard),
    }),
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

/** @param {State} state @param {number} shooter @param {boolean} [sun] */
export function shotTheMoon(state, shooter, sun) {
  const side = sideOf(state, shooter);
  const isOwn = side[0] === state.seat;
  const name = nameOf(state, side[side.length - 1]);
  const names = sideLabel(state, side);
  if (side.length > 1 && isOwn) {
    return sun
      ? t("You and %(name)s shot the sun!", { name })
      : t("You and %(name)s shot the moon!", { name });
  }
  if (side.length > 1) {
    return sun ? t("%(names)s shot the sun!", { names }) : t("%(names)s shot the moon!", { names });
  }
  if (isOwn) return sun ? t("You shot the sun!") : t("You shot the moon!");
  return sun ? t("%(name)s shot the sun!", { name }) : t("%(name)s shot the moon!", { name });
}

/** Who won a finished game. @param {State} state */
export function verdict(state) {
  const winners = sidesFromViewer(state).filter(([seat]) => state.result?.places[seat] === 1);
  const [side = []] = winners;
  const isOwn = side[0] === state.seat;
  const name = nameOf(state, side[side.length - 1]);
  const isAlone = side.length < 2;
  if (isAlone && isMostlyBot(state, side[0]) && (isOwn || winners.length === 1)) {
    return isOwn
      ? t("A bot came first in your seat")
      : t("A bot came first in %(name)s's seat", { name });
  }
  if (winners.length > 1) return isOwn ? t("You share first place!") : t("A tie for first place");
  if (isAlone) return isOwn ? t("You win!") : t("%(name)s wins", { name });
  if (isOwn) return t("You and %(name)s win!", { name });
  return state.seat === null
    ? t("%(names)s win", { names: sideLabel(state, side) })
    : t("The other pair wins");
}

/** @param {State} state @param {Play[]} plays */
export const playsInWords = (state, plays) =>
  plays.map(({ seat, card }) => `${labelOf(state, seat)}: ${cardName(card)}.`).join(" ");

/** @param {State} state @param {number[]} figures one for each seat */
export const figuresInWords = (state, figures) =>
  sidesFromViewer(state)
    .map((side) => `${sideLabel(state, side)}: ${number(figures[side[0]])}.`)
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
