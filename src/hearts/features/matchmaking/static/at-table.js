/** Looking for people from a table: in a quick match's countdown, and during a game alone. */

import { showRefusal } from "../../../web/static/js/lib/api.js";
import { el, toast } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { getForTab, setForTab } from "../../../web/static/js/lib/tab.js";
import { call, connection, format, queue, tableId } from "../../../web/static/js/table/page.js";
import { canSeek, wantsPeople } from "../../../web/static/js/table/seeking.js";
import { sheetButton } from "../../../web/static/js/table/sheet.js";
import { isUnderway } from "../../../web/static/js/table/state.js";
import { view, watch } from "../../../web/static/js/table/view.js";
import { showPeople } from "./people.js";
import { createSeeker, playBotsMeanwhile, setWanted, stylesLoaded } from "./seeker.js";

/** @import { State } from "../../../web/static/js/table/types.js" */

const BEGUN = `sought.${tableId}`;

const people = el("p", { class: "people", role: "status" });
const panel = el(
  "div",
  { class: "seeking-panel" },
  people,
  el(
    "div",
    { class: "row" },
    sheetButton(t("Keep waiting"), () => leaveFor(async () => sitePath("/waiting"))),
    sheetButton(t("Play with bots meanwhile"), () => leaveFor(playBotsMeanwhile)),
  ),
);
/** What was last done about seeking, so that each change is made once. */
let mode = "off";

const seeker = createSeeker({
  onAnswer(answer) {
    if (mode !== "countdown") return false;
    // Whoever accepts comes to this table, so there is nothing to ask.
    if (!answer.others.length) showPeople(people, answer);
    else people.textContent = t("Someone else is waiting. We have asked them to join you.");
    return true;
  },
  onDeclined() {
    if (mode === "game") mode = "off";
    toast(t("We've stopped looking for people. You can ask again in the menu."));
  },
  assurance: () => (isWorthKeeping() ? t("This one will wait for you on the home page.") : ""),
  async beforeGoing() {
    const state = queue.latest;
    connection.close();
    // At worst an untouched game stays on the home page.
    if (state && isUntouched(state)) await call("DELETE", `/seats/${state.seat}`).catch(() => {});
  },
});

/** An ordinary game in which the player has yet to move. @param {State} state */
const isUntouched = ({ deal, phase, passed }) =>
  format.shuffled && !format.name && deal === 1 && phase === "passing" && !passed?.length;

const isWorthKeeping = () => queue.latest && isUnderway(queue.latest) && !isUntouched(queue.latest);

/** Gives up the seat in the countdown. @param {() => Promise<string>} destination */
async function leaveFor(destination) {
  const { setLeaving } = await import("../../../web/static/js/waiting/quick-match.js");
  const url = await destination();
  setLeaving(true);
  connection.close();
  await call("DELETE", `/seats/${queue.latest?.seat}`).catch(showRefusal);
  location.replace(sitePath(url));
}

/** @param {State} state */
function follow(state) {
  if (format.matched && state.seat !== null && isUnderway(state) && !getForTab(BEGUN)) {
    // They asked for people: they have them now, or still want them.
    setForTab(BEGUN, true);
    if (state.rated || isUntouched(state)) setWanted(canSeek(state));
  }
  const wanted = state.phase === "waiting" ? "countdown" : wantsPeople() ? "game" : "off";
  const next = canSeek(state) ? wanted : "off";
  if (next === mode) return;
  mode = next;
  if (mode === "countdown") document.querySelector(".waiting-heading")?.after(panel);
  else panel.remove();
  if (mode === "game") toast(t("We'll tell you when someone wants to play."));
  if (mode === "off") seeker.stop();
  else seeker.start();
}

/** The menu's switch. @param {boolean} wanted */
export function setSeeking(wanted) {
  setWanted(wanted);
  if (view.state) follow(view.state);
}

stylesLoaded.then(() => {
  watch(follow);
  if (view.state) follow(view.state);
});
