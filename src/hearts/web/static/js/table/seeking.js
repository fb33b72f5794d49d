/** Looking for people while playing alone. The work is a feature's, fetched only when wanted. */

import { getForTab } from "../lib/tab.js";
import { format } from "./page.js";
import { otherPeople } from "./state.js";

/** @import { State } from "./types.js" */

/** Only a game that can wait may be left for another. @param {State} state */
export const canSeek = (state) =>
  Boolean(format.seeking) &&
  state.seat !== null &&
  otherPeople(state).length === 0 &&
  !state.options.stake &&
  (state.phase === "waiting" ? format.matched : state.phase === "over" || !state.options.clock);

export const wantsPeople = () => Boolean(getForTab("seeking"));

/** @returns {Promise<{setSeeking: (wanted: boolean) => void}>} */
export const loadSeeking = () => import(format.seeking ?? "");

let isLoaded = false;

/** @param {State} state */
export function loadSeekingIfWanted(state) {
  if (isLoaded || !canSeek(state) || !(format.matched || wantsPeople())) return;
  isLoaded = true;
  loadSeeking().catch(reportError);
}
