/** Making a table or sitting at one, with this browser's own share in the shuffle. */

import { api, hasPlayer, Refusal } from "./api.js";
import { getSetting, setSetting } from "./settings.js";

/**
 * What the browser kept of a table. It offers new randomness each time it sits, and the table
 * holds one of them.
 * @typedef {{id: string, commitment: string, randomness: string[]}} KeptShuffle
 * @typedef {{id: string, commitment: string, phase: string, seat: number | null}} Table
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
 * @param {Table} [table] the state of an existing table to sit at
 * @returns {Promise<{id: string, url: string, seat: number}>} without `url` at an existing table
 */
export async function takeSeat(path, body = {}, table, method = "POST") {
  // A call whose answer was lost may have seated us, and then it is that offer which counts.
  const lost = getSetting("unanswered", /** @type {{path?: string, offer?: Offer}} */ ({}));
  const again = lost.path === path ? lost.offer : undefined;
  const settled = again ? [] : await settledTables(path, table);
  let offer =
    again ?? withRandomness(table ? { commitment: table.commitment } : await nextTicket());
  for (let attempt = 1; ; attempt++) {
    if (!table || !settled.length) setSetting("unanswered", { path, offer });
    try {
      const answer = await api(method, path, { ...body, ...offer });
      const id = answer.id ?? table?.id;
      if (!settled.includes(id)) keep(id, offer);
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
 * The tables that can take no randomness from this browser, as their game has begun or the player
 * sat down on another device. Finding none of it there is no sign of cheating.
 * @param {string} path @param {Table} [table] @returns {Promise<string[]>}
 */
async function settledTables(path, table) {
  if (table) return table.phase === "waiting" && table.seat === null ? [] : [table.id];
  if (path === "/api/tables" || !hasPlayer()) return [];
  const { tables } = await api("GET", "/api/me/tables");
  return tables.map((/** @type {Table} */ { id }) => id);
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
  setSetting("shuffles", [kept, ...keptBesides(id)].slice(0, TABLES_KEPT));
}

/** @param {string} id */
const keptBesides = (id) => allKept().filter((other) => other?.id !== id);

/** A seat given up before the start takes its randomness with it. @param {string} id */
export const forgetShuffle = (id) => setSetting("shuffles", keptBesides(id));
