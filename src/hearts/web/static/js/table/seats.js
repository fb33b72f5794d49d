/** The four name plates: who sits there, their score, what they have taken, and their clock. */

import { cardTag, suitIcon } from "../lib/cards.js";
import { byId, el } from "../lib/dom.js";
import { number, t, tn } from "../lib/i18n.js";
import { avatar, glyph } from "../lib/icons.js";
import { isDeciding, isUnderway, placeOf, SEATS } from "./state.js";
import { refill, view } from "./view.js";
import { botLabel, isLongName, labelOf, nameOf, points, unit } from "./wording.js";

/** @import { State } from "./types.js" */

const HAND_SIZE = 13;
const LONG_TOTAL = 2;

/** @param {State} scene @param {number} seat */
export const plateOf = (scene, seat) => byId(placeOf(scene, seat));

/** @param {State} scene @param {number} seat @param {string} part a class in the plate */
export const partOf = (scene, seat, part) =>
  /** @type {HTMLElement} */ (plateOf(scene, seat).querySelector(`.${part}`));

/** @param {State} scene */
export function drawSeats(scene) {
  for (const seat of SEATS) {
    const part = (/** @type {string} */ name) => partOf(scene, seat, name);
    const plate = plateOf(scene, seat);
    const name = nameOf(scene, seat);
    const bot = botLabel(scene, seat);
    const absence = absenceOf(scene, seat);
    plate.setAttribute("aria-label", labelOf(scene, seat));
    plate.classList.toggle("deciding", isDeciding(scene, seat));
    plate.classList.toggle("long-name", isLongName(name));
    plate.classList.toggle("long-total", `${scene.totals[seat]}`.length > LONG_TOTAL);
    refill(part("portrait"), [seat, name], () => [avatar(scene, seat)]);
    refill(part("who"), [name, bot], () => [
      el("bdi", { class: "name" }, name),
      bot && el("span", { class: "level" }, bot),
    ]);
    refill(part("total"), scene.totals[seat], () => [
      el("b", { "aria-hidden": true }, number(scene.totals[seat])),
      el("small", { "aria-hidden": true }, unit(scene.totals[seat])),
      el("span", { class: "visually-hidden" }, points(scene.totals[seat])),
    ]);
    refill(part("absence"), absence, () => [absence]);
    drawTaken(part("taken"), scene, seat);
    drawBacks(part("backs"), scene, seat);
  }
}

/** @param {State} scene @param {number} seat */
function absenceOf(scene, seat) {
  const holder = scene.seats[seat];
  if (!holder || !isUnderway(scene)) return null;
  if (holder.joining) return t("Friend joining");
  if (holder.left) return t("Left · bot plays");
  if (holder.away) return t("Away · bot plays");
  return view.disconnected.includes(seat) ? t("Offline") : null;
}

/** @param {HTMLElement} line @param {State} scene @param {number} seat */
function drawTaken(line, scene, seat) {
  if (scene.phase === "passing") {
    const choosing = scene.choosing.includes(seat);
    return refill(line, choosing, () =>
      choosing ? [t("Choosing…")] : [glyph("check"), t("Passed")],
    );
  }
  const taken = scene.taken[seat] ?? [];
  const hearts = taken.filter((card) => card[1] === "H").length;
  refill(line, taken, () => [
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

/** A fan of as many backs as the seat holds. @param {HTMLElement} fan @param {State} scene @param {number} seat */
function drawBacks(fan, scene, seat) {
  const played = scene.plays.filter((play) => play.seat === seat).length;
  const count = seat === scene.seat || !isUnderway(scene) ? 0 : HAND_SIZE - played;
  while (fan.childElementCount > count) fan.lastElementChild?.remove();
  while (fan.childElementCount < count) {
    const back = el("i");
    back.style.setProperty("--index", `${fan.childElementCount}`);
    fan.append(back);
  }
  fan.style.setProperty("--count", `${count}`);
}
