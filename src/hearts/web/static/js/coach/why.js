/** Why the suggested move, and why not another. */

import { cardName, cardTag, sortHand } from "../lib/cards.js";
import { el, loadStyles } from "../lib/dom.js";
import { cardRow, withCardTags } from "../lib/explanation.js";
import { t } from "../lib/i18n.js";
import { notifyRefusal } from "../table/notices.js";
import { askCoach } from "../table/page.js";
import { closeSheet, openSheet, sheetButton } from "../table/sheet.js";
import { awaits } from "../table/state.js";
import { update, view, watch } from "../table/view.js";

/** @import { Hint, State } from "../table/types.js" */

const styled = loadStyles(new URL("../../css/coach.css", import.meta.url));

/** @param {State} state @param {string[]} advised */
export async function showWhy(state, advised) {
  await styled;
  const text = el("p", { class: "explanation", role: "status" });
  const others = advised.length > 1 ? [] : state.legal.filter((card) => card !== advised[0]);
  const buttons = sortHand(others).map((card) =>
    el(
      "button",
      { type: "button", value: card, "aria-label": cardName(card), onclick: () => ask([card]) },
      cardTag(card),
    ),
  );
  let asked = 0;

  /** @param {Hint} hint */
  function show({ explanation, reason, instead, mentioned }) {
    text.replaceChildren(
      ...withCardTags(explanation ?? `${reason} ${t("The coach is busy right now.")}`),
    );
    for (const button of buttons)
      button.setAttribute("aria-pressed", `${button.getAttribute("value") === instead?.[0]}`);
    update({ mentioned });
  }

  /** @param {string[]} instead */
  async function ask(instead) {
    const mine = ++asked;
    text.replaceChildren(t("Thinking…"));
    try {
      const query = `suggested=${advised}${instead.length ? `&instead=${instead}` : ""}`;
      const hint = await askCoach(`/hint?${query}`);
      if (mine === asked && text.isConnected) show(hint);
    } catch (error) {
      text.replaceChildren();
      notifyRefusal(error);
    }
  }

  openSheet("coach", {
    title: t("Why?"),
    body: [
      el("p", {}, `${t("Hint")}: `, cardRow(advised)),
      text,
      buttons.length > 1 &&
        el("fieldset", { class: "coach-others" }, el("legend", {}, t("Compare with")), buttons),
    ],
    actions: [sheetButton(t("Got it"), () => closeSheet("coach"), "primary")],
  });
  const stopWatching = watch((now) => {
    if (awaits(now, { ...state, cards: [] })) return;
    stopWatching();
    closeSheet("coach");
    update({ mentioned: [] });
  });

  // Whoever has picked other cards since the hint wants to hear about those.
  const picked = view.selected.length === advised.length ? view.selected : advised;
  if (!picked.every((card) => advised.includes(card))) await ask(picked);
  else if (view.hint?.cards === advised && view.hint.explanation) show(view.hint);
  else await ask([]);
}
