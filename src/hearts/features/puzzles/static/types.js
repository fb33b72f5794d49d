/**
 * This module holds types only and is never loaded.
 *
 * @typedef {object} Trick
 * @property {{seat: number, card: string}[]} plays
 * @property {number | null} winning
 * @property {string[][]} taken Each seat's cards that score, once the trick is over.
 *
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {number} seat
 * @property {number[][] | null} pairs
 * @property {string[]} hand
 * @property {string[]} legal
 * @property {string | null} barred The rule that bars the other cards.
 * @property {number[]} totals
 * @property {import("../../../web/static/js/options/house-rules.js").Rules} rules
 * @property {Trick[]} tricks The last is the one in play, and may be empty.
 *
 * @typedef {import("../../../web/schema.d.ts").components["schemas"]["PuzzleResult"]} Result
 */

export {};
