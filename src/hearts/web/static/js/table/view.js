/** What is on screen. Parts of the page watch it, and redraw themselves when it changes. */

import { createMotion } from "../board/motion.js";

/** @import { Action } from "./prompt.js" */
/** @import { Hint, Move, Presence, State } from "./types.js" */
/** @typedef {Presence & {state: State}} RollCall A pong, with the state that it speaks of. */

/**
 * @typedef {object} View
 * @property {State | null} state The moment of the game being shown, which may trail the server.
 * @property {Move | null} pending The player's move, shown before the server has confirmed it.
 * @property {string[]} selected The cards chosen to pass, or the one lifted by a first tap.
 * @property {string | null} queued The card to play when the turn comes.
 * @property {string[]} advised The cards that a hint points at.
 * @property {Hint} [hint] The latest.
 * @property {string[]} [mentioned] The cards that its explanation names.
 * @property {string | null} notice An answer to what the player just did.
 * @property {{notice: string, action: Action}} [followUp] A button to show with that notice.
 * @property {boolean} online
 * @property {RollCall | null} roll Null until the server has said who is there, and while offline.
 * @property {number} spectators
 * @property {Record<number, string | undefined>} bubbles What each seat has just said.
 * @property {number} tempo Multiplies every pause and animation; 0 drops them all.
 */

/** @type {View} */
export const view = {
  state: null,
  pending: null,
  selected: [],
  queued: null,
  advised: [],
  notice: null,
  online: true,
  roll: null,
  spectators: 0,
  bubbles: {},
  tempo: 1,
};

export const { pause, pulse } = createMotion(() => view.tempo);

/** @type {Set<(state: State) => void>} */
const watchers = new Set();

/** @param {(state: State) => void} watcher @returns {() => void} stops watching */
export function watch(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** @param {Partial<View>} [changes] */
export function update(changes = {}) {
  Object.assign(view, changes);
  if (!view.state) return;
  const state = shownState();
  for (const watcher of watchers) watcher(state);
}

/** The state with the pending move made. Call it only once there is a state. @returns {State} */
export function shownState() {
  const state = /** @type {State} */ (view.state);
  const { seat } = state;
  if (!view.pending || seat === null) return state;
  const { trick, cards } = view.pending;
  if (trick === 0) {
    const choosing = state.choosing.filter((other) => other !== seat);
    return { ...state, passed: cards, legal: [], choosing };
  }
  return withPlay(state, seat, cards[0]);
}

/** The moment at which a card lands. @param {State} state @param {number} seat @param {string} card */
export const withPlay = (state, seat, card) => ({
  ...state,
  plays: [...state.plays, { seat, card }],
  hand: state.hand.filter((held) => held !== card),
  turn: seat === state.seat ? null : seat,
  legal: [],
  barred: null,
  clock: null,
});
