/**
 * Leaving the page during a quick match's countdown gives up the seat. A page cannot tell leaving
 * from a reload, so one that is back at once sits down again.
 */

import { api, showRefusal } from "../lib/api.js";
import { sitePath } from "../lib/paths.js";
import { takeSeat } from "../lib/seating.js";
import { getForTab, setForTab } from "../lib/tab.js";
import { connection, queue, tableId, tablePath } from "../table/page.js";
import { isUnderway, ownSeat } from "../table/state.js";
import {
  forgetUnseenSeat,
  giveUpSeat,
  giveUpUnseenSeat,
  noteUnseenSeat,
  SOON_MS,
} from "./unseen-seat.js";

/** @import { State } from "../table/types.js" */

const KEY = `left.${tableId}`;

let leavingOnPurpose = false;

/** Whoever presses **Leave** is not seated again. @param {boolean} leaving */
export function setLeaving(leaving) {
  leavingOnPurpose = leaving;
  setForTab(KEY, null);
}

addEventListener("pagehide", () => {
  const state = queue.latest;
  if (!state) giveUpUnseenSeat();
  else if (!leavingOnPurpose && state.phase === "waiting" && state.seat !== null)
    giveUpSeat(tableId, state.seat);
});

/**
 * Asked of every state, as the seat may be given up only after the new page has opened.
 * @param {State} state @returns {Promise<boolean>} Whether another state or page is on its way.
 */
export async function sitAgain(state) {
  forgetUnseenSeat();
  const leftAt = getForTab(KEY);
  const own = ownSeat(state);
  const lost = !own || own.left || state.phase === "closed";
  if (!lost && isUnderway(state)) setForTab(KEY, null);
  if (!lost || !leftAt || Date.now() - leftAt > SOON_MS) return false;
  setForTab(KEY, null);
  try {
    if (own && isUnderway(state)) {
      await api("POST", `${tablePath}/back`);
      return false;
    }
    const taken = await takeSeat("/api/quick-match", { stake: state.options.stake });
    if (taken.id !== tableId) {
      connection.close();
      noteUnseenSeat(taken);
      location.replace(sitePath(taken.url));
    }
    return true;
  } catch (error) {
    showRefusal(error);
    return false;
  }
}
