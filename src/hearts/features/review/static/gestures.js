/** Stepping by keys and by swipes. */

import { preventFlings } from "../../../web/static/js/lib/dom.js";

const SWIPE_PX = 40;

/** @param {Record<string, () => void>} actions by `KeyboardEvent.key` */
export function onKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.closest("input, select, dialog");
    if (typing || event.altKey || event.ctrlKey || event.metaKey) return;
    const action = actions[(event.shiftKey ? "Shift+" : "") + event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/** @param {HTMLElement} area @param {(way: 1 | -1) => void} action 1 for a swipe to the left */
export function onSwipe(area, action) {
  /** @type {PointerEvent | null} */
  let start = null;
  let across = 0;
  /** How far the pointer has gone sideways, or 0 if it has gone further up or down. */
  const travel = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    if (!start) return 0;
    const sideways = clientX - start.clientX;
    return Math.abs(sideways) > Math.abs(clientY - start.clientY) ? sideways : 0;
  };
  area.addEventListener("pointerdown", (event) => {
    start = event.isPrimary ? event : null;
    // The cards under the finger may be redrawn before it lifts.
    area.setPointerCapture(event.pointerId);
  });
  area.addEventListener("pointermove", (event) => {
    across = travel(event);
  });
  area.addEventListener("pointerup", (event) => {
    across = travel(event);
    start = null;
    if (Math.abs(across) > SWIPE_PX) action(across < 0 ? 1 : -1);
  });
  preventFlings(area, () => across !== 0);
}
