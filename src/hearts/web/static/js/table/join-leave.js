/** Coming and going in the middle of a game: leaving, returning, inviting and joining. */

import { ensurePlayer, hasPlayer } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { points } from "../lib/players.js";
import { canShare, copyLink, sharedUrl, shareLink } from "../lib/share.js";
import { notifyRefusal } from "./notices.js";
import { call, connection, tableId, tablePath } from "./page.js";
import { closeSheet, openSheet, sheetButton } from "./sheet.js";
import { otherPeople, seatsFromViewer } from "./state.js";
import { nameOf } from "./wording.js";

/** @import { State } from "./types.js" */

const LONGEST_NAME = 20;

export const comeBack = () => call("POST", "/back").catch(notifyRefusal);

/** @param {State} state */
export function confirmLeaving(state) {
  const counts = state.options.stake > 0 || state.rated;
  const warning = counts
    ? t("A bot will finish the game for you, and the result will still be yours.")
    : otherPeople(state).length > 0
      ? t("A bot will take your place, and the others will play on.")
      : t("This ends the game. To finish it later, just go to the home page.");
  const leave = async () => {
    await call("DELETE", `/seats/${state.seat}`);
    connection.close();
    location.replace("/");
  };
  openSheet("leave", {
    title: t("Leave the game?"),
    summary: warning,
    body: [el("p", {}, warning)],
    actions: [
      sheetButton(t("Leave the game"), leave, "danger"),
      sheetButton(t("Keep playing"), () => closeSheet("leave"), "primary"),
    ],
  });
}

/** @param {State} state */
export function showInvitation(state) {
  const address = sharedUrl(`/tables/${tableId}`).href;
  const field = el("input", { readonly: true, value: address, onfocus: () => field.select() });
  const send = () =>
    canShare ? shareLink(address, t("Come and play Hearts!")) : copyLink(address);
  const seatToSpare = state.options.stake === 0 && state.seats.some((holder) => holder?.bot);
  openSheet("invite", {
    title: t("Invite a friend"),
    body: [
      el(
        "p",
        {},
        seatToSpare
          ? t("They can watch, or take a bot's seat from the next deal.")
          : t("They can watch the game, but not see your cards."),
      ),
      el(
        "div",
        { class: "invitation" },
        el("img", { src: `${tablePath}/qr.svg`, alt: t("The link as a QR code") }),
        el("p", {}, t("Table code"), el("b", {}, state.code)),
      ),
      el("label", { class: "field" }, el("span", {}, t("Link to this table")), field),
    ],
    actions: [sheetButton(canShare ? t("Share the link") : t("Copy the link"), send, "primary")],
  });
}

/** Lets a spectator pick a bot to take over from. @param {State} state */
export function offerSeats(state) {
  const name = el("input", { maxlength: LONGEST_NAME, autocomplete: "nickname" });
  const take = async (/** @type {number} */ seat) => {
    await ensurePlayer(name.value.trim());
    await call("POST", "/seats", { seat });
    closeSheet("join");
    // The socket was opened before this visitor had a name.
    connection.reconnect();
  };
  const choices = seatsFromViewer(state)
    .filter((seat) => state.seats[seat]?.bot && !state.seats[seat].joining)
    .map((seat) => {
      const about = { name: nameOf(state, seat), points: points(state.totals[seat]) };
      return sheetButton(t("Replace %(name)s (%(points)s)", about), () => take(seat));
    });
  openSheet("join", {
    title: t("Take a bot's seat"),
    body: [
      el("p", {}, t("You play from the next deal, and keep the bot's score.")),
      !hasPlayer() && el("label", { class: "field" }, el("span", {}, t("Your name")), name),
      ...choices,
    ],
  });
}
