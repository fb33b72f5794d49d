/** The player's cards: buttons that keep their identity, and so their focus, from state to state. */

import { cardFace, cardName, sortHand } from "../lib/cards.js";
import { byId } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { letCardsBeDragged } from "./dragging.js";
import { chooseCard } from "./moves.js";
import { hooks } from "./page.js";
import { view } from "./view.js";

/** @import { State } from "./types.js" */

/** The most cards in one row of a narrow screen. */
const ROW = 7;

const hand = byId("hand");
const buttons = () => [...hand.querySelectorAll("button")];

let byFinger = false;
hand.addEventListener("pointerdown", ({ pointerType }) => {
  byFinger = pointerType === "touch";
});
hand.addEventListener("focusin", ({ target }) => {
  if (target !== hand) for (const each of buttons()) each.tabIndex = each === target ? 0 : -1;
});
letCardsBeDragged(hand, (card) => chooseCard(card, true));

/** @param {State} state */
export function drawHand(state) {
  const leaving = state.phase === "passing" ? state.passed : [];
  const cards = sortHand(state.hand.filter((card) => !leaving.includes(card)));
  const before = buttons();
  const hadFocus = hand.contains(document.activeElement);
  const after = cards.map((card) => before.find((old) => old.dataset.card === card) ?? make(card));
  if (after.length !== before.length || after.some((button, index) => button !== before[index])) {
    for (const old of before) if (!after.includes(old)) old.remove();
    for (const [index, button] of after.entries()) {
      if (hand.children[index] !== button) hand.insertBefore(button, hand.children[index] ?? null);
    }
  }
  const split = splitRows(cards);
  for (const [index, button] of after.entries()) {
    place(button, index, cards.length, split);
    mark(button, cards[index], state);
  }

  const stop = before.findIndex((button) => button.tabIndex === 0);
  const heir = after.includes(before[stop])
    ? before[stop]
    : after[Math.min(Math.max(stop, 0), after.length - 1)];
  for (const button of after) button.tabIndex = button === heir ? 0 : -1;
  if (hadFocus && document.activeElement !== (heir ?? hand)) focusHand();
}

/** Moves the focus to the hand, or to one of its cards. @param {string} [card] */
export function focusHand(card) {
  const found = buttons().find((each) => (card ? each.dataset.card === card : each.tabIndex === 0));
  (found ?? hand).focus({ preventScroll: true });
}

/**
 * Moves the focus along the hand, wrapping round.
 * @param {1 | -1} step @param {{playable?: boolean, fromEnd?: boolean}} [how]
 */
export function moveFocus(step, { playable = false, fromEnd = false } = {}) {
  const line = step > 0 ? buttons() : buttons().reverse();
  const from = fromEnd ? -1 : line.findIndex((button) => button.matches(":focus"));
  const onward = [...line.slice(from + 1), ...line.slice(0, from + 1)];
  onward.find((button) => !(playable && button.classList.contains("darkened")))?.focus();
}

/** @param {string} card */
function make(card) {
  const button = cardFace(card, "button");
  button.tabIndex = -1;
  button.addEventListener("click", ({ detail: clicks }) => {
    // No count means a key or a screen reader. A mouse's double click is one choice.
    if (byFinger && clicks > 0) chooseCard(card, false);
    else if (clicks < 2) chooseCard(card, true);
  });
  return button;
}

/** How many cards go in the upper of two rows: whole suits, where they fit. @param {string[]} cards */
function splitRows(cards) {
  if (cards.length <= ROW) return 0;
  const half = Math.floor(cards.length / 2);
  const fits = (/** @type {number} */ upper) => upper <= ROW && cards.length - upper <= ROW;
  const between = [0, 1, -1, 2, -2]
    .map((shift) => half + shift)
    .find((upper) => fits(upper) && cards[upper - 1][1] !== cards[upper][1]);
  return between ?? half;
}

/**
 * Gives the style sheet a card's place both in one row and in two; it picks by the screen.
 * @param {HTMLElement} button @param {number} index @param {number} count @param {number} split
 */
function place(button, index, count, split) {
  const upper = index < split;
  const inRow = upper ? split : count - split;
  const properties = {
    "--offset": index - (count - 1) / 2,
    "--gaps": Math.max(count - 1, 1),
    "--row-offset": (upper ? index : index - split) - (inRow - 1) / 2,
    "--row-gaps": Math.max(split, count - split, 2) - 1,
    "--upper": upper ? 1 : split ? 0 : 0.4,
  };
  for (const [name, value] of Object.entries(properties))
    button.style.setProperty(name, `${value}`);
}

/** @param {HTMLElement} button @param {string} card @param {State} state */
function mark(button, card, state) {
  const barred = state.legal.length > 0 && !state.legal.includes(card);
  const selected = view.selected.includes(card);
  const queued = view.queued === card;
  const received = state.takers.length === 0 && state.received.includes(card);
  const taught = hooks.advisedCards?.(state).includes(card);
  const advised = Boolean(taught || view.advised.includes(card));
  for (const [name, on] of Object.entries({
    darkened: barred,
    selected,
    queued,
    received,
    advised,
  })) {
    button.classList.toggle(name, on);
  }
  const notes = [
    queued && t("queued"),
    received && t("received"),
    advised && t("suggested"),
    barred && t("can't be played"),
  ];
  button.setAttribute("aria-label", [cardName(card), ...notes].filter(Boolean).join(", "));
  if (state.phase === "passing" || selected) button.setAttribute("aria-pressed", `${selected}`);
  else button.removeAttribute("aria-pressed");
}
