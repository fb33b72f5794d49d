/**
 * The game that the page carries, and the coach's review that it fetches.
 *
 * @typedef {object} ReviewedPlay
 * @property {number} seat
 * @property {string} card
 * @property {number} winning The seat whose card leads the trick once this one is down.
 * @property {number[]} points Each seat's points by then, with its partner's, before any moon.
 *
 * @typedef {object} Deal
 * @property {import("../../../web/schema.d.ts").components["schemas"]["DealSoFar"]["direction"]} direction
 * @property {string[][]} dealt
 * @property {string[][]} passes
 * @property {string[][]} received
 * @property {string[]} context The totals and house rules, as they end a position's line.
 * @property {string[][]} hands After the pass.
 * @property {ReviewedPlay[]} plays
 * @property {number[]} scores
 * @property {number | null} moon
 * @property {boolean} sun
 *
 * @typedef {object} Game
 * @property {number} seat The caller's, or else the first person's.
 * @property {{name: string | null, bot: string | null, program: boolean}[]} players
 * @property {number[][]} sides The seats that share a score: two pairs, or everyone alone.
 * @property {Deal[]} deals
 * @property {number[][]} chances Each seat's of winning: before each deal, and at the end.
 *
 * @typedef {{cards: string[], expected: number, cost: number, noise: number, loss?: number}} Choice
 * @typedef {"forced" | "best" | "fine" | "best_for_game" | "mistake"} Verdict
 *
 * @typedef {object} Judged
 * @property {number} deal From 1.
 * @property {number} trick 0 for the pass.
 * @property {Verdict} verdict
 * @property {string[]} best
 * @property {{code: string, text: string}} reason What can be said for the best choice.
 * @property {string[] | null} best_for_game
 * @property {string[]} [advice] The best by the game's final places. The first release stored none.
 * @property {number} given_away
 * @property {{cards: string[]}} [why]
 * @property {string} [explanation]
 * @property {Choice[]} choices Those that take fewest points first.
 *
 * @typedef {Choice & Judged} Decision The choice that was made, and the coach's verdict on it.
 *
 * @typedef {object} SeatReview
 * @property {number} done How many deals are judged.
 * @property {Decision[]} decisions
 * @property {Figures[]} deals
 * @property {Figures | null} whole Null until every deal is judged.
 *
 * @typedef {{given_away: number, luck: number}} Figures
 *
 * A moment of the game. Step 0 is the pass, and step n is just after the deal's nth card.
 * @typedef {{deal: number, step: number}} Moment
 */

export {};
