/** The cards entered so far, a row for each trick. Each leads to the moment before it. */

import { cardName, cardTag } from "../../../web/static/js/lib/cards.js";
import { byId, el, renderIfChanged } from "../../../web/static/js/lib/dom.js";
import { seatsFrom, WORDS } from "./page.js";
import { PASSING, RECEIVING } from "./steps.js";
import { makeToolbar } from "./toolbar.js";
import { tags } from "./values.js";

/** @import { Deal } from "./page.js" */

/** @param {(step: number) => void} goTo */
export function createTricks(goTo) {
  const element = byId("tricks");
  const setStop = makeToolbar(element);

  /** @param {number} step @param {string | null} label @param {...(Node | string)} children */
  const button = (step, label, ...children) =>
    el(
      "button",
      { type: "button", "data-step": step, "aria-label": label, onclick: () => goTo(step) },
      ...children,
    );

  /** @param {Deal} deal */
  function passRow({ passed, received }) {
    /** @param {number} step @param {string} words @param {string[]} cards */
    const half = (step, words, cards) =>
      cards.length > 0 && button(step, null, el("small", {}, words), tags(cards));
    return el(
      "div",
      { class: "pass-row" },
      half(PASSING, WORDS.passed, passed),
      half(RECEIVING, WORDS.received, received),
    );
  }

  /** @param {Deal} deal @param {string[]} names @param {number} trick from 0 */
  function trickRow(deal, names, trick) {
    const first = trick * names.length;
    const plays = deal.plays.slice(first, first + names.length);
    const nextLeader = deal.plays[first + names.length]?.seat ?? deal.winning;
    const taker = plays.length === names.length ? nextLeader : null;
    const cells = seatsFrom(deal).map((seat) => {
      const at = plays.findIndex((play) => play.seat === seat);
      if (at < 0) return el("span");
      const label = `${WORDS.trick} ${trick + 1}, ${names[seat]}: ${cardName(plays[at].card)}`;
      const said = [label, at === 0 && WORDS.led, seat === taker && WORDS.took].filter(Boolean);
      const cell = button(first + at, said.join(", "), cardTag(plays[at].card));
      cell.classList.toggle("took", seat === taker);
      cell.classList.toggle("led", at === 0);
      return cell;
    });
    return el("div", {}, el("span", { "aria-hidden": true }, trick + 1), cells);
  }

  /** @param {Deal} deal @param {number} step @param {string[]} names */
  return function draw(deal, step, names) {
    const tricks = Math.ceil(deal.plays.length / names.length);
    element.style.setProperty("--seats", `${names.length}`);
    byId("history").hidden = tricks === 0 && deal.passed.length === 0;
    byId("tricks-key").hidden = tricks === 0;
    const headings = seatsFrom(deal).map((seat) => el("bdi", {}, names[seat]));
    renderIfChanged(element, [deal.seat, deal.passed, deal.received, deal.plays, names], () => [
      deal.passed.length > 0 && passRow(deal),
      tricks > 0 && el("div", { class: "headings", "aria-hidden": true }, el("span"), headings),
      ...Array.from({ length: tricks }, (_, trick) => trickRow(deal, names, trick)),
    ]);
    for (const cell of element.querySelectorAll("button")) {
      cell.setAttribute("aria-current", `${Number(cell.dataset.step) === step}`);
      cell.classList.toggle("ahead", Number(cell.dataset.step) > step);
    }
    if (!element.contains(document.activeElement))
      setStop(element.querySelector('[aria-current="true"]'));
  };
}
