/** The analysis board: which deal is on it, at which step, and the address that says so. */

import { api, Refusal } from "../../../web/static/js/lib/api.js";
import { applyDeckSetting } from "../../../web/static/js/lib/cards.js";
import { byId } from "../../../web/static/js/lib/dom.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { sharedUrl, shareLink } from "../../../web/static/js/lib/share.js";
import { enable, namesFor, onPress } from "./page.js";
import { offerRecords } from "./record.js";
import { createScreen } from "./screen.js";
import { createConditions, createSetup } from "./setup.js";
import {
  continues,
  firstStep,
  lastStep,
  lineOf,
  ownMove,
  PASSING,
  upTo,
  withRest,
} from "./steps.js";
import { createTricks } from "./tricks.js";

/** @import { Deal, Moment } from "./page.js" */
/**
 * `deal` goes on past `moment` after a step back. `names` are a record's.
 * @typedef {{deal: Deal, moment: Moment, names?: string[]}} State
 */

/** @type {State | null} */
let state = null;
let queue = Promise.resolve();
let waiting = 0;

applyDeckSetting();
const line = /** @type {HTMLTextAreaElement} */ (byId("line"));
const screen = createScreen((more) =>
  inTurn(async () => {
    const added = state && more(state.moment);
    if (state && added) await goOn({ ...state.moment.deal, ...added });
  }),
);
const setup = createSetup(
  (cards) => inTurn(() => begin(cards)),
  (players) => conditions.setPlayers(players),
  keepPicked,
);
const conditions = createConditions(() => inTurn(changeConditions));
const drawTricks = createTricks((step) => goTo(() => step));

function keepPicked() {
  if (!state) history.replaceState({ picked: setup.get() }, "");
}

/** Each change waits for the server's word on the last. @param {() => Promise<unknown>} change */
function inTurn(change) {
  waiting += 1;
  byId("analysis").dataset.busy = "";
  queue = queue
    .then(change)
    .then(() => {}, complain)
    .finally(() => --waiting || delete byId("analysis").dataset.busy);
}

/** @param {unknown} error */
function complain(error) {
  if (error instanceof Refusal) showProblem(error.body.why ?? error.message);
  else reportError(error);
}

/** @param {string} message */
function showProblem(message) {
  byId("problem").textContent = message;
  if (message) byId("problem").scrollIntoView({ block: "nearest" });
}

/** @param {string} position @param {string[]} [names] @returns {Promise<Moment>} */
async function fetchMoment(position, names, playOn = false) {
  const body = { position, names, play_on: playOn };
  const moment = await api("POST", "/api/analysis/board", body, { guest: false });
  return { ...moment, deal: { ...moment.deal, winning: moment.winning } };
}

/** The deal up to its first impossible card. @param {Deal} deal */
async function fittingPart(deal) {
  const moment = await fetchMoment(lineOf(deal)).catch((error) => {
    if (!(error instanceof Refusal && error.body.before)) throw error;
    return fetchMoment(error.body.before);
  });
  return moment.deal;
}

/** @param {Moment} moment */
const addressOf = (moment) =>
  `/analysis?position=${encodeURIComponent(moment.position)}`
    .replaceAll("%20", "+")
    .replace(/%2C|%3A|%3D/g, decodeURIComponent);

/**
 * @param {State} next @param {boolean} [isNew] whether the browser's Back should undo it
 * @param {string[]} [move] the one to explain, if not the one that follows
 */
function show(next, isNew = false, move = undefined) {
  state = next;
  const { deal, moment } = next;
  const step = lastStep(moment.deal);
  const names = namesFor(deal, next.names);
  const focused = document.activeElement;
  const following =
    step === PASSING ? deal.passed : deal.plays.slice(step, step + 1).map(({ card }) => card);
  showProblem("");
  showSetup(false);
  screen.draw(moment, names, next.names, move ?? following);
  drawTricks(deal, step, names);
  conditions.set(deal, names);
  for (const id of ["previous-move", "previous-card"]) enable(id, step > firstStep(deal));
  for (const id of ["next-move", "next-card"]) enable(id, step < lastStep(deal));
  line.value = moment.position;
  history[isNew ? "pushState" : "replaceState"](next, "", sitePath(addressOf(moment)));
  for (const link of document.querySelectorAll("a.language-switch"))
    link.setAttribute("href", sitePath(`${addressOf(moment)}&lang=${link.getAttribute("lang")}`));
  const isLost = !focused?.isConnected || focused.closest("[hidden]");
  if (isLost) screen.focus();
}

/** @param {boolean} shown */
function showSetup(shown) {
  byId("setup").hidden = !shown;
  byId("analysis").classList.toggle("setting-up", shown);
  for (const id of ["play", "entry", "actions"]) byId(id).hidden = shown;
  if (shown) byId("history").hidden = true;
  if (shown) screen.clear();
}

/** @param {(deal: Deal, step: number) => number} choose */
function goTo(choose) {
  inTurn(async () => {
    if (!state) return;
    const [{ deal, names }, now] = [state, lastStep(state.moment.deal)];
    const step = Math.min(Math.max(choose(deal, now), firstStep(deal)), lastStep(deal));
    if (step === now) return;
    show({ deal, names, moment: await fetchMoment(lineOf(upTo(deal, step)), names) });
  });
}

/** What followed is kept as far as it fits, and all of it stays behind Back. @param {Deal} wanted */
async function goOn(wanted, playOn = false) {
  if (!state) return;
  const { deal, names } = state;
  const focused = document.activeElement;
  const moment = await fetchMoment(lineOf(wanted), names, playOn);
  const isKept = continues(deal, moment.deal);
  const isBranch = !isKept && !continues(moment.deal, deal);
  let whole = isKept ? deal : moment.deal;
  if (isBranch && !playOn && lastStep(deal) > lastStep(whole))
    whole = await fittingPart(withRest(whole, deal));
  show({ deal: whole, moment, names }, isBranch);
  if (focused?.closest("#board") && moment.stage !== "choosing") screen.focus();
}

/** Whether the rules on the form seat as many as the deal on the board. */
const isSameSize = () => conditions.get(0).totals.length === state?.deal.totals.length;

/** @param {Pick<Deal, "dealt" | "direction">} cards */
async function begin(cards) {
  if (!isSameSize()) {
    state = null;
    byId("record").hidden = true;
  }
  const seat = state?.deal.seat ?? 0;
  const bare = { seat, passed: [], received: [], plays: [], ...cards, ...conditions.get(seat) };
  if (!state) return open(lineOf(bare), undefined, true);
  // A mended hand keeps as much of the deal as still fits it.
  const { passed, received, plays } = state.deal;
  const withPass = cards.direction === "none" ? bare : { ...bare, passed, received };
  const { names } = state;
  await open(lineOf({ ...withPass, plays }), names, true).catch(() =>
    open(lineOf(bare), names, true),
  );
}

async function changeConditions() {
  const { rules } = conditions.get(0);
  if (!state || !byId("setup").hidden) {
    setup.set({ ...setup.get(), rules });
    return keepPicked();
  }
  if (!isSameSize()) return editCards({ ...state.deal, rules });
  const { names } = state;
  const deal = { ...state.deal, ...conditions.get(state.deal.seat) };
  const moment = await fetchMoment(lineOf(upTo(deal, lastStep(state.moment.deal))), names);
  show({ deal, moment, names });
}

/**
 * An impossible line opens just before the card at fault, with the reason.
 * @param {string} position @param {string[]} [names] @param {string[]} [move]
 */
async function open(position, names, isNew = false, move = undefined) {
  try {
    const moment = await fetchMoment(position, names);
    show({ deal: moment.deal, moment, names }, isNew, move);
  } catch (error) {
    if (!(error instanceof Refusal && error.body.before)) throw error;
    await open(error.body.before, names, isNew);
    line.value = position;
    complain(error);
  }
}

/** A reload, or Back, also finds what followed the position, or the cards picked so far. */
function openAddress() {
  const query = new URLSearchParams(location.search);
  const position = query.get("position");
  state = null;
  if (history.state?.moment) return show(history.state);
  if (history.state?.picked) {
    const picked = { rules: {}, ...history.state.picked };
    conditions.setRules(picked.rules);
    setup.set(picked);
  }
  if (!position) return showSetup(true);
  line.value = position;
  inTurn(() =>
    open(position, undefined, false, query.get("card")?.split(",")).catch((error) => {
      showSetup(true);
      throw error;
    }),
  );
}

/** @param {Deal} deal */
function editCards(deal) {
  setup.set(deal);
  showSetup(true);
  byId("setup-title").focus();
}

function showBoard() {
  byId("analysis").scrollIntoView();
  screen.focus();
}

onPress("previous-move", () => goTo((deal, step) => ownMove(deal, step, -1)));
onPress("previous-card", () => goTo((_, step) => step - 1));
onPress("next-card", () => goTo((_, step) => step + 1));
onPress("next-move", () => goTo((deal, step) => ownMove(deal, step, 1)));
onPress("play-on", () => inTurn(async () => state && goOn(state.moment.deal, true)));
onPress("share", () => state && shareLink(sharedUrl(addressOf(state.moment)).href, document.title));
onPress("edit", () => state && editCards(state.deal));

byId("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(async () => {
    await open(line.value, undefined, true);
    byId("record").hidden = true;
    showBoard();
  });
});
line.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  byId("open-line").click();
});

offerRecords(
  (whole, names, isNew) =>
    inTurn(async () => {
      const { deal } = await fetchMoment(whole, names);
      const first = deal.direction === "none" ? ownMove(deal, -1, 1) : PASSING;
      show({ deal, names, moment: await fetchMoment(lineOf(upTo(deal, first)), names) }, isNew);
      if (isNew) showBoard();
    }),
  showProblem,
);

document.addEventListener("keydown", (event) => {
  const way = /** @type {1 | -1 | undefined} */ ({ ArrowLeft: -1, ArrowRight: 1 }[event.key]);
  const inField =
    event.target instanceof Element && event.target.closest("input, select, textarea");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (!way || inField || modified || event.defaultPrevented || byId("play").hidden) return;
  if (event.repeat && waiting > 0) return; // A held key must not step on after it is let go.
  goTo((deal, step) => (event.shiftKey ? ownMove(deal, step, way) : step + way));
});
addEventListener("popstate", openAddress);
openAddress();
