/** Speaks to screen readers through a live region. */

import { byId, el } from "../lib/dom.js";

const KEPT = 12;

/** Each line is a new node, so that lines in quick succession are all read. @param {string} text */
export function announce(text) {
  const region = byId("announcer");
  region.append(el("p", {}, text));
  if (region.childElementCount > KEPT) region.firstElementChild?.remove();
}
