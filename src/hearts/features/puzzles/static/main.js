/** The puzzle page: look through the tricks, play a card, and see why it was right or wrong. */

import { createBoard } from "../../../web/static/js/board/board.js";
import { api, showRefusal } from "../../../web/static/js/lib/api.js";
import { applyDeckSetting } from "../../../web/static/js/lib/cards.js";
import { byId } from "../../../web/static/js/lib/dom.js";
import { signed, t } from "../../../web/static/js/lib/i18n.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { preference } from "../../../web/static/js/lib/settings.js";
import { sharedUrl, shareLink } from "../../../web/static/js/lib/share.js";
import { houseRules } from "../../../web/static/js/lib/words.js";
import { barredBecause } from "../../../web/static/js/table/wording.js";
import { boardValue } from "./board.js";
import { about, comparison, wrongCard } from "./result.js";

/** @import { Puzzle, Result } from "./types.js" */

const { dataset } = byId("puzzle");
/** @type {Puzzle} */
const puzzle = JSON.parse(dataset.puzzle ?? "");
/** @type {string[]} */
const names = JSON.parse(dataset.names ?? "");
const now = puzzle.tricks.length - 1;
const board = createBoard(byId("board"), {
  handHelp: "hand-help",
  marks: {
    selected: "",
    best: t("best"),
    worse: t("worse"),
    mentioned: "",
    darkened: t("can't be played"),
  },
  onTap: (card, { touch }) => choose(card, touch),
});

let trick = now;
/** Lifted before the answer, and the one explained after it. */
let chosen = "";
let isSending = false;
/** @type {Result | null} */
let result = null;

/** @param {string} card @param {boolean} touch a finger may have missed its mark */
function choose(card, touch) {
  if (isSending) return;
  if (trick !== now) return showTrick(now);
  if (!puzzle.legal.includes(card)) {
    board.shake(card);
    return draw(barredBecause(puzzle.barred));
  }
  const isSure = !touch || card === chosen || preference("oneTap");
  chosen = card;
  if (isSure && !result) answer(card).catch(showRefusal);
  draw();
}

/** @param {string} card */
async function answer(card) {
  isSending = true;
  /** @type {Result} */
  const told = await api("POST", `/api/puzzles/${puzzle.id}/answers`, { cards: [card] }).finally(
    () => {
      isSending = false;
    },
  );
  // Under the puzzle's own address, as `/puzzles` now gives the next one.
  history.replaceState({ card, told }, "", sitePath(`/puzzles/${puzzle.id}${location.search}`));
  showResult(told);
  byId("rating").textContent = `${told.rating}`;
  byId("verdict").focus({ preventScroll: true });
  byId("next").scrollIntoView({ block: "nearest" });
}

/** @param {Result} told */
function showResult(told) {
  result = told;
  trick = now;
  draw();
  byId("verdict").textContent = told.solved ? t("That's the one!") : t("There was a better card.");
  byId("verdict").className = told.solved ? "good" : "bad";
  byId("about").textContent = about(told);
  byId("rating-change").textContent = told.rating_change === null ? "" : signed(told.rating_change);
  byId("rating-change").className = byId("verdict").className;
  byId("result").hidden = false;
  if (told.rating_change !== null) document.getElementById("tried")?.remove();
}

/** @param {number} index */
function showTrick(index) {
  trick = Math.min(Math.max(index, 0), now);
  draw();
}

function prompt() {
  const number = trick + 1;
  if (trick !== now) return t("Looking back at trick %(number)s", { number });
  if (result) return t("Trick %(number)s", { number });
  if (chosen && !isSending) return t("Tap it again to play it.");
  return puzzle.tricks[now].plays.length
    ? t("Trick %(number)s. Find the best card.", { number })
    : t("Trick %(number)s. Find the best lead.", { number });
}

/** @param {string} [notice] in place of the prompt */
function draw(notice) {
  const wrong = result && wrongCard(result, chosen);
  const mentioned = wrong?.mentions ?? [];
  const marks = {
    selected: result ? [] : [chosen],
    best: result?.right ?? [],
    worse: wrong ? [wrong.card] : [],
    mentioned,
  };
  board.set(boardValue(puzzle, names, trick, marks));
  byId("prompt").textContent = notice ?? prompt();
  byId("earlier").setAttribute("aria-disabled", `${trick === 0}`);
  byId("later").setAttribute("aria-disabled", `${trick === now}`);
  if (result) byId("why").replaceChildren(...comparison(result, chosen));
  for (const tag of document.querySelectorAll("[data-mentions]"))
    tag.classList.toggle("mentioned", mentioned.includes(tag.getAttribute("data-mentions") ?? ""));
}

const rules = new Intl.ListFormat(document.documentElement.lang).format(houseRules(puzzle.rules));
byId("house-rules").textContent = t("House rules: %(rules)s.", { rules });
byId("house-rules").hidden = !rules;
byId("earlier").addEventListener("click", () => showTrick(trick - 1));
byId("later").addEventListener("click", () => showTrick(trick + 1));
document
  .getElementById("share")
  ?.addEventListener("click", () =>
    shareLink(sharedUrl(`/puzzles/${puzzle.id}`).href, t("Can you find the best card?")),
  );
applyDeckSetting();
// A reload, or Back, finds the answer.
chosen = history.state?.card ?? "";
if (history.state?.told) showResult(history.state.told);
else draw();
