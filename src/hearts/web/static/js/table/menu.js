/** The menu: settings, what this table is, and the ways out. */

import { showRefusal } from "../lib/api.js";
import { applyDeckSetting } from "../lib/cards.js";
import { byId, el } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { preference, setPreference } from "../lib/settings.js";
import { clockText, PACES } from "../lib/words.js";
import { company } from "./company.js";
import { showInvitation } from "./join-leave.js";
import { showKeys } from "./keys.js";
import { confirmLeaving } from "./leave.js";
import { playAutomatically } from "./moves.js";
import { call, format, hooks } from "./page.js";
import { goalAndPayouts } from "./scores.js";
import { canSeek, loadSeeking, wantsPeople } from "./seeking.js";
import { closeSheet, openSheet, sheetButton } from "./sheet.js";
import { isUnderway, ownSeat } from "./state.js";
import { update, view } from "./view.js";

/** @import { Preferences } from "../lib/settings.js" */
/** @import { State } from "./types.js" */

/** A phone or a tablet shows that it has a keyboard by a key pressed outside any text box. */
let keyPressed = false;
addEventListener("keydown", ({ target }) => {
  keyPressed ||= !(target instanceof HTMLInputElement);
});

/** @param {State} state */
export function showMenu(state) {
  const playing = isUnderway(state) && ownSeat(state)?.left === false;
  /** @param {string} label @param {(state: State) => void} open @param {string} [classes] */
  const leadsTo = (label, open, classes) =>
    sheetButton(
      label,
      () => {
        closeSheet("menu");
        open(state);
      },
      classes,
    );
  const clock = company.offersClock?.(state);
  const language = /** @type {HTMLTemplateElement} */ (byId("languages")).content.cloneNode(true);
  const home = hooks.home?.();
  const hasKeyboard = keyPressed || !matchMedia("(pointer: coarse)").matches;
  openSheet("menu", {
    title: t("Menu"),
    body: [
      siteMenu(),
      speedChoice(state),
      el(
        "div",
        {},
        canSeek(state) && seekingToggle(),
        toggle("sound", t("Sounds")),
        toggle("fourColour", t("Four-colour deck")),
        toggle("oneTap", t("Play a card with one tap")),
        toggle("autoPlay", t("Play forced cards for me")),
        state.can.includes("count") && toggle("counter", t("Card counter")),
        hasKeyboard && toggle("shortcuts", t("Letter keys as shortcuts")),
      ),
      el(
        "div",
        { class: "sheet-grid" },
        language,
        hasKeyboard && leadsTo(t("Keyboard"), showKeys),
        home
          ? el("a", { class: "button", href: home.url }, home.label)
          : state.code && !format.single_deal && leadsTo(t("Invite a friend"), showInvitation),
        clock && leadsTo(clock.label, clock.run),
        playing && leadsTo(t("Leave the game"), confirmLeaving, "danger"),
      ),
      aboutTable(state),
    ],
  });
}

/** The links of the page's header, which a game hides. */
function siteMenu() {
  const menu = /** @type {HTMLElement} */ (byId("main-menu").cloneNode(true));
  menu.removeAttribute("id");
  return menu;
}

/** @param {Exclude<keyof Preferences, "speed">} name @param {string} label */
function toggle(name, label) {
  const box = el("input", { type: "checkbox", checked: preference(name) });
  box.addEventListener("change", () => {
    setPreference(name, box.checked);
    applyDeckSetting();
    update();
    if (name === "autoPlay") void playAutomatically();
  });
  return el("label", { class: "check" }, box, label);
}

function seekingToggle() {
  const box = el("input", { type: "checkbox", checked: wantsPeople() });
  box.addEventListener("change", async () => (await loadSeeking()).setSeeking(box.checked));
  return el("label", { class: "check" }, box, t("Tell me when someone wants to play"));
}

/** @param {State} state */
function speedChoice(state) {
  const { host, seat } = state;
  const setsPace = isUnderway(state) && !format.public && seat !== null && host === seat;
  const choices = Object.entries(PACES).map(([pace, label]) => {
    const onchange = () => {
      setPreference("speed", pace);
      if (setsPace) call("PATCH", "", { pace }).catch(showRefusal);
    };
    const checked = preference("speed") === pace;
    const radio = el("input", { type: "radio", name: "speed", checked, onchange });
    return el("label", {}, radio, el("span", {}, label));
  });
  return el("fieldset", {}, el("legend", {}, t("Speed")), el("div", { class: "choices" }, choices));
}

/** @param {State} state */
function aboutTable(state) {
  const facts = [
    format.name,
    state.rated && t("Rated"),
    clockText(state.options.clock),
    view.spectators > 0 && tn("%(num)s spectator", "%(num)s spectators", view.spectators),
  ];
  return el(
    "section",
    { class: "about" },
    el("h3", {}, t("This table")),
    el("p", {}, facts.filter(Boolean).join(" · ")),
    company.aboutPeople?.(state),
    goalAndPayouts(state),
  );
}
