/** Plays back a state's events one after another, so that nothing on screen runs ahead of the cards. */

import { cardName } from "../lib/cards.js";
import { byId } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { points } from "../lib/players.js";
import { preference } from "../lib/settings.js";
import { board } from "./board.js";
import { prepareCoaching } from "./coaching.js";
import { celebrateMoon } from "./moon.js";
import { playAutomatically } from "./moves.js";
import { announce, notify } from "./notices.js";
import { connection, hooks, queue } from "./page.js";
import { showResult } from "./result.js";
import { showDealScores } from "./scores.js";
import { sound } from "./sound.js";
import { awaits, isUnderway, ownSeat, passPartners } from "./state.js";
import { pause, pulse, update, view, withPlay } from "./view.js";
import * as words from "./wording.js";

/** @import { Mover, State, TableEvent } from "./types.js" */

/** @type {Record<string, number>} */
const STRETCH = { slow: 1.5, normal: 1, fast: 0.55 };
const SHORTEST_SHEET_MS = 2500;

/** Resolves once the state is on screen. @param {State} state */
export async function playBack(state) {
  const fresh = !view.state || view.state.phase === "waiting";
  if (fresh && isNewlyDealt(state)) {
    view.tempo = tempo(state);
    await deal(state);
  } else if (!fresh) {
    for (const event of state.events) {
      view.tempo = tempo(state);
      await playEvent(event, /** @type {State} */ (view.state), state);
    }
  }
  await showState(state);
}

/** The player's speed, quickened while the screen is behind the game. @param {State} state */
function tempo(state) {
  if (state.options.pace === "instant" || document.hidden) return 0;
  const clock = queue.latest?.legal.length ? queue.latest.clock : null;
  const clockRunning = queue.latest !== state && clock && clock.starts < connection.serverNow();
  const haste = 1 + Math.max(queue.cardsBehind - 1, 0) * 0.4 + (clockRunning ? 1 : 0);
  return (STRETCH[preference("speed")] ?? 1) / haste;
}

/** Whether a first look at the table should start with the cards being dealt. @param {State} state */
function isNewlyDealt(state) {
  const [navigation] = performance.getEntriesByType("navigation");
  const arrived = view.state || Reflect.get(navigation ?? {}, "type") === "navigate";
  return arrived && isUnderway(state) && state.plays.length + state.passed.length === 0;
}

/** @param {TableEvent} event @param {State} shown on screen @param {State} state where it leads */
function playEvent(event, shown, state) {
  switch (event.type) {
    case "dealt":
      return deal(state);
    case "passed":
      return event.seat === state.seat && pass(event.by, shown, state);
    case "exchanged":
      return exchange(shown, state);
    case "played":
      return play(event, shown, state);
    case "trick_taken":
      return takeTrick(event.seat, shown, state);
    case "scored":
      return score(event, shown, state);
    case "away":
      return announce(t("A bot plays for %(name)s.", { name: words.nameOf(state, event.seat) }));
    case "back":
      return announce(t("%(name)s is back.", { name: words.nameOf(state, event.seat) }));
  }
}

/** @param {State} state */
async function deal(state) {
  const shown = state.phase === "passing" ? state : { ...state, turn: null, legal: [] };
  update({ state: shown, pending: null, selected: [], queued: null, advised: [], notice: null });
  sound("deal");
  announce(`${t("Deal %(deal)s", { deal: state.deal })}. ${words.passDirection(state)}.`);
  await pause(750);
}

/** @param {Mover} by @param {State} shown @param {State} state */
function pass(by, shown, state) {
  const choosing = shown.choosing.filter((seat) => seat !== state.seat);
  const passed = { ...shown, passed: state.passed, legal: [], choosing };
  update({ state: passed, pending: null, selected: [], advised: [], notice: null });
  if (by === "clock") notify(t("Time ran out, so three cards were passed for you."));
  announce(t("You pass: %(cards)s.", { cards: words.cardNames(state.passed) }));
}

/** @param {State} shown @param {State} state */
async function exchange(shown, state) {
  if (state.seat === null) return;
  const { receiver, sender } = passPartners(state);
  await pause(200);
  await sweep(receiver);
  update({ state: { ...shown, choosing: [], clock: null, received: state.received } });
  const cards = words.cardNames(state.received);
  announce(t("%(name)s passes you: %(cards)s.", { name: words.nameOf(state, sender), cards }));
  await pause(1700);
}

/** @param {{seat: number, card: string, by: Mover}} event @param {State} shown @param {State} state */
async function play({ seat, card, by }, shown, state) {
  const own = seat === state.seat;
  const alreadyShown = own && view.pending?.cards[0] === card;
  const taken = state.events.find((event) => event.type === "trick_taken");
  const winning = taken && "seat" in taken ? taken.seat : state.winning;
  const breaks = state.hearts_broken && !shown.hearts_broken;
  if (own) Object.assign(view, { pending: null, advised: [] });
  const landed = withPlay(shown, seat, card);
  update({ state: { ...landed, winning, hearts_broken: shown.hearts_broken || breaks } });
  if (own && by === "clock") notify(t("Time ran out, so a card was played for you."));
  if (by === "table" && !view.notice) notify(t("No points are left: the rest plays itself."));
  if (by !== "table") announce(words.playsInWords(state, [{ seat, card }]));
  if (!alreadyShown) sound("card");
  if (card === "QS") sound("queen");
  if (breaks) {
    sound("broken");
    announce(t("Hearts broken"));
    pulse(byId("hearts"));
  }
  await pause(alreadyShown || by === "table" ? 120 : 340);
}

/** @param {number} seat @param {State} shown @param {State} state */
async function takeTrick(seat, shown, state) {
  const unasked = state.events.some((event) => event.type === "played" && event.by === "table");
  await pause(unasked ? 250 : 850);
  await sweep(seat);
  const { taken, points: tally } = state.deal === shown.deal ? state : shown;
  const takers = [...shown.takers, seat];
  update({ state: { ...shown, takers, taken, points: tally, winning: null, turn: null } });
  const cost = tally[seat] - shown.points[seat];
  if (cost !== 0) board.pulse(seat);
  if (!unasked) announce(`${words.takesTrick(state, seat)}${cost ? `: ${points(cost)}` : ""}.`);
}

/** @param {number} seat */
function sweep(seat) {
  sound("sweep");
  return board.sweep(seat);
}

/** @param {{moon: number | null, sun?: boolean}} event @param {State} shown @param {State} state */
async function score({ moon, sun }, shown, state) {
  if (moon !== null) await celebrateMoon(state, moon, sun);
  const { scores, moons, totals } = state;
  update({ state: { ...shown, phase: "scoring", scores, moons, totals }, notice: null });
  if (isUnderway(state)) await holdScores(state);
}

/** With no clock the sheet stays until dismissed; otherwise the game goes on. @param {State} state */
async function holdScores(state) {
  const own = ownSeat(state);
  const patient = !state.options.clock && own && !own.away && !own.left;
  const left = (state.resumes ?? 0) - connection.serverNow();
  if (!patient && left <= 0 && tempo(state) === 0) return;
  const sheet = showDealScores(state);
  const timer = patient ? 0 : setTimeout(sheet.close, Math.max(left, SHORTEST_SHEET_MS));
  await sheet.closed;
  clearTimeout(timer);
}

/** Shows the state itself, with or without events before it. @param {State} state */
async function showState(state) {
  const before = view.state;
  const kept = (/** @type {string | null} */ card) =>
    card !== null && before?.deal === state.deal && state.hand.includes(card);
  const stillOpen = before && awaits(state, { ...before, cards: [] }) && before.legal.length > 0;
  const myTurnBegins = state.legal.length > 0 && !stillOpen;
  const playable = (/** @type {string} */ card) =>
    state.legal.length === 0 || state.legal.includes(card);
  const samePhase = before?.phase === state.phase;

  // What was missed while the page was away is simply there; nothing flies in.
  if (state.events.length === 0) view.tempo = 0;
  update({
    state,
    pending: view.pending && awaits(state, view.pending) ? view.pending : null,
    selected: samePhase ? view.selected.filter(kept).filter(playable) : [],
    queued: kept(view.queued) ? view.queued : null,
    advised: stillOpen ? view.advised : [],
    notice: myTurnBegins ? null : view.notice,
  });
  view.tempo = tempo(state);
  hooks.onShown?.(state);
  prepareCoaching(state);

  if (state.phase === "over") {
    if (before?.phase !== "over") showResult(state, { justEnded: Boolean(before) });
    return;
  }
  const missedScores = before && before.scores.length < state.scores.length;
  if (missedScores && !state.options.clock) await holdScores(state);
  if (myTurnBegins && state.phase === "playing") announceTurn(state);
  await playAutomatically();
}

/** @param {State} state */
function announceTurn({ legal }) {
  if (view.queued) return;
  sound("turn");
  const forced = legal.length === 1 && t("You can play: %(cards)s.", { cards: cardName(legal[0]) });
  announce(`${t("Your turn")}. ${forced || ""}`);
}
