/** Who else is about, in words. */

import { t, tn } from "../../../web/static/js/lib/i18n.js";

/** @param {Element} line @param {{playing: number, waiting: number}} people */
export function showPeople(line, { playing, waiting }) {
  const counts = [
    playing && tn("%(num)s person playing", "%(num)s people playing", playing),
    waiting && tn("%(num)s person waiting", "%(num)s people waiting", waiting),
  ];
  const text = counts.filter(Boolean).join(" · ") || t("Nobody else is playing right now.");
  if (line.textContent !== text) line.textContent = text;
}
