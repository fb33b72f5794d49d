/** Hints and taking back. The server words the advice. */

import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { board } from "./board.js";
import { announce, notify, notifyRefusal } from "./notices.js";
import { askCoach, call, format, hooks, moveTo } from "./page.js";
import { closeSheet, openSheet, sheetButton } from "./sheet.js";
import { awaits } from "./state.js";
import { shownState, update, view } from "./view.js";
import { capital, cardNames } from "./wording.js";

/** @import { State } from "./types.js" */

let thinking = false;

/** The move that a hint or a guide points at. @param {State} state */
export const adviceOn = (state) => hooks.advisedCards?.(state) ?? view.advised;

/** @param {State} state */
export async function askForHint(state) {
  if (state.legal.length === 0) return notify(t("Hints come on your turn."));
  if (adviceOn(state).length > 0)
    return (await import("../coach/why.js")).showWhy(state, adviceOn(state));
  if (thinking) return;
  thinking = true;
  update({ notice: t("Thinking…") });
  try {
    const hint = await askCoach("/hint");
    const { cards, reason } = hint;
    if (!awaits(shownState(), { ...state, cards })) return;
    update({ hint, advised: cards, selected: cards, notice: capital(reason) });
    announce(`${t("Hint")}: ${cardNames(cards)}. ${capital(reason)}`);
    board.focus(cards[0]);
  } catch (error) {
    notifyRefusal(error);
  } finally {
    thinking = false;
  }
}

/** The game goes on in a format that is not counted, so this asks only once a game. */
export function takeBack() {
  if (!format.counted) return goBack();
  const warning = t("You can play on, but this game will not count in your profile's figures.");
  openSheet("take-back", {
    title: t("Take back your move?"),
    summary: warning,
    body: [el("p", {}, warning)],
    actions: [
      sheetButton(t("Keep playing"), () => closeSheet("take-back")),
      sheetButton(t("Take back"), goBack, "primary"),
    ],
  });
}

async function goBack() {
  try {
    moveTo((await call("POST", "/take-back")).url);
  } catch (error) {
    notifyRefusal(error);
  }
}
