/** The four hands, face up, and the trick. */

import { cardFace, sortHand } from "../lib/cards.js";
import { el } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { trickOf } from "./steps.js";

/** @import {Deal} from "./types.js" */

const PLACES = ["south", "west", "north", "east"];

/**
 * @param {Deal} deal @param {number} step @param {string[]} names
 * @param {number} viewer the seat under review, drawn at the bottom
 * @param {string[]} best the viewer's cards to mark as the best choice
 */
export function board(deal, step, names, viewer, best) {
  const played = deal.plays.slice(0, step);
  const trick = played.slice((trickOf(step) - 1) * 4);
  const latest = played.at(-1);

  /** @param {string} card @param {number} seat */
  function held(card, seat) {
    const face = cardFace(card);
    const passed = !step && deal.passes[seat].includes(card);
    const isBest = seat === viewer && best.includes(card);
    face.classList.toggle("passed", passed);
    const notes = [passed && t("passed"), isBest && t("best")].filter(Boolean);
    face.setAttribute("aria-label", [face.getAttribute("aria-label"), ...notes].join(", "));
    return el("li", { class: isBest && "best" }, face);
  }

  /** @param {number} seat */
  function onTable(seat) {
    const play = trick.find((each) => each.seat === seat);
    if (!play) return null;
    const face = cardFace(play.card);
    const winning = latest?.winning === seat;
    face.classList.toggle("latest", play === latest);
    face.classList.toggle("winning", winning);
    const notes = [face.getAttribute("aria-label"), t("on the table"), winning && t("winning")];
    face.setAttribute("aria-label", notes.filter(Boolean).join(", "));
    return face;
  }

  return [1, 2, 3, 0].map((turn) => {
    const seat = (viewer + turn) % 4;
    const hand = step ? deal.hands[seat] : deal.dealt[seat];
    // Sorted before the played cards go, so that the suits keep their places all deal.
    const left = sortHand(hand).filter((card) => !played.some((play) => play.card === card));
    const points = latest?.points[seat] ?? 0;
    return el(
      "div",
      { class: `review-seat ${PLACES[turn]}`, role: "group", "aria-label": names[seat] },
      el(
        "div",
        { class: "holding" },
        el(
          "p",
          { class: "plate" },
          el("bdi", {}, names[seat]),
          el(
            "span",
            { class: points !== 0 && "scored" },
            tn("%(num)s point", "%(num)s points", points),
          ),
        ),
        el(
          "ul",
          { class: "rack" },
          left.map((card) => held(card, seat)),
        ),
      ),
      el("div", { class: "on-table" }, onTable(seat)),
    );
  });
}
