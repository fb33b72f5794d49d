/** The result of a deal that is played against a score: the player's, with that one beside it. */

import { el, loadStyles } from "../lib/dom.js";
import { number } from "../lib/i18n.js";
import { points } from "../lib/players.js";
import { labelOf, nameOf } from "../table/wording.js";

/** @import { Verdict } from "../table/page.js" */
/** @import { State } from "../table/types.js" */

export const loadComparison = () =>
  loadStyles(new URL("../../css/comparison.css", import.meta.url));

/** The one person at the table. @param {State} state */
const playerSeat = (state) => state.seats.findIndex((holder) => holder?.id);

/** @param {State} state */
const scoreOf = (state) => state.scores[0][playerSeat(state)];

/**
 * A spectator is told only the score, as is the player while there is none to beat.
 * @param {State} state @param {number | null} toBeat
 * @param {{better: string, same: string, worse: string}} titles
 * @returns {Verdict}
 */
export function verdictAgainst(state, toBeat, { better, same, worse }) {
  const score = scoreOf(state);
  if (toBeat === null || state.seat === null)
    return { title: `${nameOf(state, playerSeat(state))}: ${points(score)}`, won: false };
  if (score < toBeat) return { title: better, won: true };
  return { title: score === toBeat ? same : worse, won: false };
}

/** @param {State} state @param {string} label of the other score @param {number | null} toBeat */
export function comparison(state, label, toBeat) {
  /** @param {string} name @param {string} figure */
  const side = (name, figure) =>
    el("div", {}, el("dt", {}, el("bdi", {}, name)), el("dd", {}, figure));
  return el(
    "dl",
    { class: "comparison" },
    side(labelOf(state, playerSeat(state)), number(scoreOf(state))),
    side(label, toBeat === null ? "…" : number(toBeat)),
  );
}
