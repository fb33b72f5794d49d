/** The buttons of a club's page. Its parts are replaced, so one listener hears them all. */

import { api, showRefusal } from "../../../web/static/js/lib/api.js";
import { byId, el } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { copyLink, shareLink } from "../../../web/static/js/lib/share.js";
import { ask } from "../../../web/static/js/options/dialog.js";
import { goToTable, savedPace } from "../../../web/static/js/site/open-table.js";
import { ignoreAnswers, keepCurrent, refresh } from "./live.js";
import { reporting } from "./shared.js";

const page = byId("club");
const route = `/api/clubs/${page.dataset.club}`;
const dialog = (/** @type {string} */ id) => /** @type {HTMLDialogElement} */ (byId(id));
const inviteLink = () => /** @type {HTMLInputElement} */ (byId("invite-link")).value;
let member = { id: "", name: "" };

/** @type {Record<string, (button: HTMLElement) => unknown>} */
const BUTTONS = {
  "#open-table": (button) => goToTable(button, `${route}/tables`, { pace: savedPace() }),
  "#copy-link": () => copyLink(inviteLink()),
  "#share-link": (button) => shareLink(inviteLink(), button.dataset.text ?? ""),
  "#edit-club": editClub,
  "#edit-rules": editRules,
  "#report-member": async () => (await reporting()).openPlayerMenu(member),
  "#member-record": () => dialog("member-dialog").close(),
  "[data-dialog]": (button) => dialog(button.dataset.dialog ?? "").showModal(),
  "[data-member]": showMember,
  "[data-method]": act,
};

page.addEventListener("click", ({ target }) => {
  for (const [selector, press] of Object.entries(BUTTONS)) {
    const button = target instanceof Element && target.closest(selector);
    if (button instanceof HTMLElement) press(button);
  }
});
keepCurrent();

/** @param {string} method @param {string} path @param {object} [body] */
const call = (method, path, body) => api(method, path, body, { guest: false });

/** @param {object} changes */
const change = (changes) => call("PATCH", route, changes).then(() => refresh());

/** Calls the route that a button names, after asking its question. @param {HTMLElement} button */
function act(button) {
  const { method = "", path = "", body, question, note, then } = button.dataset;
  const carryOut = async () => {
    await call(method, path, body && JSON.parse(body));
    if (then?.startsWith("/")) {
      ignoreAnswers();
      return location.assign(sitePath(then));
    }
    button.closest("dialog")?.close();
    await refresh(true);
    if (then) dialog(then).showModal();
  };
  if (question) ask(question, el("p", {}, note), button.textContent ?? "", carryOut);
  else carryOut().catch(showRefusal);
}

/** @param {HTMLElement} chip */
function showMember(chip) {
  const { member: id = "", role } = chip.dataset;
  member = { id, name: chip.querySelector("bdi")?.textContent ?? "" };
  const sheet = dialog("member-dialog");
  byId("member-name").textContent = member.name;
  byId("member-record").setAttribute(
    "href",
    sitePath(`/clubs/${page.dataset.club}?player=${id}#records`),
  );
  for (const button of sheet.querySelectorAll("[data-method]"))
    button.setAttribute("data-path", `${route}/members/${id}`);
  const applies = [role, id !== page.dataset.player && "others"];
  for (const part of sheet.querySelectorAll("[data-for]"))
    part.toggleAttribute("hidden", !applies.includes(part.getAttribute("data-for") ?? ""));
  sheet.showModal();
}

function editClub() {
  const template = /** @type {HTMLTemplateElement} */ (byId("club-fields"));
  const fields = el("div", {}, template.content.cloneNode(true));
  const [name, listed] = fields.querySelectorAll("input");
  name.value = page.querySelector("h1")?.textContent ?? "";
  listed.checked = page.querySelector("h1[data-listed]") !== null;
  ask(template.dataset.title ?? "", fields, t("Save"), () =>
    change({ name: name.value, listed: listed.checked }),
  );
}

/** @param {HTMLElement} button */
async function editRules(button) {
  const { houseRulesField } = await import("../../../web/static/js/options/house-rules.js");
  const rules = houseRulesField();
  rules.set(JSON.parse(page.querySelector("[data-rules]")?.getAttribute("data-rules") ?? "{}"));
  rules.element.toggleAttribute("open", true);
  const fields = el("div", { class: "options" }, rules.element);
  ask(button.textContent ?? "", fields, t("Save"), () => {
    rules.remember();
    return change({ rules: rules.get() });
  });
}
