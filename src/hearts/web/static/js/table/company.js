/** What only a table with other people needs is in `../company/`, and is fetched when it has some. */

import { otherPeople } from "./state.js";

/** @import { State } from "./types.js" */
/** @typedef {typeof import("../company/main.js")} Company */

/** Empty until it is loaded. @type {Partial<Company>} */
export const company = {};

/** @returns {Promise<Company>} */
export const loadCompany = async () => Object.assign(company, await import("../company/main.js"));

/** @param {State} state */
export const hasCompany = (state) =>
  state.seat === null ||
  Boolean(state.extra_asker) ||
  otherPeople(state).length > 0 ||
  state.seats.some((holder) => holder?.joining || holder?.asker);
