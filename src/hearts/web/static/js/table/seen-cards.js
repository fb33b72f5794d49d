/** Panels of the cards that the player has seen: the last trick, the pass, and the card counter. */

import {
  cardFace,
  cardTag,
  LEFT_OUT,
  RANKS,
  SUITS,
  sortHand,
  suitIcon,
  suitName,
} from "../lib/cards.js";
import { el, nameTag, renderIfChanged } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { crown } from "../lib/icons.js";
import { openSheet } from "./sheet.js";
import { lastTrick, passPartners } from "./state.js";
import {
  capital,
  cardNames,
  labelOf,
  listOf,
  nameOf,
  playsInWords,
  takesTrick,
} from "./wording.js";

/** @import { State } from "./types.js" */

/** @param {State} state */
export function showLastTrick(state) {
  const taker = state.takers[state.takers.length - 1];
  const plays = lastTrick(state);
  const items = plays.map(({ seat, card }) => {
    const face = cardFace(card);
    if (face.classList.toggle("winning", seat === taker)) face.append(crown());
    return el("li", {}, face, nameTag(labelOf(state, seat)));
  });
  openSheet("peek", {
    title: t("Last trick"),
    summary: `${playsInWords(state, plays)} ${takesTrick(state, taker)}.`,
    body: [el("ol", { class: "spread" }, items), el("p", {}, `${takesTrick(state, taker)}.`)],
  });
}

/** @param {State} state */
export function showPassed(state) {
  const { receiver, sender } = passPartners(state);
  const halves = [
    { caption: t("To %(name)s", { name: nameOf(state, receiver) }), cards: state.passed },
    { caption: t("From %(name)s", { name: nameOf(state, sender) }), cards: state.received },
  ];
  const figures = halves.map(({ caption, cards }) =>
    el(
      "figure",
      {},
      el("figcaption", {}, caption),
      el(
        "div",
        { class: "spread" },
        sortHand(cards).map((card) => cardFace(card)),
      ),
    ),
  );
  openSheet("peek", {
    title: t("The pass"),
    summary: halves.map(({ caption, cards }) => `${caption}: ${cardNames(cards)}.`).join(" "),
    body: [el("div", { class: "halves" }, figures)],
  });
}

export function showCounter() {
  const suits = el("div", { class: "stack counter" });
  const key = t(
    "Bright cards are in other hands, dotted ones are yours, and struck ones are played.",
  );
  openSheet("peek", {
    title: t("Card counter"),
    body: [suits, el("p", { class: "hint" }, key)],
    draw: (state) =>
      renderIfChanged(suits, [state.plays, state.hand], () =>
        SUITS.map((suit) => countSuit(state, suit)),
      ),
  });
}

/** @param {State} state @param {string} suit */
function countSuit(state, suit) {
  const played = state.plays.map(({ card }) => card);
  const leftOut = LEFT_OUT[state.seats.length];
  const cards = RANKS.map((rank) => rank + suit).filter((card) => !leftOut.includes(card));
  const unseen = cards.filter((card) => !played.includes(card) && !state.hand.includes(card));
  const shownOut = state.plays
    .filter(
      ({ card }, index) =>
        played[index - (index % state.seats.length)][1] === suit && card[1] !== suit,
    )
    .filter(({ seat }) => seat !== state.seat)
    .map(({ seat }) => nameOf(state, seat));
  const tags = cards.map((card) => {
    const tag = cardTag(card);
    if (unseen.includes(card)) return tag;
    const gone = played.includes(card);
    tag.classList.add(gone ? "gone" : "held");
    tag.ariaLabel += `, ${gone ? t("played") : t("yours")}`;
    return tag;
  });
  const out = tn("%(num)s in other hands", "%(num)s in other hands", unseen.length);
  return el(
    "section",
    {},
    el("h3", {}, suitIcon(suit), capital(suitName(suit)), el("small", {}, out)),
    el("p", { class: "ranks" }, tags),
    shownOut.length > 0 &&
      el("p", {}, t("Out of this suit: %(names)s", { names: listOf([...new Set(shownOut)]) })),
  );
}
