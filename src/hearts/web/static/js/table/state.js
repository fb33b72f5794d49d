/** Questions about a state. None of them is a rule: the server decides everything. */

/** @import { Move, Play, State } from "./types.js" */

const PASS_STEPS = { left: 1, across: 2, right: -1, second_left: 2, second_right: -2, none: 0 };
const SUN = 52;

/**
 * The seats, clockwise from the viewer's.
 * @param {State} state
 */
export const seatsFromViewer = ({ seat, seats }) =>
  seats.map((_, step) => ((seat ?? 0) + step) % seats.length);

/**
 * The seats grouped by who shares a score, in pairs or each alone, from the viewer's on.
 * @param {State} state
 */
export function sidesFromViewer(state) {
  const seats = seatsFromViewer(state);
  const sides = (state.pairs ?? seats.map((seat) => [seat])).map((side) =>
    seats.filter((seat) => side.includes(seat)),
  );
  return sides.sort(([a], [b]) => seats.indexOf(a) - seats.indexOf(b));
}

/** A seat, with its partner if it has one. @param {State} state @param {number} seat */
export const sideOf = (state, seat) =>
  sidesFromViewer(state).find((side) => side.includes(seat)) ?? [seat];

/**
 * Whether a deal's moon took every trick, and counted double.
 * @param {number[]} scores of that deal
 */
export const isSun = (scores) => Math.max(...scores) - Math.min(...scores) >= SUN;

/**
 * Who gets the viewer's pass, and whose pass the viewer gets.
 * @param {State} state
 */
export function passPartners(state) {
  const seats = seatsFromViewer(state);
  const steps = PASS_STEPS[state.direction ?? "none"];
  return { receiver: seats.at(steps) ?? 0, sender: seats.at(-steps) ?? 0 };
}

/**
 * The cards that lie on the table.
 * @param {State} state
 */
export const openTrick = (state) => state.plays.slice(state.takers.length * state.seats.length);

/**
 * @param {State} state
 * @returns {Play[]}
 */
export const lastTrick = (state) =>
  state.plays.slice(0, state.takers.length * state.seats.length).slice(-state.seats.length);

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
  [...state.seats.keys()].filter((seat) => seat !== state.seat && state.seats[seat]?.id);
