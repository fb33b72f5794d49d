/** A tournament's pages: entering, the organiser's controls, and the way to the reader's table. */

import { api } from "../../../web/static/js/lib/api.js";
import { keepAwake } from "../../../web/static/js/lib/awake.js";
import { applyDeckSetting } from "../../../web/static/js/lib/cards.js";
import { el, toast } from "../../../web/static/js/lib/dom.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { copyLink, sharedUrl, shareLink } from "../../../web/static/js/lib/share.js";
import { getForTab, setForTab } from "../../../web/static/js/lib/tab.js";
import { houseRules } from "../../../web/static/js/lib/words.js";
import { ask } from "../../../web/static/js/options/dialog.js";
import { check, follow, tournamentPath } from "./follow.js";
import { entrantName, whileBusy } from "./forms.js";

/** @import { Following } from "./pacing.js" */

/** @type {ReturnType<typeof entrantName> | undefined} */
let name;
/** Whether the reader has just entered, or come back. */
let wantsTable = false;
let seenVersion = -1;

const reporting = () => import("../../../web/static/js/site/report.js");

/**
 * Takes the reader to each live table once, so that Back and the table's menu can bring them here.
 * @param {Following} status
 */
function stay({ id, live, phase, status, table, version }) {
  if (version !== seenVersion) keepAwake(live && status === "in" && phase !== "over");
  seenVersion = version;
  const before = getForTab(`table of ${id}`);
  const goes = table && (wantsTable || (live && table !== before));
  wantsTable = false;
  if (!goes) return true;
  setForTab(`table of ${id}`, table);
  // Only the first adds to the history, so Back never walks through the rounds.
  if (before) location.replace(sitePath(`/tables/${table}`));
  else location.assign(sitePath(`/tables/${table}`));
  // In case the table's page never comes.
  setTimeout(check, 5000, true);
  return false;
}

/** @param {ParentNode} part */
function drawn(part) {
  const place = part.querySelector("[data-name-field]");
  if (place) {
    name ??= entrantName();
    place.replaceWith(name.element);
  }
  const line = part.querySelector("[data-rules]");
  if (!(line instanceof HTMLElement)) return;
  const phrases = houseRules({ ...JSON.parse(line.dataset.rules ?? ""), target: undefined });
  line.append(phrases.join(" · "));
  line.hidden = phrases.length === 0;
}

/** @param {string} method @param {string} route @param {object} [body] */
async function call(method, route, body) {
  await api(method, tournamentPath + route, body);
  wantsTable = route === "/entries";
  await check(true);
}

/** @param {HTMLElement} button */
function press(button) {
  const { method, route = "", body, question, share, copy, report, text = "" } = button.dataset;
  const verb = button.textContent ?? "";
  if (report) reporting().then((it) => it.reportTournament(report, text, verb));
  if (share) shareLink(sharedUrl(share).href, text);
  if (copy) copyLink(sharedUrl(copy).href);
  if (!method) return;
  const act = () => call(method, route, body && JSON.parse(body));
  if (question) ask(verb, el("p", {}, question), verb, act);
  else whileBusy(button, act);
}

async function enter() {
  await name?.save();
  await call("POST", "/entries");
}

/** Sends only what was edited. @param {HTMLFormElement} form */
async function saveChanges(form) {
  const edited = [...form.querySelectorAll("input")]
    .filter(({ value, defaultValue }) => value && value !== defaultValue)
    .map(({ name, type, value }) => [name, type === "text" ? value : new Date(value)]);
  await call("PATCH", "", Object.fromEntries(edited));
  toast(document.getElementById("save")?.dataset.saved ?? "");
}

addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) press(target);
  if (target instanceof HTMLInputElement && target.readOnly) target.select();
});
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.closest("[data-live]")) return;
  event.preventDefault();
  whileBusy(form.querySelector("button"), form.id === "enter" ? enter : () => saveChanges(form));
});
applyDeckSetting();
follow({ status: stay, drawn });
