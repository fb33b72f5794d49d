/** The waiting room: what a table shows until its game starts. */

import { askerId } from "../company/extra-seat.js";
import { duration, goneFor } from "../company/presence.js";
import { api, showRefusal } from "../lib/api.js";
import { el, loadStyles, toast } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";
import { takeSeat } from "../lib/seating.js";
import { whoAmI } from "../options/player.js";
import { actionsPart } from "./actions.js";
import { chatPart } from "./chat.js";
import { headingPart } from "./heading.js";
import { invitePart } from "./invite.js";
import { optionsPart } from "./options.js";
import { seatsPart } from "./seats.js";
import { extraSeatPart } from "./size.js";

/** @import { Format } from "../table/page.js" */
/** @import { State } from "../table/types.js" */
/** @import { RollCall } from "../table/view.js" */

/**
 * @typedef {object} Room What the parts may do.
 * @property {(method: string, path: string, body?: object) => Promise<boolean>} send A call
 *   beneath the table's address. Calls go in order, and answer whether they were accepted.
 * @property {(seat?: number) => Promise<void>} sit
 * @property {() => Promise<void>} leave
 * @property {() => void} reconnect
 *
 * @typedef {object} RoomView
 * @property {State} state
 * @property {Format} format
 * @property {boolean} hosting
 * @property {number | null} heldSeat The seat that a rematch keeps for this visitor.
 * @property {number[]} gone For each seat, the seconds for which its person has been gone, or 0.
 * @property {boolean} sending Whether a call is yet to be answered.
 */

const STYLES = [
  new URL("../../css/options.css", import.meta.url),
  new URL("../../css/waiting.css", import.meta.url),
];

/**
 * The parts are built once and then updated in place, so focus and open controls survive.
 * @param {HTMLElement} container @param {Format} format
 * @param {{reconnect: () => void, serverNow: () => number}} connection
 */
export function mountWaitingRoom(container, format, { reconnect, serverNow }) {
  /** @type {State} */
  let state;
  /** @type {string | undefined} */
  let myId;
  let calls = Promise.resolve(true);
  let pending = 0;
  let moving = false;
  let satUnasked = false;
  /** @type {RollCall | null} */
  let roll = null;
  let absences = "";

  /** @type {Room} */
  const room = { send, sit, leave, reconnect };
  const heading = headingPart(serverNow);
  const actions = actionsPart(room);
  const invite = invitePart();
  const seats = seatsPart(room);
  const extra = extraSeatPart(room);
  const chat = chatPart();
  const options = optionsPart(room);
  const seating = el(
    "div",
    { class: "panel stack waiting-seats" },
    extra.element,
    seats.element,
    actions.element,
  );
  const element = el(
    "div",
    { class: "waiting", hidden: true },
    heading.element,
    actions.join,
    invite.element,
    seating,
    chat.element,
    options.element,
  );

  /** @type {Room["send"]} */
  function send(method, path, body) {
    pending++;
    calls = calls.then(async () => {
      try {
        const answer = await api(method, `/api/tables/${state.id}${path}`, body);
        if (answer.phase === "waiting" && answer.seq > state.seq) state = answer;
        return true;
      } catch (error) {
        showRefusal(error);
        return false;
      } finally {
        pending--;
        draw();
      }
    });
    return calls;
  }

  /** @type {Room["sit"]} */
  async function sit(seat) {
    if (moving) return;
    moving = true;
    try {
      await actions.saveName();
      await takeSeat(`/api/tables/${state.id}/seats`, { seat }, state);
      // The socket may have been opened before this visitor was anybody.
      reconnect();
    } catch (error) {
      showRefusal(error);
    } finally {
      moving = false;
    }
  }

  async function leave() {
    if (moving) return;
    moving = true;
    const match = format.matched ? await import("./quick-match.js") : null;
    match?.setLeaving(true);
    moving = await send("DELETE", `/seats/${state.seat ?? heldSeat()}`);
    if (moving) location.assign(sitePath(format.public ? "/lobby" : "/"));
    else match?.setLeaving(false);
  }

  function heldSeat() {
    const at = state.seats.findIndex((seat) => seat?.held && seat.id === (myId ?? askerId()));
    return at < 0 ? null : at;
  }

  /** @returns {RoomView} */
  function viewOf() {
    const hosting = state.seat !== null && state.seat === state.host;
    const gone = state.seats.map((_, seat) => goneFor(roll, state, seat));
    return { state, format, hosting, heldSeat: heldSeat(), gone, sending: pending > 0 };
  }

  function draw() {
    if (!state) return;
    const focused = document.activeElement;
    const view = viewOf();
    absences = view.gone.map(duration).join();
    for (const part of [heading, actions, extra, invite, seats, chat, options]) part.update(view);
    element.classList.toggle("inviting", !invite.element.hidden);
    // With no seat to offer, a phone's first screen is for who is missing, or asks for one more.
    const before = state.seats.every(Boolean) ? seating : actions.join;
    if (before.nextSibling !== invite.element) before.after(invite.element);
    const focusLost = element.contains(focused) && focused?.closest("[hidden]");
    if (focusLost) seats.focusNear(/** @type {Element} */ (focused));
    // Whoever has just been given this seat has already said that they want it.
    if (view.heldSeat !== null && state.seats[view.heldSeat]?.promised && !satUnasked) {
      satUnasked = true;
      void sit();
    }
  }

  container.append(element);
  Promise.all(STYLES.map(loadStyles)).then(() => {
    element.hidden = false;
  });
  whoAmI().then((me) => {
    myId = me?.id;
    draw();
  });

  return {
    /** @param {State} next @param {RollCall | null} nextRoll */
    update(next, nextRoll) {
      roll = nextRoll;
      if (state && (next === state || next.seq < state.seq)) {
        // A pong or a line of chat must not disturb a control that is open.
        const view = viewOf();
        const parts = view.gone.map(duration).join() === absences ? [chat] : [chat, heading, seats];
        absences = view.gone.map(duration).join();
        for (const part of parts) part.update(view);
        return;
      }
      const unseated = state && state.seat !== null && next.seat === null;
      if (unseated && !moving && !format.matched) {
        toast(
          next.removed
            ? t("The host removed you from this table.")
            : t("You no longer have a seat at this table."),
        );
      }
      state = next;
      draw();
    },
    destroy() {
      heading.stop();
      for (const dialog of document.querySelectorAll("dialog.ask")) dialog.remove();
      element.remove();
    },
  };
}
