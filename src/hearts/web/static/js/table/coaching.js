/** The coach's part of the score sheet, which is loaded once a deal is well under way. */

import { el } from "../lib/dom.js";
import { hooks } from "./page.js";

/** @import { State } from "./types.js" */

const coach = () => import("../coach/deal.js");
let isAllowed = false;

/** @param {State} state */
export function prepareCoaching(state) {
  if (state.phase !== "over") isAllowed = state.can.includes("hint") && !hooks.isGuided?.(state);
  if (isAllowed && state.takers.length > state.hand.length)
    coach().then(
      ({ workAhead }) => workAhead(state),
      () => {},
    );
}

/** @param {State} state at the end of a deal */
export function coachingOf(state) {
  const deal = state.scores.length;
  if (!isAllowed || state.seat === null || state.stood_in[deal - 1]?.includes(state.seat)) return;
  const part = el("div", { class: "coaching callout", role: "status" });
  coach().then(
    ({ fill }) => fill(part, deal),
    () => part.remove(),
  );
  return part;
}
