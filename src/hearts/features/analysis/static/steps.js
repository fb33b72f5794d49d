/**
 * A deal as far as it has been entered, and the steps through it. A step is the number of cards
 * played; before 0 come `PASSING` and `RECEIVING`.
 */

/** @import { Deal } from "./page.js" */

export const PASSING = -2;
export const RECEIVING = -1;

/** @param {Deal} deal */
export const firstStep = (deal) => (deal.direction === "none" ? 0 : PASSING);

/** @param {Deal} deal */
export function lastStep(deal) {
  if (deal.direction === "none" || deal.received.length > 0) return deal.plays.length;
  return deal.passed.length > 0 ? RECEIVING : PASSING;
}

/** @param {Deal} deal @param {number} step @returns {Deal} */
export const upTo = (deal, step) => ({
  ...deal,
  passed: step > PASSING ? deal.passed : [],
  received: step > RECEIVING ? deal.received : [],
  plays: deal.plays.slice(0, Math.max(step, 0)),
});

/** The seat's next move in a direction, or else that end. @param {Deal} deal @param {number} step @param {1 | -1} way */
export function ownMove(deal, step, way) {
  const own = deal.plays.flatMap((play, index) => (play.seat === deal.seat ? [index] : []));
  if (way > 0) return own.find((index) => index > step) ?? lastStep(deal);
  return own.filter((index) => index < step).pop() ?? firstStep(deal);
}

/** As a line of the bots' protocol, for the server to check. @param {Deal} deal */
export function lineOf({ seat, direction, dealt, passed, received, plays, totals, rules }) {
  const laid = plays.map((play) => `${play.seat}:${play.card}`);
  const lists = [dealt, passed, received, laid].map((items) => [...items].join() || "-");
  const named = Object.entries(rules).map((pair) => pair.join(":"));
  return `PLAY ${seat} ${direction} ${lists.join(" ")} totals=${totals} rules=${named.join() || "-"}`;
}

/**
 * `part`, which ends in another move, and then the rest of `whole`. If the new card was played
 * later, the old one takes its place.
 * @param {Deal} part @param {Deal} whole @returns {Deal}
 */
export function withRest(part, whole) {
  const last = part.plays.length - 1;
  const rest = whole.plays
    .slice(last + 1)
    .map((play) =>
      play.card === part.plays[last]?.card ? { ...play, card: whole.plays[last].card } : play,
    );
  const { received } = part.received.length > 0 ? part : whole;
  return { ...part, received, plays: [...part.plays, ...rest] };
}

/** Whether `whole` goes on from `part`. @param {Deal} whole @param {Deal} part */
export function continues(whole, part) {
  const cards = (/** @type {Deal} */ deal) => lineOf({ ...deal, totals: [], rules: {} });
  return cards(upTo(whole, lastStep(part))) === cards(part);
}
