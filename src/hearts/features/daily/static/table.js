/** The daily deal's hooks at the table: it is won or lost against par, not against the bots. */

import { Refusal } from "../../../web/static/js/lib/api.js";
import { el } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import {
  comparison,
  loadComparison,
  verdictAgainst,
} from "../../../web/static/js/set-deal/comparison.js";
import { call } from "../../../web/static/js/table/page.js";
import { update } from "../../../web/static/js/table/view.js";

/** @import { State } from "../../../web/static/js/table/types.js" */

const FIRST_WAIT_MS = 1000;
const QUICK_TRIES = 20;
const LATER_WAIT_MS = 15_000;

/** Null until `master` has played the deal. @type {number | null} */
let par = null;
let dayPage = "/daily";
let isWaiting = false;
const againstPar = el("div", { class: "stack", role: "status" });

export function load() {
  // Most days it is known already, and then the result comes whole.
  void askForPar();
  return loadComparison();
}

export const leaving = () => t("Leaving uses up your attempt at this deal, with no score.");

/** @param {State} state */
export const verdict = (state) =>
  verdictAgainst(state, par, {
    better: t("You beat the master bot!"),
    same: t("You matched the master bot"),
    worse: t("The master bot did better"),
  });

/** @param {State} state */
export function result(state) {
  drawAgainstPar(state);
  return { line: againstPar };
}

/** @param {State} state */
export async function onShown(state) {
  if (state.phase !== "over" || isWaiting) return;
  isWaiting = true;
  for (let tries = 0; par === null; tries++) {
    const wait = tries < QUICK_TRIES ? FIRST_WAIT_MS : LATER_WAIT_MS;
    if (tries > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    await askForPar();
  }
  drawAgainstPar(state);
  update();
}

async function askForPar() {
  try {
    const attempt = await call("GET", "/daily");
    par = attempt.par ?? par;
    dayPage = `/daily?date=${attempt.date}`;
  } catch (error) {
    // The sheet says that par is not here yet, and where else to find it.
    if (!(error instanceof Refusal)) throw error;
  }
}

/** @param {State} state */
function drawAgainstPar(state) {
  againstPar.replaceChildren(comparison(state, t("Par (master bot)"), par));
  if (par === null) againstPar.append(el("p", { class: "hint" }, t("Par is not ready yet.")));
  if (state.seat !== null)
    againstPar.append(el("a", { class: "button", href: dayPage }, t("Compare and share")));
}
