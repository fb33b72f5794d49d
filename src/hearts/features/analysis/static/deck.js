/** The whole deck as a keyboard, a row for each suit. */

import { cardName, cardTag, RANKS, SUITS } from "../../../web/static/js/lib/cards.js";
import { el } from "../../../web/static/js/lib/dom.js";
import { WORDS } from "./page.js";
import { makeToolbar } from "./toolbar.js";

const HALF = Math.ceil(RANKS.length / 2);

/** @param {HTMLElement} element @param {(card: string) => void} onTap */
export function createDeck(element, onTap) {
  /** @type {Map<string, HTMLElement>} */
  const keys = new Map();

  /** @param {string} card */
  function key(card) {
    const tag = cardTag(card);
    tag.setAttribute("aria-hidden", "true");
    const attributes = { type: "button", "data-card": card, onclick: () => onTap(card) };
    keys.set(card, el("button", attributes, tag));
    return keys.get(card);
  }

  /** In halves, so that a narrow screen wraps it evenly. @param {string} suit */
  function row(suit) {
    const all = RANKS.map((rank) => key(rank + suit));
    return el("div", {}, el("div", {}, all.slice(0, HALF)), el("div", {}, all.slice(HALF)));
  }

  element.classList.add("deck");
  element.append(...SUITS.map(row));
  const setStop = makeToolbar(element);
  setStop();

  return {
    /**
     * An impossible card can still be tapped, to be told why.
     * @param {{possible?: string[], chosen?: string[], near?: string}} value
     *   `near` is a suit, where the focus should start.
     */
    set({ possible, chosen, near }) {
      for (const [card, button] of keys) {
        const isOut = possible !== undefined && !possible.includes(card);
        button.classList.toggle("out", isOut);
        button.setAttribute("aria-label", cardName(card) + (isOut ? `, ${WORDS.impossible}` : ""));
        if (chosen) button.setAttribute("aria-pressed", `${chosen.includes(card)}`);
        else button.removeAttribute("aria-pressed");
      }
      const start = possible?.find((card) => card[1] === near) ?? possible?.[0];
      if (start && !element.contains(document.activeElement)) setStop(keys.get(start));
    },
    focus: () => [...keys.values()].find((button) => button.tabIndex === 0)?.focus(),
  };
}

/** The cards with one added or put back. @param {string[]} cards @param {string} card */
export const toggled = (cards, card) =>
  cards.includes(card) ? cards.filter((each) => each !== card) : [...cards, card];
