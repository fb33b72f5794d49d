/** Fits the table to the screen: the layout for large text, and what follows from scrolling. */

import { byId, loadStyles } from "../lib/dom.js";
import { watchTextSize } from "../lib/text-size.js";

/** @import { State } from "./types.js" */

const root = document.documentElement;
const table = byId("table");
let lastCall = "";

/** Resolves when the table can be shown in the right layout. */
export function fitScreen() {
  /** @type {Promise<unknown> | undefined} */
  let styles;
  watchTextSize((large) => {
    if (large) styles ??= loadStyles(new URL("../../css/table-large.css", import.meta.url));
    noteScrolling();
  });
  new ResizeObserver(noteScrolling).observe(table);
  visualViewport?.addEventListener("resize", noteScrolling);
  return styles;
}

const scrolls = () => root.scrollHeight > innerHeight + 1;

/** A finger may throw a card only where it cannot have meant to scroll. */
function noteScrolling() {
  const zoomed = (visualViewport?.scale ?? 1) > 1.01;
  table.classList.toggle("still", !(root.matches(".large-text") || zoomed || scrolls()));
}

/** Scrolls to the hand when the turn comes, or when the prompt pushes it down. @param {State} state */
export function keepHandInSight({ deal, trick, legal }) {
  if (table.matches(".still") && !scrolls()) return;
  const call = legal.length > 0 ? `${deal} ${trick} ${table.offsetHeight}` : "";
  if (call && call !== lastCall) byId("hand").scrollIntoView({ block: "nearest" });
  lastCall = call;
}
