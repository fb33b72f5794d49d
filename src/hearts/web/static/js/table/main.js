/** The table page: connects, and shows the waiting room, the game, or why there is none. */

import { keepAwake } from "../lib/awake.js";
import { applyDeckSetting } from "../lib/cards.js";
import { byId, toast } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { setForTab } from "../lib/tab.js";
import { drawBar, drawTitle } from "./bar.js";
import { drawBoard } from "./board.js";
import { hasCompany, loadCompany } from "./company.js";
import { onKey } from "./keys.js";
import { onRefusal } from "./moves.js";
import { announce } from "./notices.js";
import { connection, format, hooks, loadHooks, moveTo, noticeLostSeat, queue } from "./page.js";
import { playBack } from "./playback.js";
import { drawPrompt } from "./prompt.js";
import { fitScreen, keepHandInSight } from "./screen.js";
import { loadSeekingIfWanted } from "./seeking.js";
import { isUnderway } from "./state.js";
import { update, view, watch } from "./view.js";

/** @import { State } from "./types.js" */

const PARTS = ["loading", "waiting", "table", "gone"];
/** A connection that comes straight back is not worth a sign. */
const OFFLINE_GRACE_MS = 700;

/** @type {ReturnType<typeof import("../waiting/room.js").mountWaitingRoom> | null} */
let room = null;
const hooksLoaded = loadHooks();
// Now, as it must hear of the page being left before the first state comes.
const quickMatch = format.matched ? import("../waiting/quick-match.js") : null;
const screenFitted = fitScreen();
let offlineTimer = 0;
let toldOfLessSearch = false;

/** @param {string} part */
function showPart(part) {
  for (const id of PARTS) byId(id).hidden = id !== part;
  document.body.classList.toggle("at-table", part === "table");
}

/** @param {string} [reason] */
function showGone(reason) {
  if (reason) byId("gone-reason").textContent = reason;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showPart("gone");
  connection.close();
  hooksLoaded.then(() => hooks.onClosed?.());
}

/** @param {State} state */
async function show(state) {
  await hooksLoaded;
  await screenFitted;
  // The cards can be played without it.
  if (hasCompany(state)) await loadCompany().catch(reportError);
  if (await (await quickMatch)?.sitAgain(state)) return;
  if (state.phase === "waiting") {
    const { mountWaitingRoom } = await import("../waiting/room.js");
    room ??= mountWaitingRoom(byId("waiting-room"), format, {
      reconnect: () => connection.reconnect(),
      serverNow: () => connection.serverNow(),
    });
    showPart("waiting");
    return update({ state });
  }
  room?.destroy();
  room = null;
  if (state.phase === "closed") return showGone();
  showPart("table");
  if (isUnderway(state) || state.phase === "over") await playBack(hooks.toShow?.(state) ?? state);
}

/** A move was taken back, or a seat added: the game goes on at the next table. @param {State} state */
function follow({ next, seats }) {
  setForTab("moved", { to: next, seats: seats.length });
  moveTo(`/tables/${next}`);
}

/** @param {boolean} online @param {string} [reason] */
function setOnline(online, reason) {
  if (online === view.online) return;
  update({ online, roll: online ? view.roll : null });
  for (const sign of document.querySelectorAll(".offline-sign")) {
    sign.textContent = online ? "" : (reason ?? t("Reconnecting…"));
  }
  announce(online ? t("Connected again.") : t("Reconnecting…"));
}

/** Said once, as it comes and goes with the load. @param {State} state */
function noticeLessSearch(state) {
  if (toldOfLessSearch || !state.less_search || state.seat === null) return;
  toldOfLessSearch = true;
  toast(t("The site is very busy, so Master bots think less than usual for now."));
}

/** @param {State} state */
function drawTable(state) {
  const table = byId("table");
  table.dataset.phase = state.phase;
  table.dataset.seats = `${state.seats.length}`;
  table.classList.toggle("watching", state.seat === null);
  table.classList.toggle("offline", !view.online);
  table.classList.toggle("guided", Boolean(hooks.isGuided?.(state)));
  drawBoard(state);
  drawPrompt(state);
  drawBar(state);
  keepHandInSight(state);
}

applyDeckSetting();
watch((state) => (state.phase === "waiting" ? room?.update(state, view.roll) : drawTable(state)));
watch(loadSeekingIfWanted);
addEventListener("keydown", onKey);
queue.drainInto(show);
connection.open({
  state(state) {
    // Not through the queue, which waits for as long as a score sheet is left open.
    if (state.next && state.phase === "closed") return follow(state);
    noticeLostSeat(state);
    keepAwake(isUnderway(state));
    noticeLessSearch(state);
    queue.push(state);
    drawTitle();
  },
  refusal: onRefusal,
  chat(message) {
    // Lines that were missed come before a connection's first pong.
    const missed = !view.roll;
    loadCompany().then(({ onChat }) => onChat(message, missed));
  },
  presence(pong) {
    const state = queue.latest;
    update({ spectators: pong.spectators, roll: state && { ...pong, state } });
    if (pong.notices || document.getElementById("notices")) {
      import("../site/notices.js").then(({ showAtTable }) => showAtTable(pong.notices));
    }
  },
  shutOut: (refusal) => showGone(refusal?.message),
  online(online, refusal) {
    if (online) {
      clearTimeout(offlineTimer);
      offlineTimer = 0;
      setOnline(true);
    } else {
      offlineTimer ||= setTimeout(() => setOnline(false, refusal?.message), OFFLINE_GRACE_MS);
    }
  },
});
