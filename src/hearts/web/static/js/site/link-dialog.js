/** Shows a link that the server gives only once, with its QR code. */

import { el, loadStyles, svg } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { copyLink, sharedUrl, warningIfLocal } from "../lib/share.js";

const MARGIN = 4;

/** @param {string} title @param {string} how @param {{url: string, qr: string[]}} link */
export async function showLink(title, how, link) {
  await loadStyles(new URL("../../css/site-dialogs.css", import.meta.url));
  const { hostname, pathname, hash } = new URL(link.url);
  const url = sharedUrl(pathname + hash).href;
  const dialog = el(
    "dialog",
    { "aria-labelledby": "link-title", onclose: () => dialog.remove() },
    el(
      "div",
      { class: "stack" },
      el("h2", { id: "link-title" }, title),
      el("p", {}, how),
      qrCode(link.qr),
      el("p", { class: "secret-link" }, url),
      warningIfLocal(hostname),
      el(
        "div",
        { class: "row" },
        el("button", { class: "button primary", onclick: () => copyLink(url) }, t("Copy the link")),
        el("button", { class: "button", onclick: () => dialog.close() }, t("Close")),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string[]} rows */
function qrCode(rows) {
  const side = rows.length + 2 * MARGIN;
  const squares = rows.flatMap((row, y) =>
    [...row].map((cell, x) => (cell === "1" ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : "")),
  );
  return svg(
    "svg",
    {
      class: "qr-code",
      viewBox: `0 0 ${side} ${side}`,
      role: "img",
      "aria-label": t("The link as a QR code"),
    },
    svg("path", { d: squares.join("") }),
  );
}
