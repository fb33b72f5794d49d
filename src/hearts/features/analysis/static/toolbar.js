/** Many buttons as one stop for the Tab key, with the arrows moving among them. */

/** @param {HTMLElement} element @returns {(stop?: Element | null) => void} sets the stop */
export function makeToolbar(element) {
  const buttons = () => [...element.querySelectorAll("button")];

  /** @param {Element | null} [stop] */
  function setStop(stop) {
    const all = buttons();
    for (const button of all) button.tabIndex = button === (stop ?? all[0]) ? 0 : -1;
  }

  element.addEventListener("focusin", ({ target }) => setStop(/** @type {Element} */ (target)));
  element.addEventListener("keydown", (event) => {
    const all = buttons();
    const at = all.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (at < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    /** @type {Record<string, (() => HTMLElement | undefined) | undefined>} */
    const moves = {
      ArrowLeft: () => all[at - 1],
      ArrowRight: () => all[at + 1],
      ArrowUp: () => nearest(all, all[at], -1),
      ArrowDown: () => nearest(all, all[at], 1),
      Home: () => all[0],
      End: () => all.at(-1),
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    move()?.focus();
  });
  return setStop;
}

/** In the next row, however the rows have wrapped. @param {HTMLElement[]} all @param {HTMLElement} from @param {number} way */
function nearest(all, from, way) {
  const here = from.getBoundingClientRect();
  return all
    .map((button) => ({ button, box: button.getBoundingClientRect() }))
    .filter(({ box }) => (box.top - here.top) * way > here.height / 2)
    .map(({ button, box }) => ({
      button,
      distance: 100 * Math.abs(box.top - here.top) + Math.abs(box.left - here.left),
    }))
    .sort((a, b) => a.distance - b.distance)[0]?.button;
}
