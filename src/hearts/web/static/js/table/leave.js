/** Leaving a game, or keeping it for later. The sheet says what each will do at this table. */

import { el, renderIfChanged } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";
import { call, connection, format, hooks } from "./page.js";
import { closeSheet, openSheet, sheetButton } from "./sheet.js";
import { isUnderway, ownSeat } from "./state.js";
import { shownState } from "./view.js";

/** @import { State } from "./types.js" */

/** @param {State} state */
export function confirmLeaving(state) {
  const text = el("div", { class: "stack" });
  const later = sheetButton(t("Finish later"), keepForLater);
  const leave = async () => {
    await call("DELETE", `/seats/${state.seat}`);
    goHome();
  };
  openSheet("leave", {
    title: t("Leave the game?"),
    summary: consequences(state).join(" "),
    body: [text],
    actions: [
      sheetButton(t("Leave the game"), leave, "danger"),
      later,
      sheetButton(t("Keep playing"), () => closeSheet("leave"), "primary"),
    ],
    // The others may leave, or the game end, while this is being read.
    draw(now) {
      if (!isUnderway(now)) return closeSheet("leave");
      const lines = consequences(now);
      renderIfChanged(text, lines, () => lines.map((line) => el("p", {}, line)));
      later.hidden = !canWait(now);
    },
  });
}

/** @param {State} state */
const counts = (state) => state.options.stake > 0 || state.rated;

/** @param {State} state */
const othersPlayOn = ({ seat, seats }) =>
  seats.some((holder, at) => holder?.joining || (at !== seat && holder?.id && !holder.left));

/** The clock of a public table, or of one with no host, cannot be turned off. @param {State} state */
const canWait = (state) =>
  !counts(state) &&
  !othersPlayOn(state) &&
  !((format.public || state.host === null) && state.options.clock);

/** @param {State} state @returns {string[]} */
function consequences(state) {
  if (counts(state))
    return [t("A bot will finish the game for you, and the result will still be yours.")];
  if (othersPlayOn(state) && !hooks.leaving)
    return [t("A bot will take your place, and the others will play on.")];
  const loss = hooks.leaving?.() ?? t("Leaving ends this game for good, with no result.");
  if (!canWait(state)) return [loss];
  const kept = state.options.clock
    ? t("“Finish later” turns the clock off, and keeps the game on the home page.")
    : t("“Finish later” keeps it for you on the home page.");
  return [loss, kept];
}

/** A clock or a stand-in would play on meanwhile. */
async function keepForLater() {
  const state = shownState();
  if (state.options.clock) await call("PATCH", "", { clock: null });
  if (ownSeat(state)?.away) await call("POST", "/back");
  goHome();
}

function goHome() {
  connection.close();
  location.replace(sitePath(hooks.home?.()?.url ?? "/"));
}
