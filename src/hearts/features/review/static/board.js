/** The four hands, face up, and the trick. */

import { cardFace, cardName, sortHand } from "../../../web/static/js/lib/cards.js";
import { byId, el } from "../../../web/static/js/lib/dom.js";
import { t, tn } from "../../../web/static/js/lib/i18n.js";
import { trickOf } from "./steps.js";

/** @import {Deal} from "./types.js" */

/** Clockwise from the seat under review. */
const places = ["south", "west", "north", "east"].map((place) => {
  const [name, points] = [el("bdi"), el("span")];
  const [rack, onTable] = [el("ul", { class: "rack" }), el("div", { class: "on-table" })];
  const holding = el("div", { class: "holding" }, el("p", { class: "plate" }, name, points), rack);
  const group = el("div", { class: `review-seat ${place}`, role: "group" }, holding, onTable);
  return { group, name, points, rack, onTable };
});
byId("board").append(...[1, 2, 3, 0].map((turn) => places[turn].group));

/**
 * Drawing a card is slow on a phone, so each is drawn once and a step moves only those that change.
 * @type {Map<string, HTMLElement>}
 */
const faces = new Map();

/** @param {string} card @param {Record<string, string | false>} marks a phrase for each class */
function faceOf(card, marks) {
  const face = faces.get(card) ?? cardFace(card);
  faces.set(card, face);
  const held = Object.entries(marks).filter(([, phrase]) => phrase !== false);
  face.className = ["card", ...held.map(([mark]) => mark)].join(" ");
  const spoken = [cardName(card), ...held.map(([, phrase]) => phrase)];
  face.setAttribute("aria-label", spoken.filter(Boolean).join(", "));
  return face;
}

/** @param {HTMLElement} parent @param {HTMLElement[]} wanted */
function arrange(parent, wanted) {
  for (const child of [...parent.children])
    if (!wanted.some((each) => each === child)) child.remove();
  wanted.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/**
 * @param {Deal} deal @param {number} step @param {string[]} names
 * @param {number} viewer the seat under review, drawn at the bottom
 * @param {string[]} best the cards to mark as the viewer's best choice
 */
export function showBoard(deal, step, names, viewer, best) {
  const played = deal.plays.slice(0, step);
  const trick = played.slice((trickOf(step) - 1) * 4);
  const latest = played.at(-1);

  /** @param {string} card */
  function inRack(card) {
    const passed = !step && deal.passes.flat().includes(card);
    const face = faceOf(card, {
      passed: passed && t("passed"),
      best: best.includes(card) && t("best"),
    });
    return face.closest("li") ?? el("li", {}, face);
  }

  places.forEach((place, turn) => {
    const seat = (viewer + turn) % 4;
    const points = latest?.points[seat] ?? 0;
    place.group.setAttribute("aria-label", names[seat]);
    place.name.textContent = names[seat];
    place.points.textContent = tn("%(num)s point", "%(num)s points", points);
    place.points.classList.toggle("scored", points !== 0);

    // Sorted before the played cards go, so that the suits keep their places all deal.
    const hand = sortHand(step ? deal.hands[seat] : deal.dealt[seat]);
    arrange(
      place.rack,
      hand.filter((card) => !played.some((play) => play.card === card)).map(inRack),
    );

    const down = trick.filter((play) => play.seat === seat);
    const winning = latest?.winning === seat && t("winning");
    arrange(
      place.onTable,
      down.map((play) =>
        faceOf(play.card, { down: t("on the table"), winning, latest: play === latest && "" }),
      ),
    );
  });
}
