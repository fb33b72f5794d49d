/** What the board shows at a step: every hand, face up, and the trick. */

import { sortHand } from "../../../web/static/js/lib/cards.js";
import { trickOf } from "./steps.js";

/** @import { BoardValue } from "../../../web/static/js/board/types.js" */
/** @import { Game, Moment } from "./types.js" */

/**
 * @param {Game} game @param {Moment} moment @param {string[]} names
 * @param {number} bottom the seat under review @param {string[]} best its best choice
 * @param {string[]} mentioned the cards that the coach names
 * @returns {BoardValue}
 */
export function boardValue(game, { deal: number, step }, names, bottom, best, mentioned) {
  const deal = game.deals[number - 1];
  const played = deal.plays.slice(0, step);
  const trick = played.slice((trickOf(game, step) - 1) * names.length);
  const latest = played.at(-1);
  const isHeld = (/** @type {string} */ card) => !played.some((play) => play.card === card);
  return {
    seats: names.map((name, seat) => ({
      name,
      // Sorted before the played cards go, so that the suits keep their places all deal.
      hand: sortHand(step ? deal.hands[seat] : deal.dealt[seat]).filter(isHeld),
      taken: latest?.points[seat] ?? 0,
    })),
    pairs: game.sides.length < names.length ? game.sides : undefined,
    bottom,
    trick,
    winning: latest?.winning,
    marks: {
      passed: step ? [] : deal.passes.flat(),
      best: best.filter(isHeld),
      mentioned,
      down: trick.map(({ card }) => card),
      latest: latest ? [latest.card] : [],
    },
  };
}
