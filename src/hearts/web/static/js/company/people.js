/** The ways to the menu that reports or blocks someone. The menu is fetched when it is wanted. */

import { el, icon } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { tableId } from "../table/page.js";
import { otherPeople } from "../table/state.js";
import { nameOf } from "../table/wording.js";
import { talk } from "./chat-log.js";

/** @import { State } from "../table/types.js" */
/** @import { Line } from "./chat-log.js" */
/** @import { Person } from "../site/report.js" */

const LINES_BEFORE = 20;
const LINES_AFTER = 9;

/** @param {Person} person @param {Line} [line] @param {string} [words] */
async function openMenu(person, line, words = "") {
  const { openPlayerMenu } = await import("../site/report.js");
  if (!line) return openPlayerMenu(person);
  const place = talk.lines.indexOf(line);
  const near = talk.lines.slice(Math.max(0, place - LINES_BEFORE), place + 1 + LINES_AFTER);
  const lines = place < 0 ? [line] : near;
  return openPlayerMenu(person, { words, table: tableId, at: line.at, lines });
}

/** @param {Person} person @param {Line} line @param {string} words */
export function lineMenuButton(person, line, words) {
  const label = t("Report or block %(name)s", { name: person.name });
  const onclick = () => openMenu(person, line, words);
  const dots = icon("M5 12h.5M12 12h.5M19 12h.5");
  return el("button", { class: "line-menu", "aria-label": label, title: label, onclick }, dots);
}

/** A button for each of the others. @param {State} state */
export function peopleMenus(state) {
  const buttons = otherPeople(state).map((seat) => {
    const person = { id: state.seats[seat]?.id ?? "", name: nameOf(state, seat) };
    const onclick = () => openMenu(person);
    return el("button", { class: "button", onclick }, el("bdi", {}, person.name));
  });
  const list = el("div", { class: "sheet-grid" }, buttons);
  return buttons.length > 0 && el("details", {}, el("summary", {}, t("Report or block")), list);
}
