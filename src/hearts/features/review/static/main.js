/** The review page. Its address always names the seat and the place on show. */

import { byId, el } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { seatName } from "../../../web/static/js/lib/players.js";
import { sharedUrl, shareLink } from "../../../web/static/js/lib/share.js";
import { openSetDeal } from "../../../web/static/js/site/set-deal.js";
import { showBoard } from "./board.js";
import { chart } from "./chart.js";
import { choicesTable, happening, opinion } from "./commentary.js";
import { onKeys, onSwipe } from "./gestures.js";
import { followJudging } from "./polling.js";
import { isMove, LAST_STEP, nextMove, nextStep, placeOf, trickOf } from "./steps.js";
import { costliestList, dealSummary } from "./summary.js";
import { dealName, trickName } from "./words.js";

/** @import {Decision, Game, Judgement, Place} from "./types.js" */

/** Safari throws if the address changes more than about three times a second. */
const ADDRESS_DELAY_MS = 400;

const table = `/tables/${byId("review").dataset.table}`;
/** @type {Game} */
const game = JSON.parse(byId("review").dataset.game ?? "");
const seatPicker = /** @type {HTMLSelectElement} */ (byId("seat"));
const names = game.players.map((player, seat) => seatName(seat, player));

/** @param {string} name @param {number} low @param {number} high */
function asked(name, low, high) {
  const value = Number.parseInt(new URLSearchParams(location.search).get(name) ?? "", 10);
  return value >= low && value <= high ? value : undefined;
}

let seat = asked("seat", 0, 3) ?? game.seat;
/** @type {Place} */
let place = {
  deal: asked("deal", 1, game.deals.length) ?? 1,
  step: asked("step", 0, LAST_STEP) ?? 0,
};
/** @type {Judgement} */
let judgement = { done: 0, decisions: [], costliest: null };
let stopJudging = () => {};
let addressTimer = 0;

/** Where each button, and its key, leads from here. */
const STEPPERS = [
  { id: "previous-move", key: "Shift+ArrowLeft", to: () => nextMove(game, place, -1, seat) },
  { id: "previous-card", key: "ArrowLeft", to: () => nextStep(game, place, -1) },
  { id: "next-card", key: "ArrowRight", to: () => nextStep(game, place, 1) },
  { id: "next-move", key: "Shift+ArrowRight", to: () => nextMove(game, place, 1, seat) },
];

const dealButtons = game.deals.map((_, index) =>
  el("button", { type: "button", onclick: () => go({ deal: index + 1, step: 0 }) }),
);

const address = () => `${table}/review?seat=${seat}&deal=${place.deal}&step=${place.step}`;

/** @param {Place | undefined} to */
function go(to) {
  if (!to) return;
  const newDeal = to.deal !== place.deal;
  place = to;
  if (newDeal) showDeals();
  showPlace();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(keepAddress, ADDRESS_DELAY_MS);
}

function keepAddress() {
  history.replaceState(null, "", address());
  for (const link of document.querySelectorAll("a.language-switch"))
    link.setAttribute("href", `${address()}&lang=${link.getAttribute("lang")}`);
}

/** @param {Decision} decision */
function jumpTo(decision) {
  go(placeOf(game, decision, seat));
  byId("moment").focus({ preventScroll: true });
  byId("board").scrollIntoView({ block: "nearest" });
}

function showPlace() {
  const deal = game.deals[place.deal - 1];
  const trick = trickOf(place.step);
  const decisions = judgement.decisions.filter((each) => each.deal === place.deal);
  const moved = isMove(game, place, seat);
  const decision = moved ? decisions.find((each) => each.trick === trick) : undefined;
  const choice = decision?.verdict === "forced" ? undefined : decision;
  const waiting = () => el("p", { class: "hint" }, t("The coach is still studying this deal…"));

  showBoard(deal, place.step, names, seat, choice?.best ?? []);
  byId("moment").textContent = `${dealName(place.deal)} · ${trickName(trick)}`;
  byId("story").replaceChildren(...happening(deal, place.step, names, seat));
  if (moved) byId("story").append(decision ? opinion(decision) : waiting());
  byId("choices").replaceChildren(...(choice ? [choicesTable(choice)] : []));
  byId("retry").hidden = !choice;
  byId("chart").replaceChildren(
    decisions.length
      ? chart(decisions, deal.scores[seat], trick, (picked) => go(placeOf(game, picked, seat)))
      : waiting(),
  );
  for (const { id, to } of STEPPERS) byId(id).setAttribute("aria-disabled", String(!to()));
}

function showDeals() {
  dealButtons.forEach((button, index) => {
    button.replaceChildren(...dealSummary(game, index + 1, seat, judgement.decisions));
    button.setAttribute("aria-current", String(index + 1 === place.deal));
  });
  const [strip, current] = [byId("deals"), dealButtons[place.deal - 1]];
  strip.scrollLeft = current.offsetLeft - (strip.clientWidth - current.offsetWidth) / 2;
}

/** @param {Judgement} news @param {string} trouble */
function showJudgement(news, trouble) {
  const before = judgement.done;
  const total = game.deals.length;
  judgement = news;
  byId("progress").hidden = news.done === total;
  byId("progress").setAttribute("value", String(news.done));
  if (byId("trouble").textContent !== trouble) byId("trouble").textContent = trouble;
  byId("costliest").replaceChildren(
    news.costliest
      ? costliestList(news.costliest, jumpTo)
      : t("Deals studied: %(done)s of %(total)s", { done: news.done, total }),
  );
  if (news.done !== before) showDeals();
  if (before < place.deal && place.deal <= news.done) showPlace();
}

function judgeSeat() {
  stopJudging();
  stopJudging = followJudging(`/api${table}/review/${seat}`, showJudgement);
  showDeals();
}

function retry() {
  const from = { deal: place.deal, seat, trick: trickOf(place.step) };
  return openSetDeal(byId("retry"), `/api${table}/replays`, from);
}

byId("deals").append(...dealButtons);
seatPicker.append(...names.map((name, value) => el("option", { value }, name)));
seatPicker.value = String(seat);
seatPicker.addEventListener("change", () => {
  seat = Number(seatPicker.value);
  judgeSeat();
  go(place);
});
for (const { id, to } of STEPPERS) byId(id).addEventListener("click", () => go(to()));
onKeys(Object.fromEntries(STEPPERS.map(({ key, to }) => [key, () => go(to())])));
onSwipe(byId("board"), (way) => go(nextStep(game, place, way)));
byId("retry").addEventListener("click", retry);
byId("share-review").addEventListener("click", () =>
  shareLink(sharedUrl(address()).href, t("Look at this game of Hearts.")),
);
byId("share-deal").addEventListener("click", () =>
  shareLink(
    sharedUrl(`${table}/deals/${place.deal}?seat=${seat}`).href,
    t("Can you do better with these cards?"),
  ),
);
judgeSeat();
showPlace();
