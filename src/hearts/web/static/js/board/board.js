/** Draws seats, hands and the trick from a plain value, and reports taps. See types.js. */

import { cardFace, cardName } from "../lib/cards.js";
import { el } from "../lib/dom.js";
import { createCentre } from "./centre.js";
import { createHand } from "./hand.js";
import { createMotion } from "./motion.js";
import { createSeat } from "./seat.js";
import { trackSizes } from "./sizes.js";

/** @import { Board, BoardConfig, BoardValue } from "./types.js" */

/** Clockwise from the bottom, by the number of seats. @type {Record<number, string[]>} */
const PLACES = {
  3: ["south", "west", "east"],
  4: ["south", "west", "north", "east"],
  5: ["south", "west", "north-west", "north-east", "east"],
};
const DEALING_GAP_MS = 35;

/** @param {HTMLElement} element @param {BoardConfig} [config] @returns {Board} */
export function createBoard(element, config = {}) {
  const motion = createMotion(config.tempo ?? (() => 0));
  const centre = createCentre(config, faceOf, focus);
  /** Drawing a card is slow on a phone, so each is drawn once. @type {Map<string, HTMLElement>} */
  const faces = new Map();
  /** @type {ReturnType<typeof createPlace>[]} */
  let places = [];
  /** @type {BoardValue} */
  let value = { seats: [] };
  element.classList.add("board");
  const measure = trackSizes(element, centre.element, () => places[0]?.hand.fit());

  const placeOf = (/** @type {number} */ seat) =>
    places[(seat - (value.bottom ?? 0) + places.length) % places.length];
  const cardsInHands = () => places.flatMap(({ hand }) => hand.cards());
  /** A card chosen to pass is in two places, and travels on from the later: its slot. */
  const allCards = () => [...cardsInHands(), ...centre.cards()];

  /** @param {string} name @param {number} index */
  function createPlace(name, index) {
    const seat = createSeat(name);
    const hand = createHand(config, index === 0, faceOf);
    const group = el("div", { class: "place", "data-place": name }, seat.element, hand.element);
    if (config.ids) seat.element.id = name;
    return { name, seat, hand, group };
  }

  /** @param {string} card @param {"span" | "button"} tag */
  function faceOf(card, tag) {
    const face = faces.get(tag + card) ?? cardFace(card, tag);
    faces.set(tag + card, face);
    const spoken = Object.entries(config.marks ?? {}).map(
      ([mark, words]) =>
        face.classList.toggle(mark, value.marks?.[mark]?.includes(card) ?? false) && words,
    );
    face.classList.remove("winning");
    face.setAttribute("aria-label", [cardName(card), ...spoken].filter(Boolean).join(", "));
    return face;
  }

  function draw() {
    const { seats, pass, pairs, bottom: own = 0 } = value;
    const ownPair = pairs?.find((pair) => pair.includes(own)) ?? [];
    const isNew = seats.length !== places.length;
    if (isNew) {
      places = PLACES[seats.length].map(createPlace);
      const [bottom, ...others] = places.map(({ group }) => group);
      element.replaceChildren(...others, centre.element, bottom);
      element.dataset.seats = `${seats.length}`;
    }
    for (const [number, seat] of seats.entries()) {
      const place = placeOf(number);
      place.group.classList.toggle("face-down", !Array.isArray(seat.hand));
      place.group.classList.toggle("own-pair", ownPair.includes(number));
      place.seat.draw(seat, number, number !== own && ownPair.includes(number));
      place.hand.draw(seat, Boolean(pass));
    }
    centre.draw(value, (seat) => placeOf(seat).name);
    if (isNew) measure();
  }

  /** @param {string} [card] */
  function focus(card) {
    const face = cardsInHands().find((each) => each.dataset.card === card);
    if (face) face.focus({ preventScroll: true });
    else places[0].hand.focus();
  }

  return {
    set(next) {
      value = next;
      centre.endSweep(next);
      if (!motion.isOn()) return draw();
      const before = allCards();
      const parents = new Map(before.map((face) => [face, face.parentNode]));
      const spots = new Map(
        before.map((face) => [face.dataset.card, face.getBoundingClientRect()]),
      );
      draw();
      let dealt = 0;
      for (const face of allCards().filter((each) => each.parentNode !== parents.get(each))) {
        const { card, from } = face.dataset;
        const spot = spots.get(card);
        if (spot) motion.arrive(face, spot);
        else if (from && centre.element.contains(face))
          motion.arrive(face, placeOf(Number(from)).seat.spot(), { fade: true });
        else
          motion.arrive(face, centre.deckSpot(), { fade: true, delay: DEALING_GAP_MS * dealt++ });
      }
    },
    setClocks(countdowns) {
      for (const [seat, countdown] of countdowns.entries()) placeOf(seat).seat.setClock(countdown);
    },
    async sweep(seat) {
      if (!motion.isOn()) return;
      const to = placeOf(seat).seat.spot();
      await Promise.all(centre.cards().map((face) => motion.depart(face, to)));
    },
    shake(card) {
      for (const face of cardsInHands()) if (face.dataset.card === card) motion.shake(face);
    },
    pulse: (seat) => motion.pulse(placeOf(seat).seat.taken),
    focus,
    moveFocus: (key) => places[0].hand.moveFocus(key),
  };
}
