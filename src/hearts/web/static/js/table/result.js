/** The end of the game: places, chips, and what to do next. */

import { api } from "../lib/api.js";
import { el, renderIfChanged } from "../lib/dom.js";
import { number, signed, t } from "../lib/i18n.js";
import { avatar } from "../lib/icons.js";
import { unit } from "../lib/players.js";
import { takeSeat } from "../lib/seating.js";
import { preference } from "../lib/settings.js";
import { chips } from "../lib/words.js";
import { call, format, hooks, tableId, tablePath } from "./page.js";
import { scoreTable } from "./scores.js";
import { closeSheet, loadingLine, openSheet, sheetButton } from "./sheet.js";
import { sound } from "./sound.js";
import { otherPeople, seatsFromViewer } from "./state.js";
import * as words from "./wording.js";

/** @import { State } from "./types.js" */

/** @param {State} state @param {{justEnded?: boolean}} [when] */
export function showResult(state, { justEnded = false } = {}) {
  const { result, seat, options } = state;
  if (!result) return;
  for (const stale of ["scores", "peek"]) closeSheet(stale);
  if (justEnded && seat !== null && result.places[seat] === 1) sound("fanfare");
  const { title, line, nextLevel = "casual" } = hooks.result?.(state) ?? {};
  const offer = el("p", { class: "callout", role: "status" });
  openSheet("result", {
    title: title ?? words.verdict(state),
    summary: words.figuresInWords(state, state.totals),
    body: [
      !title && format.name && el("p", {}, el("span", { class: "badge" }, format.name)),
      line,
      ranking(state, result),
      seat !== null && options.stake > 0 && loadingLine(() => balance(result.chips[seat])),
      offer,
      ...recordLinks(),
      state.scores.length > 1 && scoreTable(state),
    ],
    actions: [
      el("a", { class: "button", href: `/tables/${tableId}/review` }, t("Review")),
      nextGameButton(state, nextLevel),
    ],
    draw(state) {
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
      avatar(seat, state.seats[seat]),
      el(
        "span",
        { class: "player" },
        el("bdi", {}, words.nameOf(state, seat)),
        el("small", {}, note),
      ),
      el(
        "span",
        { class: "figures" },
        el("b", {}, `${number(state.totals[seat])} ${unit(state.totals[seat])}`),
        state.options.stake > 0 &&
          el("small", { class: won < 0 ? "bad" : "good" }, (won > 0 ? "+" : "") + chips(won)),
      ),
    );
  };
  return el("ol", { class: "places" }, order.map(row));
}

/** @param {number} won */
async function balance(won) {
  const me = await api("GET", "/api/me");
  const figures = { change: signed(won), balance: chips(me.chips) };
  return t("This game: %(change)s. You now have %(balance)s.", figures);
}

/** @param {State} state */
function rematchOffer(state) {
  if (!state.next || format.single_deal) return [];
  if (state.seat === null) {
    return [el("a", { href: `/tables/${state.next}` }, t("Watch the rematch"))];
  }
  return [otherPeople(state).length > 0 && t("A rematch is waiting for you.")];
}

/** @param {State} state @param {string} level of the bots, where there is no rematch */
function nextGameButton(state, level) {
  /** @param {Parameters<typeof takeSeat>} request */
  const sitAndOpen = async (...request) => location.assign((await takeSeat(...request)).url);
  if (state.seat !== null && !format.single_deal) {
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
  const game = { bots: state.seats.length - 1, level, pace: preference("speed") };
  return sheetButton(t("Play now"), () => sitAndOpen("/api/tables", game), "primary");
}

function recordLinks() {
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
    format.shuffled && sheetButton(t("Check the shuffle"), checkShuffle, "quiet"),
    el("a", { class: "button quiet", ...record }, t("Download the record")),
    el("a", { class: "button quiet", href: "/" }, t("Home")),
  );
  return [links, check];
}
