/** The site's notices. A page comes with them, and a table's pongs bring them. */

import { byId, el, icon, loadStyles, renderIfChanged } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { BASE } from "../lib/paths.js";

/** @typedef {{id: string, text: string, url?: string}} Notice */

const COOKIE = "hearts_read";
const IDS_KEPT = 8;
const KEPT_SECONDS = 90 * 24 * 3600;

const read = () => document.cookie.match(`${COOKIE}=([^;]+)`)?.[1].split(".") ?? [];

// In a cookie, so that the next page comes without it and nothing moves under a finger.
addEventListener("click", ({ target }) => {
  const notice = target instanceof Element && target.closest("button")?.closest("[data-notice]");
  if (!(notice instanceof HTMLElement)) return;
  const ids = [notice.dataset.notice, ...read()].slice(0, IDS_KEPT).join(".");
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 15.4 has no cookie store
  document.cookie = `${COOKIE}=${ids}; path=${BASE}/; max-age=${KEPT_SECONDS}; samesite=lax`;
  notice.remove();
});

/** Over the table, taking no focus from the game. @param {readonly Notice[]} notices */
export async function showAtTable(notices = []) {
  await loadStyles(new URL("../../css/site-notices.css", import.meta.url));
  if (!document.getElementById("notices")) {
    document.body.append(el("div", { id: "notices", class: "at-top", role: "status" }));
  }
  const unread = notices.filter(({ id }) => !read().includes(id));
  renderIfChanged(byId("notices"), unread, () => unread.map(noticeElement));
}

/** @param {Notice} notice */
function noticeElement({ id, text, url }) {
  const close = { class: "button quiet", type: "button", "aria-label": t("Close") };
  return el(
    "div",
    { class: "panel site-notice", "data-notice": id },
    el("p", { dir: "auto" }, url ? el("a", { href: url }, text) : text),
    el("button", close, icon("M6 6l12 12M18 6 6 18")),
  );
}
