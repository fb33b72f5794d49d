/** Short names for the server's shapes. This module holds types only and is never loaded. */

/** @import { components } from "../../../schema.d.ts" */

/**
 * @typedef {components["schemas"]} Schemas
 * @typedef {Schemas["State"] & {options: Options}} State
 * @typedef {Schemas["StateEvent"]} TableEvent
 * @typedef {Schemas["SeatState"]} Seat
 * @typedef {Required<Schemas["Options"]>} Options
 * @typedef {Schemas["PlayedCard"]} Play
 * @typedef {Schemas["PlayedEvent"]["by"]} Mover
 * @typedef {Schemas["Move"]} Move
 * @typedef {Schemas["Hint"]} Hint
 * @typedef {Schemas["ChatMessage"]} ChatMessage
 * @typedef {Schemas["Pong"]} Presence
 * @typedef {Omit<Schemas["Error"], "type"> & {deal?: number, trick?: number}} Refusal
 */

export {};
