/** Playing again with the same people. */

import { api } from "../lib/api.js";
import { el, renderIfChanged } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { takeSeat } from "../lib/seating.js";
import { call, format, tablePath } from "./page.js";
import { sheetButton } from "./sheet.js";
import { otherPeople } from "./state.js";

/** @import { State } from "./types.js" */

/**
 * The result sheet's share of a rematch: a line about it, and the button, if there can be one.
 * @param {State} state
 */
export function rematchPart(state) {
  const offer = el("p", { class: "callout", role: "status" });
  const possible = state.seat !== null && !format.single_deal;
  return {
    offer,
    button: possible ? sheetButton(t("Rematch"), rematch, "primary") : null,
    /** @param {State} state */
    draw: (state) => renderIfChanged(offer, state.next, () => rematchOffer(state)),
  };
}

/** @param {State} state */
function rematchOffer(state) {
  if (!state.next || format.single_deal) return [];
  if (state.seat === null) {
    return [el("a", { href: `/tables/${state.next}` }, t("Watch the rematch"))];
  }
  return [otherPeople(state).length > 0 && t("A rematch is waiting for you.")];
}

async function rematch() {
  // A rematch on offer has its commitment already, which must be seen before sitting.
  const { next } = await call("GET", "");
  const table = next ? await api("GET", `/api/tables/${next}`) : undefined;
  location.assign((await takeSeat(`${tablePath}/rematch`, {}, table)).url);
}
