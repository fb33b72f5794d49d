/** Handing a link to someone. */

import { el, toast } from "./dom.js";
import { t } from "./i18n.js";
import { sitePath } from "./paths.js";

/**
 * This site's address for others to open: a page at `localhost` hands out the network's.
 * @param {string} path
 */
export function sharedUrl(path) {
  const named = new URL(sitePath(path), document.documentElement.dataset.origin);
  // Behind a proxy, the browser knows better than the server whether the site is on https.
  return named.host === location.host ? new URL(sitePath(path), location.origin) : named;
}

/** @param {string} hostname that of a link for another device */
export function warningIfLocal(hostname) {
  const warning = t(
    "This address works only on this computer. To let others in, start the server with:",
  );
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
  return isLocal && el("p", { class: "hint" }, warning, " ", el("code", {}, "--host 0.0.0.0"));
}

export const canShare = "share" in navigator;

/** Copies a link and says so. @param {string} url */
export async function copyLink(url, done = t("Link copied.")) {
  try {
    await navigator.clipboard.writeText(url);
  } catch {
    // There is no clipboard on plain http, where the old command still works.
    if (!copySelection(url))
      return toast(t("Your browser would not copy the link: %(url)s", { url }));
  }
  toast(done);
}

/** Opens the device's share sheet, or copies the link where there is none.
 * @param {string} url @param {string} text */
export async function shareLink(url, text, copy = () => copyLink(url)) {
  try {
    await navigator.share({ text, url });
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (!cancelled) await copy();
  }
}

/** @param {string} text */
function copySelection(text) {
  const focused = document.activeElement;
  const field = el("textarea", { class: "visually-hidden", readonly: true }, text);
  (focused?.closest("dialog") ?? document.getElementById("toasts"))?.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
