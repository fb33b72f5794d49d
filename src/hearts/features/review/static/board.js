/** What the board shows at a step: every hand, face up, and the trick. */

import { sortHand } from "../../../web/static/js/lib/cards.js";
import { trickOf } from "./steps.js";

/** @import { BoardValue } from "../../../web/static/js/board/types.js" */
/** @import { Deal } from "./types.js" */

/**
 * @param {Deal} deal @param {number} step @param {string[]} names
 * @param {number} bottom the seat under review @param {string[]} best its best choice
 * @param {string[]} mentioned the cards that the coach names
 * @returns {BoardValue}
 */
export function boardValue(deal, step, names, bottom, best, mentioned) {
  const played = deal.plays.slice(0, step);
  const trick = played.slice((trickOf(step) - 1) * names.length);
  const latest = played.at(-1);
  const isHeld = (/** @type {string} */ card) => !played.some((play) => play.card === card);
  return {
    seats: names.map((name, seat) => ({
      name,
      // Sorted before the played cards go, so that the suits keep their places all deal.
      hand: sortHand(step ? deal.hands[seat] : deal.dealt[seat]).filter(isHeld),
      taken: latest?.points[seat] ?? 0,
    })),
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
