/** Keeps the club's page current, by replacing those of its parts that have changed. */

import { api, Refusal } from "../../../web/static/js/lib/api.js";
import { byId } from "../../../web/static/js/lib/dom.js";
import { language } from "../../../web/static/js/lib/i18n.js";
import { canShare, sharedUrl } from "../../../web/static/js/lib/share.js";
import { listRules } from "./shared.js";

const { dataset } = byId("club");
const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
/** Each part as the server last sent it. @type {Map<string, string>} */
const sent = new Map();
let asked = 0;

export function keepCurrent() {
  for (const part of document.querySelectorAll("[data-part]")) {
    sent.set(part.id, part.innerHTML);
    finish(part);
  }
  const poll = () => document.hidden || refresh();
  setInterval(poll, 1000 * Number(dataset.seconds));
  document.addEventListener("visibilitychange", poll);
}

/** @param {boolean} [whole] also the parts that seldom change */
export async function refresh(whole = false) {
  const turn = ++asked;
  if (whole) dataset.revision = "";
  const query = new URLSearchParams(location.search);
  query.set("revision", dataset.revision ?? "");
  try {
    const path = `/clubs/${dataset.club}/parts?${query}`;
    const { revision, role, parts } = await api("GET", path, undefined, { guest: false });
    if (turn !== asked) return;
    if (role !== dataset.role) return location.reload();
    dataset.revision = revision;
    for (const [name, html] of Object.entries(parts)) replace(byId(name), html);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // They were removed or logged out, or the club is gone: its page says which.
    if (!error.mayPass && turn === asked) location.reload();
  }
}

/** For a page that is about to leave a club, and must not reload for having left. */
export function ignoreAnswers() {
  asked++;
}

/** @param {HTMLElement} part @param {string} html from the site's own templates */
function replace(part, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  if (fresh.innerHTML === sent.get(part.id)) return;
  sent.set(part.id, fresh.innerHTML);
  const focused = part.contains(document.activeElement) && document.activeElement;
  part.replaceChildren(fresh.content);
  finish(part);
  // A section may be new to this page, and a script that is put in as markup does not run.
  for (const script of part.querySelectorAll("script")) import(script.src);
  const controls = /** @type {NodeListOf<HTMLElement>} */ (part.querySelectorAll("a, button"));
  if (focused) {
    const same = [...controls].find((each) => each.textContent === focused.textContent);
    same?.focus({ preventScroll: true });
  }
  part.dispatchEvent(new Event("replaced", { bubbles: true }));
}

/** Fills in what only the browser knows. @param {Element} part */
function finish(part) {
  listRules(part);
  if (part.id === "games") {
    for (const time of part.querySelectorAll("time")) {
      const when = new Date(time.dateTime);
      time.textContent = when.toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
    }
  }
  if (part.id === "invite") {
    const link = /** @type {HTMLInputElement} */ (byId("invite-link"));
    link.value = sharedUrl(link.dataset.link ?? "").href;
    byId("share-link").hidden = !canShare;
  }
}
