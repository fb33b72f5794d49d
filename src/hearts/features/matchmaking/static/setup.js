/** The form that sets up a game, against bots or with friends. */

import { byId, el } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { prefetchTicket } from "../../../web/static/js/lib/seating.js";
import { getSetting, setSetting } from "../../../web/static/js/lib/settings.js";
import { choice } from "../../../web/static/js/options/controls.js";
import * as fields from "../../../web/static/js/options/fields.js";
import { houseRulesField } from "../../../web/static/js/options/house-rules.js";
import { nameField } from "../../../web/static/js/options/player.js";
import { stakeField } from "../../../web/static/js/options/stake.js";
import { goToTable, savedPace } from "../../../web/static/js/site/open-table.js";

const form = byId("setup");
const start = byId("start");
const withFriends = "friends" in form.dataset;
const memory = withFriends ? "friends" : "bots";

const name = nameField();
const open = choice(t("Who can sit down"), [
  [false, t("Only those I invite"), t("Only people with the link or the code.")],
  [true, t("Anyone"), t("The table is listed for everyone on this site.")],
]);
const level = fields.levelField();
const pace = fields.paceField();
const stake = stakeField();
const clock = fields.clockField();
const hints = fields.hintsField();
const rules = houseRulesField();
const strictNote = el("p", { class: "hint" });

/** Public and stake tables have a clock, the standard rules and no hints. */
const isStrict = () => open.get() || stake.get() > 0;

function reconcile() {
  const strict = isStrict();
  level.allow((value) => !stake.get() || fields.playsForStakes(value), "strong");
  clock.allow((seconds) => !strict || seconds !== null, fields.USUAL_CLOCK);
  clock.element.hidden = !strict && !withFriends;
  hints.element.hidden = rules.element.hidden = strict;
  strictNote.hidden = !strict;
  strictNote.textContent = stake.get()
    ? t("With a stake: the standard rules, a clock, no hints, and strong or master bots.")
    : t("At a public table: the standard rules, a clock and no hints.");
}

function options() {
  const strict = isStrict();
  return {
    ...(withFriends ? { public: open.get() } : { bots: 3, level: level.get(), pace: pace.get() }),
    ...(!strict && { rules: rules.get(), hints: hints.get() }),
    clock: clock.element.hidden ? null : clock.get(),
    stake: stake.get(),
  };
}

// The stake is left out on purpose: nobody should play for chips because they did last time.
const remembered = withFriends ? { clock, hints, rules } : { level, rules };

function recall() {
  const last = getSetting(memory, /** @type {Record<string, never>} */ ({}));
  level.set("casual");
  pace.set(savedPace());
  for (const [key, field] of Object.entries(remembered)) if (key in last) field.set(last[key]);
  open.set("public" in form.dataset && new URLSearchParams(location.search).has("public"));
}

function remember() {
  if (!withFriends) setSetting("speed", pace.get());
  if (isStrict()) return;
  const values = Object.entries(remembered).map(([key, field]) => [key, field.get()]);
  setSetting(memory, Object.fromEntries(values));
}

const stakes = "stakes" in form.dataset ? [stake] : [];
const shown = withFriends
  ? [name, ...("public" in form.dataset ? [open] : []), ...stakes, clock, hints, rules]
  : [level, pace, ...stakes, clock, rules];

recall();
reconcile();
start.before(...shown.map((field) => field.element), strictNote);
form.hidden = false;
form.addEventListener("change", reconcile);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  remember();
  goToTable(start, "/api/tables", options(), withFriends ? name.save : undefined);
});
prefetchTicket();
