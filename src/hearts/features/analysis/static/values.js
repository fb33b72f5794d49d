/** Asks the coach about the position on show, and lists the moves. */

import { api, Refusal } from "../../../web/static/js/lib/api.js";
import { cardTag, sortHand } from "../../../web/static/js/lib/cards.js";
import { byId, el } from "../../../web/static/js/lib/dom.js";
import { fill, language } from "../../../web/static/js/lib/i18n.js";
import { onPress, WORDS } from "./page.js";

/** @import { Move } from "./page.js" */
/** @typedef {{position: string, names?: string[], cards: string[]}} Question */

/** Someone who steps quickly past a position should not set off its analysis. */
const SETTLE_MS = 150;
/** In points: the cost that fills a bar, unless some move costs more. */
const FULL_BAR = 4;

const format = new Intl.NumberFormat(language, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});
const tenths = (/** @type {number} */ value) => format.format(value).replace("-", "−");
const same = (/** @type {string[]} */ a, /** @type {string[]} */ b) =>
  `${sortHand(a)}` === `${sortHand(b)}`;

/** @param {string[]} cards */
export const tags = (cards) => el("span", { class: "tags" }, sortHand(cards).map(cardTag));

/**
 * @param {(marks: {best: string[], mentioned: string[]}) => void} onMarks
 * @param {(cards: string[]) => void} onPlay @param {() => boolean} hasPartner
 */
export function createValues(onMarks, onPlay, hasPartner) {
  /** @type {Map<string, Move[]>} */
  const answers = new Map();
  /** @type {Question | null} */
  let wanted = null;
  /** @type {string[]} */
  let focused = [];
  let isAsking = false;
  let timer = 0;

  /** @param {Question | null} question @param {string[]} [move] the one to explain first */
  function show(question, move = []) {
    focused = move;
    wanted = question;
    byId("values").hidden = !question;
    clearTimeout(timer);
    const moves = answers.get(JSON.stringify(question));
    draw(moves ?? []);
    if (question && !moves) timer = setTimeout(ask, SETTLE_MS);
  }

  /** One question at a time, and then only the latest. */
  async function ask() {
    const question = wanted;
    const key = JSON.stringify(question);
    if (isAsking || !question || answers.has(key)) return;
    isAsking = true;
    try {
      answers.set(key, (await api("POST", "/api/analysis", question, { guest: false })).choices);
      if (key === JSON.stringify(wanted)) draw(answers.get(key) ?? []);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (key === JSON.stringify(wanted)) draw([], error);
    } finally {
      isAsking = false;
    }
    if (key !== JSON.stringify(wanted)) await ask();
  }

  /** @param {Move[]} moves @param {Refusal} [refusal] */
  function draw(moves, refusal) {
    const [best] = moves;
    byId("thinking").hidden = Boolean(best ?? refusal);
    byId("ask-again").hidden = !refusal;
    byId("values-note").hidden = !best;
    byId("advice").classList.toggle("bad", Boolean(refusal));
    byId("advice").replaceChildren(
      ...(best
        ? [el("strong", {}, WORDS.bestMove, " ", tags(best.cards)), " ", best.explanation]
        : [refusal?.message ?? ""]),
    );
    const scale = Math.max(FULL_BAR, ...moves.map((move) => move.cost));
    byId("moves").replaceChildren(...moves.map((move) => row(move, best, scale)));
    light(best, moves.find((move) => same(move.cards, focused)) ?? best);
  }

  /** @param {Move} [best] @param {Move} [explained] */
  const light = (best, explained) =>
    onMarks({ best: best?.cards ?? [], mentioned: explained?.mentions ?? [] });

  /** @param {Move} move @param {Move} best @param {number} scale */
  function row(move, best, scale) {
    const { cards, cost, noise, expected, explanation } = move;
    const bar = el("span", { class: "bar" });
    bar.style.width = `${(100 * cost) / scale}%`;
    const costs =
      tenths(cost) === tenths(0) ? WORDS.asGood : fill(WORDS.cost, { cost: tenths(cost) });
    const figures = [
      fill(hasPartner() ? WORDS.figuresOfPair : WORDS.figures, { expected: tenths(expected) }),
      noise > 0 && fill(WORDS.noise, { noise: tenths(noise) }),
    ];
    const details = el(
      "details",
      { open: same(cards, focused) },
      el(
        "summary",
        { onclick: choose },
        tags(cards),
        el("span", { class: "gauge" }, bar),
        el("span", { class: "cost" }, move === best ? WORDS.best : costs),
      ),
      el(
        "div",
        { class: "stack" },
        move !== best && el("p", {}, explanation),
        el("p", { class: "hint" }, figures.filter(Boolean).join(" ")),
        el(
          "button",
          { class: "button", type: "button", onclick: () => onPlay(cards) },
          cards.length > 1 ? WORDS.pass : WORDS.play,
        ),
      ),
    );

    /** Only one is open, as the board lights the cards of one explanation. */
    function choose() {
      for (const other of byId("moves").querySelectorAll("details"))
        if (other !== details) other.open = false;
      light(best, details.open ? best : move);
    }

    const kind = move === best ? "best" : cost > Math.max(noise, 1) && "worse";
    return el("li", { class: kind, "data-cards": cards.join() }, details);
  }

  onPress("ask-again", () => {
    byId("prompt").focus();
    show(wanted, focused);
  });
  return { show };
}
