/**
 * A quick match's seat, from when it is taken until its table is first shown. The table's page may
 * be left before any of its scripts run, so the page that Back leads to gives the seat up too.
 */

import { sitePath } from "../lib/paths.js";
import { getForTab, setForTab } from "../lib/tab.js";

/** Later than this, nobody expects to be put in a game, or taken out of one, unasked. */
export const SOON_MS = 30_000;
const KEY = "unseen-seat";

/** @param {{id: string, seat: number}} taken */
export const noteUnseenSeat = ({ id, seat }) => setForTab(KEY, { id, seat, at: Date.now() });

export const forgetUnseenSeat = () => setForTab(KEY, null);

/** The request outlives the page. @param {string} id @param {number} seat */
export function giveUpSeat(id, seat) {
  setForTab(`left.${id}`, Date.now());
  const request = { method: "DELETE", keepalive: true };
  return fetch(sitePath(`/api/tables/${id}/seats/${seat}`), request).catch(() => {});
}

/** Answers whether there was one. */
export async function giveUpUnseenSeat() {
  const unseen = getForTab(KEY);
  forgetUnseenSeat();
  if (!unseen || Date.now() - unseen.at > SOON_MS) return false;
  await giveUpSeat(unseen.id, unseen.seat);
  return true;
}
