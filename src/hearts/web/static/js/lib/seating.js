/** Making a table or sitting at one, with this browser's own share in the shuffle. */

import { api, Refusal } from "./api.js";
import { getSetting, setSetting } from "./settings.js";

/**
 * What the browser kept of a table. It offers new randomness each time it sits, and the table
 * holds one of them.
 * @typedef {{id: string, commitment: string, randomness: string[]}} KeptShuffle
 * @typedef {{commitment: string, ticket: string}} Ticket
 * @typedef {{commitment: string, ticket?: string, randomness: string}} Offer
 */

const TABLES_KEPT = 200;
const ATTEMPTS = 5;

/** @type {Promise<Ticket | null> | null} */
let prefetched = null;

/** @returns {Promise<Ticket>} */
const fetchTicket = () => api("POST", "/api/commitments", {}, { guest: false });

/** Fetches a ticket now, so that the next table opens one round trip sooner. */
export function prefetchTicket() {
  prefetched ??= fetchTicket().catch(() => null);
}

async function nextTicket() {
  const early = prefetched;
  prefetched = null;
  return (await early) ?? fetchTicket();
}

/**
 * Posts to any route that makes a table or sits at one.
 * @param {string} path @param {object} [body]
 * @param {{id: string, commitment: string}} [table] the state of an existing table to sit at
 * @returns {Promise<{id: string, url: string, seat: number}>} without `url` at an existing table
 */
export async function takeSeat(path, body = {}, table) {
  // A call whose answer was lost may have seated us, and then it is that offer which counts.
  const lost = getSetting("unanswered", /** @type {{path?: string, offer?: Offer}} */ ({}));
  let offer =
    (lost.path === path && lost.offer) ||
    withRandomness(table ? { commitment: table.commitment } : await nextTicket());
  for (let attempt = 1; ; attempt++) {
    setSetting("unanswered", { path, offer });
    try {
      const answer = await api("POST", path, { ...body, ...offer });
      const id = answer.id ?? table?.id;
      keep(id, offer);
      setSetting("unanswered", {});
      return { ...answer, id };
    } catch (error) {
      if (!(error instanceof Refusal) || attempt === ATTEMPTS) throw error;
      if (error.code === "stale_commitment")
        offer = withRandomness({ ...offer, commitment: error.body.commitment });
      else if (error.code === "bad_ticket") offer = withRandomness(await fetchTicket());
      else throw error;
    }
  }
}

/**
 * Randomness is drawn only once the commitment is in hand, and never offered under another.
 * @param {Omit<Offer, "randomness">} terms @returns {Offer}
 */
function withRandomness(terms) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const randomness = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return { ...terms, randomness };
}

const allKept = () => getSetting("shuffles", /** @type {KeptShuffle[]} */ ([]));

/** @param {string} id a table's @returns {KeptShuffle | undefined} */
export const keptFor = (id) => allKept().find((kept) => kept?.id === id);

/** @param {string} id @param {Offer} offer */
function keep(id, { commitment, randomness }) {
  const kept = keptFor(id) ?? { id, commitment, randomness: [] };
  kept.randomness.push(randomness);
  const others = allKept().filter((other) => other?.id !== id);
  setSetting("shuffles", [kept, ...others].slice(0, TABLES_KEPT));
}
