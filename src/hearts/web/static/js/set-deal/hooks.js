/** A set deal's hooks at the table. One with a score to beat is judged by that alone. */

import { t } from "../lib/i18n.js";
import { comparison, loadComparison, verdictAgainst } from "./comparison.js";

/** @import { State } from "../table/types.js" */

export const load = loadComparison;

/** @param {State} state */
const toBeat = (state) => state.options.to_beat ?? null;

/** The totals of the game that the deal came from are for the bots. @param {State} state */
export const toShow = (state) =>
  toBeat(state) === null
    ? state
    : { ...state, totals: state.scores[0] ?? state.seats.map(() => 0) };

/** @param {State} state */
export function verdict(state) {
  if (toBeat(state) === null) return;
  const titles = state.options.second_try
    ? {
        better: t("Better than the first time!"),
        same: t("The same as the first time"),
        worse: t("The first time went better"),
      }
    : {
        better: t("You beat the challenge!"),
        same: t("You matched the score"),
        worse: t("Not this time"),
      };
  return verdictAgainst(state, toBeat(state), titles);
}

/** @param {State} state */
export function result(state) {
  if (toBeat(state) === null) return {};
  const label = state.options.second_try ? t("First attempt") : t("To beat");
  return { line: comparison(state, label, toBeat(state)) };
}
