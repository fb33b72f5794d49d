/** Who is missing or slow, as the last pong told it. */

import { language, t } from "../lib/i18n.js";

/** @import { State } from "../table/types.js" */
/** @import { RollCall } from "../table/view.js" */

/** Any less is probably a reload. */
const NOTICED_GONE_SECONDS = 10;
const NOTICED_IDLE_SECONDS = 30;
const STEP_SECONDS = 10;
/** The server forgets how long beyond this. */
const LONGEST_MINUTES = 60;

/**
 * The seconds for which a seat's person has been gone, or 0 if that is not worth telling.
 * @param {RollCall | null} roll @param {State} state @param {number} seat
 */
export function goneFor(roll, state, seat) {
  const id = state.seats[seat]?.id;
  // By person, as seats may have been swapped or given away since.
  const missing = roll?.missing.find((each) => roll.state.seats[each.seat]?.id === id);
  if (!roll || !missing || seat === state.seat) return 0;
  const seconds = (roll.now - missing.since) / 1000;
  return seconds >= NOTICED_GONE_SECONDS ? seconds : 0;
}

/**
 * The seconds for which the decision on screen has been awaited, or 0 likewise.
 * @param {RollCall | null} roll @param {State} state
 */
function idleFor(roll, state) {
  const moment = (/** @type {State} */ { deal, phase, plays }) =>
    [deal, phase, plays.length].join();
  if (!roll?.waiting_since || moment(roll.state) !== moment(state)) return 0;
  const seconds = (roll.now - roll.waiting_since) / 1000;
  return seconds >= NOTICED_IDLE_SECONDS ? seconds : 0;
}

/**
 * The person who keeps the table waiting; of several, one for whom a bot may play.
 * @param {RollCall | null} roll @param {State} state
 */
export function holdUp(roll, state) {
  const idle = idleFor(roll, state);
  const found = state.seats.flatMap((holder, seat) => {
    const awaited = state.turn === seat || state.choosing.includes(seat);
    const gone = goneFor(roll, state, seat);
    if (!awaited || seat === state.seat || !holder?.id || holder.away || !(gone || idle)) return [];
    const mayStandIn = !state.options.clock && Boolean(roll?.stand_in.includes(seat));
    return [{ seat, gone, idle, mayStandIn }];
  });
  return found.find((each) => each.mayStandIn) ?? found[0] ?? null;
}

/** In steps that are coarse enough not to flicker. @param {number} seconds */
export function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  const unit = minutes ? "minute" : "second";
  const figure = minutes || seconds - (seconds % STEP_SECONDS);
  const text = new Intl.NumberFormat(language, { style: "unit", unit }).format(figure);
  return (minutes >= LONGEST_MINUTES ? `> ${text}` : text).replaceAll(" ", "\u00a0");
}

/** @param {number} seconds */
export const goneText = (seconds) => t("Gone for %(time)s", { time: duration(seconds) });
