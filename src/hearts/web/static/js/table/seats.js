/** The four name plates: who sits there, their score, what they have taken, and their clock. */

import { cardTag, suitIcon } from "../lib/cards.js";
import { byId, el, renderIfChanged } from "../lib/dom.js";
import { number, t, tn } from "../lib/i18n.js";
import { avatar, spriteIcon } from "../lib/icons.js";
import { isDeciding, isUnderway, placeOf, SEATS } from "./state.js";
import { view } from "./view.js";
import { botLabel, isLongName, labelOf, nameOf, points, unit } from "./wording.js";

/** @import { State } from "./types.js" */

const HAND_SIZE = 13;
const LONG_TOTAL = 2;

/** @param {State} state @param {number} seat */
export const plateOf = (state, seat) => byId(placeOf(state, seat));

/** @param {State} state @param {number} seat @param {string} part a class in the plate */
export const partOf = (state, seat, part) =>
  /** @type {HTMLElement} */ (plateOf(state, seat).querySelector(`.${part}`));

/** @param {State} state */
export function drawSeats(state) {
  for (const seat of SEATS) {
    const part = (/** @type {string} */ name) => partOf(state, seat, name);
    const plate = plateOf(state, seat);
    const name = nameOf(state, seat);
    const bot = botLabel(state, seat);
    const absence = absenceOf(state, seat);
    plate.setAttribute("aria-label", labelOf(state, seat));
    plate.classList.toggle("deciding", isDeciding(state, seat));
    plate.classList.toggle("long-name", isLongName(name));
    plate.classList.toggle("long-total", `${state.totals[seat]}`.length > LONG_TOTAL);
    renderIfChanged(part("portrait"), [seat, name], () => [avatar(state, seat)]);
    renderIfChanged(part("who"), [name, bot], () => [
      el("bdi", { class: "name" }, name),
      bot && el("span", { class: "level" }, bot),
    ]);
    renderIfChanged(part("total"), state.totals[seat], () => [
      el("b", { "aria-hidden": true }, number(state.totals[seat])),
      el("small", { "aria-hidden": true }, unit(state.totals[seat])),
      el("span", { class: "visually-hidden" }, points(state.totals[seat])),
    ]);
    renderIfChanged(part("absence"), absence, () => [absence]);
    drawTaken(part("taken"), state, seat);
    drawBacks(part("backs"), state, seat);
  }
}

/** @param {State} state @param {number} seat */
function absenceOf(state, seat) {
  const holder = state.seats[seat];
  if (!holder || !isUnderway(state)) return null;
  if (holder.joining) return t("Friend joining");
  if (holder.left) return t("Left · bot plays");
  if (holder.away) return t("Away · bot plays");
  return view.disconnected.includes(seat) ? t("Offline") : null;
}

/** @param {HTMLElement} line @param {State} state @param {number} seat */
function drawTaken(line, state, seat) {
  if (state.phase === "passing") {
    const choosing = state.choosing.includes(seat);
    return renderIfChanged(line, choosing, () =>
      choosing ? [t("Choosing…")] : [spriteIcon("check"), t("Passed")],
    );
  }
  const taken = state.taken[seat] ?? [];
  const hearts = taken.filter((card) => card[1] === "H").length;
  renderIfChanged(line, taken, () => [
    el(
      "span",
      {
        class: hearts ? "card-tag" : "no-hearts",
        "data-suit": "H",
        role: "img",
        "aria-label": tn("%(num)s heart taken", "%(num)s hearts taken", hearts),
      },
      suitIcon("H"),
      `×${hearts}`,
    ),
    ...taken.filter((card) => card[1] !== "H").map(cardTag),
  ]);
}

/** A fan of as many backs as the seat holds. @param {HTMLElement} fan @param {State} state @param {number} seat */
function drawBacks(fan, state, seat) {
  const played = state.plays.filter((play) => play.seat === seat).length;
  const count = seat === state.seat || !isUnderway(state) ? 0 : HAND_SIZE - played;
  while (fan.childElementCount > count) fan.lastElementChild?.remove();
  while (fan.childElementCount < count) {
    const back = el("i");
    back.style.setProperty("--index", `${fan.childElementCount}`);
    fan.append(back);
  }
  fan.style.setProperty("--count", `${count}`);
}
