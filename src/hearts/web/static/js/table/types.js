/** The shapes that docs/protocol.md describes. This module holds types only and is never loaded. */

/**
 * @typedef {{seat: number, card: string}} Play
 * @typedef {{deal: number, trick: number, cards: string[]}} Move
 * @typedef {"slow" | "normal" | "fast" | "instant"} Pace
 * @typedef {"player" | "bot" | "clock" | "stand_in" | "table"} Mover
 *
 * @typedef {object} Seat
 * @property {string | null} id
 * @property {string | null} name
 * @property {string | null} bot The bot's level.
 * @property {boolean} away
 * @property {boolean} left
 * @property {boolean} held
 * @property {string | null} joining
 *
 * @typedef {object} Rules
 * @property {number} target
 * @property {"cycle" | "left" | "none"} passing
 * @property {boolean} queen_breaks_hearts
 * @property {boolean} points_on_first_trick
 * @property {"add" | "subtract"} moon
 * @property {boolean} jack_of_diamonds
 * @property {boolean} play_off_ties
 *
 * @typedef {object} Options
 * @property {"private" | "public" | "quick"} kind
 * @property {Rules} rules
 * @property {number} stake
 * @property {number | null} clock
 * @property {Pace} pace
 * @property {string} level
 * @property {boolean} hints
 * @property {"shuffle" | "take_back" | "replay" | "daily" | "lesson"} origin
 *
 * @typedef {{type: "sat" | "vacated" | "away" | "back" | "trick_taken", seat: number}
 *   | {type: "dealt", deal: number}
 *   | {type: "passed", seat: number, by: Mover}
 *   | {type: "played", seat: number, card: string, by: Mover}
 *   | {type: "scored", scores: number[], moon: number | null}
 *   | {type: "exchanged" | "ended" | "closed"}} TableEvent
 *
 * @typedef {object} State
 * @property {string} id
 * @property {number} seq
 * @property {"waiting" | "passing" | "playing" | "scoring" | "over" | "closed"} phase
 * @property {number | null} seat
 * @property {number} deal
 * @property {"left" | "right" | "across" | "none" | null} direction
 * @property {number} trick
 * @property {number | null} turn
 * @property {number[]} choosing
 * @property {string[]} hand
 * @property {string[]} passed
 * @property {string[]} received
 * @property {string[]} legal
 * @property {string | null} barred
 * @property {Play[]} plays
 * @property {number[]} takers
 * @property {number | null} winning
 * @property {boolean} hearts_broken
 * @property {string[][]} taken
 * @property {number[]} points
 * @property {number[][]} scores
 * @property {(number | null)[]} moons
 * @property {number[]} totals
 * @property {{places: number[], chips: number[]} | null} result
 * @property {(Seat | null)[]} seats
 * @property {number | null} joining
 * @property {number | null} host
 * @property {Options} options
 * @property {boolean} rated
 * @property {string[]} can
 * @property {string | null} code
 * @property {string} commitment
 * @property {{starts: number, ends: number} | null} clock
 * @property {number | null} resumes
 * @property {boolean} preparing
 * @property {string | null} next
 * @property {TableEvent[]} events
 *
 * @typedef {{code: string, message: string, deal?: number, trick?: number}} Refusal
 * @typedef {{seat: number, phrase?: string, text?: string}} ChatMessage
 * @typedef {{connected: number[], spectators: number}} Presence
 */

export {};
