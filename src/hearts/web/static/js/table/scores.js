/** The score sheet: a row for each deal, and the totals. */

import { byId, el, nameTag, renderIfChanged } from "../lib/dom.js";
import { number, signed, t, tn } from "../lib/i18n.js";
import { avatar, spriteIcon } from "../lib/icons.js";
import { rulesLine } from "../lib/words.js";
import { coachingOf } from "./coaching.js";
import { format, hooks } from "./page.js";
import { closeSheet, openSheet, sheetButton } from "./sheet.js";
import { isSun, sidesFromViewer } from "./state.js";
import { botLabel, figuresInWords, labelOf, ordinal, shotTheMoon } from "./wording.js";

/** @import { State } from "./types.js" */

/** What each place pays, in stakes. @type {number[]} */
const PAYOUTS = JSON.parse(byId("table").dataset.payouts ?? "[]");

/** "1st +150 · 2nd +50 · …" @param {State} state */
export const payouts = ({ options }) =>
  PAYOUTS.map((times, index) => `${ordinal(index + 1)}\u00a0${signed(times * options.stake)}`).join(
    " · ",
  );

/** How the game ends, how else it differs from the standard, and what it pays. @param {State} state */
export function goalAndPayouts(state) {
  const { stake, rules, deals } = state.options;
  const goal = deals
    ? tn("This table plays %(num)s deal.", "This table plays %(num)s deals.", deals)
    : format.single_deal || rules.target === 1
      ? t("One deal. The lowest score wins.")
      : t("The game ends at %(target)s points. The lowest total wins.", { target: rules.target });
  const differences = rulesLine({ ...rules, target: undefined });
  return [
    el("p", { class: "hint" }, goal),
    differences !== "" && el("p", { class: "hint" }, differences),
    stake > 0 && el("p", { class: "hint" }, t("Chips: %(payouts)s", { payouts: payouts(state) })),
  ];
}

/** @param {State} state @param {number[]} side */
const faces = (state, side) =>
  el(
    "span",
    { class: "faces" },
    side.map((seat) => avatar(seat, state.seats[seat])),
  );

/** @param {State} state */
export function scoreTable(state) {
  const sides = sidesFromViewer(state);
  const lowest = Math.min(...state.totals);
  const stoodIn = state.scores.some((_, index) => state.stood_in[index]?.length);
  const names = (/** @type {number[]} */ side) =>
    side.flatMap((seat) => [nameTag(labelOf(state, seat)), el("small", {}, botLabel(state, seat))]);
  const heading = (/** @type {number[]} */ side) =>
    el("th", { scope: "col" }, faces(state, side), names(side));
  const keyLine = (/** @type {number[]} */ side) =>
    el("p", {}, faces(state, side), el("span", {}, names(side)), number(state.totals[side[0]]));
  const deals = state.scores.map((row, index) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, index + 1),
      sides.map((side) => {
        const shot = side.some((seat) => seat === state.moons[index]);
        const [mark, meaning] = isSun(row) ? ["sun", t("sun")] : ["moon", t("moon")];
        const cell = scoreCell(row[side[0]], shot && mark, meaning);
        if (side.some((seat) => state.stood_in[index]?.includes(seat)))
          cell.append(...stoodInMark());
        return cell;
      }),
    ),
  );
  const totals = sides.map(([seat]) => {
    const leads = state.scores.length > 0 && state.totals[seat] === lowest;
    return scoreCell(state.totals[seat], leads && "crown", t("first place"));
  });
  return el(
    "table",
    { class: "score-table", "data-columns": sides.length },
    el(
      "caption",
      {},
      el("div", { class: "score-key", "aria-hidden": true }, sides.map(keyLine)),
      stoodIn && el("p", { class: "hint" }, `* ${t("A bot played for them in that deal.")}`),
    ),
    el("thead", {}, el("tr", {}, el("th", { scope: "col" }, t("Deal")), sides.map(heading))),
    el("tbody", {}, deals),
    el("tfoot", {}, el("tr", {}, el("th", { scope: "row" }, t("Total")), totals)),
  );
}

/** @param {number} value @param {string | false} mark an icon @param {string} meaning */
function scoreCell(value, mark, meaning) {
  const note = mark
    ? [spriteIcon(mark), el("span", { class: "visually-hidden" }, `${meaning}, `)]
    : [];
  return el("td", {}, note, number(value));
}

const stoodInMark = () => [
  el("span", { class: "footnote", "aria-hidden": true }, "*"),
  el("span", { class: "visually-hidden" }, `, ${t("A bot played")}`),
];

/** Of the latest deal. @param {State} state @param {number} seat who shot it */
export function moonLine(state, seat) {
  const sun = isSun(state.scores[state.scores.length - 1]);
  const words = shotTheMoon(state, seat, sun);
  return el("p", { class: "moon-line" }, spriteIcon(sun ? "sun" : "moon"), words);
}

/** The sheet on request. */
export function showScores() {
  const contents = el("div", { class: "stack" });
  openSheet("scores", {
    title: t("Scoreboard"),
    body: [contents],
    draw: (state) =>
      renderIfChanged(contents, [state.scores, state.seats], () => [
        scoreTable(state),
        ...goalAndPayouts(state),
      ]),
  });
  showLatestRow("scores");
}

/** The sheet after a deal. @param {State} state */
export function showDealScores(state) {
  for (const stale of ["scores", "peek"]) closeSheet(stale);
  const deal = state.scores.length;
  const moon = state.moons[deal - 1] ?? null;
  const sheet = openSheet("deal", {
    title: t("After deal %(deal)s", { deal }),
    summary: t("This deal. %(scores)s Totals. %(totals)s", {
      scores: figuresInWords(state, state.scores[deal - 1]),
      totals: figuresInWords(state, state.totals),
    }),
    body: [
      moon !== null && moonLine(state, moon),
      scoreTable(state),
      coachingOf(state),
      hooks.afterDeal?.(state),
      ...goalAndPayouts(state),
    ],
    actions: [sheetButton(t("Continue"), () => closeSheet("deal"), "primary")],
  });
  showLatestRow("deal");
  return sheet;
}

/** @param {string} name of a sheet */
function showLatestRow(name) {
  document.querySelector(`#${name}-sheet tfoot`)?.scrollIntoView({ block: "nearest" });
}
