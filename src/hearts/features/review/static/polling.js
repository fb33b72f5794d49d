/** Fetches a seat's review, deal by deal, as the server makes it. */

import { api, Refusal } from "../../../web/static/js/lib/api.js";

/** @import {Decision, Figures, SeatReview} from "./types.js" */
/** @typedef {Figures & {deal: number, decisions: Decision[]}} ReviewedDeal */

const POLL_MS = 600;
const RETRY_MS = 4000;

/**
 * Calls `onNews` with all that is judged so far, until that is every deal, and with a sentence
 * while something is in the way.
 * @param {string} path
 * @param {(review: SeatReview, trouble: string, gaveUp: boolean) => void} onNews
 * @returns {() => void} a function that stops it
 */
export function pollReview(path, onNews) {
  /** @type {SeatReview} */
  let known = { done: 0, decisions: [], deals: [], whole: null };
  let stopped = false;

  async function ask() {
    if (stopped) return;
    let trouble = "";
    let again = true;
    try {
      /** @type {Figures & {done: number, total: number, deals: ReviewedDeal[]}} */
      const answer = await api("GET", `${path}?after=${known.done}`);
      const { done, total, deals } = answer;
      const news = deals.flatMap(({ deal, decisions }) =>
        decisions.map((each) => ({ ...each, deal })),
      );
      again = done < total;
      known = {
        done,
        decisions: [...known.decisions, ...news],
        deals: [...known.deals, ...deals],
        whole: again ? null : answer,
      };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      trouble = error.message;
      again = error.mayPass;
    }
    if (stopped) return;
    onNews(known, trouble, Boolean(trouble) && !again);
    if (again) setTimeout(ask, trouble ? RETRY_MS : POLL_MS);
  }

  onNews(known, "", false);
  ask();
  return () => {
    stopped = true;
  };
}
