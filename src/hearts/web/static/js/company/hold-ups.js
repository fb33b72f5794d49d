/** Going on when someone is missing or slow: a bot in their seat, or a clock. */

import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { clockText } from "../lib/words.js";
import { notifyRefusal } from "../table/notices.js";
import { call, format } from "../table/page.js";
import { closeSheet, openSheet, sheetButton } from "../table/sheet.js";
import { isUnderway, otherPeople } from "../table/state.js";
import { view } from "../table/view.js";
import { nameOf } from "../table/wording.js";
import { peopleMenus } from "./people.js";
import { duration, goneFor, goneText, holdUp } from "./presence.js";

/** @import { Action, Prompt } from "../table/prompt.js" */
/** @import { State } from "../table/types.js" */

const CLOCKS = [15, 30, 60];

/** The tag on a plate. @param {State} state @param {number} seat */
export function absenceOf(state, seat) {
  const holder = state.seats[seat];
  const gone = goneFor(view.roll, state, seat);
  if (holder?.joining) return t("Friend joining");
  if (holder?.left) return t("Left · bot plays");
  return gone && !holder?.away ? goneText(gone) : null;
}

/** @param {State} state @param {Prompt} usual @returns {Prompt | undefined} */
export function holdUpPrompt(state, usual) {
  const found = state.legal.length === 0 && holdUp(view.roll, state);
  if (!found) return undefined;
  const { seat, gone, idle, mayStandIn } = found;
  const name = nameOf(state, seat);
  const headline = t("Waiting for %(name)s", { name });
  const wait = gone ? goneText(gone) : t("No move for %(time)s", { time: duration(idle) });
  // A lifted card still has to say what a second tap does.
  const detail = view.selected.length > 0 ? usual.detail : wait;
  if (state.seat === null) return { headline, detail };
  const run = () => call("POST", `/seats/${seat}/stand-in`).catch(notifyRefusal);
  if (mayStandIn) return { headline, detail, action: { label: t("Let a bot play"), run } };
  return { headline, detail, action: state.options.clock ? undefined : offersClock(state) };
}

/** @param {State} state @returns {Action | undefined} */
export function offersClock(state) {
  const { clock, stake } = state.options;
  const hosting = state.seat !== null && state.seat === state.host && isUnderway(state);
  if (!hosting || format.public || stake || !(clock || otherPeople(state).length)) return undefined;
  const label = clock ? t("Change the clock") : t("Add a clock");
  return { label, run: () => chooseClock(label, clock) };
}

/** @param {string} title @param {number | null} present */
function chooseClock(title, present) {
  const choices = [...CLOCKS, null].filter((clock) => clock !== present);
  const set = async (/** @type {number | null} */ clock) => {
    await call("PATCH", "", { clock });
    closeSheet("clock");
  };
  openSheet("clock", {
    title,
    body: [
      el("p", {}, t("When someone's time runs out, a card is played for them.")),
      ...choices.map((clock) => sheetButton(clockText(clock), () => set(clock))),
    ],
  });
}

/** Says who acts as host, if the host is gone. @param {State} state */
export function hostingNote(state) {
  const { host, absent_host: absent } = state;
  if (host === null || absent === null) return null;
  const names = { absent: nameOf(state, absent), name: nameOf(state, host) };
  return host === state.seat
    ? t("You act as host until %(absent)s is back.", names)
    : t("%(name)s acts as host until %(absent)s is back.", names);
}

/** For the menu, as a plate has room for either the bot or the time. @param {State} state */
export function aboutPeople(state) {
  const missing = otherPeople(state).map((seat) => {
    const gone = goneFor(view.roll, state, seat);
    return gone > 0 && el("p", {}, el("bdi", {}, nameOf(state, seat)), ` · ${goneText(gone)}`);
  });
  const hosting = hostingNote(state);
  return [...missing, hosting && el("p", {}, hosting), peopleMenus(state)];
}
