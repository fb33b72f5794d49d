/** Three ways to bring a friend: the link, the short code and the QR code. */

import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";
import { canShare, copyLink, sharedUrl, shareLink, warningIfLocal } from "../lib/share.js";
import { setText } from "./text.js";

/** @import { RoomView } from "./room.js" */

export function invitePart() {
  const { href: address, host, hostname } = sharedUrl(location.pathname);
  const link = el("input", {
    readonly: true,
    value: address,
    "aria-label": t("Invite link"),
    onfocus: () => link.select(),
  });
  const copy = () => copyLink(address);
  const share = () => shareLink(address, t("Come and play Hearts with me."));
  const copyButton = el("button", { class: "button primary", onclick: copy }, t("Copy the link"));
  const shareButton = el("button", { class: "button", onclick: share }, t("Share"));
  const code = el("strong", { class: "invite-code", translate: "no" });
  const where = t("To be typed in at %(address)s", { address: host + sitePath("/join") });
  const spoken = el("p", {}, t("Table code"), " ", code, " ", el("span", { class: "hint" }, where));
  const qr = el("img", { alt: t("The invite link as a QR code"), width: 156, height: 156 });
  const element = el(
    "section",
    { class: "panel stack waiting-invite" },
    el("h2", {}, t("Invite your friends")),
    link,
    el("div", { class: "row" }, copyButton, canShare && shareButton),
    el("div", { class: "invite-ways" }, spoken, qr),
    "private" in document.documentElement.dataset &&
      el("p", { class: "hint" }, t("This site is private: newcomers need its invitation first.")),
    warningIfLocal(hostname),
  );

  return {
    element,
    /** @param {RoomView} view */
    update({ state, format }) {
      element.hidden = state.seat === null || format.matched;
      if (element.hidden) return;
      spoken.hidden = !state.code;
      setText(code, inHalves(state.code ?? ""));
      qr.src ||= sitePath(`/api/tables/${state.id}/qr.svg`);
    },
  };
}

/** Easier to read out. @param {string} code */
function inHalves(code) {
  const middle = Math.ceil(code.length / 2);
  return `${code.slice(0, middle)} ${code.slice(middle)}`;
}
