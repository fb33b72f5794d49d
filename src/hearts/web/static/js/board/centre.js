/** The middle of the board: the trick, or the slots of the pass. */

import { cardFace, cardName } from "../lib/cards.js";
import { arrange, el, renderIfChanged } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { crown, spriteIcon } from "../lib/icons.js";

/** @import { BoardConfig, BoardPass, BoardValue } from "./types.js" */

/**
 * @param {BoardConfig} config @param {(card: string, tag: "span") => HTMLElement} faceOf
 * @param {(card: string) => void} focus
 */
export function createCentre({ ids, onTap }, faceOf, focus) {
  const part = (/** @type {string} */ name) => ({ id: ids && name, class: name });
  const trick = el("div", { ...part("trick"), role: "group", "aria-label": t("The trick") });
  const partner = el("p", part("pass-partner"));
  const slots = el("div", part("pass-slots"));
  const passing = el("div", { ...part("pass"), role: "group" }, partner, slots);
  const spaces = el("div", { class: "trick-spaces" });
  const element = el("div", part("centre"), spaces, trick, passing);
  const winnersCrown = crown();

  /** @param {BoardValue} value @param {(seat: number) => string} placeOf */
  function draw({ seats, trick: plays = [], winning, pass }, placeOf) {
    trick.hidden = Boolean(pass);
    passing.hidden = !pass;
    const places = seats.map((_, seat) => placeOf(seat));
    renderIfChanged(spaces, seats.length, () =>
      places.map((place) => el("div", { "data-place": place })),
    );
    winnersCrown.remove();
    const faces = plays.map(({ seat, card }) => {
      const face = faceOf(card, "span");
      const label = `${seats[seat].label ?? seats[seat].name}: ${face.getAttribute("aria-label")}`;
      face.setAttribute("aria-label", seat === winning ? `${label}, ${t("winning")}` : label);
      Object.assign(face.dataset, { from: seat, place: places[seat] });
      if (face.classList.toggle("winning", seat === winning)) face.append(winnersCrown);
      return face;
    });
    arrange(trick, faces);
    if (pass) drawPass(pass, places[pass.to]);
    else slots.replaceChildren();
  }

  /** @param {BoardPass} pass @param {string} heading */
  function drawPass({ size, cards, caption, from, tappable }, heading) {
    passing.setAttribute("aria-label", caption);
    renderIfChanged(partner, [caption, heading], () => [
      spriteIcon("arrow", `icon heading-${heading}`),
      el("bdi", {}, caption),
    ]);
    const boxes = Array.from({ length: size }, (_, index) => slots.children[index] ?? el("div"));
    arrange(slots, boxes);
    for (const [index, box] of boxes.entries()) {
      const card = cards[index];
      renderIfChanged(box, [card, tappable, from], () => {
        if (!card) return [];
        const face = tappable ? putBackButton(card) : cardFace(card);
        if (from !== undefined) face.dataset.from = `${from}`;
        return [face];
      });
    }
  }

  /** @param {string} card */
  function putBackButton(card) {
    const button = cardFace(card, "button");
    button.setAttribute("aria-label", t("Put back: %(card)s", { card: cardName(card) }));
    button.addEventListener("click", () => {
      focus(card);
      onTap?.(card, { touch: false });
    });
    return button;
  }

  const cards = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll(".card")]);

  /** A swept card is used again, and must then be in sight. @param {BoardValue} next */
  function endSweep({ trick: plays = [] }) {
    for (const face of trick.children) {
      if (plays.some(({ card }) => card === face.getAttribute("data-card"))) continue;
      for (const animation of face.getAnimations()) animation.cancel();
    }
  }

  function deckSpot() {
    const { x, y, width, height } = element.getBoundingClientRect();
    return new DOMRect(x + width / 2 - 20, y + height / 2 - 28, 40, 56);
  }

  return { element, cards, draw, endSweep, deckSpot };
}
