/** Questions about a state. None of them is a rule: the server decides everything. */

/** @import { Move, Play, State } from "./types.js" */

export const SEATS = [0, 1, 2, 3];
const PLACES = /** @type {const} */ (["south", "west", "north", "east"]);
const PASS_STEPS = { left: 1, across: 2, right: 3, none: 0 };

/**
 * Where a seat is drawn: the viewer at the bottom, the rest clockwise.
 * @param {State} state
 * @param {number} seat
 */
export const placeOf = (state, seat) => PLACES[(seat - (state.seat ?? 0) + 4) % 4];

/**
 * The four seats, clockwise from the viewer's.
 * @param {State} state
 */
export const seatsFromViewer = (state) => SEATS.map((step) => ((state.seat ?? 0) + step) % 4);

/**
 * Who gets the viewer's pass, and whose pass the viewer gets.
 * @param {State} state
 */
export function passPartners(state) {
  const seats = seatsFromViewer(state);
  const steps = PASS_STEPS[state.direction ?? "none"];
  return { receiver: seats[steps], sender: seats[(4 - steps) % 4] };
}

/**
 * The cards that lie on the table.
 * @param {State} state
 */
export const openTrick = (state) => state.plays.slice(state.takers.length * 4);

/**
 * @param {State} state
 * @returns {Play[]}
 */
export const lastTrick = (state) => state.plays.slice(0, state.takers.length * 4).slice(-4);

/**
 * Whether the decision that a move answers is still to be made.
 * @param {State} state
 * @param {Move} move
 */
export const awaits = (state, move) =>
  state.deal === move.deal && state.trick === move.trick && state.legal.length > 0;

/**
 * @param {State} state
 * @param {number} seat
 */
export function isDeciding(state, seat) {
  // When no points are left, the viewer's turn comes round with nothing to choose.
  if (seat === state.seat && state.legal.length === 0) return false;
  return state.turn === seat || state.choosing.includes(seat);
}

/** @param {State} state */
export const isUnderway = (state) => ["passing", "playing", "scoring"].includes(state.phase);

/** @param {State} state */
export const ownSeat = (state) => (state.seat === null ? null : state.seats[state.seat]);

/**
 * The seats of the other people at the table.
 * @param {State} state
 */
export const otherPeople = (state) =>
  SEATS.filter((seat) => seat !== state.seat && state.seats[seat]?.id);
