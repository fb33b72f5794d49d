/** The middle of the table: the trick, or the three slots of the pass. */

import { cardFace, cardName, sortHand } from "../lib/cards.js";
import { byId, el, renderIfChanged } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { spriteIcon } from "../lib/icons.js";
import { focusHand } from "./hand.js";
import { chooseCard, PASS_SIZE } from "./moves.js";
import { openTrick, passPartners, placeOf } from "./state.js";
import { view } from "./view.js";
import { labelOf, nameOf } from "./wording.js";

/** @import { State } from "./types.js" */

/** @param {State} state */
export function drawCentre(state) {
  const passing = state.phase === "passing" && state.seat !== null;
  byId("pass").hidden = !passing;
  byId("trick").hidden = passing;
  drawTrick(state);
  drawSlots(state, passing);
}

/** A card with a crown that shows while it has the class `winning`. @param {string} card */
export function crownedFace(card) {
  const face = cardFace(card);
  face.append(el("span", { class: "crown" }, spriteIcon("crown")));
  return face;
}

/** @param {State} state */
function drawTrick(state) {
  const { winning } = state;
  const trick = byId("trick");
  const lying = [...trick.querySelectorAll("span.card")];
  const cards = openTrick(state).map(({ seat, card }) => {
    const face = lying.find((old) => old.getAttribute("data-card") === card) ?? crownedFace(card);
    const label = `${labelOf(state, seat)}: ${cardName(card)}`;
    face.setAttribute("aria-label", seat === winning ? `${label}, ${t("winning")}` : label);
    face.setAttribute("data-from", `${seat}`);
    face.setAttribute("data-place", placeOf(state, seat));
    face.classList.toggle("winning", seat === winning);
    if (!face.parentNode) trick.append(face);
    return face;
  });
  for (const old of lying) if (!cards.includes(old)) old.remove();
}

/** @param {State} state @param {boolean} passing */
function drawSlots(state, passing) {
  const { receiver, sender } = passPartners(state);
  const arrived = state.received.length > 0;
  const open = state.legal.length > 0;
  const partner = arrived ? sender : receiver;
  const name = nameOf(state, partner);
  const caption = arrived ? t("From %(name)s", { name }) : t("To %(name)s", { name });
  const heading = arrived ? "south" : placeOf(state, receiver);
  renderIfChanged(byId("pass-partner"), [caption, heading], () => [
    spriteIcon("arrow", `icon heading-${heading}`),
    el("span", {}, caption),
  ]);

  const cards = arrived ? sortHand(state.received) : open ? view.selected : state.passed;
  const slots = byId("pass-slots").children;
  for (let index = 0; index < PASS_SIZE; index++) {
    const card = passing ? cards[index] : undefined;
    renderIfChanged(slots[index], [card ?? null, open, arrived], () => {
      if (!card) return [];
      if (open) return [putBackButton(card)];
      const face = cardFace(card);
      if (arrived) face.dataset.from = `${sender}`;
      return [face];
    });
  }
}

/** @param {string} card */
function putBackButton(card) {
  const button = cardFace(card, "button");
  button.setAttribute("aria-label", t("Put back: %(card)s", { card: cardName(card) }));
  button.addEventListener("click", () => {
    focusHand(card);
    chooseCard(card, true);
  });
  return button;
}
