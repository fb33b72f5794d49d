/** Tells the style sheets how much room there is, as Safari 15 has no container queries. */

/** The width, in rem, from which open hands can sit round a table. */
const ROOMY = 38;

/**
 * Keeps `--board-width`, `--centre-width`, `--centre-height` and the class `roomy` up to date.
 * @param {HTMLElement} board @param {HTMLElement} centre
 * @param {() => void} onChange
 */
export function trackSizes(board, centre, onChange) {
  function measure() {
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const [width, room] = [board.offsetWidth, centre.getBoundingClientRect()];
    board.classList.toggle("roomy", width >= ROOMY * rem);
    board.style.setProperty("--board-width", `${width}px`);
    centre.style.setProperty("--centre-width", `${room.width}px`);
    centre.style.setProperty("--centre-height", `${room.height}px`);
    onChange();
  }

  // A frame later: a size that changes during the observer's own call is reported as an error.
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  observer.observe(board);
  observer.observe(centre);
  return measure;
}
