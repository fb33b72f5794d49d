/** Stepping by keys and by swipes. */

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
  area.addEventListener("pointerdown", (event) => {
    start = event.isPrimary ? event : null;
    // The cards under the finger may be redrawn before it lifts.
    area.setPointerCapture(event.pointerId);
  });
  area.addEventListener("pointerup", (event) => {
    if (!start) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    start = null;
    if (Math.abs(across) > Math.max(SWIPE_PX, Math.abs(down))) action(across < 0 ? 1 : -1);
  });
}
