/** The waiting room: what a table shows until its game starts. */

import { api, showRefusal } from "../lib/api.js";
import { el, loadStyles, toast } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { takeSeat } from "../lib/seating.js";
import { whoAmI } from "../options/player.js";
import { actionsPart } from "./actions.js";
import { headingPart } from "./heading.js";
import { invitePart } from "./invite.js";
import { optionsPart } from "./options.js";
import { seatsPart } from "./seats.js";

/** @import { Format } from "../table/page.js" */
/** @import { State } from "../table/types.js" */

/**
 * @typedef {object} Room What the parts may do.
 * @property {(method: string, path: string, body?: object) => Promise<boolean>} send A call
 *   beneath the table's address. Calls go in order, and answer whether they were accepted.
 * @property {(seat?: number) => Promise<void>} sit
 * @property {() => Promise<void>} leave
 *
 * @typedef {object} RoomView
 * @property {State} state
 * @property {Format} format
 * @property {boolean} hosting
 * @property {number | null} heldSeat The seat that a rematch keeps for this visitor.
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

  /** @type {Room} */
  const room = { send, sit, leave };
  const heading = headingPart(serverNow);
  const actions = actionsPart(room);
  const invite = invitePart();
  const seats = seatsPart(room);
  const options = optionsPart(room);
  const element = el(
    "div",
    { class: "waiting", hidden: true },
    heading.element,
    actions.join,
    invite.element,
    el("div", { class: "panel stack waiting-seats" }, seats.element, actions.element),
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
    const left = await send("DELETE", `/seats/${state.seat ?? heldSeat()}`);
    if (left) location.assign(format.public ? "/lobby" : "/");
    else moving = false;
  }

  function heldSeat() {
    const at = state.seats.findIndex((seat) => seat?.held && seat.id === myId);
    return at < 0 ? null : at;
  }

  function draw() {
    if (!state) return;
    const focused = document.activeElement;
    const hosting = state.seat !== null && state.seat === state.host;
    const view = { state, format, hosting, heldSeat: heldSeat(), sending: pending > 0 };
    for (const part of [heading, actions, invite, seats, options]) part.update(view);
    element.classList.toggle("inviting", !invite.element.hidden);
    const focusLost = element.contains(focused) && focused?.closest("[hidden]");
    if (focusLost) seats.focusNear(/** @type {Element} */ (focused));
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
    /** @param {State} next */
    update(next) {
      if (state && next.seq < state.seq) return;
      const unseated = state && state.seat !== null && next.seat === null;
      if (unseated && !moving) toast(t("You no longer have a seat at this table."));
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
