/** Deals a game again from its record, by the method in docs/shuffle.md, and compares. */

import { LEFT_OUT } from "../lib/cards.js";
import { sha256 } from "./sha256.js";

/**
 * @typedef {{commitment: string, randomness: string[], secret: string}} Shuffle
 * @typedef {{name: string | null, bot: string | null}} Player
 * @typedef {{shuffle: Shuffle, rules: {players?: number}, players: Player[],
 *   deals: {hands: string[][]}[]}} GameRecord
 */

const DECK = [..."CDHS"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));
const STANDARD_PLAYERS = 4;

/** @param {string} secret */
export const commitmentOf = (secret) =>
  sha256(secret)
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

/** @param {string} secret @param {string[]} randomness @param {number} deal from 1 */
export function shuffledHands(secret, randomness, deal, players = STANDARD_PLAYERS) {
  const stream = bytes([secret, ...randomness, deal].join(":"));
  const deck = DECK.filter((card) => !LEFT_OUT[players].includes(card));
  for (let last = deck.length - 1; last > 0; last--) {
    const choices = last + 1;
    let byte = stream.next().value;
    while (byte >= 256 - (256 % choices)) byte = stream.next().value;
    const chosen = byte % choices;
    [deck[last], deck[chosen]] = [deck[chosen], deck[last]];
  }
  const size = deck.length / players;
  return Array.from({ length: players }, (_, seat) => deck.slice(seat * size, (seat + 1) * size));
}

/** @param {string} key @returns {Generator<number, never>} */
function* bytes(key) {
  for (let block = 0; ; block++) yield* sha256(`${key}:${block}`);
}

/**
 * What holds of a finished game's record. What needs values that were not kept is null.
 * @param {GameRecord} record @param {import("../lib/seating.js").KeptShuffle} [kept]
 */
export function check({ shuffle, rules, players, deals }, kept) {
  const seats = rules.players ?? STANDARD_PLAYERS;
  const { commitment, randomness, secret } = shuffle;
  const seat = randomness.findIndex((added) => kept?.randomness.includes(added));
  const differing = deals.findIndex(
    ({ hands }, n) => !same(hands, shuffledHands(secret, randomness, n + 1, seats)),
  );
  return {
    secretMatches: commitmentOf(secret) === commitment,
    // A server could pick a bot's share, or an extra one, after seeing everyone else's.
    onlyPeopleAdded:
      randomness.length === seats &&
      randomness.every(
        (added, n) => /^[A-Za-z0-9]{0,64}$/.test(added) && !(added && players[n].bot),
      ),
    /** The first deal that differs or is missing, from 1; 0 if none does. */
    wrongDeal: deals.length ? differing + 1 : 1,
    commitmentKept: kept ? kept.commitment === commitment : null,
    randomnessKept: kept ? seat >= 0 : null,
    /** The seat that has this browser's randomness, or -1. */
    seat,
  };
}

/** @param {string[][][]} deals two lists of hands */
function same(...deals) {
  const [one, other] = deals.map((hands) => JSON.stringify(hands.map((hand) => [...hand].sort())));
  return one === other;
}
