/** A tournament's hooks at the table, which lead back to the standings. */

import { Refusal } from "../../../web/static/js/lib/api.js";
import { el } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { points } from "../../../web/static/js/lib/players.js";
import { setForTab } from "../../../web/static/js/lib/tab.js";
import { call, format, queue, tableId } from "../../../web/static/js/table/page.js";

/** @import { State } from "../../../web/static/js/table/types.js" */
/** @import { components } from "../../../web/schema.d.ts" */

/** Long enough to read the table's result, and short of the break between rounds. */
const RESULT_MS = 6000;
const RETRY_MS = 2000;

/** Null while the server has not said. @type {components["schemas"]["TournamentAtTable"] | null} */
let tournament = null;
let wasPlaying = false;
let wasSeated = false;
let isLeaving = false;

/** A live table has no host. @param {State | null} state */
const isLive = (state) => state?.host === null;

/** Gives whether the site could be reached. */
export async function load() {
  try {
    tournament = await call("GET", "/tournament");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return !error.mayPass;
  }
  if (!tournament) return true;
  const { id, table, table_round: round, rounds } = tournament;
  // Or the tournament's page would send them straight back here.
  if (table === tableId) setForTab(`table of ${id}`, tableId);
  // The bar, the menu and the result all show this name.
  if (rounds > 1) format.name = t("Round %(round)s/%(rounds)s", { round, rounds });
  return true;
}

/** The server finds the way if this page was never told it. */
const standings = () => tournament?.url ?? `/tables/${tableId}/tournament`;
const goBack = () => location.replace(sitePath(standings()));

/** With no connection, leaving would end at the browser's error page, which leads nowhere. */
async function goBackWhenOnline() {
  if (await load()) goBack();
  else setTimeout(goBackWhenOnline, RETRY_MS);
}

export const home = () => ({ url: standings(), label: t("Standings") });

export const leaving = () =>
  isLive(queue.latest)
    ? t("A bot will play for you, and the score will still be yours. You sit out until you return.")
    : t("Leaving ends your one attempt, and each deal left counts as a very bad one.");

/** Coming first at one table settles nothing. @param {State} state */
export function verdict({ seat, totals, pairs }) {
  if (seat === null) return;
  const taken = { points: points(totals[seat]) };
  const title = pairs ? t("Your pair took %(points)s", taken) : t("You took %(points)s", taken);
  return { title, won: false };
}

/** @param {State} state */
export function afterDeal(state) {
  if (isLive(state) || !tournament || state.seat === null) return;
  const href = `${tournament.url}/rounds/1/deals/${state.scores.length}`;
  return el("a", { class: "button", href }, t("See how the others played it"));
}

/** @param {State} state */
export function result(state) {
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    goBackWhenOnline();
  };
  const link = { class: "button primary", href: standings(), autofocus: true, onclick };
  const note = el("p", { class: "callout" }, t("Back to the standings in a moment…"));
  return {
    line: isLeaving ? note : afterDeal(state),
    actions: [el("a", link, t("See the standings"))],
  };
}

/** A table that is opened again after the tournament stays. @param {State} state */
export function onShown(state) {
  if (wasSeated && state.seat === null) return goBack(); // The organiser has removed them.
  wasSeated = state.seat !== null;
  if (state.phase !== "over") wasPlaying = true;
  const isDue = wasPlaying || tournament?.phase !== "over";
  if (state.phase !== "over" || state.seat === null || !isLive(state) || !isDue || isLeaving)
    return;
  isLeaving = true;
  setTimeout(goBackWhenOnline, RESULT_MS);
  // Whoever's phone slept through the break has a table waiting already.
  load().then(() => tournament?.table && tournament.table !== tableId && goBack());
}

/** The organiser has ended the tournament. */
export const onClosed = goBack;
