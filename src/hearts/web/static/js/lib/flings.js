/**
 * Chromium takes a quick drag for a fling even where `touch-action` lets nothing scroll, and then
 * swallows the next tap as the one that stops it. Claiming the finger's moves prevents that.
 * @param {HTMLElement} area @param {() => boolean} isDragging
 */
export function preventFlings(area, isDragging) {
  const claim = (/** @type {TouchEvent} */ move) => {
    if (move.cancelable && move.touches.length === 1 && isDragging()) move.preventDefault();
  };
  area.addEventListener("touchmove", claim, { passive: false });
}
