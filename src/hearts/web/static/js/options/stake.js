/** Choosing a stake, and what it pays. */

import { hasPlayer } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { number, signed, t } from "../lib/i18n.js";
import { chips } from "../lib/words.js";
import { choice } from "./controls.js";
import { whoAmI } from "./player.js";

const STAKES = [10, 50, 100, 500];
/** Times the stake, from first place to fourth. */
const PAYOUTS = [3, 1, -1, -3];
const STARTING_CHIPS = 1000;

/** What each place wins or loses. @param {number} stake */
export function payouts(stake) {
  const places = [t("1st"), t("2nd"), t("3rd"), t("4th")];
  const cells = PAYOUTS.map((times, at) =>
    el(
      "div",
      {},
      el("dt", {}, places[at]),
      el("dd", { class: times > 0 ? "good" : "bad" }, signed(times * stake)),
    ),
  );
  return el("div", { class: "payouts" }, el("dl", {}, cells));
}

/** The player's chips, and what sitting at this stake takes of them. @param {number} stake */
export function balance(stake) {
  const line = el("p", { class: "hint" });
  const held = -Math.min(...PAYOUTS) * stake;
  whoAmI().then((me) => {
    if (!me && hasPlayer()) return;
    const owned = me?.chips ?? STARTING_CHIPS;
    line.append(t("You have %(chips)s.", { chips: chips(owned) }), " ");
    if (held > owned) {
      line.classList.add("bad");
      line.append(t("You need %(held)s to sit at this stake.", { held: number(held) }));
    } else if (held) {
      line.append(t("Sitting sets %(held)s aside until the game ends.", { held: number(held) }));
    }
    if (me?.can_top_up) line.append(" ", el("a", { href: "/profile" }, t("Get more chips, free")));
  });
  return line;
}

/** @returns {import("./controls.js").Control<number>} */
export function stakeField() {
  /** @type {[number, string][]} */
  const amounts = STAKES.map((stake) => [stake, number(stake)]);
  const stakes = choice(t("Stake, in play chips"), [[0, t("For fun")], ...amounts]);
  const terms = el("div", { class: "payouts", "aria-live": "polite" });

  function explain() {
    const stake = stakes.get();
    terms.replaceChildren(stake ? payouts(stake) : "", balance(stake));
  }

  explain();
  return {
    element: el("div", { class: "stake", onchange: explain }, stakes.element, terms),
    get: stakes.get,
    set(stake) {
      stakes.set(stake);
      explain();
    },
  };
}
