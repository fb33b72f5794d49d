/** The countdown on the plates of those who are deciding. */

import { tn } from "../lib/i18n.js";
import { announce } from "./notices.js";
import { connection } from "./page.js";
import { partOf } from "./seats.js";
import { sound } from "./sound.js";
import { isDeciding, SEATS } from "./state.js";
import { shownState } from "./view.js";

/** @import { State } from "./types.js" */

const TICK_MS = 200;
const URGENT_SECONDS = 7;

let timer = 0;
let warnedOf = 0;

/** @param {State} state */
export function drawClocks(state) {
  const { clock } = state;
  clearTimeout(timer);
  if (clock) timer = setTimeout(() => drawClocks(shownState()), TICK_MS);
  const whole = clock ? clock.ends - clock.starts : 1;
  const left = clock ? Math.min(Math.max(clock.ends - connection.serverNow(), 0), whole) : 0;
  const seconds = Math.ceil(left / 1000);
  const urgent = seconds <= URGENT_SECONDS;
  for (const seat of SEATS) {
    const dial = partOf(state, seat, "dial");
    const holder = state.seats[seat];
    dial.hidden = !clock || !isDeciding(state, seat) || !holder?.id || holder.away || holder.left;
    if (dial.hidden) continue;
    dial.children[0].textContent = `${seconds}`;
    dial.classList.toggle("long", seconds > 99);
    dial.style.setProperty("--left", `${left / whole}turn`);
    dial.classList.toggle("urgent", urgent);
    if (clock && urgent && seat === state.seat && warnedOf !== clock.ends) {
      warnedOf = clock.ends;
      sound("hurry");
      announce(tn("%(num)s second left", "%(num)s seconds left", seconds));
    }
  }
}
