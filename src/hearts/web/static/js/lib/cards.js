/** Cards as elements and as words. A card is its protocol text, such as "QS" or "TH". */

import { svg } from "./dom.js";
import { t } from "./i18n.js";
import { preference } from "./settings.js";

const SPRITE = new URL("../../deck.svg", import.meta.url).pathname;

export const RANKS = [..."23456789TJQKA"];
/** In the order of a full hand: black, red, black, red. */
export const SUITS = [..."CDSH"];
/** The cards that are not dealt, by the number of players. @type {Record<number, string[]>} */
export const LEFT_OUT = { 3: ["2D"], 4: [], 5: ["2C", "2D"] };

/** Colours the suits as the player's setting says. A page with cards calls it once, and after a change. */
export function applyDeckSetting() {
  document.documentElement.dataset.deck = preference("fourColour") ? "four-colour" : "";
}

/**
 * @param {string} id a drawing in the sprite
 * @param {string} viewBox
 */
function drawing(id, viewBox) {
  return svg("svg", { viewBox, "aria-hidden": true }, svg("use", { href: `${SPRITE}#${id}` }));
}

/**
 * A card's face, named for screen readers.
 * @template {"span" | "button"} [Tag="span"]
 * @param {string} card
 * @param {Tag} [tag] "button" for a card that can be chosen
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function cardFace(card, tag) {
  const face = document.createElement(tag ?? "span");
  face.className = "card";
  face.dataset.card = card;
  face.dataset.suit = card[1];
  if (tag === "button") face.setAttribute("type", "button");
  else face.setAttribute("role", "img");
  face.setAttribute("aria-label", cardName(card));
  face.append(drawing(card, "0 0 250 350"));
  return /** @type {HTMLElementTagNameMap[Tag]} */ (face);
}

/**
 * A suit's pip, one em wide, hidden from screen readers. Unlike "♥", no phone turns it into an emoji.
 * @param {string} suit
 */
export function suitIcon(suit) {
  const icon = drawing(suit, "-50 -50 100 100");
  icon.classList.add("suit-icon");
  icon.dataset.suit = suit;
  return icon;
}

/**
 * A card as a small ivory tag that fits in a line of text.
 * @param {string} card
 */
export function cardTag(card) {
  const tag = document.createElement("span");
  tag.className = "card-tag";
  tag.dataset.suit = card[1];
  tag.setAttribute("role", "img");
  tag.setAttribute("aria-label", cardName(card));
  tag.append(rankLabel(card[0]), suitIcon(card[1]));
  return tag;
}

/**
 * "spades"
 * @param {string} suit
 */
export function suitName(suit) {
  return [t("clubs"), t("diamonds"), t("spades"), t("hearts")][SUITS.indexOf(suit)];
}

/**
 * "queen of spades", "10 of hearts"
 * @param {string} card
 */
export function cardName(card) {
  /** @type {Record<string, string>} */
  const named = { J: t("jack"), Q: t("queen"), K: t("king"), A: t("ace") };
  const rank = named[card[0]] ?? rankLabel(card[0]);
  return t("%(rank)s of %(suit)s", { rank, suit: suitName(card[1]) });
}

/**
 * The rank as the card's corner shows it.
 * @param {string} rank
 */
function rankLabel(rank) {
  return rank === "T" ? "10" : rank;
}

/**
 * The cards by suit, low to high, with black and red suits alternating wherever they can.
 * @param {readonly string[]} cards
 */
export function sortHand(cards) {
  const held = (/** @type {string} */ suits) =>
    [...suits].filter((suit) => cards.some((card) => card[1] === suit));
  const black = held("CS");
  const red = held("DH");
  const [outer, inner] = red.length > black.length ? [red, black] : [black, red];
  const order = outer.flatMap((suit, index) => [suit, inner[index]]);
  const place = (/** @type {string} */ card) =>
    order.indexOf(card[1]) * RANKS.length + RANKS.indexOf(card[0]);
  return [...cards].sort((a, b) => place(a) - place(b));
}
