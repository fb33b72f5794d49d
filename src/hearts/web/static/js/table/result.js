/** The end of the game: places, chips, and what to do next. */

import { api, showRefusal } from "../lib/api.js";
import { el, renderIfChanged } from "../lib/dom.js";
import { number, signed, t } from "../lib/i18n.js";
import { avatar } from "../lib/icons.js";
import { takeSeat } from "../lib/seating.js";
import { preference } from "../lib/settings.js";
import { chips } from "../lib/words.js";
import { call, tableId, tablePath } from "./page.js";
import { scoreTable } from "./scores.js";
import { closeSheet, openSheet, sheetButton } from "./sheet.js";
import { sound } from "./sound.js";
import { isLearner, isSingleDeal, otherPeople, seatsFromViewer } from "./state.js";
import { view } from "./view.js";
import * as words from "./wording.js";

/** @import { State } from "./types.js" */

const PAR_POLL_MS = 1000;

/** @param {State} state @param {{justEnded?: boolean}} [when] */
export function showResult(state, { justEnded = false } = {}) {
  const { result, seat, options } = state;
  if (!result) return;
  for (const stale of ["scores", "peek"]) closeSheet(stale);
  if (justEnded && seat !== null && result.places[seat] === 1) sound("fanfare");
  const mark = !isLearner(state) && words.originMark(state);
  const guide = el("p", { role: "status" });
  const offer = el("p", { class: "callout", role: "status" });
  openSheet("result", {
    title: isLearner(state) ? t("Lesson complete") : words.verdict(state),
    summary: words.figuresInWords(state, state.totals),
    body: [
      mark && el("p", {}, el("span", { class: "badge" }, mark)),
      guide,
      seat !== null && options.origin === "daily" && loadingLine(againstPar),
      ranking(state, result),
      seat !== null && options.stake > 0 && loadingLine(() => balance(result.chips[seat])),
      offer,
      ...recordLinks(state),
      state.scores.length > 1 && scoreTable(state),
    ],
    actions: [
      el("a", { class: "button", href: `/tables/${tableId}/review` }, t("Review")),
      nextGameButton(state),
    ],
    draw(state) {
      renderIfChanged(guide, view.lesson, () => [view.lesson?.text]);
      renderIfChanged(offer, state.next, () => rematchOffer(state));
    },
  });
}

/** @param {State} state @param {{places: number[], chips: number[]}} result */
function ranking(state, result) {
  const order = seatsFromViewer(state).sort((a, b) => result.places[a] - result.places[b]);
  const row = (/** @type {number} */ seat) => {
    const won = result.chips[seat];
    const note = seat === state.seat ? t("You") : words.botLabel(state, seat);
    return el(
      "li",
      { class: `place-${result.places[seat]}` },
      el("b", { class: "rank" }, words.ordinal(result.places[seat])),
      avatar(state, seat),
      el(
        "span",
        { class: "player" },
        el("bdi", {}, words.nameOf(state, seat)),
        el("small", {}, note),
      ),
      el(
        "span",
        { class: "figures" },
        el("b", {}, `${number(state.totals[seat])} ${words.unit(state.totals[seat])}`),
        state.options.stake > 0 &&
          el("small", { class: won < 0 ? "bad" : "good" }, (won > 0 ? "+" : "") + chips(won)),
      ),
    );
  };
  return el("ol", { class: "places" }, order.map(row));
}

/** A line that fills when the server answers. @param {() => Promise<string>} load */
function loadingLine(load) {
  const line = el("p", { class: "callout", role: "status" }, "…");
  load().then(
    (text) => line.replaceChildren(text),
    (error) => {
      line.remove();
      showRefusal(error);
    },
  );
  return line;
}

/** @param {number} won */
async function balance(won) {
  const me = await api("GET", "/api/me");
  const figures = { change: signed(won), balance: chips(me.chips) };
  return t("This game: %(change)s. You now have %(balance)s.", figures);
}

/** Par may take the server a few seconds. @returns {Promise<string>} */
async function againstPar() {
  const { score, par } = await call("GET", "/daily");
  if (par === null) {
    await new Promise((resolve) => setTimeout(resolve, PAR_POLL_MS));
    return againstPar();
  }
  const figures = t("You scored %(score)s. Par is %(par)s.", {
    score: number(score),
    par: number(par),
  });
  if (score === par) return `${figures} ${t("You matched the master bot.")}`;
  return `${figures} ${score < par ? t("You beat the master bot!") : t("Try again tomorrow.")}`;
}

/** @param {State} state */
function rematchOffer(state) {
  if (!state.next || isSingleDeal(state)) return [];
  if (state.seat === null) {
    return [el("a", { href: `/tables/${state.next}` }, t("Watch the rematch"))];
  }
  return [otherPeople(state).length > 0 && t("A rematch is waiting for you.")];
}

/** @param {State} state */
function nextGameButton(state) {
  /** @param {Parameters<typeof takeSeat>} request */
  const sitAndOpen = async (...request) => location.assign((await takeSeat(...request)).url);
  if (state.seat !== null && !isSingleDeal(state)) {
    const rematch = async () => {
      // A rematch on offer has its commitment already, which must be seen before sitting.
      const { next } = await call("GET", "");
      await sitAndOpen(
        `${tablePath}/rematch`,
        {},
        next ? await api("GET", `/api/tables/${next}`) : undefined,
      );
    };
    return sheetButton(t("Rematch"), rematch, "primary");
  }
  const level = isLearner(state) ? "easy" : "casual";
  const game = { bots: 3, level, pace: preference("speed") };
  return sheetButton(t("Play now"), () => sitAndOpen("/api/tables", game), "primary");
}

/** @param {State} state */
function recordLinks(state) {
  const check = el("div", { hidden: true });
  const checkShuffle = async () => {
    const { mountShuffleCheck } = await import("../shuffle/panel.js");
    check.hidden = false;
    check.replaceChildren();
    await mountShuffleCheck(check, tableId);
    check.scrollIntoView({ block: "nearest" });
  };
  const record = { href: `${tablePath}/record`, download: `hearts-${tableId}.json` };
  const links = el(
    "div",
    { class: "sheet-links" },
    state.options.origin === "shuffle" &&
      sheetButton(t("Check the shuffle"), checkShuffle, "quiet"),
    el("a", { class: "button quiet", ...record }, t("Download the record")),
    el("a", { class: "button quiet", href: "/" }, t("Home")),
  );
  return [links, check];
}
