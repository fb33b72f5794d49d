/** The facts and buttons around the table's edge, and the tab's title. */

import { byId, el } from "../lib/dom.js";
import { number, t } from "../lib/i18n.js";
import { glyph } from "../lib/icons.js";
import { chatAllowed, showChat } from "./chat.js";
import { focusHand } from "./hand.js";
import { askForHint, takeBack } from "./hints.js";
import { showMenu } from "./menu.js";
import { queue } from "./page.js";
import { prefer, preference } from "./preferences.js";
import { payouts, showScores } from "./scores.js";
import { showCounter, showLastTrick, showPassed } from "./seen-cards.js";
import { isLearner, isSingleDeal } from "./state.js";
import { refill, shown, update, view } from "./view.js";
import { originMark } from "./wording.js";

/** @import { State } from "./types.js" */

const TITLE = document.title;

function toggleSound() {
  prefer("sound", !preference("sound"));
  update();
}

/** @type {Record<string, {run: (scene: State) => unknown, when: (scene: State) => boolean}>} */
const BUTTONS = {
  menu: { run: showMenu, when: () => true },
  scores: { run: showScores, when: () => true },
  sound: { run: toggleSound, when: () => true },
  chat: { run: showChat, when: chatAllowed },
  counter: { run: showCounter, when: ({ can }) => can.includes("count") && preference("counter") },
  "last-trick": { run: showLastTrick, when: ({ takers }) => takers.length > 0 },
  passed: {
    run: showPassed,
    when: ({ phase, passed }) => phase === "playing" && passed.length > 0,
  },
  hint: { run: askForHint, when: (scene) => scene.can.includes("hint") && !isLearner(scene) },
  "take-back": { run: takeBack, when: ({ can }) => can.includes("take_back") },
};

for (const [name, { run }] of Object.entries(BUTTONS)) {
  byId(`${name}-button`).addEventListener("click", () => view.scene && run(shown()));
}
document.addEventListener("visibilitychange", drawTitle);

/** @param {State} scene */
export function drawBar(scene) {
  for (const [name, { when }] of Object.entries(BUTTONS)) {
    const button = byId(`${name}-button`);
    const wanted = when(scene);
    if (!wanted && document.activeElement === button) focusHand();
    button.hidden = !wanted;
  }
  byId("hint-button").setAttribute("aria-disabled", `${scene.legal.length === 0}`);
  const audible = preference("sound");
  byId("sound-button").setAttribute("aria-pressed", `${audible}`);
  refill(byId("sound-button"), audible, () => [glyph(audible ? "sound" : "muted")]);

  const { deal, options, hearts_broken: broken } = scene;
  const facts = [
    !isSingleDeal(scene) && t("Deal %(deal)s", { deal }),
    originMark(scene),
    options.stake > 0 && t("Stake %(stake)s", { stake: number(options.stake) }),
  ].filter(Boolean);
  if (facts.length === 1 && options.origin === "shuffle" && options.rules.target > 1) {
    facts.push(t("to %(target)s", { target: options.rules.target }));
  }
  refill(byId("facts"), facts, () => [facts.join(" · ")]);
  refill(byId("payouts"), options.stake, () => [options.stake > 0 && payouts(scene)]);
  byId("hearts").classList.toggle("broken", broken);
  refill(byId("hearts"), broken, () => [
    glyph(broken ? "broken" : "whole"),
    el("span", {}, broken ? t("Hearts broken") : t("Hearts not broken")),
  ]);
  drawTitle();
}

/** A hidden tab tells of the present, even if the screen is held up by a score sheet. */
export function drawTitle() {
  const state = document.hidden ? queue.latest : view.scene;
  const myTurn = Boolean(state?.legal.length) && !view.pending;
  const title = myTurn ? `● ${t("Your turn")} · ${TITLE}` : TITLE;
  if (document.title !== title) document.title = title;
}
