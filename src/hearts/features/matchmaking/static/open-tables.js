/** The list of open tables. */

import { api, Refusal } from "../../../web/static/js/lib/api.js";
import { byId, el, icon, svg } from "../../../web/static/js/lib/dom.js";
import { language, t, tn } from "../../../web/static/js/lib/i18n.js";
import { labelledNames } from "../../../web/static/js/lib/players.js";
import { chips, clockText } from "../../../web/static/js/lib/words.js";
import { showPeople } from "./people.js";

/**
 * @typedef {{name: string | null, bot: string | null} | null} ListedSeat
 * @typedef {{id: string, url: string, kind: string, stake: number, clock: number, seats: ListedSeat[]}} ListedTable
 */

const REFRESH_MS = 3000;
/** @type {Record<string, string | undefined>} */
const KIND_LABELS = { quick: t("Quick match") };
const SEAT_SPOTS = [
  [24, 41],
  [7, 24],
  [24, 7],
  [41, 24],
];

/** Links stay in the page between refreshes, so that the focus does too. @type {Map<string, HTMLElement>} */
const links = new Map();
let refreshing = false;

/** @param {ListedSeat[]} seats */
function seatPlan(seats) {
  return svg(
    "svg",
    { class: "seat-plan", viewBox: "0 0 48 48", "aria-hidden": true },
    svg("rect", { x: 15, y: 15, width: 18, height: 18, rx: 5 }),
    SEAT_SPOTS.map(([cx, cy], at) =>
      svg("circle", { cx, cy, r: 5.5, class: seats[at] && "taken" }),
    ),
  );
}

/** @param {ListedTable} table */
function describe({ kind, stake, clock, seats }) {
  const names = labelledNames(seats).flatMap((name, at) =>
    seats[at]?.name ? [`\u2068${name}\u2069`] : [],
  );
  const bots = seats.filter((seat) => seat?.bot).length;
  if (bots) names.push(tn("%(num)s bot", "%(num)s bots", bots));
  const free = seats.filter((seat) => !seat).length;
  const terms = [
    KIND_LABELS[kind],
    stake > 0 && t("Stake: %(chips)s", { chips: chips(stake) }),
    clockText(clock),
  ];
  return [
    seatPlan(seats),
    el(
      "span",
      {},
      el("strong", {}, new Intl.ListFormat(language).format(names)),
      el("span", {}, tn("%(num)s free seat", "%(num)s free seats", free)),
      el("span", { class: "hint" }, terms.filter(Boolean).join(" · ")),
    ),
    icon("M9 5l7 7-7 7"),
  ];
}

/** @param {ListedTable[]} tables oldest first, so a new one goes at the end */
function show(tables) {
  const list = byId("tables");
  for (const [id, link] of links) {
    if (tables.some((table) => table.id === id)) continue;
    if (link === document.activeElement) byId("open-title").focus({ preventScroll: true });
    link.parentElement?.remove();
    links.delete(id);
  }
  for (const table of tables) {
    const link = links.get(table.id) ?? el("a", { class: "open-table", href: table.url });
    if (!links.has(table.id)) list.append(el("li", {}, link));
    links.set(table.id, link);
    const shown = JSON.stringify(table);
    // Replacing what is under a finger would swallow its tap.
    if (link.dataset.shown !== shown) link.replaceChildren(...describe(table));
    link.dataset.shown = shown;
  }
  list.hidden = !tables.length;
  say(tables.length ? "" : t("No table is waiting right now. Try a quick match, or open one."));
}

/** @param {string} text */
function say(text) {
  const note = byId("tables-note");
  if (note.textContent !== text) note.textContent = text;
}

async function refresh() {
  refreshing = !byId("open-tables").hidden;
  if (!refreshing) return;
  try {
    if (document.hidden) return;
    const [lobby, people] = await Promise.all([
      api("GET", "/api/tables"),
      api("GET", "/api/people"),
    ]);
    show(lobby.tables);
    showPeople(byId("people"), people);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    say(error.message);
  } finally {
    setTimeout(refresh, REFRESH_MS);
  }
}

/** Shows the list and keeps it fresh, or hides it and asks no more. @param {boolean} wanted */
export function watchTables(wanted) {
  byId("open-tables").hidden = byId("people").hidden = !wanted;
  if (!refreshing) refresh();
}
