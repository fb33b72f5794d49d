/** Hints and taking back. The server words the advice. */

import { t } from "../lib/i18n.js";
import { board } from "./board.js";
import { announce, notify, notifyRefusal } from "./notices.js";
import { call } from "./page.js";
import { awaits } from "./state.js";
import { shownState, update } from "./view.js";
import { capital, cardNames } from "./wording.js";

/** @import { State } from "./types.js" */

let thinking = false;

/** @param {State} state */
export async function askForHint(state) {
  if (state.legal.length === 0) return notify(t("Hints come on your turn."));
  if (thinking) return;
  thinking = true;
  update({ notice: t("Thinking…") });
  try {
    const { cards, reason } = await call("GET", "/hint");
    if (!awaits(shownState(), { ...state, cards })) return;
    update({ advised: cards, selected: cards, notice: capital(reason) });
    announce(`${t("Hint")}: ${cardNames(cards)}. ${capital(reason)}`);
    board.focus(cards[0]);
  } catch (error) {
    notifyRefusal(error);
  } finally {
    thinking = false;
  }
}

export async function takeBack() {
  try {
    location.replace((await call("POST", "/take-back")).url);
  } catch (error) {
    notifyRefusal(error);
  }
}
