/** What choosing a card does: select it, lift it, queue it or play it. */

import { cardName } from "../lib/cards.js";
import { t } from "../lib/i18n.js";
import { rest, shake } from "./motion.js";
import { announce } from "./notices.js";
import { connection } from "./page.js";
import { preference } from "./preferences.js";
import { sound } from "./sound.js";
import { isLearner, isUnderway } from "./state.js";
import { shown, update, view } from "./view.js";
import { barredBecause } from "./wording.js";

/** @import { Refusal, State } from "./types.js" */

export const PASS_SIZE = 3;
const NOTICE_MS = 6000;
/** A press this soon after a move is its echo, landing on whichever card slid into the gap. */
const ECHO_MS = 500;

let noticeTimer = 0;
let movedAt = -Infinity;

/** Answers the player in the prompt, for a few seconds. @param {string} notice */
export function notify(notice) {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => view.notice === notice && update({ notice: null }), NOTICE_MS);
  update({ notice });
  announce(notice);
}

/**
 * @param {string} card
 * @param {boolean} deliberate False for a tap by a finger, which may have missed its mark.
 */
export function choose(card, deliberate) {
  const scene = shown();
  if (!isUnderway(scene)) return;
  if (scene.phase === "passing") return togglePass(scene, card);
  const myTurn = scene.legal.length > 0;
  if (!myTurn && performance.now() - movedAt < ECHO_MS) return;
  if (myTurn && !scene.legal.includes(card)) return bar(scene, card);
  if (view.queued === card) return update({ queued: null, notice: null });
  if (!deliberate && !preference("oneTap") && !view.selected.includes(card)) {
    return update({ selected: [card], queued: null, notice: null });
  }
  if (myTurn) return submit(scene, [card]);
  update({ queued: card, selected: [], notice: null });
  announce(t("Queued: %(card)s", { card: cardName(card) }));
}

export function confirmPass() {
  const scene = shown();
  if (scene.phase !== "passing" || scene.legal.length === 0) return;
  if (view.selected.length === PASS_SIZE) submit(scene, view.selected);
  else notify(t("Choose three cards first."));
}

export const clearChoice = () => update({ selected: [], queued: null, notice: null });

/** Plays the queued card, or the only legal one, if the turn has come. */
export async function playUnasked() {
  const scene = shown();
  if (scene.phase !== "playing" || scene.legal.length === 0) return;
  const { queued } = view;
  if (queued && scene.legal.includes(queued)) return submit(scene, [queued]);
  if (queued) bar(scene, queued);
  // The lesson has something to say about forced cards.
  if (scene.legal.length > 1 || !preference("autoPlay") || isLearner(scene)) return;
  if (scene.seat !== null && scene.seats[scene.seat]?.away) return;
  await rest(350);
  if (shown().legal.length === 1) submit(scene, scene.legal);
}

/** @param {Refusal} refusal @param {boolean} undoesMove */
export function onRefusal({ message }, undoesMove) {
  if (undoesMove) {
    update({ pending: null, selected: view.pending?.trick === 0 ? view.pending.cards : [] });
    sound("barred");
  }
  notify(message);
}

/** @param {State} scene @param {string} card */
function togglePass(scene, card) {
  if (scene.legal.length === 0) return;
  const others = view.selected.filter((chosen) => chosen !== card);
  if (others.length === PASS_SIZE) {
    return notify(t("You have chosen three. Put one back to change it."));
  }
  const selected = others.length < view.selected.length ? others : [...others, card];
  update({ selected, notice: null });
  sound("card");
  if (selected.length === PASS_SIZE) announce(t("Three cards chosen. Confirm to pass them."));
}

/** @param {State} scene @param {string} card */
function bar(scene, card) {
  update({ queued: null, selected: [] });
  notify(barredBecause(scene.barred));
  sound("barred");
  const element = document.querySelector(`#hand [data-card="${card}"]`);
  if (element) void shake(element);
}

/** @param {State} scene @param {string[]} cards */
function submit({ deal, trick }, cards) {
  const move = { deal, trick, cards };
  movedAt = performance.now();
  update({ pending: move, selected: [], queued: null, advised: [], notice: null, lesson: null });
  sound("card");
  connection.move(move);
}
