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

/** `seats` is the standard number. @type {{seats: number, pass: number, file: number}} */
export const SIZES = JSON.parse(dataset.sizes ?? "");
/** @type {Record<string, any>} */
export const WORDS = JSON.parse(dataset.words ?? "");
/**
 * `places` are clockwise from one's own.
 * @type {Record<string, {hand: number, deck: string[], places: string[], directions: string[],
 *   pairs: number[][] | null}>}
 */
const TABLES = JSON.parse(dataset.tables ?? "");

/** What some house rules make of the table. @param {Deal["rules"]} rules */
export const tableOf = ({ partners, players = SIZES.seats }) =>
  TABLES[partners ? "partners" : `${players}`];

/** The seats clockwise from the deal's own. @param {Pick<Deal, "seat" | "rules">} deal */
export const seatsFrom = ({ seat, rules }) =>
  tableOf(rules).places.map((_, step, all) => (seat + step) % all.length);

/** By seat: a record's names, or else where each sits. @param {Deal} deal @param {string[]} [given] */
export const namesFor = (deal, given) =>
  tableOf(deal.rules).places.map(
    (_, seat, places) => given?.[seat] || WORDS.places[places[seatsFrom(deal).indexOf(seat)]],
  );

/** Unlike `disabled`, it keeps the focus. @param {string} id @param {boolean} enabled */
export const enable = (id, enabled) => byId(id).setAttribute("aria-disabled", `${!enabled}`);

/** @param {string} id @param {() => unknown} act */
export function onPress(id, act) {
  const button = byId(id);
  button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || act());
}
