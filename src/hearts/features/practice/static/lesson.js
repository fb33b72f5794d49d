/** The lesson's hooks at the table: a guide who speaks in the prompt. The server words the advice. */

import { Refusal } from "../../../web/static/js/lib/api.js";
import { el, loadStyles } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { announce, notifyRefusal } from "../../../web/static/js/table/notices.js";
import { call, queue } from "../../../web/static/js/table/page.js";
import { awaits } from "../../../web/static/js/table/state.js";
import { update, view } from "../../../web/static/js/table/view.js";

/** @import { Prompt } from "../../../web/static/js/table/prompt.js" */
/** @import { State } from "../../../web/static/js/table/types.js" */

const RETRY_MS = 3000;

/** The guide's last words, and what they answer. @type {{title: string, text: string, cards: string[], state: State} | null} */
let advice = null;
const farewell = el("p", { role: "status" });

/** The advice, while its decision is still to be made. @param {State} state */
const adviceFor = (state) =>
  advice && awaits(state, { ...advice.state, cards: [] }) ? advice : null;

export const load = () => loadStyles(new URL("./lesson.css", import.meta.url));

/** A spectator is not taught. @param {State} state */
export const isGuided = (state) => state.seat !== null;

/** Fetches the guide's words for a decision, or for the end. @param {State} state */
export async function onShown(state) {
  const over = state.phase === "over";
  const due = over ? !farewell.textContent : state.legal.length > 0 && !adviceFor(state);
  // The server speaks of the present, so the screen has to have caught up.
  if (!isGuided(state) || !due || state.seq !== queue.latest?.seq) return;
  try {
    const words = await call("GET", "/lesson");
    if (view.state !== state || view.pending) return;
    announce(`${words.title}. ${words.text}`);
    if (over) farewell.textContent = words.text;
    else advice = { ...words, state };
    update();
  } catch (error) {
    if (!(error instanceof Refusal) || !error.mayPass) return notifyRefusal(error);
    // The game waits for this player, so no new state would come to make the guide speak.
    setTimeout(() => view.state && onShown(view.state), RETRY_MS);
  }
}

/** @param {State} state */
export const advisedCards = (state) => adviceFor(state)?.cards ?? [];

/** @param {State} state @param {Prompt} usual @returns {Prompt | undefined} */
export function prompt(state, usual) {
  if (!isGuided(state) || state.phase === "over") return;
  const current = adviceFor(state);
  const words = current ? { headline: current.title, detail: current.text } : usual;
  const answer = view.notice ? { detail: view.notice, cards: [] } : {};
  return { ...words, ...answer, tone: "guide", action: usual.action };
}

/** @param {State} state */
export const verdict = (state) =>
  isGuided(state) ? { title: t("Lesson complete"), won: true } : undefined;

/** @param {State} state */
export const result = (state) => (isGuided(state) ? { line: farewell, nextLevel: "easy" } : {});

export const leaving = () => t("Leaving ends the lesson. You can always start it again.");
