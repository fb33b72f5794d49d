/** The menu: settings, what this table is, and the ways out. */

import { showRefusal } from "../lib/api.js";
import { applyDeckSetting } from "../lib/cards.js";
import { byId, el } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { clockText, houseRules, PACES } from "../lib/words.js";
import { confirmLeaving, showInvitation } from "./join-leave.js";
import { showKeys } from "./keys.js";
import { playUnasked } from "./moves.js";
import { call } from "./page.js";
import { prefer, preference } from "./preferences.js";
import { terms } from "./scores.js";
import { closeSheet, openSheet, sheetButton } from "./sheet.js";
import { isSingleDeal, isUnderway, ownSeat } from "./state.js";
import { update, view } from "./view.js";
import { originMark } from "./wording.js";

/** @import { Preferences } from "./preferences.js" */
/** @import { State } from "./types.js" */

/** @param {State} scene */
export function showMenu(scene) {
  const playing = isUnderway(scene) && ownSeat(scene)?.left === false;
  /** @param {string} label @param {(scene: State) => void} open @param {string} [kind] */
  const leadsTo = (label, open, kind) =>
    sheetButton(
      label,
      () => {
        closeSheet("menu");
        open(scene);
      },
      kind,
    );
  const language = /** @type {HTMLTemplateElement} */ (byId("languages")).content.cloneNode(true);
  openSheet("menu", {
    title: t("Settings"),
    body: [
      speedChoice(scene),
      el(
        "div",
        {},
        toggle("sound", t("Sounds")),
        toggle("fourColour", t("Four-colour deck")),
        toggle("oneTap", t("Play a card with one tap")),
        toggle("autoPlay", t("Play forced cards for me")),
        scene.can.includes("count") && toggle("counter", t("Card counter")),
        toggle("shortcuts", t("Letter keys as shortcuts")),
      ),
      el(
        "div",
        { class: "sheet-grid" },
        language,
        leadsTo(t("Keyboard"), showKeys),
        el("a", { class: "button", href: "/rules" }, t("Rules")),
        scene.code && !isSingleDeal(scene) && leadsTo(t("Invite a friend"), showInvitation),
      ),
      about(scene),
    ],
    actions: [
      el("a", { class: "button", href: "/" }, t("Home")),
      playing && leadsTo(t("Leave the game"), confirmLeaving, "danger"),
    ],
  });
}

/** @param {Exclude<keyof Preferences, "speed">} name @param {string} label */
function toggle(name, label) {
  const box = el("input", { type: "checkbox", checked: preference(name) });
  box.addEventListener("change", () => {
    prefer(name, box.checked);
    applyDeckSetting();
    update();
    if (name === "autoPlay") void playUnasked();
  });
  return el("label", { class: "check" }, box, label);
}

/** @param {State} scene */
function speedChoice(scene) {
  const { options, host, seat } = scene;
  const setsPace =
    isUnderway(scene) && options.kind === "private" && seat !== null && host === seat;
  const choices = Object.entries(PACES).map(([pace, label]) => {
    const onchange = () => {
      prefer("speed", pace);
      if (setsPace) call("PATCH", "", { pace }).catch(showRefusal);
    };
    const checked = preference("speed") === pace;
    const radio = el("input", { type: "radio", name: "speed", checked, onchange });
    return el("label", {}, radio, el("span", {}, label));
  });
  return el("fieldset", {}, el("legend", {}, t("Speed")), el("div", { class: "choices" }, choices));
}

/** @param {State} scene */
function about(scene) {
  const facts = [
    originMark(scene),
    scene.rated && t("Rated"),
    clockText(scene.options.clock),
    ...houseRules(scene.options.rules),
    view.spectators > 0 && tn("%(num)s spectator", "%(num)s spectators", view.spectators),
  ];
  return el(
    "section",
    { class: "about" },
    el("h3", {}, t("This table")),
    el("p", {}, facts.filter(Boolean).join(" · ")),
    terms(scene),
  );
}
