/** Moving through a game, card by card or decision by decision. */

/** @import {Decision, Game, Moment} from "./types.js" */

/** It is the same in every deal. @param {Game} game */
export const lastStep = (game) => game.deals[0].plays.length;

/** @param {Game} game @param {number} step */
export const trickOf = (game, step) => Math.ceil(step / game.players.length);

/**
 * The moment one card on or back, across deals; undefined at either end of the game.
 * @param {Game} game @param {Moment} moment @param {1 | -1} way @returns {Moment | undefined}
 */
export function nextStep(game, moment, way) {
  const steps = lastStep(game) + 1;
  const index = (moment.deal - 1) * steps + moment.step + way;
  const deal = Math.floor(index / steps) + 1;
  return game.deals[deal - 1] && { deal, step: index % steps };
}

/**
 * The nearest moment, on or back, where the seat passed or played.
 * @param {Game} game @param {Moment} moment @param {1 | -1} way @param {number} seat
 */
export function nextMove(game, moment, way, seat) {
  let next = nextStep(game, moment, way);
  while (next && !isSeatsMove(game, next, seat)) next = nextStep(game, next, way);
  return next;
}

/** @param {Game} game @param {Moment} moment @param {number} seat */
export function isSeatsMove(game, { deal, step }, seat) {
  const { direction, plays } = game.deals[deal - 1];
  return step ? plays[step - 1].seat === seat : direction !== "none";
}

/**
 * The position from which the seat made its move at this moment, as a line, and that move.
 * @param {Game} game @param {Moment} moment @param {number} seat
 */
export function positionAt(game, { deal, step }, seat) {
  const { direction, dealt, passes, received, plays, context } = game.deals[deal - 1];
  const before = plays.slice(0, step - 1).map((play) => `${play.seat}:${play.card}`);
  const lists = step ? [dealt[seat], passes[seat], received[seat], before] : [dealt[seat]];
  const words = [
    step ? "PLAY" : "PASS",
    seat,
    direction,
    ...lists.map((list) => list.join() || "-"),
  ];
  const card = step ? plays[step - 1].card : passes[seat].join();
  return { position: [...words, ...context].join(" "), card };
}

/**
 * @param {Game} game @param {Pick<Decision, "deal" | "trick">} decision @param {number} seat
 * @returns {Moment}
 */
export function momentOf(game, { deal, trick }, seat) {
  const { plays } = game.deals[deal - 1];
  const index = plays.findIndex(
    (play, at) => play.seat === seat && trickOf(game, at + 1) === trick,
  );
  return { deal, step: index + 1 };
}
