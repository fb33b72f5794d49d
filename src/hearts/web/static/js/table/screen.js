/** Fits the table to the screen: the layout for large text, and what follows from scrolling. */

import { byId, loadStyles } from "../lib/dom.js";
import { watchTextSize } from "../lib/text-size.js";

/** @import { State } from "./types.js" */

const root = document.documentElement;
const table = byId("table");
/** Names the move that the player has to make, if any. */
let move = "";

/** Resolves when the table can be shown in the right layout. */
export function fitScreen() {
  /** @type {Promise<unknown> | undefined} */
  let styles;
  watchTextSize((large) => {
    if (large) styles ??= loadStyles(new URL("../../css/table-large.css", import.meta.url));
    noteScrolling();
  });
  // The phone was turned, or a longer prompt has pushed the hand down.
  new ResizeObserver(() => {
    noteScrolling();
    showHand();
  }).observe(table);
  visualViewport?.addEventListener("resize", noteScrolling);
  return styles;
}

const scrolls = () => root.scrollHeight > innerHeight + 1;

/** A finger may throw a card only where it cannot have meant to scroll. */
function noteScrolling() {
  const zoomed = (visualViewport?.scale ?? 1) > 1.01;
  table.classList.toggle("still", !(root.matches(".large-text") || zoomed || scrolls()));
}

/** With the trick, and so the prompt between them, if there is room. */
function showHand() {
  if (!move || !scrolls()) return;
  for (const id of ["centre", "hand"]) byId(id).scrollIntoView({ block: "nearest" });
}

/** Scrolls to the hand when the turn comes. @param {State} state */
export function keepHandInSight({ deal, trick, legal }) {
  const before = move;
  move = legal.length > 0 ? `${deal} ${trick}` : "";
  if (move !== before) showHand();
}
