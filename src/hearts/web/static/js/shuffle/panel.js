/** Checks a finished game's shuffle in this browser, and says what that shows. */

import { api } from "../lib/api.js";
import { cardTag, sortHand } from "../lib/cards.js";
import { el, icon, loadStyles } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { labelledNames } from "../lib/players.js";
import { keptFor } from "../lib/seating.js";
import { check } from "./check.js";

/** @import { GameRecord } from "./check.js" */

/**
 * @typedef {"passed" | "failed" | "unknown"} Outcome
 * @typedef {[Outcome, string]} Finding
 */

const ICONS = {
  passed: "M5 12.5l4.5 4.5L19 7",
  failed: "M6 6l12 12M18 6L6 18",
  unknown: "M8.5 8.5a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1.2-1.5 2.6M12 18.5v.1",
};

/** @param {HTMLElement} container @param {string} tableId @param {boolean} [hasSeat] */
export async function mountShuffleCheck(container, tableId, hasSeat = true) {
  const [record] = await Promise.all([
    api("GET", `/api/tables/${tableId}/record`),
    loadStyles(new URL("../../css/shuffle.css", import.meta.url)),
  ]);
  const kept = keptFor(tableId);
  // One who gave up their seat before the start has added nothing.
  const counts = hasSeat || kept?.randomness.some((own) => record.shuffle.randomness.includes(own));
  const findings = report(record, counts ? kept : undefined);
  const panel = el("div", { class: "shuffle-check", tabindex: -1 }, findings);
  container.replaceChildren(panel);
  panel.focus({ preventScroll: true });
}

/** @param {GameRecord & {set_deals: boolean}} record @param {ReturnType<typeof keptFor>} kept */
function report(record, kept) {
  if (record.set_deals) return [el("p", {}, t("These cards were set, not shuffled."))];
  if (!record.shuffle.secret) {
    return [el("p", {}, t("The shuffle can be checked once the game is over."))];
  }
  const result = check(record, kept);
  const found = [...ofRecord(result, record.deals.length), ...ofKept(result, record)];
  const has = (/** @type {Outcome} */ wanted) => found.some(([outcome]) => outcome === wanted);
  const verdict = has("failed") ? "failed" : has("unknown") ? "unknown" : "passed";
  const titles = {
    passed: t("The shuffle was fair"),
    failed: t("The shuffle fails the check"),
    unknown: t("The shuffle passes, as far as this browser can tell"),
  };
  const items = found.map(([outcome, text]) =>
    el("li", { "data-outcome": outcome }, icon(ICONS[outcome]), text),
  );
  return [
    el("h3", { "data-outcome": verdict }, titles[verdict]),
    el("ul", {}, items),
    result.seat >= 0 && hands(record, result.seat),
    values(record),
  ];
}

/** @param {ReturnType<typeof check>} result @param {number} deals @returns {Finding[]} */
function ofRecord({ secretMatches, onlyPeopleAdded, wrongDeal }, deals) {
  /** @type {Finding[]} */
  const found = [
    secretMatches
      ? ["passed", t("The server's secret matches its commitment.")]
      : ["failed", t("The server's secret does not match its commitment.")],
    wrongDeal
      ? ["failed", t("Deal %(deal)s does not follow from the secret.", { deal: wrongDeal })]
      : [
          "passed",
          tn(
            "Dealt again here, %(num)s deal comes out the same.",
            "Dealt again here, all %(num)s deals come out the same.",
            deals,
          ),
        ],
  ];
  if (!onlyPeopleAdded) found.push(["failed", t("Some of the randomness came from no player.")]);
  return found;
}

/** @param {ReturnType<typeof check>} result @param {GameRecord} record @returns {Finding[]} */
function ofKept({ commitmentKept, randomnessKept, seat }, { players, shuffle }) {
  if (commitmentKept === null) {
    return [
      ["unknown", t("This browser was not seated at the start, so it kept nothing to compare.")],
    ];
  }
  // Named, so that a bot cannot be passed off as a person who added randomness.
  const names = labelledNames(players)
    .filter((_, n) => n !== seat && shuffle.randomness[n])
    .join(", ");
  const used = names
    ? t("Every deal used this browser's randomness, and that of: %(names)s.", { names })
    : t("This browser's own randomness went into every deal.");
  return [
    commitmentKept
      ? ["passed", t("The commitment is the one that you got before sitting down.")]
      : ["failed", t("The commitment is not the one that you got before sitting down.")],
    randomnessKept ? ["passed", used] : ["failed", t("This browser's randomness was not used.")],
  ];
}

/** Only the player knows whether these are the cards that they saw.
 * @param {GameRecord} record @param {number} seat */
function hands(record, seat) {
  const rows = record.deals.flatMap((deal, n) => [
    el("dt", {}, t("Deal %(deal)s", { deal: n + 1 })),
    el("dd", { class: "dealt" }, sortHand(deal.hands[seat]).map(cardTag)),
  ]);
  return el("details", {}, el("summary", {}, t("The cards you were dealt")), el("dl", {}, rows));
}

/** @param {GameRecord} record */
function values({ shuffle, players }) {
  const added = labelledNames(players).map((name, seat) => [
    t("Randomness from %(name)s", { name }),
    shuffle.randomness[seat],
  ]);
  const rows = [[t("Commitment"), shuffle.commitment], [t("Secret"), shuffle.secret], ...added]
    .filter(([, value]) => value)
    .flatMap(([name, value]) => [el("dt", {}, name), el("dd", {}, el("code", {}, value))]);
  const how = t(
    "The server sealed a secret before you sat down. Your browser then added randomness that the server could not foresee, and every deal follows from both. So the server could not pick the cards. This does not show that nobody looked at them.",
  );
  return el(
    "details",
    {},
    el("summary", {}, t("How this works")),
    el("p", {}, how),
    el("dl", {}, rows),
  );
}
