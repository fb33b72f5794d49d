/** After a deal: its costliest decision, or a word of praise. */

import { Refusal } from "../lib/api.js";
import { sortHand } from "../lib/cards.js";
import { el, loadStyles } from "../lib/dom.js";
import { cardRow, withCardTags } from "../lib/explanation.js";
import { number, t } from "../lib/i18n.js";
import { askCoach } from "../table/page.js";
import { closeSheet, openSheet, sheetButton } from "../table/sheet.js";

/** @import { Schemas, State } from "../table/types.js" */
/** @typedef {Schemas["Coaching"]} Coaching */

const styled = loadStyles(new URL("../../css/coach.css", import.meta.url));

/** A site that has said so once is asked only when the player asks. */
let isBusy = false;
let askedAt = "";

/** @param {number} deal @param {boolean} unasked @returns {Promise<Coaching>} */
async function ask(deal, unasked) {
  if (unasked && isBusy) return { status: "busy" };
  try {
    const answer = await askCoach(`/coaching/${deal}?unasked=${unasked}`);
    isBusy ||= answer.status === "busy";
    return answer;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { status: "busy" };
  }
}

/** Has the decisions so far judged, every other trick, so that few are left. @param {State} state */
export function workAhead({ deal, takers, phase }) {
  const moment = `${deal} ${Math.ceil(takers.length / 2)}`;
  if (phase !== "playing" || moment === askedAt) return;
  askedAt = moment;
  void ask(deal, true);
}

/** @param {HTMLElement} part @param {number} deal */
export async function fill(part, deal, unasked = true) {
  await styled;
  const hadFocus = part.contains(document.activeElement);
  part.replaceChildren(el("span", {}, t("Thinking…")));
  const { status, costliest } = await ask(deal, unasked);
  if (status !== "ready") {
    const words = unasked ? t("How did you play that deal?") : t("The coach is busy right now.");
    const again = sheetButton(t("Ask the coach"), () => fill(part, deal, false));
    part.replaceChildren(el("span", {}, words), again);
  } else if (costliest) {
    const points = number(Math.round(costliest.given_away * 10) / 10);
    const words = costliest.trick
      ? t("Your card in trick %(number)s costs %(points)s pts on average.", {
          number: costliest.trick,
          points,
        })
      : t("Your pass costs %(points)s pts on average.", { points });
    part.replaceChildren(
      el("span", {}, words),
      sheetButton(t("Why?"), () => showDecision(costliest)),
    );
  } else part.replaceChildren(el("span", {}, t("Well played: no clear mistake in that deal.")));
  if (hadFocus)
    (part.querySelector("button") ?? part.closest("dialog")?.querySelector("button"))?.focus();
}

/** @param {NonNullable<Coaching["costliest"]>} decision */
function showDecision({ trick, hand, on_table: down, cards, best, theme, explanation, mentioned }) {
  const row = (/** @type {string} */ label, /** @type {string[]} */ shown, lit = mentioned) =>
    shown.length > 0 && el("div", {}, el("dt", {}, label), el("dd", {}, cardRow(shown, lit)));
  openSheet("coach", {
    title: trick ? `${t("Trick %(number)s", { number: trick })} · ${theme}` : theme,
    summary: explanation,
    body: [
      el(
        "dl",
        { class: "coach-position" },
        row(t("On the table"), down),
        row(t("Your cards"), sortHand(hand)),
        row(t("You chose"), cards, []),
        row(t("Better"), best, []),
      ),
      el("p", { class: "explanation" }, withCardTags(explanation)),
    ],
    actions: [sheetButton(t("Got it"), () => closeSheet("coach"), "primary")],
  });
}
