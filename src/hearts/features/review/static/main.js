/** The review page. Its address always names the seat and the moment on show. */

import { createBoard } from "../../../web/static/js/board/board.js";
import { applyDeckSetting } from "../../../web/static/js/lib/cards.js";
import { byId, el } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { labelledNames } from "../../../web/static/js/lib/players.js";
import { sharedUrl, shareLink } from "../../../web/static/js/lib/share.js";
import { watchTextSize } from "../../../web/static/js/lib/text-size.js";
import { openSetDeal } from "../../../web/static/js/site/open-table.js";
import { boardValue } from "./board.js";
import { chancesChart } from "./chances.js";
import { chart } from "./chart.js";
import { choicesTable, coachComment, describeStep } from "./commentary.js";
import { onKeys, onSwipe } from "./gestures.js";
import { pollReview } from "./polling.js";
import {
  isSeatsMove,
  lastStep,
  momentOf,
  nextMove,
  nextStep,
  positionAt,
  trickOf,
} from "./steps.js";
import { costliestList, costliestOf, dealSummary, luckList } from "./summary.js";
import { adviceOf, dealName, trickName } from "./words.js";

/** @import {Decision, Figures, Game, SeatReview, Moment} from "./types.js" */

/** Safari throws if the address changes more than about three times a second. */
const ADDRESS_DELAY_MS = 400;

const table = `/tables/${byId("review").dataset.table}`;
/** @type {Game} */
const game = JSON.parse(byId("review").dataset.game ?? "");
const seatPicker = /** @type {HTMLSelectElement} */ (byId("seat"));
const board = createBoard(byId("board"), {
  marks: {
    passed: t("passed"),
    best: t("best"),
    down: t("on the table"),
    latest: "",
    mentioned: "",
  },
});
const names = labelledNames(game.players);

/** @param {string} name @param {number} low @param {number} high */
function numberInAddress(name, low, high) {
  const value = Number.parseInt(new URLSearchParams(location.search).get(name) ?? "", 10);
  return value >= low && value <= high ? value : undefined;
}

let seat = numberInAddress("seat", 0, names.length - 1) ?? game.seat;
/** @type {Moment} */
let moment = {
  deal: numberInAddress("deal", 1, game.deals.length) ?? 1,
  step: numberInAddress("step", 0, lastStep(game)) ?? 0,
};
/** @type {SeatReview} */
let review = { done: 0, decisions: [], deals: [], whole: null };
/** Until the reader or the address picks a moment, the page is on its way to the worst move. */
let hasPicked = new URLSearchParams(location.search).has("deal");
/** Why the review is not coming, if it is not. */
let hindrance = "";
let stopPolling = () => {};
let addressTimer = 0;

/** Where each button, and its key, leads from here. */
const STEPPERS = [
  { id: "previous-move", key: "Shift+ArrowLeft", to: () => nextMove(game, moment, -1, seat) },
  { id: "previous-card", key: "ArrowLeft", to: () => nextStep(game, moment, -1) },
  { id: "next-card", key: "ArrowRight", to: () => nextStep(game, moment, 1) },
  { id: "next-move", key: "Shift+ArrowRight", to: () => nextMove(game, moment, 1, seat) },
];

const dealButtons = game.deals.map((_, index) =>
  el("button", { type: "button", onclick: () => goTo({ deal: index + 1, step: 0 }) }),
);

const address = () => `${table}/review?seat=${seat}&deal=${moment.deal}&step=${moment.step}`;

/** @param {Moment | undefined} to */
function goTo(to) {
  if (!to) return;
  hasPicked = true;
  const newDeal = to.deal !== moment.deal;
  moment = to;
  if (newDeal) showDeals();
  showMoment();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(keepAddress, ADDRESS_DELAY_MS);
}

function keepAddress() {
  history.replaceState(null, "", sitePath(address()));
  for (const link of document.querySelectorAll("a.language-switch"))
    link.setAttribute("href", sitePath(`${address()}&lang=${link.getAttribute("lang")}`));
}

/** @param {Decision} decision */
function jumpTo(decision) {
  goTo(momentOf(game, decision, seat));
  byId("moment").focus({ preventScroll: true });
  byId("board").scrollIntoView({ block: "nearest" });
}

function showMoment() {
  const deal = game.deals[moment.deal - 1];
  const trick = trickOf(game, moment.step);
  const decisions = review.decisions.filter((each) => each.deal === moment.deal);
  const moved = isSeatsMove(game, moment, seat);
  const decision = moved ? decisions.find((each) => each.trick === trick) : undefined;
  const choice = decision?.verdict === "forced" ? undefined : decision;
  const waiting = () =>
    el(
      "p",
      { class: "hint" },
      hindrance
        ? t("The coach has not judged this deal.")
        : t("The coach is still studying this deal…"),
    );

  const best = choice ? adviceOf(choice) : [];
  board.set(boardValue(game, moment, names, seat, best, choice?.why?.cards ?? []));
  byId("moment").textContent = `${dealName(moment.deal)} · ${trickName(trick)}`;
  byId("story").replaceChildren(...describeStep(deal, moment.step, names, seat, game.sides));
  if (moved) byId("story").append(decision ? coachComment(decision) : waiting());
  byId("choices").replaceChildren(...(choice ? [choicesTable(choice)] : []));
  byId("retry").hidden = !choice;
  const toBoard = document.getElementById("analyse");
  toBoard?.toggleAttribute("hidden", !choice);
  if (choice)
    toBoard?.setAttribute(
      "href",
      sitePath(`/analysis?${new URLSearchParams(positionAt(game, moment, seat))}`),
    );
  byId("chart").replaceChildren(
    decisions.length
      ? chart(decisions, deal.scores[seat], deal.dealt[seat].length, trick, (picked) =>
          goTo(momentOf(game, picked, seat)),
        )
      : waiting(),
  );
  for (const { id, to } of STEPPERS) byId(id).setAttribute("aria-disabled", String(!to()));
}

function showDeals() {
  dealButtons.forEach((button, index) => {
    button.replaceChildren(...dealSummary(game, index + 1, seat, review.decisions));
    button.setAttribute("aria-current", String(index + 1 === moment.deal));
  });
  const pick = (/** @type {number} */ deal) => goTo({ deal, step: 0 });
  document
    .getElementById("chances")
    ?.replaceChildren(...chancesChart(game, names, seat, moment.deal, pick));
  showLuck();
  const [strip, current] = [byId("deals"), dealButtons[moment.deal - 1]];
  strip.scrollLeft = current.offsetLeft - (strip.clientWidth - current.offsetWidth) / 2;
}

function showLuck() {
  const deal = game.deals.length > 1 && review.deals[moment.deal - 1];
  /** @type {[string, Figures][]} */
  const rows = [];
  if (review.whole) rows.push([t("The game"), review.whole]);
  if (deal) rows.push([dealName(moment.deal), deal]);
  byId("luck-panel").hidden = rows.length === 0;
  byId("luck").replaceChildren(luckList(rows));
}

/** @param {SeatReview} news @param {string} trouble @param {boolean} gaveUp */
function showReview(news, trouble, gaveUp) {
  const before = review.done;
  const total = game.deals.length;
  const troubleChanged = trouble !== hindrance;
  review = news;
  hindrance = trouble;
  byId("ask-again").hidden = !gaveUp;
  byId("progress").hidden = news.done === total;
  byId("progress").setAttribute("value", String(news.done));
  if (troubleChanged) byId("trouble").textContent = trouble;
  const costliest = news.whole && costliestOf(news.decisions);
  byId("costliest").replaceChildren(
    costliest
      ? costliestList(costliest, jumpTo)
      : t("Deals studied: %(done)s of %(total)s", { done: news.done, total }),
  );
  if (costliest?.length && !hasPicked) goTo(momentOf(game, costliest[0], seat));
  if (news.done !== before) showDeals();
  if (troubleChanged || (before < moment.deal && moment.deal <= news.done)) showMoment();
}

function reviewSeat() {
  stopPolling();
  stopPolling = pollReview(`/api${table}/review/${seat}`, showReview);
  showDeals();
}

function retry() {
  const from = { deal: moment.deal, seat, trick: trickOf(game, moment.step) };
  return openSetDeal(byId("retry"), `/api${table}/replays`, from);
}

applyDeckSetting();
watchTextSize();
byId("deals").append(...dealButtons);
seatPicker.append(...names.map((name, value) => el("option", { value }, name)));
seatPicker.value = String(seat);
seatPicker.addEventListener("change", () => {
  seat = Number(seatPicker.value);
  reviewSeat();
  goTo(moment);
});
for (const { id, to } of STEPPERS) byId(id).addEventListener("click", () => goTo(to()));
onKeys(Object.fromEntries(STEPPERS.map(({ key, to }) => [key, () => goTo(to())])));
onSwipe(byId("board"), (way) => goTo(nextStep(game, moment, way)));
byId("ask-again").addEventListener("click", reviewSeat);
byId("retry").addEventListener("click", retry);
byId("share-review").addEventListener("click", () =>
  shareLink(sharedUrl(address()).href, t("Look at this game of Hearts.")),
);
byId("share-deal").addEventListener("click", () =>
  shareLink(
    sharedUrl(`${table}/deals/${moment.deal}?seat=${seat}`).href,
    t("Can you do better with these cards?"),
  ),
);
reviewSeat();
showMoment();
