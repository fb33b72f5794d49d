/** Keeps a tournament's page up to date: it polls the status, and fetches itself on a change. */

import { api, Refusal } from "../../../web/static/js/lib/api.js";
import { byId } from "../../../web/static/js/lib/dom.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { isStale, nextPollIn } from "./pacing.js";
import { showCountdowns, showLocalTimes } from "./times.js";

/** @import { Following, Status } from "./pacing.js" */

const PATIENCE_MS = 8000;
const PARTS = "[data-live]";

/** @param {Document} page @returns {Following} */
const followedOn = (page) =>
  JSON.parse(page.getElementById("tournament")?.getAttribute("content") ?? "null");

let shown = followedOn(document);
let latest = shown;
let ahead = shown.now - Date.now();
let timer = 0;
/** Only the latest of two checks that overlap may act. */
let checks = 0;
/** Each part as the server last sent it, by its id. @type {Map<string, string>} */
const sent = new Map();
/** @type {{status: (status: Following) => boolean, drawn?: (part: ParentNode) => void, isEager?: boolean, query?: string}} */
let page;

export const tournamentPath = `/api/tournaments/${shown.id}`;

/** @param {typeof page} handlers `status` gives whether to stay; an eager page fetches every change. */
export function follow(handlers) {
  page = handlers;
  page.drawn?.(document);
  showCountdowns(Date.now() + ahead);
  setInterval(() => showCountdowns(Date.now() + ahead), 500);
  // Back shows a page as it was, and a phone that wakes has missed everything.
  addEventListener("pageshow", () => check());
  addEventListener("online", () => check());
  document.addEventListener("visibilitychange", () => document.hidden || check());
}

/** @param {boolean} [redraw] whatever the status says */
export async function check(redraw = false) {
  const own = ++checks;
  clearTimeout(timer);
  let isOnline = true;
  try {
    /** @type {Status} */
    const status = await api("GET", `${tournamentPath}/status${page.query ?? ""}`, undefined, {
      guest: false,
      ms: PATIENCE_MS,
    });
    if (own !== checks) return;
    latest = { ...shown, ...status };
    ahead = status.now - Date.now();
    if (!page.status(latest)) return;
    if (redraw || (page.isEager ? shown.version !== status.version : isStale(shown, status)))
      isOnline = await fetchAgain(own);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // It was deleted, or the reader is no longer in its club: the page itself says which.
    if (!error.mayPass) return location.reload();
    isOnline = false;
  }
  if (own !== checks) return;
  byId("offline").hidden = isOnline;
  const wait = nextPollIn(latest, Date.now() + ahead, document.hidden, Math.random());
  if (shown.phase !== "over") timer = setTimeout(check, wait);
}

/** Gives whether the server answered. @param {number} own */
async function fetchAgain(own) {
  const request = new AbortController();
  const late = setTimeout(() => request.abort(), PATIENCE_MS);
  const text = await fetch(sitePath(location.href), { signal: request.signal })
    .then((response) => response.text())
    .catch(() => "");
  clearTimeout(late);
  const fresh = new DOMParser().parseFromString(text, "text/html");
  if (!followedOn(fresh)) return false;
  if (own !== checks) return true;
  shown = followedOn(fresh);
  for (const part of document.querySelectorAll(PARTS)) {
    const wanted = fresh.getElementById(part.id);
    if (wanted && wanted.innerHTML !== sent.get(part.id)) replace(part, wanted);
  }
  document.title = fresh.title;
  document.body.dataset.phase = shown.phase;
  showCountdowns(Date.now() + ahead);
  return true;
}

/** @param {Element} part @param {Element} wanted */
function replace(part, wanted) {
  const focused = part.contains(document.activeElement) && document.activeElement?.id;
  sent.set(part.id, wanted.innerHTML);
  part.replaceChildren(...wanted.childNodes);
  showLocalTimes(part);
  page.drawn?.(part);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

for (const part of document.querySelectorAll(PARTS)) sent.set(part.id, part.innerHTML);
showLocalTimes(document);
document.body.dataset.phase = shown.phase;
