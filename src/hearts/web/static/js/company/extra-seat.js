/** One more seat, for a friend who finds the table full: asking for it, and the host's answer. */

import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { takeSeat } from "../lib/seating.js";
import { getForTab, setForTab } from "../lib/tab.js";
import { PLAYERS } from "../lib/words.js";
import { call, tablePath } from "../table/page.js";
import { closeSheet, openSheet, sheetButton } from "../table/sheet.js";
import { isUnderway } from "../table/state.js";

/** @import { Format } from "../table/page.js" */
/** @import { Prompt } from "../table/prompt.js" */
/** @import { State } from "../table/types.js" */

/** The id under which this tab asked for a seat. @returns {string | null} */
export const askerId = () => getForTab("extra-asker");

/** @param {State} state */
export const isAsking = (state) => state.seat === null && state.extra_asker?.id === askerId();

/** @param {State} state @param {Format} format */
export const mayAskForSeat = (state, format) =>
  state.seat === null &&
  state.host !== null &&
  !state.removed &&
  !state.extra_asker &&
  state.seats.every(Boolean) &&
  state.seats.length < PLAYERS.highest &&
  state.options.stake === 0 &&
  format.latecomers &&
  !format.public;

/** @param {{save(): Promise<void>}} name */
export async function askForSeat(name) {
  await name.save();
  const { extra_asker: asker } = await call("POST", "/extra-seat");
  setForTab("extra-asker", asker?.id);
}

/** True once, if this tab has followed the others here from a smaller table. @param {State} state */
export function cameFromSmaller({ id, seats }) {
  const moved = getForTab("moved");
  if (moved?.to !== id) return false;
  setForTab("moved", null);
  return moved.seats < seats.length;
}

/** What another seat changes. @param {State} state */
export function extraTerms({ seats, pairs }) {
  const num = seats.length + 1;
  return pairs
    ? t("The game will be for %(num)s players, without partners.", { num })
    : t("The game will be for %(num)s players.", { num });
}

/** @param {State} state */
const requestAt = (state) =>
  state.seat !== null && state.seat === state.host && isUnderway(state) && state.extra_asker;

/** What the host of a game under way is told. @param {State} state */
export function extraRequestText(state) {
  const asker = requestAt(state);
  return asker ? t("%(name)s would like to play too.", { name: asker.name ?? "" }) : null;
}

/** @param {State} state @returns {Prompt["action"]} */
export function extraAnswer(state) {
  const asker = requestAt(state);
  return asker ? { label: t("Answer"), run: () => askHost(state, asker.id) } : undefined;
}

/** @param {State} state @param {string} asker */
function askHost(state, asker) {
  const refuse = () => call("DELETE", "/extra-seat");
  // The table then closes, and everyone follows it to the new one.
  const agree = () => takeSeat(`${tablePath}/extra-seat`, { asker }, undefined, "PUT");
  openSheet("answer", {
    title: t("Add a seat?"),
    body: [
      el("p", { class: "callout" }, extraRequestText(state)),
      el(
        "p",
        {},
        t("This game ends with no result, and a new one starts."),
        " ",
        extraTerms(state),
      ),
    ],
    actions: [sheetButton(t("Say no"), refuse), sheetButton(t("Start again"), agree, "primary")],
    draw: (now) => now.extra_asker?.id === asker || closeSheet("answer"),
  });
}
