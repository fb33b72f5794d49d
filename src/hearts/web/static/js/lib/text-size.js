/** Notices when text is large for the screen, and says so with the class `large-text`. */

import { el } from "./dom.js";

/** In em. The smallest phone is 20 wide at the usual size of text, and 35 on its side. */
const NARROW = 19;
const NARROW_ON_ITS_SIDE = 34;

/**
 * Devices enlarge text by a larger default font, by zooming the page, or by scaling only the
 * letters. A media query misses the last, so this measures a letter.
 * @param {(large: boolean) => void} [onMeasured] Called now, and whenever it may have changed.
 */
export function watchTextSize(onMeasured) {
  const root = document.documentElement;
  const letter = el("span", { "aria-hidden": true }, "M");
  letter.style.cssText = "position:fixed;top:0;visibility:hidden;font:1rem/1 serif";
  document.body.append(letter);

  function measure() {
    const { clientWidth: width, clientHeight: height } = root;
    const least = width / height >= 5 / 4 ? NARROW_ON_ITS_SIDE : NARROW;
    const large = root.classList.toggle("large-text", width < least * letter.offsetHeight);
    onMeasured?.(large);
  }

  new ResizeObserver(measure).observe(letter);
  addEventListener("resize", measure);
  measure();
}
