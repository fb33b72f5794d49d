/** How often a page asks about its tournament, so that a crowd of readers stays cheap. */

/**
 * @typedef {import("../../../web/schema.d.ts").components["schemas"]["TournamentStatus"]} Status
 * @typedef {Status & {live: boolean, entrants: number, starts: number | null}} Following
 */

const BRISK_MS = 2000;
const CROWDED_MS = 4000;
const LAZY_MS = 15_000;
const CROWD = 100;
/** The organiser may start early, and people gather before that. */
const SOON_MS = 2 * 60 * 60_000;
/** However many read them, the standings are fetched about this often a second in all. */
const PAGES_A_SECOND = 10;

/**
 * The wait before asking for the status again. A round whose time is known is asked for then.
 * @param {Following} known @param {number} now @param {boolean} isHidden
 * @param {number} chance from 0 to 1, which spreads a crowd out
 */
export function nextPollIn(known, now, isHidden, chance) {
  const due = known.phase === "waiting" ? known.starts : known.next_round_at;
  const isNear = known.live && (due === null || due - now < SOON_MS);
  const isWatched = !isHidden || known.status === "in";
  const brisk = known.entrants > CROWD ? CROWDED_MS : BRISK_MS;
  const usual = (isNear && isWatched ? brisk : LAZY_MS) * (1 - chance / 4);
  if (due === null || due < now) return usual;
  return Math.min(usual, due - now + 300 + (chance * brisk) / 2);
}

/**
 * Whether to fetch the page again. What changes the reader's next step cannot wait; scores can.
 * @param {Following} shown @param {Status} latest
 */
export function isStale(shown, latest) {
  const step = (/** @type {Status} */ each) =>
    [each.phase, each.round, each.paused, each.next_round_at, each.status, each.table].join();
  if (step(shown) !== step(latest)) return true;
  const rested = latest.now - shown.now >= (1000 * shown.entrants) / PAGES_A_SECOND;
  return latest.version !== shown.version && rested;
}
