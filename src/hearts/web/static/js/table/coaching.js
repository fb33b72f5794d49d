/** Hints, taking back, and the lesson's guide. The server words the advice. */

import { Refusal } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { announce } from "./announcer.js";
import { notify } from "./decisions.js";
import { focusHand } from "./hand.js";
import { call, queue } from "./link.js";
import { awaits } from "./reading.js";
import { shown, update, view } from "./view.js";
import { capital, cardNames } from "./wording.js";

/** @import { State } from "./types.js" */

let thinking = false;
let taughtAt = "";

/** Puts a refusal in the prompt. @param {unknown} error */
export function notifyRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  notify(error.message);
}

/** @param {State} scene */
export async function askForHint(scene) {
  if (scene.legal.length === 0) return notify(t("Hints come on your turn."));
  if (thinking) return;
  thinking = true;
  update({ notice: t("Thinking…") });
  try {
    const { cards, reason } = await call("GET", "/hint");
    if (!awaits(shown(), { ...scene, cards })) return;
    update({ advised: cards, selected: cards, notice: capital(reason) });
    announce(`${t("Hint")}: ${cardNames(cards)}. ${capital(reason)}`);
    focusHand(cards[0]);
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

/** Fetches the guide's words once the screen has caught up with the game. @param {State} state */
export async function followLesson(state) {
  if (state.options.origin !== "lesson" || state.seat === null) return;
  const position = `${state.phase} ${state.trick} ${state.legal.length}`;
  const worthWords = state.legal.length > 0 || state.phase === "over" || !view.lesson;
  if (!worthWords || position === taughtAt || state.seq !== queue.latest?.seq) return;
  taughtAt = position;
  try {
    const lesson = await call("GET", "/lesson");
    if (taughtAt !== position) return;
    if (lesson.text !== view.lesson?.text) announce(`${lesson.title}. ${lesson.text}`);
    update({ lesson });
  } catch (error) {
    taughtAt = "";
    notifyRefusal(error);
  }
}
