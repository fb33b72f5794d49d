/** A rematch that others have opened: how it stands, and the ways on for whoever is late. */

import { api, Refusal } from "../lib/api.js";
import { el, renderIfChanged } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";
import { call, format } from "../table/page.js";
import { sitAtRematch } from "../table/rematch.js";
import { showResult } from "../table/result.js";
import { openSheet, sheetButton } from "../table/sheet.js";
import { isUnderway, otherPeople } from "../table/state.js";
import { shownState, update, view } from "../table/view.js";
import { goneFor } from "./presence.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { State } from "../table/types.js" */

const LOOK_EVERY_MS = 4000;

/** @param {string} id @returns {Promise<State>} */
const stateOf = (id) => api("GET", `/api/tables/${id}`);

/** @param {State} table @param {string} label */
const linkTo = (table, label) => el("a", { class: "button", href: `/tables/${table.id}` }, label);

/** @param {State} table */
const hasSeatAt = (table) => (table.seat ?? table.joining) !== null;

/** @param {State} rematch */
function standing(rematch) {
  if (rematch.phase === "closed") return t("The rematch was called off.");
  if (rematch.phase === "over") return t("The rematch is already over.");
  if (rematch.removed) return t("The host removed you from the rematch.");
  if (rematch.phase === "waiting") return t("A rematch is waiting for you.");
  return hasSeatAt(rematch)
    ? t("Your rematch is under way.")
    : t("The rematch has started without you.");
}

/** The result sheet's line about the rematch. */
export function rematchNews() {
  const element = el("p", { class: "callout", role: "status" });
  /** @type {State | undefined} */
  let rematch;
  let lookedAt = -Infinity;

  /** @param {string} id */
  async function look(id) {
    const settled = rematch?.id === id && (rematch.phase !== "waiting" || hasSeatAt(rematch));
    if (settled || document.hidden || Date.now() - lookedAt < LOOK_EVERY_MS) return;
    lookedAt = Date.now();
    try {
      rematch = await stateOf(id);
      update();
    } catch (error) {
      // The line is a courtesy: the button finds out for itself.
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** @param {State} state */
  function text(state) {
    if (format.single_deal || !hasSeatAt(state)) return "";
    if (state.next) return rematch?.id === state.next ? standing(rematch) : "";
    if (state.joining !== null) return t("The game ended first. Your seat is kept for a rematch.");
    const others = otherPeople(state);
    const isGone = (/** @type {number} */ seat) =>
      state.seats[seat]?.left || goneFor(view.roll, state, seat);
    return others.length > 0 && others.every(isGone)
      ? t("The others have gone. In a rematch, bots can take their seats.")
      : "";
  }

  return {
    element,
    /** @param {State} state */
    draw(state) {
      const { next, joining } = state;
      if (next && hasSeatAt(state)) void look(next);
      const line = text(state);
      const watches = next && !format.single_deal && !hasSeatAt(state);
      element.hidden = !line && !watches;
      renderIfChanged(element, [line, watches, joining], () => [
        line,
        watches && el("a", { href: `/tables/${next}` }, t("Watch the rematch")),
        joining !== null && el("span", { class: "sheet-links" }, giveUpButton(joining)),
      ]);
    },
  };
}

/** Withdraws a claim, and with it any seat that the rematch already holds. @param {number} claimed */
const giveUpButton = (claimed) =>
  sheetButton(
    t("Give up my seat"),
    async () => {
      const state = await call("DELETE", `/seats/${claimed}`);
      showResult(state);
      if (!state.next) return;
      const [{ seats, phase }, me] = await Promise.all([
        stateOf(state.next),
        api("GET", "/api/me"),
      ]);
      const held = seats.findIndex((holder) => holder?.held && holder.id === me.id);
      if (held < 0 || phase !== "waiting") return;
      await api("DELETE", `/api/tables/${state.next}/seats/${held}`);
    },
    "quiet",
  );

/** What **Rematch** does once there is one. @param {string} id */
export async function followRematch(id) {
  const rematch = await stateOf(id);
  if (rematch.phase === "waiting") return sitAtRematch(rematch);
  if (rematch.phase === "closed" && !rematch.next) {
    const again = sheetButton(t("Offer another rematch"), () => sitAtRematch(), "primary");
    return showWaysOn(standing(rematch), again);
  }
  // They may be several games on by now.
  let latest = rematch;
  while (latest.next) latest = await stateOf(latest.next);
  const isLive = isUnderway(latest) || latest.phase === "waiting";
  if (isLive && hasSeatAt(latest)) return location.assign(sitePath(`/tables/${latest.id}`));
  showWaysOn(standing(rematch), ...waysInto(latest));
}

/** @param {State} table @returns {Child[]} */
function waysInto(table) {
  if (table.phase === "closed") return [];
  if (table.phase === "over") return [linkTo(table, t("See how it ended"))];
  if (table.phase === "waiting") return [linkTo(table, t("Go to their next game"))];
  const { seat: own, joining } = shownState();
  const free = [own ?? joining ?? 0, ...table.seats.keys()].find(
    (seat) => table.seats[seat]?.bot && !table.seats[seat].joining,
  );
  const take = async () => {
    await api("POST", `/api/tables/${table.id}/seats`, { seat: free });
    location.assign(sitePath(`/tables/${table.id}`));
  };
  return [
    table.can.includes("take_over") &&
      sheetButton(t("Take a bot's seat from the next deal"), take, "primary"),
    linkTo(table, t("Watch the rematch")),
  ];
}

/** Says why there is no sitting down at a rematch. @param {string} reason @param {Child[]} ways */
export function showWaysOn(reason, ...ways) {
  const elsewhere = format.public
    ? el("a", { class: "button", href: "/lobby" }, t("Find another table"))
    : el("a", { class: "button", href: "/friends" }, t("Open a new table"));
  openSheet("late", {
    title: t("Rematch"),
    summary: reason,
    body: [el("p", {}, reason), ...ways, elsewhere],
  });
}
