/** Playing again with the same people. */

import { Refusal } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";
import { takeSeat } from "../lib/seating.js";
import { chips } from "../lib/words.js";
import { company, loadCompany } from "./company.js";
import { call, format, tablePath } from "./page.js";
import { sheetButton } from "./sheet.js";

/** @import { State } from "./types.js" */

const DENIALS = [403, 409];

/**
 * The result sheet's share of a rematch: a line about it, and the button, if there can be one.
 * @param {State} state
 */
export function rematchPart(state) {
  const possible = (state.seat ?? state.joining) !== null && !format.single_deal;
  const stake = possible && state.options.stake > 0 && { chips: chips(state.options.stake) };
  const terms = stake && el("p", { class: "hint" }, t("A rematch stakes %(chips)s again.", stake));
  // The sheet may have scrolled the terms out of sight, so the button has them too.
  const label = stake ? t("Rematch for %(chips)s", stake) : t("Rematch");
  const others = company.afterGame?.();
  return {
    offer: el("div", { class: "stack" }, others?.elements, terms),
    button: possible ? sheetButton(label, rematch, "primary") : null,
    /** @param {State} state */
    draw: (state) => others?.draw(state),
  };
}

async function rematch() {
  const { next } = await call("GET", "");
  if (next) await (await loadCompany()).followRematch(next);
  else await sitAtRematch();
}

/** @param {State} [offered] A rematch on offer has a commitment, which must be seen before sitting. */
export async function sitAtRematch(offered) {
  try {
    location.assign(sitePath((await takeSeat(`${tablePath}/rematch`, {}, offered)).url));
  } catch (error) {
    if (!(error instanceof Refusal && DENIALS.includes(error.status))) throw error;
    (await loadCompany()).showWaysOn(error.message);
  }
}
