/** What the board shows of a puzzle, at its own trick or an earlier one. */

import { sortHand } from "../../../web/static/js/lib/cards.js";

/** @import { BoardValue } from "../../../web/static/js/board/types.js" */
/** @import { Puzzle } from "./types.js" */

/**
 * @param {Puzzle} puzzle @param {string[]} names clockwise from the solver
 * @param {number} index of the trick on show @param {Record<string, string[]>} marks
 * @returns {BoardValue}
 */
export function boardValue(puzzle, names, index, marks) {
  const { seat: own, pairs, hand, legal, totals, tricks } = puzzle;
  const { plays, winning, taken } = tricks[index];
  const isNow = index === tricks.length - 1;
  /** The cards that a seat has played since the trick on show. @param {number} seat */
  const since = (seat) =>
    tricks.slice(index + 1).flatMap((trick) => trick.plays.filter((play) => play.seat === seat));
  const hasPlayed = (/** @type {number} */ seat) =>
    tricks.at(-1)?.plays.some((play) => play.seat === seat);
  const held = sortHand([...hand, ...since(own).map(({ card }) => card)]);
  return {
    seats: totals.map((total, seat) => ({
      name: names[(seat - own + totals.length) % totals.length],
      hand: seat === own ? held : hand.length - Number(hasPlayed(seat)) + since(seat).length,
      tappable: seat === own,
      total,
      taken: taken[seat],
      deciding: isNow && seat === own,
    })),
    pairs: pairs ?? undefined,
    bottom: own,
    trick: plays,
    winning,
    marks: isNow ? { ...marks, darkened: hand.filter((card) => !legal.includes(card)) } : {},
  };
}
