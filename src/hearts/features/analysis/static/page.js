/** What the template gives the scripts, and the shapes that the server answers with. */

import { byId } from "../../../web/static/js/lib/dom.js";

/** @import { components } from "../../../web/schema.d.ts" */
/**
 * @typedef {components["schemas"]} Schemas
 * @typedef {Schemas["DealSoFar"] & {winning?: number | null}} Deal `winning` is of its last trick.
 * @typedef {Schemas["Moment"] & {deal: Deal}} Moment
 * @typedef {Schemas["WordedMove"]} Move
 */

const { dataset } = byId("analysis");

/** @type {{seats: number, hand: number, pass: number, file: number}} */
export const SIZES = JSON.parse(dataset.sizes ?? "");
/** @type {{around: string[]} & Record<string, any>} */
export const WORDS = JSON.parse(dataset.words ?? "");

/** The seats clockwise from one. @param {number} seat */
export const seatsFrom = (seat) => WORDS.around.map((_, step) => (seat + step) % SIZES.seats);

/** By seat: a record's names, or else where each sits. @param {number} own @param {string[]} [given] */
export const namesFor = (own, given) =>
  WORDS.around.map((_, seat) => given?.[seat] || WORDS.around[seatsFrom(own).indexOf(seat)]);

/** Unlike `disabled`, it keeps the focus. @param {string} id @param {boolean} enabled */
export const enable = (id, enabled) => byId(id).setAttribute("aria-disabled", `${!enabled}`);

/** @param {string} id @param {() => unknown} act */
export function onPress(id, act) {
  const button = byId(id);
  button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || act());
}
