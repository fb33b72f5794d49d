/** The table's board: what it shows of a state, and the countdowns on it. */

import { createBoard } from "../board/board.js";
import { sortHand } from "../lib/cards.js";
import { byId } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { isBot } from "../lib/players.js";
import { company } from "./company.js";
import { chooseCard, PASS_SIZE } from "./moves.js";
import { announce } from "./notices.js";
import { connection, hooks } from "./page.js";
import { sound } from "./sound.js";
import { isDeciding, isUnderway, openTrick, passPartners } from "./state.js";
import { shownState, view } from "./view.js";
import { botLabel, labelOf, nameOf } from "./wording.js";

/** @import { BoardPass, BoardSeat } from "../board/types.js" */
/** @import { State } from "./types.js" */

/** A state gives the number only where it is another. */
const STANDARD_TRICKS = 13;
const TICK_MS = 200;
const URGENT_SECONDS = 7;

export const board = createBoard(byId("board"), {
  ids: true,
  handHelp: "hand-help",
  marks: {
    selected: "",
    queued: t("queued"),
    received: t("received"),
    advised: t("suggested"),
    mentioned: "",
    darkened: t("can't be played"),
  },
  tempo: () => view.tempo,
  onTap: (card, { touch }) => chooseCard(card, !touch),
});

let clockTimer = 0;
let warnedOf = 0;

/** @param {State} state */
export function drawBoard(state) {
  const { hand, legal } = state;
  const held = (/** @type {(string | null)[]} */ cards) =>
    hand.filter((card) => cards.includes(card));
  board.set({
    seats: state.seats.map((_, seat) => seatValue(state, seat)),
    bottom: state.seat ?? 0,
    pairs: state.pairs,
    trick: openTrick(state),
    winning: state.winning,
    pass:
      state.phase === "passing" && state.seat !== null ? passValue(state, state.seat) : undefined,
    marks: {
      selected: held(view.selected),
      queued: held([view.queued]),
      received: state.takers.length === 0 ? held(state.received) : [],
      advised: held([...view.advised, ...(hooks.advisedCards?.(state) ?? [])]),
      mentioned: view.mentioned ?? [],
      darkened: legal.length > 0 ? hand.filter((card) => !legal.includes(card)) : [],
    },
  });
  drawClocks(state);
}

/** @param {State} state @param {number} seat @returns {BoardSeat} */
function seatValue(state, seat) {
  return {
    name: nameOf(state, seat),
    label: labelOf(state, seat),
    subtitle: botLabel(state, seat),
    avatar: isBot(state.seats[seat]) ? "bot" : "person",
    hand: handOf(state, seat),
    tappable: seat === state.seat,
    total: state.totals[seat],
    taken: state.taken[seat] ?? [],
    passed: state.phase === "passing" ? !state.choosing.includes(seat) : undefined,
    deciding: isDeciding(state, seat),
    absence: absenceOf(state, seat),
    says: view.bubbles[seat],
  };
}

/** @param {State} state @param {number} seat */
function handOf(state, seat) {
  const leaving = state.phase === "passing" ? state.passed : [];
  if (seat === state.seat) return sortHand(state.hand.filter((card) => !leaving.includes(card)));
  const played = state.plays.filter((play) => play.seat === seat).length;
  return isUnderway(state) ? (state.tricks ?? STANDARD_TRICKS) - played : 0;
}

/** @param {State} state @param {number} seat */
function absenceOf(state, seat) {
  const holder = state.seats[seat];
  const played = (/** @type {number[][]} */ deals) =>
    deals.some((seats) => seats.includes(seat)) ? t("A bot played") : null;
  if (!isUnderway(state)) return played(state.stood_in);
  const now = company.absenceOf?.(state, seat) ?? (holder?.away ? t("Away · bot plays") : null);
  return now ?? played(state.stood_in.slice(-1));
}

/** @param {State} state @param {number} own seat @returns {BoardPass} */
function passValue(state, own) {
  const { receiver, sender } = passPartners(state);
  if (state.received.length > 0) {
    const caption = t("From %(name)s", { name: nameOf(state, sender) });
    return { size: PASS_SIZE, cards: sortHand(state.received), caption, to: own, from: sender };
  }
  const tappable = state.legal.length > 0;
  const caption = t("To %(name)s", { name: nameOf(state, receiver) });
  const cards = tappable ? view.selected : state.passed;
  return { size: PASS_SIZE, cards, caption, to: receiver, tappable };
}

/** @param {State} state */
function drawClocks(state) {
  const { clock, seats } = state;
  clearTimeout(clockTimer);
  if (!clock) return board.setClocks(seats.map(() => null));
  clockTimer = setTimeout(() => drawClocks(shownState()), TICK_MS);
  const whole = clock.ends - clock.starts;
  const left = Math.min(Math.max(clock.ends - connection.serverNow(), 0), whole);
  const seconds = Math.ceil(left / 1000);
  const countdown = { seconds, share: left / whole, urgent: seconds <= URGENT_SECONDS };
  const countdowns = seats.map((holder, seat) =>
    isDeciding(state, seat) && holder?.id && !holder.away && !holder.left ? countdown : null,
  );
  board.setClocks(countdowns);
  if (state.seat !== null && countdowns[state.seat]?.urgent && warnedOf !== clock.ends) {
    warnedOf = clock.ends;
    sound("hurry");
    announce(tn("%(num)s second left", "%(num)s seconds left", seconds));
  }
}
