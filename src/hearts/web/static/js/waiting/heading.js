/** Whose table this is, what it waits for, and the countdown of a quick match. */

import { hostingNote } from "../company/hold-ups.js";
import { el } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { seatNames } from "../lib/players.js";
import { rulesLine } from "../lib/words.js";
import { isolated, setText, showText } from "./text.js";

/** @import { RoomView } from "./room.js" */

const TICK_MS = 250;

/** @param {() => number} serverNow */
export function headingPart(serverNow) {
  const title = el("h1");
  const status = el("p", { class: "muted", role: "status" });
  const rules = el("p", { class: "waiting-rules" });
  const news = el("p", { class: "waiting-news", role: "status" });
  const seconds = el("span");
  const bar = el("span", { class: "countdown-bar" });
  const countdown = el("p", { class: "countdown", role: "timer" }, seconds, bar);
  /** @type {number | null} */
  let resumes = null;
  let longestWait = 1;

  function tick() {
    if (resumes === null) return;
    const wait = Math.max(0, resumes - serverNow());
    longestWait = Math.max(longestWait, wait);
    bar.style.setProperty("--left", String(wait / longestWait));
    const count = Math.ceil(wait / 1000);
    setText(
      seconds,
      count
        ? tn("Bots fill up in %(num)s second", "Bots fill up in %(num)s seconds", count)
        : t("Starting…"),
    );
  }

  const timer = setInterval(tick, TICK_MS);
  return {
    element: el("div", { class: "waiting-heading" }, title, status, rules, news, countdown),
    stop: () => clearInterval(timer),
    /** @param {RoomView} view */
    update(view) {
      setText(title, titleOf(view));
      setText(status, statusOf(view));
      showText(rules, rulesLine(view.state.options.rules));
      setText(news, newsOf(view));
      resumes = view.state.resumes;
      countdown.hidden = resumes === null;
      tick();
    },
  };
}

/** @param {RoomView} view */
function titleOf({ state, format }) {
  if (format.matched) return t("Quick match");
  if (state.seats.some((seat) => seat?.held && !seat.promised)) return t("Rematch");
  const host = state.absent_host ?? state.host;
  if (host === null) return t("Hearts table");
  if (host === state.seat) return t("Your table");
  return t("%(name)s's table", { name: isolated(seatNames(state.seats)[host]) });
}

/** @param {RoomView} view */
function newsOf({ state, gone }) {
  if (state.removed) return t("The host removed you from this table.");
  const isAwaited = state.host !== null && gone[state.host] > 0;
  const wait = t("If the host is gone for two minutes, someone else can start the game.");
  const hasGrown = state.seats.some((seat) => seat?.promised);
  const grown = hasGrown ? t("A seat was added. A new game starts when everyone is here.") : "";
  return hostingNote(state) ?? (isAwaited ? wait : grown);
}

/** @param {RoomView} view */
function statusOf({ state, format, heldSeat }) {
  if (state.preparing) return t("The bots are getting ready…");
  const missing = state.seats.filter((seat) => !seat || seat.held).length;
  const held = state.seats.findIndex((seat) => seat?.held);
  if (missing === 1 && held >= 0 && held !== heldSeat && !format.matched) {
    const name = isolated(seatNames(state.seats)[held]);
    return t("Waiting for %(name)s", { name });
  }
  return tn("Waiting for %(num)s more player", "Waiting for %(num)s more players", missing);
}
