/** Moving through a game, card by card or decision by decision. */

/** @import {Decision, Game, Place} from "./types.js" */

export const LAST_STEP = 52;

/** @param {number} step */
export const trickOf = (step) => Math.ceil(step / 4);

/** @param {Place} place */
const indexOf = ({ deal, step }) => (deal - 1) * (LAST_STEP + 1) + step;

/**
 * The place one card on or back, across deals; undefined at either end of the game.
 * @param {Game} game @param {Place} place @param {1 | -1} way @returns {Place | undefined}
 */
export function nextStep(game, place, way) {
  const index = indexOf(place) + way;
  const deal = Math.floor(index / (LAST_STEP + 1)) + 1;
  return game.deals[deal - 1] && { deal, step: index % (LAST_STEP + 1) };
}

/**
 * The nearest place, on or back, where the seat passed or played.
 * @param {Game} game @param {Place} place @param {1 | -1} way @param {number} seat
 */
export function nextMove(game, place, way, seat) {
  let next = nextStep(game, place, way);
  while (next && !isMove(game, next, seat)) next = nextStep(game, next, way);
  return next;
}

/** @param {Game} game @param {Place} place @param {number} seat */
export function isMove(game, { deal, step }, seat) {
  const { direction, plays } = game.deals[deal - 1];
  return step ? plays[step - 1].seat === seat : direction !== "none";
}

/**
 * @param {Game} game @param {Pick<Decision, "deal" | "trick">} decision @param {number} seat
 * @returns {Place}
 */
export function placeOf(game, { deal, trick }, seat) {
  const { plays } = game.deals[deal - 1];
  const index = plays.findIndex((play, at) => play.seat === seat && trickOf(at + 1) === trick);
  return { deal, step: index + 1 };
}
