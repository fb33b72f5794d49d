/** A card can be pushed up out of the hand, as on a real table. */

import { preventFlings } from "../lib/dom.js";

const SLACK_PX = 12;
const THROW_PX = 56;

/** @param {HTMLElement} hand @param {(card: string) => void} onThrow */
export function letCardsBeDragged(hand, onThrow) {
  preventFlings(hand, () => hand.querySelector(".dragged") !== null);
  hand.addEventListener("pointerdown", (down) => {
    const card = down.target;
    if (!(card instanceof HTMLButtonElement) || !down.isPrimary || down.button !== 0) return;
    const drag = new AbortController();
    const options = { signal: drag.signal };
    const rise = (/** @type {PointerEvent} */ event) => down.clientY - event.clientY;

    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (rise(event) > SLACK_PX) card.classList.add("dragged");
      if (!card.classList.contains("dragged")) return;
      const across = event.clientX - down.clientX;
      card.style.transform = `translate(${across}px, ${-Math.max(rise(event), 0)}px)`;
    };

    /** @param {PointerEvent} event */
    const release = (event) => {
      drag.abort();
      if (!card.classList.contains("dragged")) return;
      // The click that ends a mouse's drag is not a second choice.
      const swallow = (/** @type {Event} */ click) => click.stopPropagation();
      hand.addEventListener("click", swallow, { capture: true, signal: AbortSignal.timeout(0) });
      if (event.type === "pointerup" && rise(event) > THROW_PX) onThrow(card.dataset.card ?? "");
      card.classList.remove("dragged");
      card.style.transform = "";
    };

    addEventListener("pointermove", follow, options);
    addEventListener("pointerup", release, options);
    addEventListener("pointercancel", release, options);
  });
}
