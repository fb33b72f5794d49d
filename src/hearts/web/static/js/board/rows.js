/** Where a hand breaks into two rows on a narrow screen. */

/** So few cards are comfortable in one row on any phone. */
const SHORT_ROW = 7;
/** The strip of a card that its neighbour leaves to a finger: 32 px, and one for the edge. */
const STRIP_PX = 33;
/** A hand narrower than on any phone is on a zoomed page, whose pixels are larger. */
const NARROWEST_PX = 304;
const MARGINS_PX = 8;

/** The most cards that a row can hold. @param {number} width of the hand @param {number} cardWidth */
export function rowCapacity(width, cardWidth) {
  const strip = STRIP_PX * Math.min(1, width / NARROWEST_PX);
  return Math.max(SHORT_ROW, 1 + Math.floor((width - cardWidth - MARGINS_PX) / strip) || 0);
}

/**
 * How many cards go in the upper row: the most even break between suits that fits, or else half.
 * @param {string[]} cards @param {number} capacity
 */
export function upperRow(cards, capacity) {
  if (cards.length <= SHORT_ROW) return 0;
  const longer = (/** @type {number} */ upper) => Math.max(upper, cards.length - upper);
  const breaks = [...cards.keys()]
    .filter((upper) => cards[upper - 1]?.[1] !== cards[upper][1] && longer(upper) <= capacity)
    .sort((a, b) => longer(a) - longer(b));
  return breaks[0] ?? Math.floor(cards.length / 2);
}
