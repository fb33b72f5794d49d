/** The middle of the table: the trick, or the three slots of the pass. */

import { cardFace, cardName, sortHand } from "../lib/cards.js";
import { byId, el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { glyph } from "../lib/icons.js";
import { focusHand } from "./hand.js";
import { choose, PASS_SIZE } from "./moves.js";
import { openTrick, passPartners, placeOf } from "./state.js";
import { refill, view } from "./view.js";
import { labelOf, nameOf } from "./wording.js";

/** @import { State } from "./types.js" */

/** @param {State} scene */
export function drawCentre(scene) {
  const passing = scene.phase === "passing" && scene.seat !== null;
  byId("pass").hidden = !passing;
  byId("trick").hidden = passing;
  drawTrick(scene);
  drawSlots(scene, passing);
}

/** A card with a crown that shows while it has the class `winning`. @param {string} card */
export function crownedFace(card) {
  const face = cardFace(card);
  face.append(el("span", { class: "crown" }, glyph("crown")));
  return face;
}

/** @param {State} scene */
function drawTrick(scene) {
  const { winning } = scene;
  const trick = byId("trick");
  const lying = [...trick.querySelectorAll("span.card")];
  const cards = openTrick(scene).map(({ seat, card }) => {
    const face = lying.find((old) => old.getAttribute("data-card") === card) ?? crownedFace(card);
    const label = `${labelOf(scene, seat)}: ${cardName(card)}`;
    face.setAttribute("aria-label", seat === winning ? `${label}, ${t("winning")}` : label);
    face.setAttribute("data-from", `${seat}`);
    face.setAttribute("data-place", placeOf(scene, seat));
    face.classList.toggle("winning", seat === winning);
    if (!face.parentNode) trick.append(face);
    return face;
  });
  for (const old of lying) if (!cards.includes(old)) old.remove();
}

/** @param {State} scene @param {boolean} passing */
function drawSlots(scene, passing) {
  const { receiver, sender } = passPartners(scene);
  const arrived = scene.received.length > 0;
  const open = scene.legal.length > 0;
  const partner = arrived ? sender : receiver;
  const name = nameOf(scene, partner);
  const caption = arrived ? t("From %(name)s", { name }) : t("To %(name)s", { name });
  const heading = arrived ? "south" : placeOf(scene, receiver);
  refill(byId("pass-partner"), [caption, heading], () => [
    glyph("arrow", `icon heading-${heading}`),
    el("span", {}, caption),
  ]);

  const cards = arrived ? sortHand(scene.received) : open ? view.selected : scene.passed;
  const slots = byId("pass-slots").children;
  for (let index = 0; index < PASS_SIZE; index++) {
    const card = passing ? cards[index] : undefined;
    refill(slots[index], [card ?? null, open, arrived], () => {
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
    choose(card, true);
  });
  return button;
}
