/** Getting a seat in mid-game: a bot's, one's own back, or an absent person's if the host agrees. */

import { el, renderIfChanged } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { points } from "../lib/players.js";
import { nameField } from "../options/player.js";
import { notifyRefusal } from "../table/notices.js";
import { call, connection, format } from "../table/page.js";
import { closeSheet, openSheet, sheetButton } from "../table/sheet.js";
import { isUnderway, seatsFromViewer } from "../table/state.js";
import { update, view } from "../table/view.js";
import { nameOf } from "../table/wording.js";
import {
  askForSeat,
  extraAnswer,
  extraRequestText,
  isAsking,
  mayAskForSeat,
} from "./extra-seat.js";
import { holdUpPrompt } from "./hold-ups.js";
import { goneFor } from "./presence.js";

/** @import { Prompt } from "../table/prompt.js" */
/** @import { State } from "../table/types.js" */

let withdrawn = false;

/** Whether it was the viewer who ended their last request or claim. */
export const withdrew = () => withdrawn;

/** @param {State} state @param {Prompt} usual @returns {Prompt} */
export function spectatorPrompt(state, usual) {
  const { headline, detail } = holdUpPrompt(state, usual) ?? usual;
  const { joining, asking, former_seat: former, host } = state;
  if (state.removed) return { headline, detail: t("The host removed you from this table.") };
  const wanted = joining ?? asking;
  if (wanted !== null || isAsking(state)) {
    const action = { label: t("Cancel"), run: () => withdraw(wanted), quiet: true };
    // With no headline, or the button would seem to cancel that.
    if (joining !== null) return { detail: t("You join at the next deal."), action };
    const unanswered = host === null || goneFor(view.roll, state, host);
    const wait = unanswered
      ? t("The host is away. Someone else can answer within two minutes.")
      : t("Waiting for the host's answer.");
    return { detail: wait, action };
  }
  if (former !== null && !state.seats[former]?.joining) {
    const action = { label: t("Take it back"), run: () => claim(former).catch(notifyRefusal) };
    const name = nameOf(state, former);
    return { headline, detail: t("%(name)s has your seat.", { name }), action };
  }
  const action = { label: t("Join in"), run: offerSeats };
  const hasWayIn = openSeats(state).length > 0 || offersExtra(state);
  return { headline, detail, action: hasWayIn ? action : undefined };
}

/** A bot's seat is the better offer, as the game goes on. @param {State} state */
const offersExtra = (state) =>
  isUnderway(state) && mayAskForSeat(state, format) && !state.can.includes("take_over");

/** @param {number} seat */
async function claim(seat) {
  withdrawn = false;
  await call("POST", "/seats", { seat });
}

/** @param {number | null} seat null for an extra one */
function withdraw(seat) {
  withdrawn = true;
  return call("DELETE", seat === null ? "/extra-seat" : `/seats/${seat}`).catch(notifyRefusal);
}

/** @param {State} state */
const openSeats = (state) =>
  seatsFromViewer(state).filter((seat) => {
    const holder = state.seats[seat];
    if (!isUnderway(state) || holder?.joining || holder?.asker) return false;
    return holder?.bot ? state.can.includes("take_over") : view.roll?.on_offer.includes(seat);
  });

function offerSeats() {
  const name = nameField();
  const choices = el("div", { class: "stack" });
  const terms = el("p", {}, t("You play from the next deal, and keep the seat's score."));
  /** @param {number | null} seat null for an extra one */
  async function take(seat) {
    withdrawn = false;
    await (seat === null ? askForSeat(name) : name.save().then(() => claim(seat)));
    closeSheet("join");
    update({ notice: null });
    // The socket may have been opened before this visitor was anybody.
    connection.reconnect();
  }
  /** @param {State} state @param {number} seat */
  function labelFor(state, seat) {
    const about = { name: nameOf(state, seat), points: points(state.totals[seat]) };
    return state.seats[seat]?.bot
      ? t("Replace %(name)s (%(points)s)", about)
      : t("Ask the host for %(name)s's seat (%(points)s)", about);
  }
  openSheet("join", {
    title: t("Take a seat"),
    body: [terms, name.element, choices],
    draw(state) {
      const seats = openSeats(state);
      const labels = seats.map((seat) => labelFor(state, seat));
      const extra = offersExtra(state);
      const num = state.seats.length + 1;
      terms.hidden = seats.length === 0;
      renderIfChanged(choices, [labels, extra], () => [
        ...seats.map((seat, at) => sheetButton(labels[at], () => take(seat))),
        extra && el("p", {}, t("The host can start again, with a table for %(num)s.", { num })),
        extra && sheetButton(t("Ask for a seat"), () => take(null)),
        !extra &&
          seats.length === 0 &&
          el("p", { class: "callout" }, t("No seat is free just now.")),
      ]);
    },
  });
}

/** The first request that the viewer has to answer. @param {State} state */
function requestAt(state) {
  const seat = state.seats.findIndex((holder) => holder?.asker);
  const asker = state.seats[seat]?.asker;
  const hosting = state.seat !== null && state.seat === state.host && isUnderway(state);
  if (!asker || !hosting) return null;
  const names = { asker: asker.name ?? "", name: nameOf(state, seat) };
  const isNamesake = names.asker.toLowerCase() === state.seats[seat]?.name?.toLowerCase();
  return { seat, id: asker.id, names, isNamesake };
}

/** @param {State} state */
export function requestText(state) {
  const request = requestAt(state);
  if (!request) return extraRequestText(state);
  return request.isNamesake
    ? t("Someone called %(asker)s asks for that seat, perhaps from another device.", request.names)
    : t("%(asker)s asks for %(name)s's seat.", request.names);
}

/** @param {State} state @param {Prompt} usual @returns {Prompt | undefined} */
export function requestPrompt(state, usual) {
  const request = requestAt(state);
  const answer = request
    ? { label: t("Answer"), run: () => askHost(state, request) }
    : extraAnswer(state);
  if (!answer) return undefined;
  const asked = t("Someone asks for a seat.");
  // A pass is wasted on a game that may start again, so that question comes first.
  if (!request && usual.action?.ready === false)
    return { ...usual, headline: asked, action: answer };
  const busy = state.phase === "playing" && view.selected.length > 0;
  return {
    ...usual,
    detail: busy ? usual.detail : asked,
    cards: [],
    action: usual.action ?? answer,
  };
}

/** @param {State} state @param {NonNullable<ReturnType<typeof requestAt>>} request */
function askHost(state, { seat, id, names, isNamesake }) {
  const answer = async (/** @type {boolean} */ agree) => {
    await call("POST", `/seats/${seat}/answer`, { asker: id, agree });
    closeSheet("answer");
  };
  const terms = isNamesake
    ? t("A bot finishes this deal, and %(asker)s plays from the next.", names)
    : t(
        "A bot finishes this deal, and %(asker)s plays from the next. If %(name)s is back before then, nothing changes.",
        names,
      );
  openSheet("answer", {
    title: t("Give the seat?"),
    body: [el("p", { class: "callout" }, requestText(state)), el("p", {}, terms)],
    actions: [
      sheetButton(t("Say no"), () => answer(false)),
      sheetButton(t("Give the seat"), () => answer(true), "primary"),
    ],
    draw: (now) => requestAt(now)?.id === id || closeSheet("answer"),
  });
}
