/** A seat's name plate, with its clock, its speech bubble and the backs of its cards. */

import { cardTag, suitIcon } from "../lib/cards.js";
import { el, nameTag, renderIfChanged } from "../lib/dom.js";
import { number, t, tn } from "../lib/i18n.js";
import { avatar, spriteIcon } from "../lib/icons.js";
import { isLongName, points, unit } from "../lib/players.js";

/** @import { BoardSeat, Countdown } from "./types.js" */

const LONG_TOTAL = 2;

/** @param {string} place */
export function createSeat(place) {
  const [portrait, who, total, taken, absence] = [
    "portrait",
    "who",
    "total",
    "taken",
    "absence",
  ].map((name) => el("div", { class: name }));
  const [backs, bubble] = ["backs", "bubble"].map((name) =>
    el("div", { class: name, "aria-hidden": true }),
  );
  const digits = el("b");
  const dial = el("div", { class: "dial", role: "timer", hidden: true }, digits);
  const plate = el("div", { class: "plate" }, portrait, dial, who, total, taken, absence);
  const element = el("div", { class: `seat ${place}`, role: "group" }, backs, plate, bubble);

  /** @param {BoardSeat} seat @param {number} index @param {boolean} isPartner */
  function draw(seat, index, isPartner) {
    const { name, subtitle, says, total: figure } = seat;
    element.setAttribute("aria-label", seat.label ?? name);
    element.classList.toggle("deciding", Boolean(seat.deciding));
    element.classList.toggle("long-name", isLongName(name));
    element.classList.toggle("long-total", `${figure ?? ""}`.length > LONG_TOTAL);
    renderIfChanged(portrait, [index, name, seat.avatar], () => [
      seat.avatar && avatar(index, { name, bot: seat.avatar === "bot" }),
    ]);
    renderIfChanged(who, [name, subtitle, isPartner], () => [
      nameTag(name, { class: "name" }),
      subtitle && el("span", { class: "level" }, subtitle),
      isPartner && el("span", { class: "partner" }, t("Partner")),
    ]);
    renderIfChanged(total, [figure], () =>
      figure === undefined
        ? []
        : [
            el("b", { "aria-hidden": true }, number(figure)),
            el("small", { "aria-hidden": true }, unit(figure)),
            el("span", { class: "visually-hidden" }, points(figure)),
          ],
    );
    renderIfChanged(taken, [seat.passed, seat.taken], () => takenLine(seat));
    renderIfChanged(absence, [seat.absence], () => [seat.absence]);
    renderIfChanged(bubble, [says], () => [says && el("bdi", {}, says)]);
    drawBacks(backs, Array.isArray(seat.hand) ? 0 : seat.hand);
  }

  /** @param {Countdown | null} countdown */
  function setClock(countdown) {
    dial.hidden = !countdown;
    if (!countdown) return;
    digits.textContent = `${countdown.seconds}`;
    dial.classList.toggle("long", countdown.seconds > 99);
    dial.classList.toggle("urgent", countdown.urgent);
    dial.style.setProperty("--left", `${countdown.share}turn`);
  }

  /** Where its cards come from and go to. */
  const spot = () => portrait.getBoundingClientRect();
  return { element, taken, draw, setClock, spot };
}

/** @param {BoardSeat} seat */
function takenLine({ passed, taken }) {
  if (passed !== undefined) return passed ? [spriteIcon("check"), t("Passed")] : [t("Choosing…")];
  if (taken === undefined) return [];
  if (!Array.isArray(taken)) return [el("span", { class: taken !== 0 && "bad" }, points(taken))];
  const hearts = taken.filter((card) => card[1] === "H").length;
  const tag = {
    class: hearts ? "card-tag" : "no-hearts",
    "data-suit": "H",
    role: "img",
    "aria-label": tn("%(num)s heart taken", "%(num)s hearts taken", hearts),
  };
  const others = taken.filter((card) => card[1] !== "H");
  return [el("span", tag, suitIcon("H"), `×${hearts}`), ...others.map(cardTag)];
}

/** @param {HTMLElement} fan @param {number} count */
function drawBacks(fan, count) {
  while (fan.childElementCount > count) fan.lastElementChild?.remove();
  while (fan.childElementCount < count) {
    const back = el("i");
    back.style.setProperty("--index", `${fan.childElementCount}`);
    fan.append(back);
  }
  fan.style.setProperty("--count", `${count}`);
}
