/** The facts and buttons around the table's edge, and the tab's title. */

import { byId, el, renderIfChanged } from "../lib/dom.js";
import { number, t } from "../lib/i18n.js";
import { spriteIcon } from "../lib/icons.js";
import { preference, setPreference } from "../lib/settings.js";
import { presetName } from "../lib/words.js";
import { board } from "./board.js";
import { company } from "./company.js";
import { adviceOn, askForHint, takeBack } from "./hints.js";
import { showMenu } from "./menu.js";
import { format, hooks, queue } from "./page.js";
import { payouts, showScores } from "./scores.js";
import { showCounter, showLastTrick, showPassed } from "./seen-cards.js";
import { shownState, update, view } from "./view.js";

/** @import { State } from "./types.js" */

const TITLE = document.title;

function toggleSound() {
  setPreference("sound", !preference("sound"));
  update();
}

/** @type {Record<string, {run: (state: State) => unknown, when: (state: State) => boolean}>} */
const BUTTONS = {
  menu: { run: showMenu, when: () => true },
  scores: { run: showScores, when: () => true },
  sound: { run: toggleSound, when: () => true },
  chat: { run: () => company.showChat?.(), when: (state) => Boolean(company.chatAllowed?.(state)) },
  counter: { run: showCounter, when: ({ can }) => can.includes("count") && preference("counter") },
  "last-trick": { run: showLastTrick, when: ({ takers }) => takers.length > 0 },
  passed: {
    run: showPassed,
    when: ({ phase, passed }) => phase === "playing" && passed.length > 0,
  },
  hint: {
    run: askForHint,
    when: (state) => state.can.includes("hint") && (!hooks.isGuided?.(state) || isAdvised(state)),
  },
  "take-back": { run: takeBack, when: ({ can }) => can.includes("take_back") },
};

/** @param {State} state */
const isAdvised = (state) => state.legal.length > 0 && adviceOn(state).length > 0;

for (const [name, { run }] of Object.entries(BUTTONS)) {
  byId(`${name}-button`).addEventListener("click", () => view.state && run(shownState()));
}
document.addEventListener("visibilitychange", drawTitle);

/** @param {State} state */
export function drawBar(state) {
  for (const [name, { when }] of Object.entries(BUTTONS)) {
    const button = byId(`${name}-button`);
    const wanted = when(state);
    if (!wanted && document.activeElement === button) board.focus();
    button.hidden = !wanted;
  }
  byId("hint-button").setAttribute("aria-disabled", `${state.legal.length === 0}`);
  const word = isAdvised(state) ? t("Why?") : t("Hint");
  renderIfChanged(byId("hint-label"), word, () => [word]);
  const audible = preference("sound");
  byId("sound-button").setAttribute("aria-pressed", `${audible}`);
  renderIfChanged(byId("sound-button"), audible, () => [spriteIcon(audible ? "sound" : "muted")]);

  const { deal, options, hearts_broken: broken } = state;
  const facts = [
    options.deals
      ? t("Deal %(deal)s of %(deals)s", { deal, deals: options.deals })
      : !format.single_deal && t("Deal %(deal)s", { deal }),
    // The plates say who are partners.
    format.name ?? (!state.pairs && presetName(options.rules)),
    options.stake > 0 && t("Stake %(stake)s", { stake: number(options.stake) }),
  ].filter(Boolean);
  if (facts.length === 1 && format.shuffled && options.rules.target > 1) {
    facts.push(t("to %(target)s", { target: options.rules.target }));
  }
  renderIfChanged(byId("facts"), facts, () => [facts.join(" · ")]);
  renderIfChanged(byId("payouts"), options.stake, () => [options.stake > 0 && payouts(state)]);
  byId("hearts").classList.toggle("broken", broken);
  renderIfChanged(byId("hearts"), broken, () => [
    spriteIcon(broken ? "broken" : "whole"),
    el("span", {}, broken ? t("Hearts broken") : t("Hearts not broken")),
  ]);
  drawTitle();
}

/** A hidden tab tells of the present, even if the screen is held up by a score sheet. */
export function drawTitle() {
  const state = document.hidden ? queue.latest : view.state;
  const myTurn = Boolean(state?.legal.length) && !view.pending;
  const title = myTurn ? `● ${t("Your turn")} · ${TITLE}` : TITLE;
  if (document.title !== title) document.title = title;
}
