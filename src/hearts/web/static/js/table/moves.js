/** What choosing a card does: select it, lift it, queue it or play it. */

import { cardName } from "../lib/cards.js";
import { t } from "../lib/i18n.js";
import { preference } from "../lib/settings.js";
import { board } from "./board.js";
import { announce, notify } from "./notices.js";
import { connection, hooks } from "./page.js";
import { sound } from "./sound.js";
import { isUnderway } from "./state.js";
import { pause, shownState, update, view } from "./view.js";
import { barredBecause } from "./wording.js";

/** @import { Refusal, State } from "./types.js" */

export const PASS_SIZE = 3;
/** A press this soon after a move is its echo, landing on whichever card slid into the gap. */
const ECHO_MS = 500;

let movedAt = -Infinity;

/**
 * @param {string} card
 * @param {boolean} deliberate False for a tap by a finger, which may have missed its mark.
 */
export function chooseCard(card, deliberate) {
  const state = shownState();
  if (!isUnderway(state)) return;
  if (state.phase === "passing") return togglePass(state, card);
  const myTurn = state.legal.length > 0;
  if (!myTurn && performance.now() - movedAt < ECHO_MS) return;
  if (myTurn && !state.legal.includes(card)) return refuseCard(state, card);
  if (view.queued === card) return update({ queued: null, notice: null });
  if (!deliberate && !preference("oneTap") && !view.selected.includes(card)) {
    return update({ selected: [card], queued: null, notice: null });
  }
  if (myTurn) return submit(state, [card]);
  update({ queued: card, selected: [], notice: null });
  announce(t("Queued: %(card)s", { card: cardName(card) }));
}

export function confirmPass() {
  const state = shownState();
  if (state.phase !== "passing" || state.legal.length === 0) return;
  if (view.selected.length === PASS_SIZE) submit(state, view.selected);
  else notify(t("Choose three cards first."));
}

export const clearChoice = () => update({ selected: [], queued: null, notice: null });

/** Plays the queued card, or the only legal one, if the turn has come. */
export async function playAutomatically() {
  const state = shownState();
  if (state.phase !== "playing" || state.legal.length === 0) return;
  const { queued } = view;
  if (queued && state.legal.includes(queued)) return submit(state, [queued]);
  if (queued) refuseCard(state, queued);
  if (state.legal.length > 1 || !preference("autoPlay") || hooks.isGuided?.(state)) return;
  if (state.seat !== null && state.seats[state.seat]?.away) return;
  await pause(350);
  if (shownState().legal.length === 1) submit(state, state.legal);
}

/** @param {Refusal} refusal @param {boolean} undoesMove */
export function onRefusal({ message }, undoesMove) {
  if (undoesMove) {
    update({ pending: null, selected: view.pending?.trick === 0 ? view.pending.cards : [] });
    sound("barred");
  }
  notify(message);
}

/** @param {State} state @param {string} card */
function togglePass(state, card) {
  if (state.legal.length === 0) return;
  const others = view.selected.filter((chosen) => chosen !== card);
  if (others.length === PASS_SIZE) {
    return notify(t("You have chosen three. Put one back to change it."));
  }
  const selected = others.length < view.selected.length ? others : [...others, card];
  update({ selected, notice: null });
  sound("card");
  if (selected.length === PASS_SIZE) announce(t("Three cards chosen. Confirm to pass them."));
}

/** @param {State} state @param {string} card */
function refuseCard(state, card) {
  update({ queued: null, selected: [] });
  notify(barredBecause(state.barred, state.opening_card));
  sound("barred");
  board.shake(card);
}

/** @param {State} state @param {string[]} cards */
function submit({ deal, trick }, cards) {
  const move = { deal, trick, cards };
  movedAt = performance.now();
  update({ pending: move, selected: [], queued: null, advised: [], notice: null });
  sound("card");
  connection.move(move);
}
