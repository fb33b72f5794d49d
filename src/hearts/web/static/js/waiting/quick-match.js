/**
 * Leaving the page during a quick match's countdown gives up the seat. A page cannot tell leaving
 * from a reload, so one that is back at once sits down again.
 */

import { api, showRefusal } from "../lib/api.js";
import { takeSeat } from "../lib/seating.js";
import { getForTab, setForTab } from "../lib/tab.js";
import { connection, queue, tableId, tablePath } from "../table/page.js";
import { isUnderway, ownSeat } from "../table/state.js";

/** @import { State } from "../table/types.js" */

const KEY = `left.${tableId}`;
/** Later than this, nobody expects to be put in a game unasked. */
const SOON_MS = 30_000;

let leavingOnPurpose = false;

/** Whoever presses **Leave** is not seated again. @param {boolean} leaving */
export function setLeaving(leaving) {
  leavingOnPurpose = leaving;
  setForTab(KEY, null);
}

addEventListener("pagehide", () => {
  const state = queue.latest;
  if (leavingOnPurpose || state?.phase !== "waiting" || state.seat === null) return;
  setForTab(KEY, Date.now());
  fetch(`${tablePath}/seats/${state.seat}`, { method: "DELETE", keepalive: true }).catch(() => {});
});

/**
 * Asked of every state, as the seat may be given up only after the new page has opened.
 * @param {State} state @returns {Promise<boolean>} Whether another state or page is on its way.
 */
export async function sitAgain(state) {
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
    const { id, url } = await takeSeat("/api/quick-match", { stake: state.options.stake });
    if (id !== tableId) {
      connection.close();
      location.replace(url);
    }
    return true;
  } catch (error) {
    showRefusal(error);
    return false;
  }
}
