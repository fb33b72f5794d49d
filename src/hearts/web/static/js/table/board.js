/** Draws a state, and makes each card that has a new place travel there. */

import { byId } from "../lib/dom.js";
import { drawBar } from "./bar.js";
import { drawCentre } from "./centre.js";
import { drawClocks } from "./clocks.js";
import { drawHand } from "./hand.js";
import { arrive, cardsTravel } from "./motion.js";
import { hooks } from "./page.js";
import { drawPrompt } from "./prompt.js";
import { drawSeats, partOf } from "./seats.js";
import { view } from "./view.js";

/** @import { State } from "./types.js" */

const DEALING_GAP_MS = 35;

const table = byId("table");

/** The hand's copy of a card comes first, so a slot's copy is the one that a lookup finds. */
const cardsInPlay = () =>
  ["hand", "centre"].flatMap((id) => [...byId(id).querySelectorAll("[data-card]")]);

/** @param {State} state */
export function drawBoard(state) {
  if (!cardsTravel()) return drawParts(state);
  const before = cardsInPlay();
  const places = new Map(
    before.map((card) => [card.getAttribute("data-card"), card.getBoundingClientRect()]),
  );
  drawParts(state);
  let dealt = 0;
  for (const card of cardsInPlay().filter((each) => !before.includes(each))) {
    const place = places.get(card.getAttribute("data-card"));
    const seat = card.getAttribute("data-from");
    if (place) void arrive(card, place);
    else if (seat) void arrive(card, seatSpot(state, Number(seat)), { fade: true });
    else void arrive(card, deckSpot(), { fade: true, delay: DEALING_GAP_MS * dealt++ });
  }
}

/** @param {State} state */
function drawParts(state) {
  table.dataset.phase = state.phase;
  table.classList.toggle("watching", state.seat === null);
  table.classList.toggle("offline", !view.online);
  table.classList.toggle("guided", Boolean(hooks.isGuided?.(state)));
  drawSeats(state);
  drawClocks(state);
  drawHand(state);
  drawCentre(state);
  drawPrompt(state);
  drawBar(state);
}

/** Where a seat's cards come from and go to. @param {State} state @param {number} seat */
export const seatSpot = (state, seat) => partOf(state, seat, "portrait").getBoundingClientRect();

function deckSpot() {
  const { x, y, width, height } = byId("centre").getBoundingClientRect();
  return new DOMRect(x + width / 2 - 20, y + height / 2 - 28, 40, 56);
}
