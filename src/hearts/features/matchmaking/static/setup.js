/** The one form that sets up any table: who you play with, then only what matters for that. */

import { byId, el } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { prefetchTicket } from "../../../web/static/js/lib/seating.js";
import { getSetting, setSetting } from "../../../web/static/js/lib/settings.js";
import { chips, clockText, PACES, PLAYERS } from "../../../web/static/js/lib/words.js";
import { choice } from "../../../web/static/js/options/controls.js";
import * as fields from "../../../web/static/js/options/fields.js";
import { houseRulesField } from "../../../web/static/js/options/house-rules.js";
import { nameField } from "../../../web/static/js/options/player.js";
import { stakeField } from "../../../web/static/js/options/stake.js";
import { goToTable, savedPace } from "../../../web/static/js/site/open-table.js";
import { giveUpUnseenSeat, noteUnseenSeat } from "../../../web/static/js/waiting/unseen-seat.js";
import { keepDraft, restoreDraft, showAddress } from "./draft.js";
import { watchTables } from "./open-tables.js";

const form = byId("setup");
const start = byId("start");
const hasPublicTables = "public" in form.dataset;
const hasStakes = document.getElementById("chips") !== null;

/** @type {[string, string, string][]} */
const COMPANY = [
  ["bots", t("Bots"), t("They take the other seats, and never see your cards.")],
  ["friends", t("Friends"), t("You get a link and a code to share. Bots can fill empty seats.")],
  ["anyone", t("Anyone"), t("Other people who are on this site now.")],
];
const company = choice(
  t("Who do you want to play with?"),
  COMPANY.filter(([value]) => hasPublicTables || value !== "anyone"),
);
const ownTable = choice(t("How to meet them"), [
  [
    false,
    t("Quick match"),
    t("Sit with whoever is waiting, for a rated game. Bots take any empty seats."),
  ],
  [true, t("Public table"), t("Open a table that is listed for everyone, and start it yourself.")],
]);
const name = nameField();
const level = fields.levelField();
const pace = fields.paceField();
const clock = fields.clockField();
const hints = fields.hintsField();
const rules = houseRulesField();
const stake = stakeField();
const conditions = el("p", { class: "hint" });

/** What an address does not say. A stake lasts for a reload, but never into a later visit. */
const drafted = { name, level, pace, clock, hints, rules, stake };
/** @type {Record<string, Record<string, import("./draft.js").Field> | undefined>} */
const REMEMBERED = { bots: { level, rules }, friends: { clock, hints, rules } };
/** Until the player chooses some, each company brings the house rules of its last game. */
let rulesChosen = false;

function chosen() {
  const [bots, anyone] = [company.get() === "bots", company.get() === "anyone"];
  // Public and stake tables have a clock, the standard rules and no hints.
  const strict = anyone || stake.get() > 0;
  return { bots, anyone, strict, quick: anyone && !ownTable.get() };
}

function showChosen() {
  const { bots, anyone, strict, quick } = chosen();
  const staked = stake.get() > 0;
  level.allow((value) => !staked || fields.playsForStakes(value), "strong");
  clock.allow((seconds) => !strict || seconds !== null, fields.USUAL_CLOCK);
  ownTable.element.hidden = !anyone;
  name.element.hidden = byId("invited").hidden = bots;
  level.element.hidden = pace.element.hidden = !bots;
  clock.element.hidden = bots && !strict;
  hints.element.hidden = bots || strict;
  rules.element.hidden = strict;
  byId("more").hidden = quick;
  byId("folds").hidden = quick && !hasStakes;
  byId("more-chosen").textContent = [
    bots && t("Speed: %(speed)s", { speed: new Map(Object.entries(PACES)).get(pace.get()) ?? "" }),
    !clock.element.hidden && clockText(clock.get()),
    !hints.element.hidden && hints.get() && t("With hints"),
  ]
    .filter(Boolean)
    .join(" · ");
  if (hasStakes) byId("chips-chosen").textContent = staked ? chips(stake.get()) : "";
  conditions.hidden = !staked && (!anyone || quick);
  conditions.textContent = staked
    ? t("With a stake: the standard rules, a clock, no hints, and strong or master bots.")
    : t("At a public table: the standard rules, a clock and no hints.");
  start.textContent = bots
    ? t("Deal the cards")
    : quick
      ? t("Find me a game")
      : t("Open the table");
  if (hasPublicTables) watchTables(anyone);
}

function options() {
  const { bots, anyone, strict } = chosen();
  const players = strict ? PLAYERS.standard : Number(rules.get().players);
  return {
    ...(bots ? { bots: players - 1, level: level.get(), pace: pace.get() } : { public: anyone }),
    ...(!strict && { rules: rules.get(), hints: !bots && hints.get() }),
    clock: clock.element.hidden ? null : clock.get(),
    stake: stake.get(),
  };
}

/** @param {string} memory @returns {Record<string, any>} */
const lastTime = (memory) => getSetting(memory, {});

function recall() {
  company.set(form.dataset.opening ?? "bots");
  ownTable.set(new URLSearchParams(location.search).has("public"));
  level.set("casual");
  pace.set(savedPace());
  for (const [memory, controls] of Object.entries(REMEMBERED)) {
    const last = lastTime(memory);
    for (const [key, field] of Object.entries(controls ?? {}))
      if (key in last) field.set(last[key]);
  }
  recallRules();
}

const recallRules = () => rules.set(lastTime(company.get()).rules ?? {});

function remember() {
  const { bots, strict } = chosen();
  if (bots) setSetting("speed", pace.get());
  if (strict) return;
  rules.remember();
  const controls = Object.entries(REMEMBERED[company.get()] ?? {});
  setSetting(company.get(), Object.fromEntries(controls.map(([key, field]) => [key, field.get()])));
}

/** @param {Event} event */
function submit(event) {
  event.preventDefault();
  const { bots, quick } = chosen();
  remember();
  // Once saved it leaves the draft, or Back would undo a later change of name.
  const saveName = () => name.save().then(() => keepDraft(form, drafted));
  if (quick) goToTable(start, "/api/quick-match", { stake: stake.get() }, saveName, noteUnseenSeat);
  else goToTable(start, "/api/tables", options(), bots ? undefined : saveName);
}

byId("folds").before(company.element, ownTable.element, name.element, level.element);
byId("more-fields").append(pace.element, clock.element, hints.element);
byId("more").after(rules.element);
document.getElementById("chips-note")?.before(stake.element);
start.before(conditions);

recall();
if (location.hash === "#chips") document.getElementById("chips")?.setAttribute("open", "");
rulesChosen = restoreDraft(form, drafted);
if (!hasStakes) stake.set(0);
showChosen();
form.hidden = false;

rules.element.addEventListener("change", () => {
  rulesChosen = true;
});
company.element.addEventListener("change", () => rulesChosen || recallRules());
form.addEventListener("change", () => {
  showChosen();
  showAddress(form, company.get(), ownTable.get());
  keepDraft(form, drafted);
});
name.element.addEventListener("input", () => keepDraft(form, drafted));
form.addEventListener("toggle", () => keepDraft(form, drafted), { capture: true });
form.addEventListener("submit", submit);
prefetchTicket();
// This page was made while the seat was still theirs, and says so.
giveUpUnseenSeat().then((gaveUp) => gaveUp && location.reload());
