/** What is on screen. Parts of the page watch it, and redraw themselves when it changes. */

/** @import { Move, State } from "./types.js" */

/**
 * @typedef {object} View
 * @property {State | null} scene The moment of the game being shown, which may trail the server.
 * @property {Move | null} pending The player's move, shown before the server has confirmed it.
 * @property {string[]} selected The cards chosen to pass, or the one lifted by a first tap.
 * @property {string | null} queued The card to play when the turn comes.
 * @property {string[]} advised The cards that a hint points at.
 * @property {string | null} notice An answer to what the player just did.
 * @property {{title: string, text: string, cards: string[]} | null} lesson
 * @property {boolean} online
 * @property {number[]} disconnected The seats of people who have had no socket for a while.
 * @property {number} spectators
 */

/** @type {View} */
export const view = {
  scene: null,
  pending: null,
  selected: [],
  queued: null,
  advised: [],
  notice: null,
  lesson: null,
  online: true,
  disconnected: [],
  spectators: 0,
};

/** @type {Set<(scene: State) => void>} */
const watchers = new Set();

/** @param {(scene: State) => void} watcher @returns {() => void} stops watching */
export function watch(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** @param {Partial<View>} [changes] */
export function update(changes = {}) {
  Object.assign(view, changes);
  if (!view.scene) return;
  const scene = shown();
  for (const watcher of watchers) watcher(scene);
}

/** The scene with the pending move made. Call it only once there is a scene. @returns {State} */
export function shown() {
  const scene = /** @type {State} */ (view.scene);
  const { seat } = scene;
  if (!view.pending || seat === null) return scene;
  const { trick, cards } = view.pending;
  if (trick === 0) {
    const choosing = scene.choosing.filter((other) => other !== seat);
    return { ...scene, passed: cards, legal: [], choosing };
  }
  return withPlay(scene, seat, cards[0]);
}

/** The moment at which a card lands. @param {State} scene @param {number} seat @param {string} card */
export const withPlay = (scene, seat, card) => ({
  ...scene,
  plays: [...scene.plays, { seat, card }],
  hand: scene.hand.filter((held) => held !== card),
  turn: seat === scene.seat ? null : seat,
  legal: [],
  barred: null,
  clock: null,
});

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds an element's children only when the facts behind them change, so that focus, hover
 * and running animations survive.
 * @param {Element} element @param {unknown} facts
 * @param {() => (Node | string | false | null | undefined)[]} build
 */
export function refill(element, facts, build) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...build().flatMap((child) => (child ? [child] : [])));
}
