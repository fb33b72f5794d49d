/** Coming and going in the middle of a game: returning and inviting. */

import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { canShare, copyLink, sharedUrl, shareLink } from "../lib/share.js";
import { notifyRefusal } from "./notices.js";
import { call, tableId, tablePath } from "./page.js";
import { openSheet, sheetButton } from "./sheet.js";

/** @import { State } from "./types.js" */

export const comeBack = () => call("POST", "/back").catch(notifyRefusal);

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
