/** The end of the game: places, chips, and what to do next. */

import { api } from "../lib/api.js";
import { byId, el, nameTag, renderIfChanged } from "../lib/dom.js";
import { number, signed, t } from "../lib/i18n.js";
import { avatar } from "../lib/icons.js";
import { sitePath } from "../lib/paths.js";
import { unit } from "../lib/players.js";
import { takeSeat } from "../lib/seating.js";
import { preference } from "../lib/settings.js";
import { chips } from "../lib/words.js";
import { coachingOf } from "./coaching.js";
import { format, hooks, queue, tableId, tablePath } from "./page.js";
import { rematchPart } from "./rematch.js";
import { moonLine, scoreTable } from "./scores.js";
import { closeSheet, loadingLine, openSheet, sheetButton } from "./sheet.js";
import { sound } from "./sound.js";
import { sidesFromViewer } from "./state.js";
import * as words from "./wording.js";

/** @import { State } from "./types.js" */

/** How the game went for the viewer. @param {State} state */
export const verdictOn = (state) =>
  hooks.verdict?.(state) ?? {
    title: words.verdict(state),
    won:
      state.seat !== null &&
      state.result?.places[state.seat] === 1 &&
      !words.isMostlyBot(state, state.seat),
  };

/** @param {State} state @param {{justEnded?: boolean}} [when] */
export function showResult(state, { justEnded = false } = {}) {
  const { result, seat, options } = state;
  if (!result) return;
  for (const stale of ["scores", "peek"]) closeSheet(stale);
  const { title, won } = verdictOn(state);
  if (justEnded && won) sound("fanfare");
  // A longer game has its moons in the table of scores.
  const moon = state.moons.length === 1 ? state.moons[0] : null;
  const { line, nextLevel = "casual", actions } = hooks.result?.(state) ?? {};
  const rematch = rematchPart(state);
  openSheet("result", {
    title,
    summary: words.figuresInWords(state, state.totals),
    body: [
      format.name && el("p", {}, el("span", { class: "badge" }, format.name)),
      moon !== null && moonLine(state, moon),
      line,
      ranking(state, result),
      seat !== null && options.stake > 0 && loadingLine(() => balance(result.chips[seat])),
      seat !== null && format.public && !format.name && loadingLine(ratingChange),
      ...(actions ? [] : [rematch.offer, ...featureParts(state)]),
      coachingOf(state),
      ...(actions ? [] : recordLinks()),
      state.scores.length > 1 && scoreTable(state),
    ],
    actions: actions ?? [
      el("a", { class: "button", href: `/tables/${tableId}/review` }, t("Review")),
      rematch.button ?? newGameButton(state, nextLevel),
    ],
    draw(now) {
      const latest = verdictOn(now).title;
      renderIfChanged(byId("result-sheet-title"), latest, () => [latest]);
      if (!actions) rematch.draw(now);
    },
  });
}

/** @param {State} state @param {{places: number[], chips: number[]}} result */
function ranking(state, result) {
  const order = sidesFromViewer(state).sort(([a], [b]) => result.places[a] - result.places[b]);
  const player = (/** @type {number} */ seat) => [
    avatar(seat, state.seats[seat]),
    el(
      "span",
      { class: "player" },
      nameTag(words.nameOf(state, seat)),
      el("small", {}, seat === state.seat ? t("You") : words.botLabel(state, seat)),
      el("small", {}, words.stoodInLabel(state, seat)),
    ),
  ];
  const row = (/** @type {number[]} */ side) => {
    const [seat] = side;
    const won = result.chips[seat];
    return el(
      "li",
      { class: `place-${result.places[seat]}` },
      el("b", { class: "rank" }, words.ordinal(result.places[seat])),
      side.flatMap(player),
      el(
        "span",
        { class: "figures" },
        el("b", {}, `${number(state.totals[seat])} ${unit(state.totals[seat])}`),
        state.options.stake > 0 &&
          el("small", { class: won < 0 ? "bad" : "good" }, (won > 0 ? "+" : "") + chips(won)),
      ),
    );
  };
  return el("ol", { class: state.pairs ? "places pairs" : "places" }, order.map(row));
}

async function ratingChange() {
  const { rating, change, explanation } = await api("GET", `${tablePath}/rating`);
  if (rating === null) return explanation;
  const line = change
    ? t("Your rating: %(rating)s (%(change)s).", { rating, change: signed(change) })
    : t("Your rating stays at %(rating)s.", { rating });
  return `${line} ${explanation}`;
}

/** @param {number} won */
async function balance(won) {
  const me = await api("GET", "/api/me");
  const figures = { change: signed(won), balance: chips(me.chips) };
  return t("This game: %(change)s. You now have %(balance)s.", figures);
}

/** @param {State} state @param {string} level of the bots */
function newGameButton({ seats }, level) {
  const rules = { players: seats.length };
  const game = { bots: seats.length - 1, rules, level, pace: preference("speed") };
  const play = async () => location.assign(sitePath((await takeSeat("/api/tables", game)).url));
  return sheetButton(t("Play now"), play, "primary");
}

/** What features add after a game between several people. @param {State} state */
function featureParts(state) {
  const people = state.seats.filter((seat) => seat && !seat.bot);
  if (state.seat === null || people.length < 2 || format.script) return [];
  return (byId("table").dataset.resultScripts?.match(/\S+/g) ?? []).map((script) => {
    const part = el("div", { hidden: true });
    import(script)
      .then(({ resultPart }) => resultPart(state))
      .then((made) => made && part.replaceWith(made))
      .catch(() => part.remove());
    return part;
  });
}

function recordLinks() {
  const check = el("div", { hidden: true });
  const checkShuffle = async () => {
    const { mountShuffleCheck } = await import("../shuffle/panel.js");
    check.hidden = false;
    check.replaceChildren();
    await mountShuffleCheck(check, tableId, queue.latest?.seat !== null);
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
